/* Jump tables, recursion, and frames that are large or grow. */
#include <stdio.h>

static volatile int seed = 3;

__attribute__((noinline)) static unsigned step(int operation, unsigned value) {
  switch (operation) {
  case 0: return value + 40000;
  case 1: return value * 9;
  case 2: return value ^ 0xdeadbeef;
  case 3: return value >> 3 | value << 29;
  case 4: return value % 1000003;
  case 5: return (unsigned)(short)value;
  case 6: return step(value % 6, ~value);
  case 100: return -value;
  default: return value + 1;
  }
}

__attribute__((noinline)) static unsigned fold(volatile unsigned *words, int count) {
  unsigned sum = 0;
  for (int index = 0; index < count; index++) words[index] = sum = step((sum + index) % 9, sum + seed);
  return sum + words[count / 2];
}

__attribute__((noinline)) static unsigned large_frame(void) {
  volatile unsigned near[4], far[50000], farther[60000];
  farther[59999] = fold(near, 4) + fold(far, 50000);
  return fold(farther, 100) + farther[59999] + far[49999];
}

__attribute__((noinline)) static unsigned growing_frame(int count) {
  unsigned words[count];
  return fold(words, count) + (count > 1 ? growing_frame(count / 2) : 0);
}

int main(void) {
  printf("%x %x %x\n", step(seed + 97, 5), large_frame(), growing_frame(seed * 100));
  return 0;
}
