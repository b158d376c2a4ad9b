/* What the OpenRISC example's small C library needs on RV32 Linux: system calls, a start, and thread-locals. */
static long system_call(long number, long first, long second, long third) {
  register long a7 __asm__("a7") = number, a0 __asm__("a0") = first, a1 __asm__("a1") = second, a2 __asm__("a2") = third;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a7), "r"(a1), "r"(a2) : "memory");
  return a0;
}

/* There is one thread, so it may use the initial image of the thread-locals as its own. */
__asm__(".text; .globl start; .weak __tdata_start\n"
        "start: lla gp, __global_pointer$; la tp, __tdata_start; tail _start");

void *__tls_get_addr(const long *index) { return (char *)__builtin_thread_pointer() + index[1] + 0x800; }

/* Csmith's header uses these in functions that GCC keeps at -O0. */
float fabsf(float x) { return __builtin_fabsf(x); }

double fabs(double x) { return __builtin_fabs(x); }
