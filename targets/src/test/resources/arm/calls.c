// Compiled twice, as the sides LEFT and RIGHT. Each side calls the other's functions, which print what they get.
#include <stdarg.h>
#include <stdio.h>

#define JOIN(side, name) side##name
#define NAMED(side, name) JOIN(side, name)
#define BOTH(result, name, ...)             \
    result NAMED(OTHER, name)(__VA_ARGS__); \
    result NAMED(SELF, name)(__VA_ARGS__)
#define CALL(name, ...) NAMED(OTHER, name)(__VA_ARGS__)

typedef struct { float x, y, z; } Floats;
typedef struct { double a[4]; } Doubles;
typedef struct { int a[3]; } Words;
typedef struct { long long a; int b; } Even;
typedef struct { char a[67]; } Bytes;
typedef struct { long long a[9]; } Longs;
typedef struct __attribute__((packed)) { char tag; float f; double d; int a, b; } Packed;

BOTH(Floats, backfill, float a, double b, float c, Floats d, double e, float f) {
    printf("%g %g %g %g %g %g %g %g\n", a, b, c, d.x, d.y, d.z, e, f);
    return (Floats){f, a, c};
}

BOTH(Doubles, overflow, Doubles a, float b, Doubles c, float d, Words e, Words f, int g) {
    printf("%g %g %g %g %g %d %d %d %d\n", a.a[3], b, c.a[0], c.a[3], d, e.a[2], f.a[0], f.a[2], g);
    return c;
}

BOTH(long long, pairs, int a, long long b, int c, long long d, Even e) {
    printf("%d %lld %d %lld %lld %d\n", a, b, c, d, e.a, e.b);
    return b * d / e.a + b % c - (d >> a);
}

BOTH(Words, split, Bytes a, int b) {
    printf("%d %d %d %d %d\n", a.a[0], a.a[11], a.a[12], a.a[66], b);
    return (Words){{b, a.a[1], 3}};
}

BOTH(int, even, int a, Longs b, Even c) {
    printf("%d %lld %lld %lld %d\n", a, b.a[0], b.a[1], b.a[8], c.b);
    return a;
}

BOTH(double, variadic, float first, int count, ...) {
    va_list list;
    va_start(list, count);
    double sum = first;
    while (count--) {
        sum = sum * va_arg(list, int);
        sum += va_arg(list, double);
    }
    va_end(list);
    return sum;
}

BOTH(double, unaligned, Packed *p, long long n) {
    p->f += (float) n;
    p->d *= p->f;
    return p->a - p->b + (double) (unsigned long long) p->d;
}

BOTH(int, indirect, int (*next)(int, int, int, int), int n) {
    volatile char far[5000], dynamic[n];
    far[4999] = dynamic[n - 1] = 7;
    return next(far[4999], dynamic[n - 1], n, 2);
}

BOTH(int, onward, int a, int b, int c, int (*next)(int, int, int, int)) { return next(c, b, a, 1); }

static int mix(int a, int b, int c, int d) { return a * 1000 + b * 100 + c * 10 + d; }

#ifdef __linux__
_Thread_local int NAMED(SELF, local) = 5;
extern _Thread_local int NAMED(OTHER, local);
static long long wide = 0xFFFFFFFF;
#endif
static int word;
static char narrow[4];

void NAMED(SELF, run)(void) {
    Floats f = CALL(backfill, 1, 2, 3, (Floats){4, 5, 6}, 7, 8);
    Doubles d = CALL(overflow, (Doubles){{1, 2, 3, 4}}, 5, (Doubles){{6, 7, 8, 9}}, 10, (Words){{1, 2, 3}}, (Words){{4, 5, 6}}, 7);
    printf("%g %g %g %g %g\n", f.x, f.y, f.z, d.a[0], d.a[3]);
    printf("%lld\n", CALL(pairs, 3, 0x123456789, 77, -0xABCDEF, (Even){12, 13}));
    printf("%d\n", CALL(split, (Bytes){{1, 2, [11] = 3, 4, [66] = 5}}, 6).a[1]);
    CALL(even, 1, (Longs){{2, 3, [8] = 4}}, (Even){5, 6});
    printf("%g\n", CALL(variadic, 1.5f, 3, 2, 0.25, 3, 0.5, 4, 0.75));
    static Packed packed __attribute__((aligned(8))) = {1, 2, 3, 4, 5};
    printf("%g\n", CALL(unaligned, &packed, 1LL << 33));
    printf("%d %d\n", CALL(indirect, mix, 9), CALL(onward, 2, 3, 4, mix));
    __atomic_fetch_add(&word, 3, __ATOMIC_SEQ_CST);
    __atomic_fetch_sub(&narrow[1], 2, __ATOMIC_ACQUIRE);
    printf("%d %d\n", __atomic_exchange_n(&word, 1, __ATOMIC_RELAXED), narrow[1]);
#ifdef __linux__
    __atomic_fetch_add(&wide, 2, __ATOMIC_SEQ_CST);
    printf("%d %d %lld\n", ++NAMED(SELF, local), NAMED(OTHER, local), __atomic_load_n(&wide, __ATOMIC_ACQUIRE));
#endif
}
