// Compares what each GPU thread computes with what the host says it should.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#define EXPECT(condition) expect_true(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == hipSuccess)

inline void expect_true(bool holds, const char *text, int line) {
  if (holds)
    return;
  std::printf("line %d: not true: %s\n", line, text);
  std::exit(1);
}

template <typename T> T *managed(size_t count) {
  T *memory;
  OK(hipMallocManaged(&memory, count * sizeof(T)));
  OK(hipMemset(memory, 0, count * sizeof(T)));
  return memory;
}

inline int wave_size() {
  int lanes;
  OK(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0));
  return lanes;
}

template <typename Body> __global__ void evaluate(Body body, long long *results) {
  int thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  results[thread] = body(thread);
}

// One block runs `actual`; each thread must get what `expected` gives for it.
template <typename Actual, typename Expected>
void expect_threads(const char *name, dim3 block, Actual actual, Expected expected) {
  int threads = block.x * block.y * block.z;
  long long *results = managed<long long>(threads);
  evaluate<<<1, block>>>(actual, results);
  OK(hipGetLastError());
  OK(hipDeviceSynchronize());
  for (int t = 0; t < threads; ++t)
    if (results[t] != (long long)expected(t)) {
      std::printf("%s: thread %d got %#llx, not %#llx\n", name, t, results[t],
                  (long long)expected(t));
      std::exit(1);
    }
  OK(hipFree(results));
}

// Hides a value from the optimiser, so that the instruction runs.
template <typename T> __device__ T opaque(T value) {
  volatile T copy = value;
  return copy;
}

template <typename To, typename From> __host__ __device__ To bits(From value) {
  return __builtin_bit_cast(To, value);
}
