// Runs the extension's kernel without PyTorch.
#include "csrc/kernel.cuh"

#include <cstdio>
#include <random>

int main() {
  constexpr int rows = 10, columns = 100;
  float *matrix;
  int64_t *result;
  if (cudaMallocManaged(&matrix, rows * columns * sizeof(float)) != cudaSuccess ||
      cudaMallocManaged(&result, rows * sizeof(int64_t)) != cudaSuccess)
    return 1;
  std::minstd_rand random;
  for (int i = 0; i < rows * columns; ++i)
    matrix[i] = random() % 1000;

  launchRowArgmax(matrix, rows, columns, result, nullptr);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 1;
  for (int row = 0; row < rows; ++row)
    std::printf("row %d: %g in column %d\n", row, matrix[row * columns + result[row]],
                int(result[row]));
}
