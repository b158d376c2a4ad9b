/* Compares Inlay's supplied routines, named own_..., with what the host computes. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef unsigned __int128 u128;
typedef __int128 i128;

enum { SEEDED = 1000000, SEEDED_SLOW = 50000 };

static long wrong;
static uint64_t state = 1;

static uint64_t next(void) {
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

static void report(const char *name, u128 a, u128 b) {
  if (wrong++ < 10) printf("%s is wrong for %lx %016lx and %lx %016lx\n", name, (long)(a >> 64), (long)a, (long)(b >> 64), (long)b);
}

/* Bits that are random, sparse, dense or a run, so that ties and carries are common. */
static u128 pattern(void) {
  u128 one = (u128)next() << 64 | next(), other = (u128)next() << 64 | next();
  switch (next() % 6) {
    case 0: return one & other & (one >> 7);
    case 1: return one | other | (one >> 7);
    case 2: return ~(u128)0 >> next() % 128 << next() % 128;
    case 3: return one << next() % 128;
    default: return one;
  }
}

/* The n-th of 96 floats at the ends of the format's ranges. */
static u128 boundary(int n, int bits, int fraction) {
  u128 top = ((u128)1 << (bits - 1 - fraction)) - 1, bias = top / 2, lead = (u128)1 << fraction;
  u128 exponents[] = {0, 1, bias - 1, bias, bias + fraction, bias + 31, top - 1, top};
  u128 fractions[] = {0, 1, lead / 2, lead / 2 + 1, lead - 2, lead - 1};
  return (u128)(n / 48) << (bits - 1) | exponents[n / 6 % 8] << fraction | fractions[n % 6];
}

/* Often with an exponent near another's, near 1 or near the least. */
static u128 seeded(u128 other, int bits, int fraction) {
  u128 top = ((u128)1 << (bits - 1 - fraction)) - 1, near[] = {other >> fraction, top / 2 + 30, 0, next()};
  u128 exponent = (near[next() % 4] + next() % (next() % 2 ? 5 : 2 * fraction) - 2) & top;
  return (u128)(next() & 1) << (bits - 1) | exponent << fraction | (pattern() & (((u128)1 << fraction) - 1));
}

#define SAME(name, F, own, host) do { \
    F mine = own, theirs = host; \
    if (memcmp(&mine, &theirs, sizeof mine) && !(mine != mine && theirs != theirs)) report(name, a, b); \
  } while (0)
#define BINARY(F, name, host) { F own_##name(F, F); SAME(#name, F, own_##name(x, y), host); }
#define UNARY(F, name) { F own_##name(F); SAME(#name, F, own_##name(x), name(x)); }
#define ORDER(F, name, op) { int own_##name(F, F); SAME(#name, int, own_##name(x, y) op 0, x op y); }
#define CONVERT(name, To, From, value) { To own_##name(From); From given = value; SAME(#name, To, own_##name(given), (To)given); }
#define INTEGER(F, m, i, S, U, limit) \
  CONVERT(__float##i##m, F, S, (S)n) CONVERT(__floatun##i##m, F, U, (U)n) \
  if (x >= -limit && x < limit) CONVERT(__fix##m##i, S, F, x) \
  if (x > -1 && x / 2 < limit) CONVERT(__fixuns##m##i, U, F, x)
#define ARITHMETIC(F, m) \
  BINARY(F, __add##m##3, x + y) BINARY(F, __sub##m##3, x - y) BINARY(F, __mul##m##3, x * y) BINARY(F, __div##m##3, x / y) \
  ORDER(F, __eq##m##2, ==) ORDER(F, __ne##m##2, !=) ORDER(F, __lt##m##2, <) \
  ORDER(F, __le##m##2, <=) ORDER(F, __gt##m##2, >) ORDER(F, __ge##m##2, >=) \
  INTEGER(F, m, si, int32_t, uint32_t, 0x1p31) INTEGER(F, m, di, int64_t, uint64_t, 0x1p63) INTEGER(F, m, ti, i128, u128, 0x1p127)
#define MATH(F, s) \
  UNARY(F, sqrt##s) UNARY(F, floor##s) UNARY(F, ceil##s) UNARY(F, trunc##s) UNARY(F, round##s) UNARY(F, rint##s) \
  { F own_fma##s(F, F, F), z = next() % 2 ? -x * y : w; SAME("fma" #s, F, own_fma##s(x, y, z), fma##s(x, y, z)); } \
  if (index < SEEDED_SLOW) BINARY(F, fmod##s, fmod##s(x, y))

/* Every pair of boundary values, then seeded ones. The host's byte order is little-endian. */
#define FOR_PAIRS(F, fraction, count, body) \
  for (long index = -96 * 96; index < count; index++) { \
    int bits = 8 * sizeof(F); \
    u128 a = index < 0 ? boundary(~index % 96, bits, fraction) : seeded(pattern(), bits, fraction); \
    u128 b = index < 0 ? boundary(~index / 96, bits, fraction) : seeded(a, bits, fraction); \
    u128 c = index < 0 ? boundary(next() % 96, bits, fraction) : seeded(a, bits, fraction), n = pattern() >> next() % 128; \
    F x, y, w; \
    memcpy(&x, &a, sizeof x), memcpy(&y, &b, sizeof y), memcpy(&w, &c, sizeof w); \
    body \
  }

#define WHOLE(S, U, i) { \
    U x = a, y = b; \
    BINARY(U, __mul##i##3, x * y) \
    if (y != 0) { BINARY(U, __udiv##i##3, x / y) BINARY(U, __umod##i##3, x % y) } \
    if (y != 0 && y != (U)-1) { BINARY(U, __div##i##3, (S)x / (S)y) BINARY(U, __mod##i##3, (S)x % (S)y) } \
  }

int main(void) {
  FOR_PAIRS(float, 23, SEEDED, ARITHMETIC(float, sf) MATH(float, f) CONVERT(__extendsfdf2, double, float, x))
  FOR_PAIRS(double, 52, SEEDED, ARITHMETIC(double, df) MATH(double, ) CONVERT(__truncdfsf2, float, double, x))
  FOR_PAIRS(_Float128, 112, SEEDED_SLOW, ARITHMETIC(_Float128, tf)
            CONVERT(__trunctfdf2, double, _Float128, x) CONVERT(__trunctfsf2, float, _Float128, x)
            CONVERT(__extenddftf2, _Float128, double, x) CONVERT(__extendsftf2, _Float128, float, x))
  for (int index = 0; index < SEEDED_SLOW; index++) {
    u128 a = pattern() >> next() % 128, b = pattern() >> next() % 128;
    WHOLE(int32_t, uint32_t, si) WHOLE(int64_t, uint64_t, di) WHOLE(i128, u128, ti)
  }
  printf("%ld wrong\n", wrong);
  return 0;
}
