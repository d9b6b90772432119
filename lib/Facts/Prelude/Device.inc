// Device functions whose results other expressions are built from.
#define __REAL(name) float name##f(float), name(float); double name(double); template <class T> double name(T);
__REAL(rsqrt) __REAL(rcbrt) __REAL(sinpi) __REAL(cospi) __REAL(erfinv) __REAL(erfcinv) __REAL(erfcx)
__REAL(normcdf) __REAL(normcdfinv) __REAL(cyl_bessel_i0) __REAL(cyl_bessel_i1)
void sincos(float, float *, float *), sincospif(float, float *, float *);
void sincospi(float, float *, float *), sincospi(double, double *, double *);
float exp10(float), __fdividef(float, float), fdividef(float, float), __saturatef(float);
long long clock64();

#define __INTEGER_PAIRS(name, T)                                               \
  T name(T, T);                                                                \
  unsigned T name(unsigned T, unsigned T), name(T, unsigned T), name(unsigned T, T);
#define __EXTREME(name)                                                        \
  __INTEGER_PAIRS(name, int) __INTEGER_PAIRS(name, long) __INTEGER_PAIRS(name, long long) \
  float name(float, float);                                                    \
  double name(double, double), name(float, double), name(double, float);
__EXTREME(min)
__EXTREME(max)

int __popc(unsigned), __popcll(unsigned long long), __ffs(int), __ffsll(long long), __clz(int), __clzll(long long);
int __mul24(int, int), __mulhi(int, int), __float_as_int(float);
unsigned __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned), __brev(unsigned), __float_as_uint(float);
float __int_as_float(int), __uint_as_float(unsigned);
template <class T> T __ldg(const T *);
#define __ATOMIC(name) template <class T, class... U> std::remove_cv_t<T> name(T *, U...);
#define __ATOMICS(name) __ATOMIC(atomic##name) __ATOMIC(atomic##name##_block) __ATOMIC(atomic##name##_system)
__ATOMICS(Add) __ATOMICS(Sub) __ATOMICS(Exch) __ATOMICS(Min) __ATOMICS(Max) __ATOMICS(Inc)
__ATOMICS(Dec) __ATOMICS(CAS) __ATOMICS(And) __ATOMICS(Or) __ATOMICS(Xor)
int any(int), all(int), ballot(int), __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
void __threadfence(), __threadfence_block(), __threadfence_system(), __trap();
template <class T, class... Place> T tex1Dfetch(cudaTextureObject_t, Place...);
#define HIPSHIFT_FETCH(name) template <class T, class... Place> T name(cudaTextureObject_t, Place...);
#define HIPSHIFT_FETCHES(name) HIPSHIFT_FETCH(name) HIPSHIFT_FETCH(name##Lod) HIPSHIFT_FETCH(name##Grad)
HIPSHIFT_FETCHES(tex1D) HIPSHIFT_FETCHES(tex2D) HIPSHIFT_FETCHES(tex3D) HIPSHIFT_FETCH(tex2Dgather)
HIPSHIFT_FETCHES(tex1DLayered) HIPSHIFT_FETCHES(tex2DLayered)
HIPSHIFT_FETCHES(texCubemap) HIPSHIFT_FETCHES(texCubemapLayered)
#undef HIPSHIFT_FETCHES
#undef HIPSHIFT_FETCH

void __syncthreads(), __syncwarp(unsigned = ~0u);
unsigned __activemask(), __ballot_sync(unsigned, int);
int __any_sync(unsigned, int), __all_sync(unsigned, int);

// Conversions to integers go through float, where the facts find them.
#define __HALF_TYPES(One, Two) \
  struct One##_raw { unsigned short x; }; \
  struct One { \
    unsigned short __x; \
    One() = default; One(float); One(const One##_raw &); \
    template <class T> requires std::is_arithmetic_v<T> One(T); \
    operator float() const; operator One##_raw() const; \
  }; \
  struct Two##_raw; \
  struct __align__(4) Two { One x, y; operator Two##_raw() const; }; \
  struct __align__(4) Two##_raw { unsigned short x, y; operator Two() const; };
__HALF_TYPES(__half, __half2)
__HALF_TYPES(__nv_bfloat16, __nv_bfloat162)
using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;
using nv_half = __half;
using nv_half2 = __half2;
using half = __half;
using half2 = __half2;
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
float __half2float(__half), __bfloat162float(__nv_bfloat16);
__half __float2half(float);
__nv_bfloat16 __float2bfloat16(float);

// Small integers are promoted, as by CUDA's overloads.
template <class T> T __shuffled(T);
int __shuffled(bool), __shuffled(char), __shuffled(signed char), __shuffled(unsigned char);
int __shuffled(short), __shuffled(unsigned short);
#define __SHUFFLE(name) template <class T> auto name(unsigned, T v, int, int = 32) -> decltype(__shuffled(v));
__SHUFFLE(__shfl_sync) __SHUFFLE(__shfl_up_sync) __SHUFFLE(__shfl_down_sync) __SHUFFLE(__shfl_xor_sync)

namespace cooperative_groups {
struct thread_group { unsigned size() const, num_threads() const, thread_rank() const; void sync() const; };
struct thread_block : thread_group { dim3 group_index() const, thread_index() const, group_dim() const; };
struct grid_group { unsigned long long size() const, num_threads() const, thread_rank() const; void sync() const; };
struct coalesced_group : thread_group {
  template <class T> T shfl(T, unsigned) const;
  template <class T> T shfl_up(T, unsigned) const;
  template <class T> T shfl_down(T, unsigned) const;
  template <class T> T shfl_xor(T, unsigned) const;
  unsigned ballot(int) const, meta_group_rank() const, meta_group_size() const;
};
template <unsigned N, class Parent = void> struct thread_block_tile : coalesced_group {};
template <unsigned N, class Parent> thread_block_tile<N> tiled_partition(const Parent &);
// Clang drops the arguments of a qualified call that finds no declaration.
template <class Parent> coalesced_group binary_partition(const Parent &, bool);
template <class Parent, class Label> coalesced_group labeled_partition(const Parent &, Label);
template <class Group, class T, class Op> T reduce(const Group &, T, Op);
template <class Group, class T, class... Op> T inclusive_scan(const Group &, T, Op...);
template <class Group, class T, class... Op> T exclusive_scan(const Group &, T, Op...);
template <class> struct plus {}; template <class> struct less {}; template <class> struct greater {};
template <class> struct bit_and {}; template <class> struct bit_or {}; template <class> struct bit_xor {};
template <class Group> void sync(const Group &);
template <class Group> void wait(const Group &);
template <class... Args> void memcpy_async(const Args &...);
thread_block this_thread_block();
grid_group this_grid();
coalesced_group coalesced_threads();
} // namespace cooperative_groups
