// RUN: check-rule %s %t
// What only looks like CUDA stays as it is.

const char *message = "cudaMalloc failed"; // cudaFree comes later
// CHECK: "cudaMalloc failed"; // cudaFree comes later

namespace pool {
int cudaFree(int slot) { return slot; }
int release() { return cudaFree(1); }
} // namespace pool
// CHECK: int cudaFree(int slot)
// CHECK: return cudaFree(1);

struct Stats {
  int cudaSuccess;
};
int cudaMallocCount(Stats s) { return s.cudaSuccess + pool::cudaFree(2); }
// CHECK: int cudaSuccess;
// CHECK: int cudaMallocCount(Stats s) { return s.cudaSuccess + pool::cudaFree(2); }

#ifdef NEVER
// hipshift: off
void fenced(void *p) { cudaFree(p); }
// hipshift: on
void open(void *p) { cudaFree(p); }
#endif
// CHECK: void fenced(void *p) { cudaFree(p); }
// CHECK: void open(void *p) { hipFree(p); }
