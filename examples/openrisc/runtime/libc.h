/* The little of the C library that the test programs use. It stands in for every standard header that needs one. */
#ifndef LIBC_H
#define LIBC_H

#include <stddef.h>

#define assert(condition) ((condition) ? (void)0 : exit(134))
#define static_assert _Static_assert

void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);
int strcmp(const char *left, const char *right);
int printf(const char *format, ...);
void *malloc(size_t size); /* Declared for xxHash, which does not call it here. */
void free(void *memory);
void exit(int status) __attribute__((noreturn));
float fabsf(float);
double fabs(double);

#endif
