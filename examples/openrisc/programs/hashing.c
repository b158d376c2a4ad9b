/* xxHash (Debian: libxxhash-dev) at every length up to 600, from addresses of every alignment. */
#define XXH_INLINE_ALL
#define XXH_VECTOR 0
#include <stdio.h>
#include <xxhash.h>

static unsigned char text[608];

int main(void) {
  for (unsigned index = 0; index < sizeof text; index++) text[index] = index * index / 7;
  for (unsigned size = 0; size <= 600; size++) {
    const unsigned char *start = text + size % 8;
    XXH128_hash_t wide = XXH3_128bits_withSeed(start, size, size);
    printf("%x %llx %llx ", XXH32(start, size, 1), XXH64(start, size, 2), XXH3_64bits(start, size));
    printf("%llx %llx\n", wide.high64, wide.low64);
  }
  return 0;
}
