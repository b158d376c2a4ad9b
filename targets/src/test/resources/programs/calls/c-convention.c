/* GCC's side of c-convention.ll. */
#include <stdio.h>

long pair_after_odd(long, __int128, long, long, long, long, __int128, long);
double floats_overflow(double, double, double, double, double, double, double, double, float, double, long);
long sum_pairs(int count, ...);

static __int128 pair(long high, long low) { return (__int128)high << 64 | low; }

long c_pair_after_odd(long a, __int128 b, long c, long d, long e, long f, __int128 g, long h) {
  return a + (long)(b >> 64) * 10 + (long)b * 100 + c + d + e + f + (long)(g >> 64) * 1000 + (long)g * 10000 + h * 100000;
}

void call_back(void) {
  printf("%ld\n", pair_after_odd(1, pair(2, 3), 0, 0, 0, 0, pair(4, 5), 6));
  printf("%g\n", floats_overflow(1, 0, 0, 0, 0, 0, 0, 0, 20.f, 300, 4000));
  printf("%ld\n", sum_pairs(10, 1L, 1., 2L, 2., 3L, 3., 4L, 4., 5L, 5., 6L, 6., 7L, 7., 8L, 8., 9L, 9., 10L, 10.));
}
