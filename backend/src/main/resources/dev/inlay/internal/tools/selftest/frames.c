struct big { long long words[8]; };
struct padded { char first; long long second; char third; double fourth; };

int call_directly(int), call_through(int (*)(int), int), offset_of_fourth(void), read_big(void);
void call_with_frames(int);
struct big give_big(int);

int twice(int value) { return 2 * value; }

/* direct calls: calling a function by name */
PROBE { EXPECT(call_directly(20) == 41); }

/* indirect calls: calling a function through a pointer */
PROBE { EXPECT(call_through(twice, 20) == 41); }

/* results in memory: returning a large structure to C */
PROBE { struct big big = give_big(7); EXPECT(big.words[0] == 7 && big.words[7] == 8); }

struct big make_big(int value) { struct big big; big.words[0] = big.words[7] = value; return big; }

/* results in memory: taking a large structure from C */
PROBE { EXPECT(read_big() == 9); }

/* data layout: placing a long long and a double in a structure */
PROBE { EXPECT(offset_of_fourth() == __builtin_offsetof(struct padded, fourth)); }

// The lowest bit in which the stack pointers at C's own calls differ is the alignment that it keeps.
static unsigned long first_stack, differences;
void note_stack(void *room) {
  unsigned long stack = (unsigned long)__builtin_dwarf_cfa();
  first_stack = first_stack ? first_stack : stack;
  differences |= stack - first_stack;
}
static void (*volatile note)(void *) = note_stack;
static void __attribute__((noinline)) with_room(int bytes) { note(__builtin_alloca(bytes)); }

/* stack alignment: calling from frames of many sizes */
PROBE {
  for (volatile int bytes = 1; bytes < 200; bytes++) with_room(bytes);
  unsigned long alignment = differences & -differences;
  for (int bytes = 1; bytes < 40; bytes++) call_with_frames(bytes);
  EXPECT((differences & -differences) == alignment);
}
