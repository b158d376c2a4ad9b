// A debugger looks around when `stop` is reached.
enum size { SMALL, LARGE = 7 };
struct order {
  const char *item;
  unsigned count : 5, paid : 1;
  enum size size;
  short prices[2];
};

struct order last = {"tea", 3, 1, LARGE, {4, -5}};
volatile int sink;

__attribute__((noinline)) void stop(void) { sink = 1; }

static inline __attribute__((always_inline)) int discount(int price) {
  int off = price / 4;
  stop();
  return price - off;
}

__attribute__((noinline)) double total(struct order *order, int rounds, double tax) {
  struct { long low, high; } limits = {rounds - 1, rounds * 100};
  int sum = 0;
  for (int round = 0; round < rounds; round++) {
    sum += discount(order->count * 8 + round);
  }
  sink = limits.low ^ sink;
  sink = limits.high ^ sink;
  return sum * tax;
}

int main(int count, char **words) {
  return total(&last, count + 1, count * 1.5) < 0;
}
