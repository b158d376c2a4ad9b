extern "C" void raise_int() { throw 1; }

extern "C" void swallow(void (*body)()) {
  try {
    body();
  } catch (int) {
  }
}
