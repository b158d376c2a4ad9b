# Debian has no C library for this target. The programs need only an argument count.
	.globl _start
_start:
	li a0, 1
	call main
	ebreak
