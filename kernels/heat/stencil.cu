#include "heat.h"

#include <utility>

// A warp covers a strip of a row; east and west neighbours come from the lanes beside.
static __global__ void fivePoint(Plate plate, float rate) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned inside = __ballot_sync(~0u, x < plate.nx && y < plate.ny);
  if (!(inside >> threadIdx.x & 1))
    return;

  const float *cell = plate.now + y * plate.nx + x;
  float value = *cell;
  float west = __shfl_up_sync(inside, value, 1);
  float east = __shfl_down_sync(inside, value, 1);
  if (x > 0 && y > 0 && x < plate.nx - 1 && y < plate.ny - 1) {
    if (threadIdx.x == 0)
      west = cell[-1];
    if (threadIdx.x == warpSize - 1)
      east = cell[1];
    value += rate * (west + east + cell[-plate.nx] + cell[plate.nx] - 4 * value);
  }
  plate.next[y * plate.nx + x] = value;
}

void diffuse(Plate &plate, float rate, cudaStream_t stream) {
  const dim3 block(32, ROWS_PER_BLOCK);
  const dim3 grid((plate.nx + block.x - 1) / block.x, (plate.ny + block.y - 1) / block.y);
  fivePoint<<<grid, block, 0, stream>>>(plate, rate);
  std::swap(plate.now, plate.next);
}
