/* Calls in both directions. GCC builds this file a second time with OTHER_SIDE defined, and the two halves are linked. */
#include <stdarg.h>
#include <stdio.h>

#ifdef OTHER_SIDE
#define MINE(name) gcc_##name
#define THEIRS(name) own_##name
#else
#define MINE(name) own_##name
#define THEIRS(name) gcc_##name
#endif

struct shape { char tag; short sides; long long area; float scale; };

struct shape THEIRS(grow)(struct shape, int);
long long THEIRS(mix)(signed char, long long, unsigned short, double, int, long long, float);
long long THEIRS(split)(int, int, int, int, int, long long, int);
long long THEIRS(sum)(int, ...);

struct shape MINE(grow)(struct shape shape, int by) {
  shape.tag++;
  shape.sides += by;
  shape.area *= by;
  shape.scale /= by;
  return shape;
}

long long MINE(mix)(signed char a, long long b, unsigned short c, double d, int e, long long f, float g) {
  return a + 3 * b + 5 * c + (long long)(7 * d) + 11 * e + 13 * f + (int)(17 * g);
}

long long MINE(split)(int a, int b, int c, int d, int e, long long f, int g) { return a - b + c - d + e - f * g; }

long long MINE(sum)(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  long long sum = 0;
  while (count--) {
    sum = sum * 3 + va_arg(arguments, int);
    sum += va_arg(arguments, long long);
    sum += (long long)va_arg(arguments, double);
  }
  va_end(arguments);
  return sum;
}

void MINE(report)(void) {
  struct shape small = {'a', 3, 1LL << 40, 10}, large = THEIRS(grow)(small, 5);
  printf("%d %d %d %llx %d\n", small.sides, large.tag, large.sides, large.area, (int)large.scale);
  printf("%lld\n", THEIRS(mix)(-5, 1LL << 35, 65000, 2.5e9, -7, -(1LL << 41), 1.5f));
  printf("%lld\n", THEIRS(split)(1, 20, 300, 4000, 50000, 6LL << 33, 7));
  printf("%lld\n", THEIRS(sum)(2, 1, 2LL << 32, 3.5, -4, 5LL, 6e12));
}

#ifndef OTHER_SIDE
void gcc_report(void);

int main(void) {
  own_report();
  gcc_report();
  return 0;
}
#endif
