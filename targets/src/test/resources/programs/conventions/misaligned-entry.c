#include <stdio.h>

/* Calls a function with 7 as its first stack argument, and the stack 8 bytes off a boundary of 64. */
__asm__(".text\n.globl enter\nenter:\n"
        "  push %rbp\n  mov %rsp, %rbp\n  and $-64, %rsp\n  push $7\n  call *%rdi\n  leave\n  ret\n");

void report(void *local, void *dynamic, long alignment, long argument) {
    printf("local %ld, dynamic %ld, call %ld, argument %ld\n", (long)local % 16, (long)dynamic % 16,
           (long)__builtin_dwarf_cfa() % alignment, argument);
}
