// What the libraries on the CPU do beyond arithmetic.
//
// RUN: sim-build gfx942 %t %s && %t
// DEFINE: %{stop} = %exits 86 %t
// RUN: %{stop} host 2>&1 | grep 'invalid access in hipblasSaxpy: x is not in device memory'
// RUN: %{stop} short 2>&1 | grep 'hipblasSaxpy: y spans 4000 bytes, and runs past the end'
// RUN: %{stop} missing 2>&1 | grep 'not simulated: hipsparseScsrgemm2$'

#include "../Inputs/expect.h"

#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>
#include <hiprand/hiprand.h>

#include <cmath>
#include <string>

extern "C" void hipsparseScsrgemm2();

__global__ void fill(float *x, float value) { x[threadIdx.x] = value; }

int main(int count, char **arguments) {
  const std::string mode = count > 1 ? arguments[1] : "";
  float *x = managed<float>(1000), *y = managed<float>(4), two = 2, on_host[4] = {};
  hipblasHandle_t blas;
  hipStream_t stream;
  OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  EXPECT(!hipblasCreate(&blas) && !hipblasSetStream(blas, stream));
  if (mode == "missing")
    hipsparseScsrgemm2();

  // A call takes its turn in the stream, and reads a scalar on the host at once.
  fill<<<1, 4, 0, stream>>>(x, 3);
  fill<<<1, 4, 0, stream>>>(y, 1);
  EXPECT(!hipblasSaxpy(blas, mode == "short" ? 1000 : 4, &two, mode == "host" ? on_host : x, 1, y, 1));
  two = 0;
  fill<<<1, 4, 0, stream>>>(x, 100);
  OK(hipStreamSynchronize(stream));
  EXPECT(y[3] == 7);

  int version, patch;
  EXPECT(!hipfftGetVersion(&version) && !hipfftGetProperty(HIPFFT_PATCH_LEVEL, &patch) && version == 10000 + patch);

  hiprandGenerator_t random;
  EXPECT(!hiprandCreateGenerator(&random, HIPRAND_RNG_PSEUDO_MRG32K3A));
  EXPECT(!hiprandGenerateNormal(random, x, 1000, 5, 2));
  EXPECT(!hiprandSetGeneratorOffset(random, 10) && !hiprandGenerateNormal(random, y, 4, 5, 2));
  OK(hipDeviceSynchronize());
  double sum = 0, squares = 0;
  for (int i = 0; i < 1000; ++i)
    sum += x[i], squares += (x[i] - 5) * (x[i] - 5);
  EXPECT(std::abs(sum / 1000 - 5) < 0.25 && std::abs(squares / 1000 - 4) < 0.7 && y[1] == x[11]);
}
