#include <stdio.h>

int main(void) {
  for (int side = 1; side <= 3; side++) printf("%d squared is %d\n", side, side * side);
  return 0;
}
