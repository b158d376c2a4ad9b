#include <arm_neon.h>
#include <stdio.h>

int64x1_t sum(int, int64x1_t, int64x1x2_t);

int main(void) {
  int64x1x2_t pair = {{vdup_n_s64(300), vdup_n_s64(4000)}};
  printf("%ld\n", vget_lane_s64(sum(1, vdup_n_s64(20), pair), 0));
}
