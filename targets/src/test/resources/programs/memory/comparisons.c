#include <stdio.h>
#include <string.h>

typedef int Comparison(const void *, const void *);

static int sign(int value) { return (value > 0) - (value < 0); }

/* Two bytes differ, in opposite directions. Either may lie past the end. */
static int wrong(int size, Comparison differ, Comparison order) {
  int count = 0;
  for (int above = 0; above <= size; above++) {
    for (int below = 0; below <= size; below++) {
      unsigned char a[40] = {0}, b[40] = {0};
      a[above] = 0x81;
      b[below] = 0x7F;
      int expected = sign(memcmp(a, b, size));
      count += !differ(a, b) != !expected || sign(order(a, b)) != expected || sign(order(b, a)) != -expected;
    }
  }
  return count;
}

#define WRONG(size) ({ extern Comparison differ##size, order##size; wrong(size, differ##size, order##size); })

int main(void) {
  printf("%d wrong\n", WRONG(1) + WRONG(3) + WRONG(7) + WRONG(8) + WRONG(11) + WRONG(16) + WRONG(31));
}
