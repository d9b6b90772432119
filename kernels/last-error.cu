// An error stays until cudaGetLastError reads it, whatever succeeds in between.
// Each host thread has its own, and "not ready" is none.
#include <cstdio>
#include <thread>

#define LAUNCH(kernel, threads, ...) kernel<<<1, threads>>>(__VA_ARGS__)
#define RUNTIME(name) cuda##name

constexpr int TooManyThreads = 2048;

template <class T> __global__ void count(T *total) { atomicAdd(total, T(1)); }

template <class T> static void count_twice(T *total, int threads) {
  count<<<1, threads>>>(total);
  count<<<1, 1>>>(total);
}

static const char *in_words(cudaError_t status) {
  return status == cudaSuccess              ? "none"
         : status == cudaErrorInvalidDevice ? "invalid device"
                                            : "failure";
}

static void read(const char *when) {
  std::printf("%s: %s\n", when, in_words(cudaGetLastError()));
}

int main() {
  int *total;
  cudaMalloc(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  read("at the start");

  count<<<1, TooManyThreads>>>(total);
  cudaDeviceSynchronize();
  read("launch, then a call");
  read("read again");

  count_twice(total, TooManyThreads);
  read("launch, then a launch");
  count_twice(total, 32);
  read("two good launches");

  const auto fail = [&] { LAUNCH(count, TooManyThreads, total); };
  fail();
  cudaError_t (*wait)() = cudaDeviceSynchronize;
  wait();
  read("launch, then a call through a pointer");

  cudaError_t (*choose)(int) = cudaSetDevice;
  choose(999);
  ::cudaDeviceSynchronize();
  read("call through a pointer, then a call");

  RUNTIME(SetDevice)(999);
  count<<<1, 1>>>(total);
  std::printf("peek: %s\n", in_words(cudaPeekAtLastError()));
  cudaDeviceSynchronize();
  std::printf("peek again: %s\n", in_words(cudaPeekAtLastError()));
  read("call, then a launch");

  fail();
  cudaSetDevice(999);
  cudaDeviceSynchronize();
  read("the later of two");

  fail();
  std::thread([] {
    cudaDeviceSynchronize();
    read("another thread");
    cudaSetDevice(999);
  }).join();
  cudaDeviceSynchronize();
  read("this thread");

  cudaStream_t stream;
  cudaEvent_t done;
  cudaStreamCreate(&stream);
  cudaEventCreate(&done);
  count<<<64, 64, 0, stream>>>(total);
  cudaEventRecord(done, stream);
  cudaEventQuery(done);
  read("an event's query");
  count<<<64, 64, 0, stream>>>(total);
  cudaStreamQuery(stream);
  read("a stream's query");

  int result = 0;
  cudaMemcpy(&result, total, sizeof(int), cudaMemcpyDeviceToHost);
  std::printf("total %d\n", result);
}
