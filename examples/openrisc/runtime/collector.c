/* A collector for ../../gc/tree.ll that moves every object at every allocation. With no unwinder at hand, it steps
 * from frame to frame by the sizes in the stack maps; a frame's top word is its return address. */
#include "libc.h"
#include <stdint.h>

struct table { uint32_t version, functions, constants, records; };
struct function { uint64_t address, stack_size, records; };
struct location { uint8_t kind, reserved; uint16_t size, reg, reserved2; int32_t offset; };
struct record { uint64_t id; uint32_t offset; uint16_t reserved, count; struct location locations[]; };
struct header { uint32_t references, words; uintptr_t moved_to; };
enum { INDIRECT = 3, SPACE_BYTES = 1 << 18 };

extern const struct table stackmaps_start;

static char spaces[2][SPACE_BYTES] __attribute__((aligned(8)));
static char *space = spaces[0], *top = spaces[0];

static const void *aligned(const void *address) { return (const void *)(((uintptr_t)address + 7) & ~(uintptr_t)7); }

static const struct record *find(uintptr_t return_address, size_t *frame_size) {
  const struct function *function = (const void *)(&stackmaps_start + 1), *end = function + stackmaps_start.functions;
  const struct record *record = (const void *)((const uint64_t *)end + stackmaps_start.constants);
  for (; function < end; function++)
    for (uint64_t left = function->records; left > 0; left--) {
      *frame_size = function->stack_size;
      if (function->address + record->offset == return_address) return record;
      const uint16_t *live_outs = aligned(record->locations + record->count);
      record = aligned(live_outs + 2 + 2 * live_outs[1]);
    }
  return NULL;
}

/* The program counts its plain words in 64 bits. */
static size_t size_of(const struct header *object) { return sizeof *object + 4 * object->references + 8 * object->words; }

static uintptr_t evacuate(uintptr_t reference) {
  if (!reference) return 0;
  struct header *object = (struct header *)reference - 1;
  if (!object->moved_to) {
    object->moved_to = (uintptr_t)memcpy(top, object, size_of(object)) + sizeof *object;
    top += size_of(object);
  }
  return object->moved_to;
}

static void move_roots(const struct record *record, char *stack) {
  const struct location *roots = record->locations + 3 + record->locations[2].offset;
  size_t count = record->locations + record->count - roots;
  uintptr_t moved[count + 1];
  for (size_t root = 0; root < count; root++) {
    if (roots[root].kind != INDIRECT) continue;
    uintptr_t base = *(uintptr_t *)(stack + roots[root & ~1].offset);
    moved[root] = *(uintptr_t *)(stack + roots[root].offset) - base + evacuate(base);
  }
  for (size_t root = 0; root < count; root++)
    if (roots[root].kind == INDIRECT) *(uintptr_t *)(stack + roots[root].offset) = moved[root];
}

static void collect(uintptr_t return_address, char *stack) {
  char *old = space, *old_top = top;
  space = top = spaces[space == spaces[0]];
  size_t frame_size;
  for (const struct record *record; (record = find(return_address, &frame_size));) {
    move_roots(record, stack);
    stack += frame_size;
    return_address = ((uintptr_t *)stack)[-1];
  }
  for (char *scan = space; scan < top; scan += size_of((struct header *)scan)) {
    struct header *object = (struct header *)scan;
    uintptr_t *fields = (uintptr_t *)(object + 1);
    for (uint32_t field = 0; field < object->references; field++) fields[field] = evacuate(fields[field]);
  }
  memset(old, 0xdb, old_top - old);
}

void *gc_allocate(uint32_t references, uint32_t words) {
  collect((uintptr_t)__builtin_return_address(0), __builtin_dwarf_cfa());
  struct header header = {references, words, 0}, *object = memset(top, 0, size_of(&header));
  *object = header;
  top += size_of(object);
  return object + 1;
}

void print_number(const char *label, int64_t value) { printf("%s %lld\n", label, value); }

void program(void);

int main(void) {
  program();
  return 0;
}
