// `own` is local, so a debugger cannot fall back on its symbol. As it starts as zero, it lies after `before`.
_Thread_local long long before[3] = {1, 2, 3};
static _Thread_local volatile int own;
volatile int sink;

__attribute__((noinline)) void stop(void) { sink = 1; }

int main(int count, char **words) {
  own = 12 + count;
  stop();
  return own == before[count];
}
