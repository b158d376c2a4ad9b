/* Checks the operations that StrictFloatsTest generates. Each is worked out in 128 bits and then rounded by hand. */
#define _GNU_SOURCE
#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef unsigned __int128 Bits;
typedef _Float128 Real;
typedef struct { int bits, precision, exponent_bits; } Format;
typedef struct { const char *name; void (*run)(Bits *, Bits *, Bits *, Bits *); Format from, to; } Case;

extern const int count;
extern const Case cases[];

/* The flags that are expected, and those that processors or libraries may differ in. */
static int expected, open;

static Bits low(int bits) { return bits == 128 ? ~(Bits) 0 : ((Bits) 1 << bits) - 1; }
static int bias(Format f) { return (1 << (f.exponent_bits - 1)) - 1; }
static int exponent_shift(Format f) { return f.bits - 1 - f.exponent_bits; }
static int exponent(Format f, Bits b) { return b >> exponent_shift(f) & low(f.exponent_bits); }
static Bits fraction(Format f, Bits b) { return b & low(f.precision - 1); }
static int is_nan(Format f, Bits b) { return f.exponent_bits && exponent(f, b) > 2 * bias(f) && fraction(f, b); }
static int is_signaling(Format f, Bits b) { return is_nan(f, b) && !(b >> (f.precision - 2) & 1); }

static Real decode(Format f, Bits b) {
    if (!f.exponent_bits) {
        b &= low(f.bits);
        return f.precision && b >> (f.bits - 1) ? -(Real) (-b & low(f.bits)) : (Real) b;
    }
    int e = exponent(f, b);
    Real digits = fraction(f, b) | (Bits) (e != 0) << (f.precision - 1);
    Real size = e > 2 * bias(f) ? (fraction(f, b) ? NAN : INFINITY) : ldexpf128(digits, (e ? e : 1) - bias(f) - f.precision + 1);
    return b >> (f.bits - 1) & 1 ? -size : size;
}

/* Values near the edges of every format, with digits that make ties and near ties. */
static Bits sample(Format f) {
    static unsigned long state = 1;
    unsigned long r = state = state * 6364136223846793005 + 1442695040888963407;
    int width = f.exponent_bits ? f.precision - 1 : f.bits;
    Bits digits = r >> 62 == 0 ? 0 : r >> 62 == 1 ? low(width) : (Bits) r * r * r;
    static const int kept[] = {0, 1, 7, 8, 10, 11, 12, 23, 24, 25, 53, 54, 128, 128, 128, 128};
    int cut = width - kept[r >> 58 & 15];
    digits = (cut > 0 ? digits & ~low(cut) : digits) & low(width);
    digits |= (r >> 55 & 7) == 0;
    if (!f.exponent_bits) return digits >> (r >> 54 & 1 ? (r >> 40) % f.bits : 0);
    static const int places[] = {-20000, -150, -134, -127, -26, -25, -24, -15, -14, -2, -1, 0, 0, 1, 2, 7, 10, 15, 16, 23,
                                 30, 31, 32, 52, 62, 63, 64, 126, 127, 128, 20000, 20000};
    int e = places[r >> 48 & 31] + bias(f);
    e = e < 0 ? 0 : e > 2 * bias(f) ? 2 * bias(f) + 1 : e;
    Bits leading = (Bits) (f.bits == 80 && e) << 63;
    return (Bits) (r >> 47 & 1) << (f.bits - 1) | (Bits) e << exponent_shift(f) | leading | digits;
}

static Real rounded_at(Real x, int place) { return ldexpf128(nearbyintf128(ldexpf128(x, -place)), place); }

static Real round_to(Format f, Real x, int mode) {
    if (!isfinite(x) || x == 0 || f.bits == 128) return x;
    int e = ilogbf128(x), least = 1 - bias(f);
    Real result = rounded_at(x, (e < least ? least : e) - f.precision + 1);
    expected |= result != x ? FE_INEXACT : 0;
    if (e < least && result != x) {
        expected |= FE_UNDERFLOW;
        open |= ilogbf128(rounded_at(x, e - f.precision + 1)) == least ? FE_UNDERFLOW : 0;
    }
    if (result == 0 || ilogbf128(result) <= bias(f)) return result;
    expected |= FE_OVERFLOW | FE_INEXACT;
    int inward = mode == FE_TOWARDZERO || mode == (x > 0 ? FE_DOWNWARD : FE_UPWARD);
    return copysignf128(inward ? ldexpf128(low(f.precision), bias(f) - f.precision + 1) : INFINITY, x);
}

#define IS(text) !strcmp(c->name, text)

static Real compute(const Case *c, Bits *in) {
    Real x = decode(c->from, in[0]);
    if (!c->from.exponent_bits) return x;
    Real y = decode(c->from, in[1]), z = decode(c->from, in[2]);
    return IS("fadd") ? x + y : IS("fdiv") ? x / y : IS("fma") ? fmaf128(x, y, z) : x;
}

/* The result in 128 bits, with the last bit set if it is inexact, so that it can be rounded again. */
static Real rounded_to_odd(const Case *c, Bits *in, int mode) {
    fesetround(FE_TOWARDZERO);
    feclearexcept(FE_ALL_EXCEPT);
    union { Real real; Bits bits; } result = {compute(c, in)};
    result.bits |= !!fetestexcept(FE_INEXACT);
    expected |= fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    fesetround(mode);
    return result.real == 0 ? compute(c, in) : result.real;
}

/* Gives false if the result is not defined. */
static int predict(const Case *c, Bits *in, int mode, Real *result) {
    Real x = decode(c->from, in[0]), y = decode(c->from, in[1]);
    int compares = c->to.bits == 1;
    int arity = IS("fma") ? 3 : compares || IS("fadd") || IS("fdiv") || IS("minnum") || IS("maximum") ? 2 : 1;
    expected = open = 0;
    for (int i = 0; i < arity; i++) expected |= is_signaling(c->from, in[i]) ? FE_INVALID : 0;
    if (compares) {
        const char *predicate = c->name + strlen(c->name) - 3;
        expected |= strlen(c->name) == 8 && isunordered(x, y) ? FE_INVALID : 0;
        *result = predicate[1] == 'e' ? x == y : predicate[1] == 'l' ? x < y : predicate[1] == 'n' ? islessgreater(x, y) : !(x < y);
    } else if (!c->to.exponent_bits) {
        Real limit = ldexpf128(1, c->to.bits - c->to.precision);
        *result = truncf128(x) == 0 ? 0 : truncf128(x);
        expected |= *result != x ? FE_INEXACT : 0;
        return *result < limit && *result >= (c->to.precision ? -limit : 0);
    } else if (IS("minnum")) {
        *result = fminf128(x, y);
        return !expected && (x != 0 || y != 0);
    } else if (IS("maximum")) {
        *result = isunordered(x, y) ? NAN : x > y || (x == y && signbit(y)) ? x : y;
    } else if (IS("floor") || IS("ceil") || IS("trunc") || strstr(c->name, "round") || strstr(c->name, "int")) {
        *result = IS("floor") ? floorf128(x) : IS("ceil") ? ceilf128(x) : IS("trunc") ? truncf128(x)
                : IS("round") ? roundf128(x) : IS("roundeven") ? roundevenf128(x) : nearbyintf128(x);
        expected |= IS("rint") && islessgreater(*result, x) ? FE_INEXACT : 0;
    } else {
        open |= IS("fma") && is_nan(c->from, in[2]) ? FE_INVALID : 0;
        *result = round_to(c->to, rounded_to_odd(c, in, mode), mode);
    }
    return 1;
}

int main(void) {
    static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    int wrong = 0;
    for (const Case *c = cases; c < cases + count; c++) {
        for (int round = 0; round < (c->from.bits == c->to.bits || c->to.bits == 1 ? 200 : 600); round++) {
            Bits in[3] = {sample(c->from), sample(c->from), sample(c->from)}, out = 0;
            fesetround(modes[round & 3]);
            feclearexcept(FE_ALL_EXCEPT);
            c->run(&out, in, in + 1, in + 2);
            int raised = fetestexcept(FE_ALL_EXCEPT);
            Real wanted;
            if (!predict(c, in, modes[round & 3], &wanted)) continue;
            Real got = decode(c->to, out);
            int same = isnan(wanted) ? isnan(got) && !is_signaling(c->to, out) : got == wanted && !signbit(got) == !signbit(wanted);
            if (!same || (raised ^ expected) & ~open) {
                printf("%s from %d/%d to %d/%d bits in mode %d: %a, %a, %a gave %a with flags %x, not %a with %x\n", c->name,
                       c->from.bits, c->from.precision, c->to.bits, c->to.precision, round & 3, (double) decode(c->from, in[0]),
                       (double) decode(c->from, in[1]), (double) decode(c->from, in[2]), (double) got, raised, (double) wanted, expected);
                wrong++;
                break;
            }
        }
    }
    printf("%d operations, %d wrong\n", count, wrong);
}
