/* Runs each experiment on each of its rows, and writes the rows out as it left them. */
struct experiment {
  void (*function)(volatile long *row);
  unsigned long row_bytes, row_count;
};

extern struct experiment inlay_experiments[];
extern long inlay_rows[];
extern volatile long inlay_row[];
long write(int file, const void *bytes, unsigned long count);

int main(void) {
  long *row = inlay_rows;
  for (struct experiment *each = inlay_experiments; each->function; each++) {
    unsigned long words = each->row_bytes / sizeof(long);
    char *unwritten = (char *)row;
    for (unsigned long left = each->row_count; left > 0; left--, row += words) {
      for (unsigned long word = 0; word < words; word++) inlay_row[word] = row[word];
      each->function(inlay_row);
      for (unsigned long word = 0; word < words; word++) row[word] = inlay_row[word];
    }
    while (unwritten < (char *)row) {
      long count = write(1, unwritten, (char *)row - unwritten);
      if (count <= 0) return 1;
      unwritten += count;
    }
  }
  return 0;
}
