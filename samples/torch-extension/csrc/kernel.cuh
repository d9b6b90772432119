#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstdint>

constexpr int kWarpsPerBlock = 4;

// One warp for each row. Among equal elements, the lowest lane's wins.
template <typename T>
__global__ void rowArgmaxKernel(const T *matrix, int rows, int columns, int64_t *result) {
  int row = blockIdx.x * kWarpsPerBlock + threadIdx.x / warpSize;
  int lane = threadIdx.x % warpSize;
  if (row >= rows)
    return;

  T best = -INFINITY;
  int bestColumn = 0;
  for (int column = lane; column < columns; column += warpSize) {
    T value = matrix[int64_t(row) * columns + column];
    if (value > best) {
      best = value;
      bestColumn = column;
    }
  }

  T largest = best;
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    largest = max(largest, __shfl_xor_sync(0xffffffff, largest, offset));
  unsigned holders = __ballot_sync(0xffffffff, best == largest);
  if (lane == __ffs(holders) - 1)
    result[row] = bestColumn;
}

template <typename T>
void launchRowArgmax(const T *matrix, int rows, int columns, int64_t *result,
                     cudaStream_t stream) {
  int blocks = (rows + kWarpsPerBlock - 1) / kWarpsPerBlock;
  rowArgmaxKernel<T><<<blocks, kWarpsPerBlock * 32, 0, stream>>>(matrix, rows, columns, result);
}
