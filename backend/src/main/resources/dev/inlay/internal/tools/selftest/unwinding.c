#include <unwind.h>

static struct _Unwind_Exception exception;
static void *resume[5];
static volatile int verdict;

static _Unwind_Reason_Code go_on() { return _URC_NO_REASON; }
void throw(void) { _Unwind_ForcedUnwind(&exception, (_Unwind_Stop_Fn)go_on, 0); }

void __attribute__((noinline)) landed(void *object, int selector, int kept) {
  verdict = object == &exception && selector == 0 && kept == 123;
  __builtin_longjmp(resume, 1);
}

static int __attribute__((noinline)) lands(void (*function)(int)) {
  verdict = 0;
  if (!__builtin_setjmp(resume)) function(123);
  return verdict;
}

#ifdef CONTROL
static void clean(int *kept) { landed(&exception, 0, *kept); }
static void catch_in_c(int value) { int kept __attribute__((cleanup(clean))) = value; throw(); }
int main(void) { return !lands(catch_in_c); }
#else
void catch_at_once(int), catch_through_frames(int);

/* exception registers: landing in the caller of the function that throws */
PROBE { EXPECT(lands(catch_at_once)); }

/* unwinding: passing frames that save registers and move the stack pointer */
PROBE { EXPECT(lands(catch_through_frames)); }
#endif
