// Per-component moments of a Gaussian mixture over a batch of labelled images.
// Samples are small integers, so every float sum is exact in any order.
#include <cuda.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <vector>

#define CHANNEL_COUNT 3
#define GAUSSIAN_COUNT 4
#define MOMENT_COUNT ((CHANNEL_COUNT + 1) * (CHANNEL_COUNT + 2) / 2)
#define TILE(SIZE, STRIDE) ((((SIZE)-1) / (STRIDE)) + 1)

template <int warp_count, int load_count>
__global__ void CovarianceReductionKernel(int gaussian, const float* g_image, const int* g_labels, float* g_partials,
                                          int element_count) {
  constexpr int block_size = warp_count * 32;
  __shared__ float s_moments[warp_count];

  const float* image = g_image + blockIdx.z * element_count * CHANNEL_COUNT;
  const int* labels = g_labels + blockIdx.z * element_count;
  float* partials = g_partials + (blockIdx.z * GAUSSIAN_COUNT + gaussian) * MOMENT_COUNT * gridDim.x;
  int warp_index = threadIdx.x >> 5;
  int lane_index = threadIdx.x & 31;

  float moments[MOMENT_COUNT] = {};
  for (int load = 0; load < load_count; load++) {
    int index = (blockIdx.x * load_count + load) * block_size + threadIdx.x;
    if (index >= element_count || labels[index] != gaussian) continue;
    float feature[CHANNEL_COUNT + 1] = {1};
    for (int c = 0; c < CHANNEL_COUNT; c++) feature[c + 1] = image[index + c * element_count];
    for (int m = 0, i = 0; i <= CHANNEL_COUNT; i++)
      for (int j = i; j <= CHANNEL_COUNT; j++, m++) moments[m] += feature[i] * feature[j];
  }

  for (int m = 0; m < MOMENT_COUNT; m++) {
    float sum = moments[m];
    sum += __shfl_down_sync(0xffffffff, sum, 16);
    sum += __shfl_down_sync(0xffffffff, sum, 8);
    sum += __shfl_down_sync(0xffffffff, sum, 4);
    sum += __shfl_down_sync(0xffffffff, sum, 2);
    sum += __shfl_down_sync(0xffffffff, sum, 1);
    if (lane_index == 0) s_moments[warp_index] = sum;
    __syncthreads();
    if (warp_index == 0) {
      sum = lane_index < warp_count ? s_moments[lane_index] : 0.0f;
      if (warp_count >= 8) sum += __shfl_down_sync(0xffffffff, sum, 4);
      if (warp_count >= 4) sum += __shfl_down_sync(0xffffffff, sum, 2);
      if (warp_count >= 2) sum += __shfl_down_sync(0xffffffff, sum, 1);
      if (lane_index == 0) partials[m * gridDim.x + blockIdx.x] = sum;
    }
    __syncthreads();
  }
}

// One warp for each moment; every lane learns the total, and the last one stores it.
__global__ void CovarianceFinalizationKernel(const float* g_partials, float* g_moments, int partial_count) {
  int row = (blockIdx.z * GAUSSIAN_COUNT + blockIdx.x) * MOMENT_COUNT + threadIdx.y;
  float sum = 0.0f;
  for (int i = threadIdx.x; i < partial_count; i += warpSize) sum += g_partials[row * partial_count + i];
  for (int delta = warpSize / 2; delta > 0; delta /= 2) sum += __shfl_down_sync(0xffffffff, sum, delta);
  sum = __shfl_sync(0xffffffff, sum, 0);
  if (threadIdx.x == warpSize - 1) g_moments[row] = sum;
}

int main() {
  const unsigned int batch_count = 2, element_count = 3000;
  std::vector<float> image(batch_count * element_count * CHANNEL_COUNT);
  std::vector<int> labels(batch_count * element_count);
  unsigned state = 7;
  for (float& value : image) value = ((state = state * 1664525u + 1013904223u) >> 20) % 24;
  for (int& label : labels) label = int(((state = state * 1664525u + 1013904223u) >> 20) % 5) - 1;

  const unsigned int block_count = TILE(element_count, 4 * 32 * 4);
  std::vector<float> moments(batch_count * GAUSSIAN_COUNT * MOMENT_COUNT);
  float *d_image, *d_partials, *d_moments;
  int* d_labels;
  cudaMalloc(&d_image, image.size() * sizeof(float));
  cudaMalloc(&d_labels, labels.size() * sizeof(int));
  cudaMalloc(&d_partials, moments.size() * block_count * sizeof(float));
  cudaMalloc(&d_moments, moments.size() * sizeof(float));
  cudaMemcpy(d_image, image.data(), image.size() * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(d_labels, labels.data(), labels.size() * sizeof(int), cudaMemcpyHostToDevice);

  for (int gaussian = 0; gaussian < GAUSSIAN_COUNT; gaussian++) {
    CovarianceReductionKernel<4, 4>
        <<<{block_count, 1, batch_count}, 128>>>(gaussian, d_image, d_labels, d_partials, element_count);
  }
  CovarianceFinalizationKernel<<<{GAUSSIAN_COUNT, 1, batch_count}, {32, MOMENT_COUNT}>>>(d_partials, d_moments,
                                                                                         block_count);
  if (cudaMemcpy(moments.data(), d_moments, moments.size() * sizeof(float), cudaMemcpyDeviceToHost)) return 1;

  for (size_t i = 0; i < moments.size(); i++) printf("%.0f%c", moments[i], (i + 1) % MOMENT_COUNT ? ' ' : '\n');
}
