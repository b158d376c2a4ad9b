/* Runs each caller of ConventionAgreementTest twice: with the callee from its own compiler, and from the other. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HELD = 41, NOISE = 16384 + 64, ROUNDS = 8 };

/* How a trial ends. A status up to HELD is one more than the index of the first wrong sum. */
enum { OK = 0, LOST_REGISTER = HELD + 1, CRASH };

/* For each case, the caller that Inlay compiled and then that of llc. */
extern void (*callers[][2])(void);
extern int count;

_Alignas(64) unsigned char noise[NOISE];
_Alignas(16) long sent[HELD + 1], seen[HELD + 1], originals[32][2], held[32][2];
int crosses;

static char handler_stack[1 << 16];

/* Overwrites every register that the C convention lets it. */
void scribble(void);
__asm__(".text\n.globl scribble\nscribble:\n"
#if defined(__x86_64__)
        ".irp r, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n mov $-1, %\\r\n.endr\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n pcmpeqd %xmm\\n, %xmm\\n\n.endr\n"
#elif defined(__aarch64__)
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17\n mov x\\n, #-1\n.endr\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
        " dup v\\n\\().2d, x0\n.endr\n"
        ".irp n, 8, 9, 10, 11, 12, 13, 14, 15\n mov v\\n\\().d[1], x0\n.endr\n"
#else
        ".irp r, a0, a1, a2, a3, a4, a5, a6, a7, t0, t1, t2, t3, t4, t5, t6\n li \\r, -1\n.endr\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29, 30, 31\n fmv.d.x f\\n, a0\n.endr\n"
#endif
        "ret\n");

/* llc moves a bfloat as a float at times, and older libraries cannot narrow it again. The lower half is zero. */
float __truncsfbf2(float value) {
    unsigned bits;
    memcpy(&bits, &value, sizeof bits);
    bits >>= 16;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

static void crash(int signal) { _exit(CRASH); }

static void fill(unsigned char *bytes, int count, unsigned long state) {
    for (int index = 0; index < count; index++) {
        state = state * 6364136223846793005UL + 1442695040888963407UL;
        /* With this bit clear in every byte, no float is a NaN, which a move might change. */
        bytes[index] = state >> 56 & ~0x20;
    }
}

static int run(void (*caller)(void), int round) {
    fill(noise, sizeof noise, 2 * round);
    fill((unsigned char *)originals, sizeof originals, 2 * round + 1);
    /* Each round starts at another depth of the stack. */
    volatile char *gap = __builtin_alloca(1 + 16 * round);
    gap[0] = 0;
    scribble();
    caller();
    for (int index = 0; index < HELD; index++) {
        if (sent[index] != seen[index]) {
            return index + 1;
        }
    }
    for (int index = 0; index < seen[HELD]; index++) {
        /* A word or a double leaves the second half of its place zero. */
        if (held[index][0] != originals[index][0] || (held[index][1] && held[index][1] != originals[index][1])) {
            return LOST_REGISTER;
        }
    }
    return OK;
}

/* A faulty call may damage anything, so it gets a process of its own. A few bits may be right by chance in one round. */
static int try(void (*caller)(void)) {
    int status = OK;
    if (fork() == 0) {
        alarm(5);
        for (int round = 0; round < ROUNDS && status == OK; round++) {
            status = run(caller, round);
        }
        _exit(status);
    }
    wait(&status);
    return WIFEXITED(status) ? WEXITSTATUS(status) : CRASH;
}

int main(void) {
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE};
    for (unsigned index = 0; index < sizeof signals / sizeof *signals; index++) {
        sigaction(signals[index], &(struct sigaction){.sa_handler = crash, .sa_flags = SA_ONSTACK}, NULL);
    }
    for (int index = 0; index < count; index++) {
        for (int turn = 0; turn < 4; turn++) {
            crosses = turn & 1;
            int status = try(callers[index][turn / 2]);
            printf(status == OK ? "ok" : status < HELD ? "argument%d" : status == HELD ? "result"
                   : status == LOST_REGISTER ? "preserved" : "crash", status - 1);
            putchar(turn < 3 ? ' ' : '\n');
        }
    }
    return 0;
}
