typedef int target(int, int);
int leave_directly(int, int), leave_through(int, int);

static void *stack;
int difference(int left, int right) { stack = __builtin_dwarf_cfa(); return left - right; }
target *volatile callee = difference;

// A callee that is reached by a tail call has the same stack as one that is called.
static int __attribute__((noinline)) leaves(target *volatile leaving) {
  callee(0, 0);
  void *expected = stack;
  return leaving(3, 50) == 47 && stack == expected;
}

/* direct tail calls: leaving for a function by name */
PROBE { EXPECT(leaves(leave_directly)); }

/* indirect tail calls: leaving through a pointer */
PROBE { EXPECT(leaves(leave_through)); }
