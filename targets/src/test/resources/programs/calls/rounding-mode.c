#include <fenv.h>
#include <stdio.h>

int rounding(void);

static int under(int mode) {
  fesetround(mode);
  return rounding();
}

int main(void) {
  printf("nearest %d, zero %d, up %d, down %d\n", under(FE_TONEAREST), under(FE_TOWARDZERO), under(FE_UPWARD),
         under(FE_DOWNWARD));
}
