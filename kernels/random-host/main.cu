// cuRAND's host API on XORWOW and Philox. Calls from CUDA, C++ and C take turns on one generator.
#include <curand.h>

#include <cctype>
#include <cstdio>
#include <cstring>
#include <sstream>
#include <vector>

extern "C" {
#include "calls.h"
}

curandStatus_t call_from_cxx(curandGenerator_t generator, char letter, void* values, size_t n);
curandGenerator_t create(curandRngType_t type, bool for_host);

constexpr size_t kMaxBytes = 300000 * sizeof(double);

// Each call is a letter of calls.h and a number. XORWOW wraps after 4096 turns, and Philox after 262144 values.
const char* const kScripts[] = {
    "i3 u5 U7 n6 N2 l10 L4 n3 N1 l5 L7 i0 q2 d2 i9000 U9001 n9000 u4095 N8200 i2",
    "s1234 u262143 U5 i5 U270000 n270002 i9",
    "s81985529216486895 o3 n6 o300001 U9 N10 o18446744073709500000 u5000 o0 i7",
    "i3 s1 i2 U5000 s1 i3 s2 i3 U5000 g0 i3 U5000 r0 i3 r1 i3",
};

// Doubles are scaled so that one tolerance suits both types.
void print(char letter, const std::vector<char>& bytes, size_t n) {
  if (strchr("iuU", letter)) {
    unsigned hash = 0;
    for (size_t i = 0; i < n * (letter == 'U' ? 2 : 1); ++i)
      hash = (hash ^ hash >> 15 ^ ((const unsigned*)bytes.data())[i]) * 16777619u;
    printf(" %u", hash);
  } else if (strchr("nNlL", letter)) {
    for (size_t i : {size_t(0), n / 2, n - 1})
      printf(" %.6f", isupper(letter) ? ((const double*)bytes.data())[i] * 1e7 : ((const float*)bytes.data())[i]);
  }
}

void run(const char* script, curandRngType_t type, bool for_host, int first_caller) {
  curandGenerator_t generator = create(type, for_host);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  curandSetStream(generator, stream);
  std::vector<char> bytes(kMaxBytes);
  void* on_device;
  cudaMalloc(&on_device, kMaxBytes);

  const decltype(&call) callers[] = {call, call, call_from_cxx, call_from_c};
  std::istringstream words(script);
  char letter;
  size_t n;
  for (int turn = first_caller; words >> letter >> n; ++turn) {
    const curandStatus_t status = callers[turn % 4](generator, letter, for_host ? bytes.data() : on_device, n);
    if (strchr("sorg", letter) && status == CURAND_STATUS_SUCCESS) continue;
    printf("  %c %zu:", letter, n);
    if (!for_host) cudaMemcpyAsync(bytes.data(), on_device, n * sizeof(double), cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    if (status == CURAND_STATUS_SUCCESS)
      print(letter, bytes, n);
    else
      printf(" status %d", status);
    printf("\n");
  }
  curandDestroyGenerator(generator);
  cudaFree(on_device);
  cudaStreamDestroy(stream);
}

int main() {
  for (curandRngType_t type : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_PHILOX4_32_10})
    for (const char* script : kScripts) {
      printf("%s, for the device\n", type == CURAND_RNG_PSEUDO_DEFAULT ? "XORWOW" : "Philox");
      run(script, type, false, 0);
    }
  for (curandRngType_t type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10})
    for (bool for_host : {false, true}) {
      printf("other callers, for the %s\n", for_host ? "host" : "device");
      run(kScripts[0], type, for_host, 2);
    }
  printf("no generator: status %d\n", call(nullptr, 'u', nullptr, 2));
}
