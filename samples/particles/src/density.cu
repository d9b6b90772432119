#include "kernels.h"

#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

namespace particles {

__device__ int cellAlong(float position) { return min(int(position * kCells), kCells - 1); }

std::vector<int> countByCell(const Particle *particles, int count) {
  thrust::device_vector<int> cells(count);
  thrust::transform(thrust::device, particles, particles + count, cells.begin(),
                    [] __device__(const Particle &p) -> int {
                      return cellAlong(p.position.y) * kCells + cellAlong(p.position.x);
                    });

  std::vector<int> counts(kCells * kCells);
  for (int cell = 0; cell < kCells * kCells; ++cell)
    counts[cell] = thrust::count(cells.begin(), cells.end(), cell);
  return counts;
}

} // namespace particles
