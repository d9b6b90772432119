#include "kernels.h"

#include <stdexcept>

namespace particles {

static void check(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(status));
}

Simulation::Simulation(const std::vector<Particle> &particles) : count_(particles.size()) {
  size_t bytes = count_ * sizeof(Particle);
  check(cudaMalloc(&particles_, bytes));
  check(cudaMalloc(&bounces_, sizeof(unsigned)));
  check(cudaMemcpy(particles_, particles.data(), bytes, cudaMemcpyHostToDevice));
}

Simulation::~Simulation() {
  (void)cudaFree(particles_);
  (void)cudaFree(bounces_);
}

unsigned Simulation::advance(int steps, float dt) {
  check(cudaMemset(bounces_, 0, sizeof(unsigned)));
  launchSteps(particles_, count_, steps, dt, bounces_);
  check(cudaGetLastError());
  unsigned bounces;
  check(cudaMemcpy(&bounces, bounces_, sizeof(unsigned), cudaMemcpyDeviceToHost));
  return bounces;
}

std::vector<int> Simulation::density() const { return countByCell(particles_, count_); }

} // namespace particles
