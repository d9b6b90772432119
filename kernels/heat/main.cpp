// Heat diffusion on a plate: heat SOURCES STEPS FIELD
#include "heat.h"

#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int argc, char **argv) {
  std::FILE *sources = argc == 4 ? std::fopen(argv[1], "r") : nullptr;
  Plate plate;
  if (!sources || std::fscanf(sources, "%d %d", &plate.nx, &plate.ny) != 2)
    return 2;
  std::vector<float> field(plate.nx * plate.ny, 20.0f);
  float temperature;
  for (int x, y; std::fscanf(sources, "%d %d %f", &x, &y, &temperature) == 3;)
    field[y * plate.nx + x] = temperature;

  const size_t bytes = field.size() * sizeof(float);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMalloc(&plate.now, bytes);
  cudaMalloc(&plate.next, bytes);
  cudaMemcpy(plate.now, field.data(), bytes, cudaMemcpyHostToDevice);
  for (int step = 1; step <= std::atoi(argv[2]); ++step) {
    diffuse(plate, 0.21f, stream);
    if (step % 5 == 0)
      std::printf("step %d: residual %.6e\n", step, residual(plate, stream));
  }
  if (cudaMemcpy(field.data(), plate.now, bytes, cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;

  std::FILE *out = std::fopen(argv[3], "w");
  for (size_t i = 0; i < field.size(); ++i)
    std::fprintf(out, "%.8g%c", field[i], (i + 1) % plate.nx ? ',' : '\n');
  return std::fclose(out);
}
