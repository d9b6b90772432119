// What each release of ROCm refuses, or answers in its own way, where CUDA does not.
//
// RUN: sim-build gfx942 %t %s -- -Wno-deprecated-declarations -Wno-unused-value
// RUN: %t | FileCheck %s --check-prefix=SIX
// RUN: %exits 86 env HIPSHIFT_SIM_ROCM=7.2 %t 2>&1 | FileCheck %s --check-prefix=SEVEN

// SIX: destroyed stream: hipErrorContextIsDestroyed
// SEVEN: error: a runtime function was given a stream that is destroyed

#include "Inputs/expect.h"

// These are new in ROCm 7's header.
extern "C" hipError_t hipMemsetD2D16(void *, size_t, unsigned short, size_t, size_t);
extern "C" hipError_t hipMemcpyBatchAsync(void **, void **, size_t *, size_t, void *, size_t *, size_t,
                                          size_t *, hipStream_t);

__device__ int cell;
__global__ void nothing() {}

#define BY_RELEASE(call, in_six, in_seven) EXPECT((call) == (is_seven ? in_seven : in_six))

hipError_t capture(hipStreamCaptureMode mode, hipError_t expected, hipError_t (*call)(hipStream_t)) {
  hipStream_t stream;
  hipGraph_t graph;
  OK(hipStreamCreate(&stream));
  OK(hipStreamBeginCapture(stream, mode));
  EXPECT(call(stream) == expected);
  return hipStreamEndCapture(stream, &graph);
}

void captures(bool is_seven) {
  static int *memory = managed<int>(1);
  auto fill = [](hipStream_t) { return hipMemset(memory, 0, 4); };
  auto allocate = [](hipStream_t) { return hipMalloc(&memory, 4); };
  auto advise = [](hipStream_t) { return hipMemAdvise(memory, 4, hipMemAdviseSetReadMostly, 0); };
  auto fork = [](hipStream_t origin) {
    hipStream_t branch;
    hipEvent_t event;
    OK(hipStreamCreate(&branch));
    OK(hipEventCreate(&event));
    OK(hipEventRecord(event, origin));
    OK(hipStreamWaitEvent(branch, event, 0));
    return hipMemsetAsync(memory, 0, 4, branch);
  };
  auto relaxed = hipStreamCaptureModeRelaxed, global = hipStreamCaptureModeGlobal;
  hipError_t spoilt = hipErrorStreamCaptureInvalidated, unsupported = hipErrorStreamCaptureUnsupported;
  EXPECT(capture(relaxed, hipErrorStreamCaptureImplicit, fill) == spoilt);
  EXPECT(capture(relaxed, unsupported, hipStreamSynchronize) == spoilt);
  BY_RELEASE(capture(global, is_seven ? unsupported : hipSuccess, advise), hipSuccess, spoilt);
  EXPECT(capture(global, unsupported, allocate) == spoilt);
  OK(capture(relaxed, hipSuccess, allocate));
  EXPECT(capture(global, hipSuccess, fork) == hipErrorStreamCaptureUnjoined);
  OK(fill(nullptr));
}

int main() {
  int version, value = 0, *memory = managed<int>(4);
  OK(hipRuntimeGetVersion(&version));
  bool is_seven = version / 100'000 == 702;
  EXPECT(is_seven || version / 100'000 == 604);

  unsigned flags;
  void *pointer;
  hipPointerAttribute_t about;
  hipEvent_t event;
  EXPECT(hipMemcpyToSymbol(cell, &value, 4, 0, hipMemcpyDefault) == hipErrorInvalidMemcpyDirection);
  EXPECT(hipMemcpyFromSymbolAsync(&value, cell, 4, 0, hipMemcpyDefault) == hipErrorInvalidMemcpyDirection);
  EXPECT(hipMemcpy(&value, &flags, 4, hipMemcpyHostToDevice) == hipErrorInvalidValue);
  EXPECT(hipStreamGetFlags(nullptr, &flags) == hipErrorInvalidValue);
  EXPECT(hipDevicePrimaryCtxSetFlags(0, 0) == hipErrorContextAlreadyInUse);
  EXPECT(hipCtxSynchronize() == hipErrorNotSupported);
  EXPECT(hipDeviceSetLimit(hipLimitPrintfFifoSize, 1 << 20) == hipErrorUnsupportedLimit);
  EXPECT(hipMemPrefetchAsync(&value, 4, 0) == hipErrorNotSupported);
  EXPECT(hipMallocManaged(&pointer, 4, 0) == hipErrorInvalidValue);
  EXPECT(hipEventCreateWithFlags(&event, hipEventInterprocess) == hipErrorInvalidValue);
  BY_RELEASE(hipFreeAsync(nullptr, nullptr), hipErrorInvalidValue, hipSuccess);
  BY_RELEASE(hipPointerGetAttributes(&about, nullptr), hipErrorInvalidValue, hipSuccess);
  BY_RELEASE(hipSetValidDevices(&value, 1), hipErrorNotSupported, hipSuccess);

  EXPECT(hipSetDevice(-1) == hipErrorInvalidDevice);
  nothing<<<1, 1>>>();
  BY_RELEASE(hipGetLastError(), hipSuccess, hipErrorInvalidDevice);
  nothing<<<1, 1025>>>();
  BY_RELEASE(hipGetLastError(), hipErrorInvalidValue, hipErrorInvalidConfiguration);
  EXPECT(hipStreamQuery(nullptr) == hipErrorNotReady);
  BY_RELEASE(hipGetLastError(), hipErrorNotReady, hipSuccess);

  hipCtx_t context;
  OK(hipCtxCreate(&context, 0, 1));
  OK(hipGetDevice(&value));
  EXPECT(value == 0);

  unsigned size[2] = {7, 7};
  OK(hipPointerGetAttribute(size, HIP_POINTER_ATTRIBUTE_RANGE_SIZE, memory));
  EXPECT(size[0] == 16 && size[1] == 7);

  hipDeviceProp_t p;
  OK(hipGetDeviceProperties(&p, 0));
  BY_RELEASE(p.sharedMemPerMultiprocessor / p.sharedMemPerBlock, p.multiProcessorCount, 1);
  EXPECT(p.maxBlocksPerMultiProcessor == 2 && !p.unifiedAddressing);

  OK(hipMemsetD2D16(memory, 8, 0x102, 1, 2));
  void *to[] = {size, size + 1}, *from[] = {memory + 1, memory + 2};
  size_t sizes[] = {4, 4};
  OK(hipMemcpyBatchAsync(to, from, sizes, 2, nullptr, nullptr, 0, nullptr, nullptr));
  EXPECT(size[0] == 0 && size[1] == 0x102);

  captures(is_seven);

  hipStream_t stream;
  OK(hipStreamCreate(&stream));
  OK(hipStreamDestroy(stream));
  std::printf("destroyed stream: %s\n", hipGetErrorName(hipStreamQuery(stream)));
}
