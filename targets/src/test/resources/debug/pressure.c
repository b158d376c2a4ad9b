// The variable vN only ever holds numbers that end in the two digits N, so a wrong register or slot shows at once.
// There are more of them than any target has registers.
#define EACH(DO) DO(10) DO(11) DO(12) DO(13) DO(14) DO(15) DO(16) DO(17) DO(18) DO(19) DO(20) DO(21) DO(22) DO(23) \
  DO(24) DO(25) DO(26) DO(27) DO(28) DO(29) DO(30) DO(31) DO(32) DO(33) DO(34) DO(35) DO(36) DO(37) DO(38) DO(39)
#define DECLARE(N) long v##N = next(N);
#define STEP(N) if (N % 3 == round % 3) v##N += 100 * sink; else if (N % 7 == 0) v##N = next(N);
#define USE(N) sum = sum * 31 + v##N;

volatile long sink = 1;

__attribute__((noinline)) long next(long digits) { return 100 * ++sink + digits; }

__attribute__((noinline)) long work(long v50, long v51, int rounds) {
  if (rounds == 0) return v50;
  EACH(DECLARE)
  for (int round = 0; round < rounds; round++) {
    EACH(STEP)
    v51 += 100 * next(0);
  }
  unsigned long sum = v50 ^ v51;
  EACH(USE)
  return sum;
}

int main(int count, char **words) { return work(count * 50, count * 51, count) == 0; }
