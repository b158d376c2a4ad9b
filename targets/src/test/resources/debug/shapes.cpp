volatile int sink;
extern "C" __attribute__((noinline)) void stop() { sink = 1; }

namespace plane {
struct Named { int id = 9; };
template <typename Number, int Sides> struct Polygon : virtual Named {
  static constexpr unsigned char most = 200;
  Number sides[Sides];
  __attribute__((noinline)) Number first(int scale) const { stop(); return sides[0] * scale; }
};
}

int main(int count, char **) {
  plane::Polygon<short, 2> shape;
  shape.sides[0] = shape.sides[1] = count + 2;
  return shape.first(count) > shape.most;
}
