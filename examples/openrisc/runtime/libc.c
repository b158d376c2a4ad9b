/* Start-up and a few library routines over Linux system calls. GCC builds this file for every program. */
#include "libc.h"
#include <stdarg.h>

enum { WRITE = 64, EXIT = 93 };

static long system_call(long number, long first, long second, long third) {
  register long r11 __asm__("r11") = number, r3 __asm__("r3") = first, r4 __asm__("r4") = second, r5 __asm__("r5") = third;
  __asm__ volatile("l.sys 1" : "+r"(r11), "+r"(r3), "+r"(r4), "+r"(r5) : : "memory");
  return r11;
}

long write(int file, const void *bytes, size_t count) { return system_call(WRITE, file, (long)bytes, count); }

void exit(int status) {
  for (;;) system_call(EXIT, status, 0, 0);
}

int main(int, char **);

void _start(void) { exit(main(0, NULL)); }

void *memmove(void *to, const void *from, size_t size) {
  char *target = to;
  const char *source = from;
  if (target < source)
    while (size--) *target++ = *source++;
  else
    while (size--) target[size] = source[size];
  return to;
}

void *memcpy(void *to, const void *from, size_t size) { return memmove(to, from, size); }

void *memset(void *to, int byte, size_t size) {
  while (size--) ((char *)to)[size] = (char)byte;
  return to;
}

int memcmp(const void *left, const void *right, size_t size) {
  for (const unsigned char *a = left, *b = right; size--; a++, b++)
    if (*a != *b) return *a - *b;
  return 0;
}

int strcmp(const char *left, const char *right) {
  while (*left && *left == *right) left++, right++;
  return (unsigned char)*left - (unsigned char)*right;
}

static void put(char letter) { write(1, &letter, 1); }

static void put_number(unsigned long long value, unsigned base, char ten) {
  if (value >= base) put_number(value / base, base, ten);
  put(value % base < 10 ? '0' + value % base : ten + value % base - 10);
}

/* Knows %s, and %d, %u, %x and %X with or without ll. */
int printf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  for (; *format; format++) {
    if (*format != '%') {
      put(*format);
    } else if (*++format == 's') {
      for (const char *text = va_arg(arguments, const char *); *text; text++) put(*text);
    } else {
      int longs = 0;
      for (; *format == 'l'; format++) longs++;
      long long value = longs == 2 ? va_arg(arguments, long long) : va_arg(arguments, int);
      if (*format == 'd' && value < 0) {
        put('-');
        put_number(-(unsigned long long)value, 10, 0);
      } else {
        unsigned base = *format == 'd' || *format == 'u' ? 10 : 16;
        put_number(longs == 2 ? (unsigned long long)value : (unsigned)value, base, *format == 'X' ? 'A' : 'a');
      }
    }
  }
  va_end(arguments);
  return 0;
}
