// What nvcc and the C library declare, as far as the facts depend on it. The
// files of this folder are read in order, in place of every system header.
//
// Every function is parsed as both host and device code, so that no call is
// lost to a wrong-side error. The qualifiers survive as annotations.
#pragma clang force_cuda_host_device begin
#define __global__ __attribute__((global))
#define __device__ __attribute__((annotate("__device__")))
#define __host__ __attribute__((annotate("__host__")))
#define __shared__ __attribute__((annotate("__shared__")))
#define __constant__ __attribute__((annotate("__constant__")))
#define __managed__ __attribute__((annotate("__managed__")))
#define __forceinline__ inline
#define __align__(n) __attribute__((aligned(n)))
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __maxnreg__(n)
#define __grid_constant__
#define CUDART_CB

#define NULL __null
#define assert(...) ((void)(__VA_ARGS__))
#define CHAR_BIT 8
#define INT_MAX 0x7fffffff
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 0xffffffffu
#define UINT32_MAX 0xffffffffu
#define UINT32_C(n) n##u
#define FLT_MAX __FLT_MAX__
#define FLT_MIN __FLT_MIN__
#define FLT_EPSILON __FLT_EPSILON__
#define DBL_MAX __DBL_MAX__
#define INFINITY __builtin_inff()
#define M_PI 3.14159265358979323846

using size_t = unsigned long;
using ptrdiff_t = long;
using intptr_t = long;
using uintptr_t = unsigned long;
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long;
using uint = unsigned;
using ushort = unsigned short;
using ulong = unsigned long;

extern "C" {
int printf(const char *, ...);
int atoi(const char *);
int rand();
void *malloc(size_t);
size_t strlen(const char *);
}

// The base of the API's types, which are declared as a file needs them.
struct __opaque {
  __opaque() = default;
  template <class T> __opaque(T);
};

#define __VECTORS(name, T)                                                     \
  struct name##1 { T x; };                                                     \
  struct name##2 { T x, y; };                                                  \
  struct name##3 { T x, y, z; };                                               \
  struct name##4 { T x, y, z, w; };                                            \
  name##1 make_##name##1(T);                                                   \
  name##2 make_##name##2(T, T);                                                \
  name##3 make_##name##3(T, T, T);                                             \
  name##4 make_##name##4(T, T, T, T);
__VECTORS(char, signed char)
__VECTORS(uchar, unsigned char)
__VECTORS(short, short)
__VECTORS(ushort, unsigned short)
__VECTORS(int, int)
__VECTORS(uint, unsigned)
__VECTORS(long, long)
__VECTORS(ulong, unsigned long)
__VECTORS(longlong, long long)
__VECTORS(ulonglong, unsigned long long)
__VECTORS(float, float)
__VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

enum cudaError : int;
enum cudaError_enum : int;
using cudaError_t = cudaError;
using CUresult = cudaError_enum;
using cudaStream_t = struct CUstream_st *;
int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
template <class Kernel> cudaError_t cudaLaunchKernel(Kernel, dim3, dim3, void **, size_t = 0, cudaStream_t = 0);
template <class Kernel> cudaError_t cudaLaunchCooperativeKernel(Kernel, dim3, dim3, void **, size_t = 0, cudaStream_t = 0);
const char *cudaGetErrorString(cudaError_t);
const char *cudaGetErrorName(cudaError_t);

using cuFloatComplex = float2;
using cuComplex = float2;
using cuDoubleComplex = double2;
