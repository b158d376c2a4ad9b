#include <stdarg.h>
#include <stdio.h>

#pragma GCC target("avx")

typedef int Eight __attribute__((vector_size(32)));

Eight twice(Eight);
int tenth(Eight, Eight, Eight, Eight, Eight, Eight, Eight, Eight, int, Eight);

Eight ninth(Eight a, Eight b, Eight c, Eight d, Eight e, Eight f, Eight g, Eight h, Eight i) { return a + h + i; }

int unnamed(int count, ...) {
    va_list list;
    va_start(list, count);
    Eight value = va_arg(list, Eight);
    va_end(list);
    return value[7] + count;
}

void call_back(void) {
    Eight v = {1, 2, 3, 4, 5, 6, 7, 8}, doubled = twice(v);
    printf("%d %d %d\n", doubled[0], doubled[7], tenth(v, v, v, v, v, v, v, v, 100, doubled));
}
