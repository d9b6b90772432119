// RUN: check-rule %s %t
// RUN: %nvcc -w -ptx %s -o /dev/null
#include <cuda_runtime.h>
#include <stdlib.h>

#ifdef __HIP_PLATFORM_AMD__
#define BYTES(cuda, hip) hip
#else
#define BYTES(cuda, hip) cuda
#endif

// DIAG: :[[@LINE+1]]:{{.*}} warning: this member is aligned to 32 bytes in HIP{{.*}} (64 bytes, against 48 in CUDA)
struct Body { int id; double4 position; };
static_assert(sizeof(Body) == BYTES(48, 64), "");

typedef longlong4 Key;
// DIAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} (96 bytes, against 80 in CUDA)
struct Entry { Key keys[2]; float4 value; };
static_assert(sizeof(Entry) == BYTES(80, 96), "");

struct Even { double4 position; float4 a, b; };
static_assert(sizeof(Even) == 64, "");
struct Narrow { int id; float4 position; double3 velocity; double4 *next; };

// DIAG: :[[@LINE+1]]:{{.*}} warning: 'double4' is aligned to 32 bytes in HIP, and to 16 in CUDA; make sure
int alignment = alignof(double4);
// DIAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} can crash on this pointer
double4 *allocate(int n) { return (double4 *)malloc(n * 32); }
// DIAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} can crash on this pointer
double4 *skip(char *bytes) { return reinterpret_cast<double4 *>(bytes + 16); }

double4 *view(void *memory) { return (double4 *)memory; }
__global__ void copy(double *in, double4 *out) { *out = *(double4 *)(in + 2); }
