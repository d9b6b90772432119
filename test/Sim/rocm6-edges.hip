// What ROCm 6 refuses, or answers in its own way, where CUDA does not.
//
// RUN: sim-build gfx942 %t %s -- -Wno-deprecated-declarations -Wno-unused-value
// RUN: %t

#include "Inputs/expect.h"

__device__ int cell;
__global__ void nothing() {}

int main() {
  int value = 0, *memory = managed<int>(4);
  unsigned flags;
  hipPointerAttribute_t about;
  EXPECT(hipMemcpyToSymbol(cell, &value, 4, 0, hipMemcpyDefault) == hipErrorInvalidMemcpyDirection);
  EXPECT(hipMemcpyFromSymbolAsync(&value, cell, 4, 0, hipMemcpyDefault) == hipErrorInvalidMemcpyDirection);
  EXPECT(hipFreeAsync(nullptr, nullptr) == hipErrorInvalidValue);
  EXPECT(hipPointerGetAttributes(&about, nullptr) == hipErrorInvalidValue);
  EXPECT(hipStreamGetFlags(nullptr, &flags) == hipErrorInvalidValue);
  EXPECT(hipDevicePrimaryCtxSetFlags(0, 0) == hipErrorContextAlreadyInUse);
  EXPECT(hipSetValidDevices(&value, 1) == hipErrorNotSupported);
  nothing<<<1, 1>>>();
  OK(hipGetLastError());

  unsigned size[2] = {7, 7};
  OK(hipPointerGetAttribute(size, HIP_POINTER_ATTRIBUTE_RANGE_SIZE, memory));
  EXPECT(size[0] == 16 && size[1] == 7);

  hipDeviceProp_t p;
  OK(hipGetDeviceProperties(&p, 0));
  EXPECT(p.sharedMemPerMultiprocessor == p.sharedMemPerBlock * p.multiProcessorCount);
  EXPECT(p.maxBlocksPerMultiProcessor == 2 && !p.unifiedAddressing);

  hipStream_t stream;
  hipGraph_t graph;
  OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
  EXPECT(hipMemset(memory, 0, 4) == hipErrorStreamCaptureImplicit);
  EXPECT(hipStreamEndCapture(stream, &graph) == hipErrorStreamCaptureInvalidated);
  OK(hipMemset(memory, 0, 4));
}
