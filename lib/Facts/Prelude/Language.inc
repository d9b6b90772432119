// CUDA's keywords, which survive as annotations, and its built-in types.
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
#define CUDA_CB

// The base of the API's types, which the build adds from the mappings.
struct __opaque {
  __opaque() = default;
  template <class T> __opaque(T);
};

#define __VECTORS(name, T)                                                     \
  struct name##1 { T x; };                                                     \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };                         \
  struct name##3 { T x, y, z; };                                               \
  struct __align__(sizeof(T) < 8 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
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
struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, totalConstMem, memPitch, textureAlignment;
  size_t sharedMemPerMultiprocessor, sharedMemPerBlockOptin;
  int warpSize, major, minor, multiProcessorCount, regsPerBlock, l2CacheSize, persistingL2CacheMaxSize;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], maxThreadsPerMultiProcessor;
};
int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
void *cudaGetParameterBuffer(size_t, size_t);
template <class Kernel> cudaError_t cudaLaunchKernel(Kernel, dim3, dim3, void **, size_t = 0, cudaStream_t = 0);
template <class Kernel> cudaError_t cudaLaunchCooperativeKernel(Kernel, dim3, dim3, void **, size_t = 0, cudaStream_t = 0);
const char *cudaGetErrorString(cudaError_t);
const char *cudaGetErrorName(cudaError_t);

using cuFloatComplex = float2;
using cuComplex = float2;
using cuDoubleComplex = double2;
#define __COMPLEX(f, Real, Pair) \
  Pair cuCadd##f(Pair, Pair), cuCsub##f(Pair, Pair), cuCmul##f(Pair, Pair), cuCdiv##f(Pair, Pair); \
  Pair cuCfma##f(Pair, Pair, Pair), cuConj##f(Pair); \
  Real cuCreal##f(Pair), cuCimag##f(Pair), cuCabs##f(Pair);
__COMPLEX(f, float, float2) __COMPLEX(, double, double2)
float2 make_cuComplex(float, float), make_cuFloatComplex(float, float);
double2 make_cuDoubleComplex(double, double);
