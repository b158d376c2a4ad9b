#include <cstdio>

extern "C" int first(int);

extern "C" int fail(int x) {
    if (x == 3) throw x;
    return x;
}

int main() {
    std::printf("%d %d %d ", first(0), first(1), first(2));
    try {
        first(3);
    } catch (int) {
        std::puts("caught");
    }
}
