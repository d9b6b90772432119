// What the rules write, so that a second run knows the types that the first knew.
using hipDeviceProp_t = cudaDeviceProp;
using hipStream_t = cudaStream_t;
using hipError_t = cudaError_t;
const char *hipGetErrorString(hipError_t), *hipGetErrorName(hipError_t);
enum hipFuncAttribute { hipFuncAttributeMaxDynamicSharedMemorySize = 8 };
int hipFuncSetAttribute(const void *, hipFuncAttribute, int);
int hipLaunchKernel(const void *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0);
int hipModuleLaunchKernel(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *, void **, void **);
using __hip_bfloat16 = __nv_bfloat16;
using __hip_bfloat162 = __nv_bfloat162;
using __hip_bfloat16_raw = __nv_bfloat16_raw;
using __hip_bfloat162_raw = __nv_bfloat162_raw;
#define __SHUFFLE_ALL(name) template <class T> auto name(T v, int, int = 32) -> decltype(__shuffled(v));
__SHUFFLE_ALL(__shfl) __SHUFFLE_ALL(__shfl_up) __SHUFFLE_ALL(__shfl_down) __SHUFFLE_ALL(__shfl_xor)

#define HIPSHIFT_HOST_DEVICE __host__ __device__
#define HIPSHIFT_DEVICE __device__
#define HIPSHIFT_RECONVERGE
#define HIPSHIFT_BEGIN_TURNS {
#define HIPSHIFT_BEGIN_GROUP_TURNS(group) {
#define HIPSHIFT_END_TURNS }
#define HIPSHIFT_END_TURNS_AFTER_RETURN }
#define HIPSHIFT_OWN_MATH
#define HIPSHIFT_PREFER
#define HIPSHIFT_PREFERRED
#define HIPSHIFT_PROPERTY(...) (__VA_ARGS__)
#define HIPSHIFT_COMPONENTS(...) (__VA_ARGS__)
#define HIPSHIFT_AFTER_BARRIER(...) __VA_ARGS__
#define HIPSHIFT_LAUNCH_BOUNDS(...)
#define HIPSHIFT_CUDA_VERSION CUDA_VERSION
#define HIPSHIFT_CUDART_VERSION CUDART_VERSION
#define HIPSHIFT_CUDACC_VER_MAJOR __CUDACC_VER_MAJOR__

// A parse reads `hipshift::name` as `hipshift__name`.
#define __FORWARD(name, to) template <class... Args> auto hipshift__##name(Args... args) -> decltype(to(args...));
#define __HELPER(name) __FORWARD(name, __##name)
#define __HELPERS(name) __HELPER(name##_rn) __HELPER(name##_rz) __HELPER(name##_rd) __HELPER(name##_ru)
__FORWARD(atomicAdd, atomicAdd) __FORWARD(max, max) __FORWARD(min, min)
__FORWARD(pow, pow) __FORWARD(rsqrt, rsqrt) __FORWARD(rsqrtf, rsqrtf)
__FORWARD(sinpi, sinpi) __FORWARD(sinpif, sinpif) __FORWARD(cospi, cospi) __FORWARD(cospif, cospif) __HELPER(fdividef)
float hipshift__powf(float, float), hipshift__log2f(float), hipshift__tgammaf(float);
__HELPER(shfl_sync) __HELPER(shfl_up_sync) __HELPER(shfl_down_sync) __HELPER(shfl_xor_sync)
__HELPER(ballot_sync) __HELPER(any_sync) __HELPER(all_sync) __HELPER(activemask)
__HELPERS(float2int) __HELPERS(float2uint) __HELPERS(double2int) __HELPERS(half2int)
__HELPERS(fadd) __HELPERS(fsub) __HELPERS(fmul) __HELPERS(fdiv) __HELPERS(fmaf)
__HELPERS(float2half) __HELPERS(float2bfloat16) __HELPER(float2bfloat162_rn) __HELPER(floats2bfloat162_rn)
__HELPER(saturatef) __HELPER(ldg) __HELPER(hmax) __HELPER(hmin) __HELPER(hmax2) __HELPER(hmin2) __HELPER(hfma) __HELPER(hfma2)
__HELPERS(frcp) __HELPERS(fsqrt) __HELPER(frsqrt_rn) __HELPER(double2half) __HELPER(double2bfloat16)
__HELPERS(dadd) __HELPERS(dsub) __HELPERS(dmul) __HELPERS(ddiv) __HELPERS(drcp) __HELPERS(dsqrt) __HELPERS(fma)
__HELPER(popc) __HELPER(popcll) __HELPER(ffs) __HELPER(ffsll) __HELPER(fns) __HELPER(sad) __HELPER(umul24)
__HELPER(dp4a) __HELPER(dp2a_lo) __HELPER(dp2a_hi)
__FORWARD(umin, umin) __FORWARD(umax, umax) __FORWARD(llmin, llmin) __FORWARD(llmax, llmax)
#define __HALF_HELPERS(name, kind) __HELPER(h##name##_##kind) __HELPER(h##name##2_##kind)
__HALF_HELPERS(add, rn) __HALF_HELPERS(sub, rn) __HALF_HELPERS(mul, rn) __HALF_HELPERS(max, nan) __HALF_HELPERS(min, nan)
__HALF_HELPERS(add, sat) __HALF_HELPERS(sub, sat) __HALF_HELPERS(mul, sat) __HALF_HELPERS(fma, sat) __HALF_HELPERS(fma, relu)
#define __HALF_TESTS(name) __HELPER(h##name) __HELPER(h##name##2_mask) __HELPER(h##name##u2_mask)
__HALF_TESTS(eq) __HALF_TESTS(ne) __HALF_TESTS(lt) __HALF_TESTS(le) __HALF_TESTS(gt) __HALF_TESTS(ge)
#define __ATOMIC_HELPERS(name) __ATOMIC(hipshift__atomic##name##_block) __ATOMIC(hipshift__atomic##name##_system)
__ATOMIC_HELPERS(Add) __ATOMIC_HELPERS(Sub) __ATOMIC_HELPERS(Exch) __ATOMIC_HELPERS(Min) __ATOMIC_HELPERS(Max) __ATOMIC_HELPERS(Inc)
__ATOMIC_HELPERS(Dec) __ATOMIC_HELPERS(CAS) __ATOMIC_HELPERS(And) __ATOMIC_HELPERS(Or) __ATOMIC_HELPERS(Xor)
__ATOMIC(hipshift__atomicCAS) __ATOMIC(hipshift__atomicAnd) __ATOMIC(hipshift__atomicOr) __ATOMIC(hipshift__atomicXor)
template <class T, class Count> auto hipshift__shift_left(T x, Count count) -> decltype(x << count);
template <class T, class Count> auto hipshift__shift_right(T x, Count count) -> decltype(x >> count);
extern const int hipshift__warp_size;
template <class T> int hipshift__warp_size_of(const T &);
template <class T, class... Values> T hipshift__braced(Values &&...);
template <class To, class From> To hipshift__cast(From);
template <class T> struct __converting {
  template <class From> T &operator=(From);
  template <class From> T &operator+=(From);
  template <class From> T &operator-=(From);
  template <class From> T &operator*=(From);
  template <class From> T &operator/=(From);
};
template <class T> __converting<T> hipshift__converting(T &&);
struct __converted { template <class To> requires std::is_constructible_v<float, To> operator To() const; };
template <class From> __converted hipshift__converted(From);
unsigned short hipshift__half_bits(unsigned short);
template <class T> T &hipshift__as_ushort(T &&);
template <class T> struct hipshift__uninitialized { T &get(); };
template <class T> struct hipshift__driver_type;
dim3 hipshift__to_dim3(uint3);
uint3 hipshift__to_uint3(dim3);
namespace hipshift__cuda = cuda;
namespace hipshift__cooperative_groups = cooperative_groups;

// Portable style, as NVIDIA reads it.
#define HIPSHIFT_PICK(nvidia, amd) nvidia
#define HIPSHIFT_IF_NVIDIA(...) __VA_ARGS__
#define HIPSHIFT_IF_AMD(...)
#define HIPSHIFT_WARP_SIZE warpSize
#define HIPSHIFT_SHIFT_LEFT(x, count) hipshift__shift_left(x, count)
#define HIPSHIFT_SHIFT_RIGHT(x, count) hipshift__shift_right(x, count)
