// RUN: env ARCHS=gfx1100 check-rule %s %t --arch gfx1100
// RUN: %hipnvcc -w -c %t/out/type-handle-integer.cu -o /dev/null
// RUN: echo 'void f(CUdeviceptr p) { ++p; }' > %t/step.cu
// RUN: not hipshift translate %t/step.cu 2>&1 | grep "error: 'CUdeviceptr' is an integer in CUDA"
#include <cuda.h>
#include <cuda_runtime.h>
#include <iostream>
#include <stdint.h>
#include <stdio.h>
#include <vector>

#define ROUND_DOWN(x) ((x) & ~255ull)
typedef CUdeviceptr Address;
struct Block { CUdeviceptr start; size_t size; };
void use(CUdeviceptr), count(size_t);

// CHECK: hipDeviceptr_t end(Block b) { return (hipDeviceptr_t)((size_t)b.start + b.size); }
CUdeviceptr end(Block b) { return b.start + b.size; }

void changed(CUdeviceptr base, Address *list, std::vector<CUdeviceptr> &more, size_t n, const float *data, char *host) {
  // CHECK: hipDeviceptr_t half = (hipDeviceptr_t)((size_t)base + n / 2 - 1);
  CUdeviceptr half = base + n / 2 - 1;
  // CHECK: hipMemsetD8((hipDeviceptr_t)((size_t)list[1] + n), 0, n);
  cuMemsetD8(list[1] + n, 0, n);
  // CHECK: hipFree((void *)((hipDeviceptr_t)((size_t)base - 16)));
  cuMemFree(base - 16);
  // CHECK: half = (hipDeviceptr_t)((size_t)half + (n << 1));
  half += n << 1;
  // CHECK: auto used = (unsigned long long)half - (unsigned long long)base;
  auto used = half - base;
  // CHECK: auto next = (hipDeviceptr_t)((size_t)more[0] + used);
  auto next = more[0] + used;
  // CHECK: count((unsigned long long)next), use((hipDeviceptr_t)n), count(used);
  count(next), use(n), count(used);
  // CHECK: half = (hipDeviceptr_t)ROUND_DOWN((size_t)base);
  half = ROUND_DOWN(base);
  // CHECK: if ((unsigned long long)base % 256 || (unsigned long long)half < (unsigned long long)base + n)
  if (base % 256 || half < base + n)
    // CHECK: printf("%llx\n", (unsigned long long)base), fprintf(stderr, "%llu\n", (unsigned long long)half);
    printf("%llx\n", base), fprintf(stderr, "%llu\n", half);
  // CHECK: std::cout << (unsigned long long)base << '\n';
  std::cout << base << '\n';
  // CHECK: Block block{(hipDeviceptr_t)((size_t)base + 8), (unsigned long long)half};
  Block block{base + 8, half};
  // CHECK: half = (hipDeviceptr_t)(n), half = (hipDeviceptr_t)(data);
  half = static_cast<CUdeviceptr>(n), half = reinterpret_cast<CUdeviceptr>(data);
  // CHECK: half = n ? (hipDeviceptr_t)((size_t)base + 1) : 0;
  half = n ? base + 1 : 0;
  // CHECK: hipTextureObject_t texture = (hipTextureObject_t)-1;
  cudaTextureObject_t texture = -1;
  // CHECK: uint2 code = make_uint2((unsigned)(unsigned long long)texture, (unsigned long long)texture >> 32);
  uint2 code = make_uint2((unsigned)texture, texture >> 32);
#ifdef OTHER_BUILD
  // CHECK: use((hipDeviceptr_t)((size_t)other + 1));
  CUdeviceptr other = 0;
  use(other + 1);
#endif
}

void unchanged(CUdeviceptr base, float *data, std::vector<CUdeviceptr> &more) {
  // CHECK: hipDeviceptr_t none = 0ULL, same = (hipDeviceptr_t)data, last = more[0];
  CUdeviceptr none = 0ULL, same = (CUdeviceptr)data, last = more[0];
  // CHECK: if (!base || base == 0 || base != same || base < same || base)
  if (!base || base == 0 || base != same || base < same || base)
    // CHECK: data = (float *)base + (uintptr_t)same, more.push_back(base);
    data = (float *)base + (uintptr_t)same, more.push_back(base);
}
