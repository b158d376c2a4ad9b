/* 64-bit integers and soft floats on a 32-bit, big-endian machine. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static volatile int64_t integers[] = {1, -1, 7, -1000, 0x7fffffff, 0x80000000, 0x123456789abcdef, -0x7edcba9876543210};
static volatile double reals[] = {0.5, -3.25, 1e10, -1e-10, 16777217, 123456.789};

#define EACH(index, array) for (unsigned index = 0; index < sizeof array / sizeof *array; index++)

static uint64_t bits(double value) {
  uint64_t result;
  memcpy(&result, &value, sizeof result);
  return result;
}

int main(void) {
  EACH(i, integers) EACH(j, integers) {
    int64_t a = integers[i], b = integers[j];
    uint64_t x = a, y = b;
    printf("%llx %llx %llx %lld %lld %llu %llu ", x + y, x - y, x * y, a / b, a % b, x / y, x % 10);
    printf("%llx %llx %llx %d %d ", x << (y & 63), x >> (y & 63), a >> (y & 63), a < b, x < y);
    printf("%d %d %llx\n", __builtin_clzll(x), __builtin_popcountll(x ^ y), __builtin_bswap64(x));
  }
  EACH(i, reals) EACH(j, reals) {
    double a = reals[i], b = reals[j];
    float x = (float)a, y = (float)b;
    printf("%llx %llx %llx %llx %llx ", bits(a + b), bits(a * b), bits(a / b), bits(x - y), bits(-x * y));
    printf("%d %d %lld %llx\n", a <= b, x != y, (int64_t)a, bits((double)integers[i] + (float)(uint32_t)integers[j]));
  }
  return 0;
}
