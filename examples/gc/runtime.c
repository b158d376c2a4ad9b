/* A copying collector that finds its roots through stack maps. Nothing in it depends on the target.
 *
 * An object is a header, some references, then some plain words; a reference points just past the header.
 * The environment's GC_MODE may be "always", to move every object at every allocation, or "never". */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

static void die(const char *why) {
  fprintf(stderr, "runtime: %s\n", why);
  exit(1);
}

static void *reserve(size_t bytes) {
  void *memory = malloc(bytes + 1);
  if (!memory) die("out of memory");
  return memory;
}

/* The section, as docs/gc.md describes it. */

struct table { uint8_t version, reserved[3]; uint32_t functions, constants, records; };
struct function { uint64_t address, stack_size, records; };
struct location { uint8_t kind, reserved; uint16_t size, reg, reserved2; int32_t offset; };
struct record { uint64_t id; uint32_t offset; uint16_t reserved, count; struct location locations[]; };
enum { IN_REGISTER = 1, DIRECT, INDIRECT };

extern const char stackmaps_start[], stackmaps_end[];

/* Every record, sorted by the return address that it describes. */
static struct site { uintptr_t address; const struct record *record; } *sites;
static size_t site_count;

static int by_address(const void *left, const void *right) {
  uintptr_t a = ((const struct site *)left)->address, b = ((const struct site *)right)->address;
  return (a > b) - (a < b);
}

static const void *aligned(const void *address) { return (const void *)(((uintptr_t)address + 7) & ~(uintptr_t)7); }

static const void *past(const struct record *record) {
  const uint16_t *live_outs = aligned(record->locations + record->count);
  return aligned(live_outs + 2 + 2 * live_outs[1]);
}

static void index_sites(void) {
  sites = reserve((size_t)(stackmaps_end - stackmaps_start) / sizeof(struct record) * sizeof *sites);
  for (const char *next = stackmaps_start; next < stackmaps_end;) {
    const struct table *table = (const void *)next;
    if (table->version != 3) die("unknown stack map version");
    const struct function *functions = (const void *)(table + 1);
    next = (const char *)(functions + table->functions) + 8 * table->constants;
    for (const struct function *function = functions; function < functions + table->functions; function++)
      for (uint64_t left = function->records; left > 0; left--) {
        const struct record *record = (const void *)next;
        sites[site_count++] = (struct site){function->address + record->offset, record};
        next = past(record);
      }
  }
  qsort(sites, site_count, sizeof *sites, by_address);
}

/* The heap: one space, which each collection replaces with a new one. */

struct header { uint32_t references, words; uintptr_t moved_to; };

static char *space, *top, *limit;
static uint64_t collections;

static size_t size_of(const struct header *object) {
  return sizeof *object + sizeof(uintptr_t) * ((size_t)object->references + object->words);
}

static uintptr_t evacuate(uintptr_t reference) {
  if (!reference) return 0;
  struct header *object = (struct header *)reference - 1;
  if (!object->moved_to) {
    memcpy(top, object, size_of(object));
    object->moved_to = (uintptr_t)top + sizeof *object;
    top += size_of(object);
  }
  return object->moved_to;
}

/* The roots. The unwinder knows each frame's registers, also those that its callees have saved. */

static uintptr_t *slot(struct _Unwind_Context *frame, struct location where) {
  int from_stack_pointer = where.reg == __builtin_dwarf_sp_column();
  return (uintptr_t *)((from_stack_pointer ? _Unwind_GetCFA(frame) : _Unwind_GetGR(frame, where.reg)) + where.offset);
}

/* A constant is null, and this language puts no references in allocas. */
static uintptr_t read_root(struct _Unwind_Context *frame, struct location where) {
  if (where.kind == IN_REGISTER) return _Unwind_GetGR(frame, where.reg);
  return where.kind == INDIRECT ? *slot(frame, where) : 0;
}

static void write_root(struct _Unwind_Context *frame, struct location where, uintptr_t value) {
  if (where.kind == IN_REGISTER) _Unwind_SetGR(frame, where.reg, value);
  if (where.kind == INDIRECT) *slot(frame, where) = value;
}

static _Unwind_Reason_Code move_roots(struct _Unwind_Context *frame, void *unused) {
  (void)unused;
  struct site key = {_Unwind_GetIP(frame), NULL};
  const struct site *site = bsearch(&key, sites, site_count, sizeof *sites, by_address);
  if (!site) return _URC_NO_REASON;

  /* Three constants come first; the last counts the deopt values. The rest are pairs: a base, a derived pointer. */
  const struct location *all = site->record->locations, *roots = all + 3 + all[2].offset;
  size_t count = (size_t)(all + site->record->count - roots);

  /* Pairs share locations, so read all of them before writing any. */
  uintptr_t moved[count + 1];
  for (size_t pair = 0; pair < count; pair += 2) {
    uintptr_t base = read_root(frame, roots[pair]);
    moved[pair] = evacuate(base);
    moved[pair + 1] = read_root(frame, roots[pair + 1]) - base + moved[pair];
  }
  for (size_t root = 0; root < count; root++) write_root(frame, roots[root], moved[root]);
  return _URC_NO_REASON;
}

enum { LEAST_ROOM = 1 << 16, ROOM_WITHOUT_COLLECTING = 1 << 28 };

static void collect(size_t needed) {
  char *old = space;
  size_t used = (size_t)(top - space), size = 2 * used + needed + LEAST_ROOM;
  space = top = reserve(size);
  _Unwind_Backtrace(move_roots, NULL);
  for (char *scan = space; scan < top; scan += size_of((struct header *)scan)) {
    struct header *object = (struct header *)scan;
    uintptr_t *fields = (uintptr_t *)(object + 1);
    for (uint32_t field = 0; field < object->references; field++) fields[field] = evacuate(fields[field]);
  }
  limit = top + (top - space) + needed + LEAST_ROOM;
  /* Spoil the old space, so that a stale reference shows. The barrier keeps the compiler from dropping the stores. */
  memset(old, 0xdb, used);
  __asm__ volatile("" : : "r"(old) : "memory");
  free(old);
  collections++;
}

/* What compiled code calls. */

static int always, never;

void *gc_allocate(uint32_t references, uint32_t words) {
  struct header header = {references, words, 0};
  size_t size = size_of(&header);
  if (always || size > (size_t)(limit - top)) {
    if (never) die("the heap is full");
    collect(size);
  }
  struct header *object = memset(top, 0, size);
  *object = header;
  top += size;
  return object + 1;
}

void print_number(const char *label, int64_t value) { printf("%s %" PRId64 "\n", label, value); }

void program(void);

int main(void) {
  const char *mode = getenv("GC_MODE");
  always = mode && !strcmp(mode, "always");
  never = mode && !strcmp(mode, "never");
  size_t room = never ? ROOM_WITHOUT_COLLECTING : LEAST_ROOM;
  space = top = reserve(room);
  limit = space + room;
  index_sites();
  program();
  fprintf(stderr, "%" PRIu64 " collections\n", collections);
  return 0;
}
