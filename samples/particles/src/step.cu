#include "kernels.h"

namespace particles {

constexpr float kGravity = -9.81f;
constexpr float kRestitution = 0.8f;

// Moves along one axis. Returns whether the particle hit a wall.
__device__ bool move(float &position, float &velocity, float dt) {
  position += velocity * dt;
  if (position >= 0 && position <= 1)
    return false;
  position = position < 0 ? -position : 2 - position;
  velocity *= -kRestitution;
  return true;
}

__global__ void step(Particle *particles, int count, int steps, float dt, unsigned *bounces) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned active = __ballot_sync(0xffffffff, i < count);
  if (i >= count)
    return;

  Particle p = particles[i];
  unsigned warpBounces = 0;
  for (int s = 0; s < steps; ++s) {
    p.velocity.y += kGravity * dt;
    bool hitSide = move(p.position.x, p.velocity.x, dt);
    bool hitFloor = move(p.position.y, p.velocity.y, dt);
    warpBounces += __popc(__ballot_sync(active, hitSide || hitFloor));
  }
  particles[i] = p;

  // One atomic for each warp.
  if (threadIdx.x % warpSize == 0)
    atomicAdd(bounces, warpBounces);
}

void launchSteps(Particle *particles, int count, int steps, float dt, unsigned *bounces) {
  constexpr int threads = 128;
  step<<<(count + threads - 1) / threads, threads>>>(particles, count, steps, dt, bounces);
}

} // namespace particles
