#ifndef PARTICLES_KERNELS_H
#define PARTICLES_KERNELS_H

#include "particles/simulation.h"

namespace particles {

// The pointers are to device memory.
void launchSteps(Particle *particles, int count, int steps, float dt, unsigned *bounces);
std::vector<int> countByCell(const Particle *particles, int count);

} // namespace particles

#endif
