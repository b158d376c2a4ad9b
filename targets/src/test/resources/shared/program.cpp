// Uses library.ll from two threads.
#include <pthread.h>
#include <stdio.h>

extern "C" {
extern __thread long exported;
__thread long of_program = 100;
long count(long step);
void throw_count();
long catch_from(void (*callback)());
}

static void *in_another_thread(void *) {
  printf("thread %ld\n", count(1));
  return nullptr;
}

int main() {
  exported = 20;
  of_program = 200;
  printf("main %ld\n", count(5));
  pthread_t thread;
  pthread_create(&thread, nullptr, in_another_thread, nullptr);
  pthread_join(thread, nullptr);
  try {
    throw_count();
  } catch (long value) {
    printf("caught %ld\n", value);
  }
  printf("library caught %ld\n", catch_from([] { throw 7L; }));
}
