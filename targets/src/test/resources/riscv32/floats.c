/* Floats, 64-bit integers and atomics, in every place that the three ABIs put them. */
#include "libc.h"
#include <stdarg.h>

#define APART __attribute__((noinline))
struct mixed { float f; int i; };
struct doubles { double a, b; };

static void show(double value) {
  unsigned long long bits;
  memcpy(&bits, &value, sizeof bits);
  printf("%llx\n", bits);
}

APART double many(int a, double b, float c, long long d, double e, double f, double g, double h, double i, double j,
                  double k, int l, int m, double n, float o, double p) {
  return a + b * c - d + e / f + g - h * i + j + k * l - m + n * o + p;
}

APART double sum(int count, ...) {
  va_list list;
  va_start(list, count);
  double total = 0;
  while (count--) total += va_arg(list, double) * va_arg(list, int);
  va_end(list);
  return total;
}

APART struct doubles scaled(struct mixed by, struct doubles pair) { return (struct doubles){pair.b * by.f, pair.a * by.i}; }

volatile double doubles[] = {0.0, -0.0, 1.5, -2.75, 1e9, 4e9, 123456789012.5};
volatile long long longs[] = {0, -1, 1LL << 40, -123456789012345, 0x7FFFFFFF};
int counter;

int main(void) {
  for (int x = 0; x < 7; x++) {
    double a = doubles[x], b = doubles[6 - x];
    long long n = longs[x % 5];
    show(many(x, a, b, n, 3, 7, a, b, 0.1, a, b, 11, 12, a, 0.3f, b));
    show(sum(4, a, 1, b, 2, 0.25, 3, a, x));
    show(scaled((struct mixed){a, x}, (struct doubles){a, b}).b);
    show(a < b ? __builtin_copysign(a, b) : -__builtin_fabs(b));
    show((float)n + (double)(unsigned long long)n + (float)(unsigned)n);
    printf("%lld %d %d\n", (long long)a * n / (x + 3), (int)(float)(a / 1000), (float)a >= (float)b);
    printf("%d %d\n", __atomic_fetch_add(&counter, x, __ATOMIC_SEQ_CST), __sync_val_compare_and_swap(&counter, 3, 9));
  }
  return 0;
}
