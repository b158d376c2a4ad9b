// Unwinds through frames of every shape: large, dynamic, variadic, and with saved floats.
#include <cstdarg>
#include <cstdio>
#include <exception>
#include <cstdlib>

#define APART __attribute__((noinline))

struct Guard {
    double value;
    ~Guard() { std::printf("cleanup %g\n", value); }
};

volatile double source = 1.5;
volatile int count = 3;

APART void thrower(int n) {
    if (n) throw n;
}

APART double floats(int n) {
    double a = source, b = source * 2, c = source * 3;
    thrower(n);
    return a * b + c;
}

APART int large(int n) {
    volatile char bytes[70000];
    bytes[n] = 1;
    Guard guard{source};
    return floats(n) + bytes[n];
}

APART int variadic(int n, ...) {
    va_list list;
    va_start(list, n);
    volatile char *bytes = (char *) __builtin_alloca(n * 100);
    bytes[0] = large(va_arg(list, int));
    return bytes[0];
}

APART void filtered(int n) throw(char, int) { variadic(n, n + 1); }

APART void forbidden() throw(char) { thrower(1); }

int main() {
    double a = source * 5, b = source * 7;
    int c = count, d = count * 2;
    try {
        filtered(c);
    } catch (char) {
        std::puts("wrong");
    } catch (int n) {
        std::printf("caught %d with %g %g %d %d\n", n, a, b, c, d);
    }
    std::set_terminate([] { std::puts("terminated"), std::exit(0); });
    try {
        forbidden();
    } catch (...) {
        std::puts("wrong");
    }
}
