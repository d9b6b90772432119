// RUN: check-rule %s %t

#include <algorithm>
#include <cmath>
#include <cstdint>

#define LAUNCH(blocks) kernel<<<blocks, 256>>>()

__global__ void kernel() {}

template <class T> T blocks_for(T count, int threads) { return (count + threads - 1) / threads; }

void constants() {
  // DIAG: :[[@LINE+1]]:9: error: this launch has 4194304 blocks of 1024 threads, and AMD refuses
  kernel<<<1 << 22, 1024>>>();
  kernel<<<(1 << 22) - 1, 1024>>>();
  kernel<<<dim3(1 << 16, 1 << 15), 1024>>>();
  // DIAG: :[[@LINE+1]]:3: error: this launch has 16777216 blocks of 256
  LAUNCH(1 << 24);
  // DIAG: :[[@LINE+1]]:3: error: this launch has 16777216 blocks of 256
  cudaLaunchKernel(kernel, 1 << 24, 256, nullptr);
}

void variables() {
  uint64_t count = 5ull << 30;
  dim3 block(128, 2), grid;
  grid.x = static_cast<unsigned>(blocks_for(count, block.x));
  // DIAG: :[[@LINE+1]]:9: error: this launch has 41943040 blocks of 128
  kernel<<<grid, block>>>();
  // DIAG: :[[@LINE+1]]:9: error: this launch has 20971520 blocks of 256
  kernel<<<unsigned(std::ceil(count / 256.0)), 256>>>();

  size_t clamped = count / 256;
  if (clamped > 65535)
    clamped = 65535;
  kernel<<<clamped, 256>>>();
  kernel<<<std::min<size_t>(count / 256, 65535), 256>>>();
  kernel<<<unsigned(count) / 256, 256>>>();
}

template <int Threads> void launch_for(size_t count) {
  // DIAG: :[[@LINE+1]]:9: error: this launch has 8388608 blocks of 512
  kernel<<<count / Threads, Threads>>>();
  if (count < 1ull << 32)
    kernel<<<count / Threads, Threads>>>();
}

void callers() {
  const auto run = [](size_t count) { launch_for<512>(count); };
  run(1024);
  run(1ull << 32);
}

void limits(const cudaDeviceProp &device, int wanted) {
  // DIAG: :[[@LINE+1]]:9: error: this launch has 2147483647 blocks of 256
  kernel<<<device.maxGridSize[0], 256>>>();
  kernel<<<device.maxGridSize[1], 256>>>();
  kernel<<<std::min(wanted, device.maxGridSize[0]), 256>>>();
}
