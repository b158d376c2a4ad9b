#include <stdio.h>

typedef _Float16 Halves __attribute__((vector_size(16)));

Halves reversedSums(Halves, Halves);

int main(void) {
  Halves sums = reversedSums((Halves){1, 2, 3, 4, 5, 6, 7, 8}, (Halves){10, 20, 30, 40, 50, 60, 70, 80});
  printf("%g %g\n", (double)sums[0], (double)sums[7]);
}
