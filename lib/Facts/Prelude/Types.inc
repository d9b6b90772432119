// Types that the type rules follow, under both vendors' names, since a tree
// may be partly translated.
using CUdeviceptr = unsigned long long;
using hipDeviceptr_t = unsigned long long;
using cudaTextureObject_t = unsigned long long;
using CUtexObject = unsigned long long;
using hipTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;
using CUsurfObject = unsigned long long;
using hipSurfaceObject_t = unsigned long long;
using CUmemGenericAllocationHandle = unsigned long long;
using hipMemGenericAllocationHandle_t = unsigned long long;

using hipComplex = float2;
using hipFloatComplex = float2;
using hipDoubleComplex = double2;
using CUdevice = int;
using cufftHandle = int;
using hipfftHandle = int;
using cufftReal = float;
using hipfftReal = float;
using cufftDoubleReal = double;
using hipfftDoubleReal = double;
using cufftComplex = float2;
using hipfftComplex = float2;
using cufftDoubleComplex = double2;
using hipfftDoubleComplex = double2;

// These have constructors in hipRAND, and so they have here.
#define __STATE(name) \
  struct curandState##name : __opaque { curandState##name(); }; \
  using curandState##name##_t = curandState##name; \
  using hiprandState##name = curandState##name; \
  using hiprandState##name##_t = curandState##name;
__STATE(MRG32k3a) __STATE(Sobol32) __STATE(Sobol64) __STATE(ScrambledSobol32) __STATE(ScrambledSobol64)

#define __ALIGNED(name) using name##_16a = name; using name##_32a = name;
__ALIGNED(long4) __ALIGNED(ulong4) __ALIGNED(longlong4) __ALIGNED(ulonglong4) __ALIGNED(double4)
