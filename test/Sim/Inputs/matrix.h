// Runs a matrix instruction on registers that the host has filled. Needs C++20, and GFX to name the target.
#include "expect.h"

#define MFMA (GFX < 0x1000)
constexpr int lanes = MFMA ? 64 : 32;

// A lane's registers for one operand. They convert to whatever a builtin takes.
struct operand {
  unsigned char bytes[128];

  template <typename T> __host__ __device__ operator T() const {
    T value;
    __builtin_memcpy(&value, bytes, sizeof value);
    return value;
  }
  template <typename T> __host__ __device__ void operator=(T value) {
    __builtin_memcpy(bytes, &value, sizeof value);
  }
};

struct registers {
  operand a, b, c;
};

template <typename Instruction> __global__ void issue(registers *wave) { Instruction()(wave[threadIdx.x]); }

template <typename Instruction> auto kernel_of(Instruction) { return issue<Instruction>; }

inline void run(void (*kernel)(registers *), registers *wave) {
  kernel<<<1, lanes>>>(wave);
  OK(hipDeviceSynchronize());
}

#define CALL(name, ...) kernel_of([] __device__(registers &r) { r.c = __builtin_amdgcn_##name(__VA_ARGS__); })
