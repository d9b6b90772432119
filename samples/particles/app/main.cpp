#include "particles/simulation.h"

#include <cstdio>
#include <random>

using namespace particles;

// A cloud in the top left corner, which drifts to the right.
static std::vector<Particle> makeCloud(int count) {
  std::minstd_rand random;
  auto unit = [&] { return random() % 1024 / 1024.0f; };
  std::vector<Particle> cloud(count);
  for (Particle &p : cloud) {
    p.position.x = unit() / 4;
    p.position.y = 1 - unit() / 2;
    p.velocity.x = 2 * unit();
    p.velocity.y = unit() - 0.5f;
  }
  return cloud;
}

int main() {
  Simulation simulation(makeCloud(1000));
  for (int frame = 1; frame <= 2; ++frame) {
    std::printf("frame %d: %u bounces\n", frame, simulation.advance(40, 1.0f / 64));
    std::vector<int> density = simulation.density();
    for (int row = kCells - 1; row >= 0; --row) {
      for (int column = 0; column < kCells; ++column)
        std::printf("%4d", density[row * kCells + column]);
      std::printf("\n");
    }
  }
}
