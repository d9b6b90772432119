#ifndef PARTICLES_SIMULATION_H
#define PARTICLES_SIMULATION_H

#include <cuda_runtime.h>

#include <vector>

namespace particles {

struct Particle {
  float2 position;
  float2 velocity;
};

// The box is the unit square, cut into kCells by kCells cells.
constexpr int kCells = 8;

// Particles that fall, and bounce off the walls of a box.
class Simulation {
public:
  explicit Simulation(const std::vector<Particle> &particles);
  Simulation(const Simulation &) = delete;
  Simulation &operator=(const Simulation &) = delete;
  ~Simulation();

  // Returns the number of bounces.
  unsigned advance(int steps, float dt);
  // The number of particles in each cell, row by row from the floor.
  std::vector<int> density() const;

private:
  Particle *particles_ = nullptr;
  unsigned *bounces_ = nullptr;
  int count_;
};

} // namespace particles

#endif
