// Device functions whose results other expressions are built from.
#define __REAL1(name) float name##f(float), name(float); double name(double); template <class T> double name(T);
#define __REAL2(name) float name##f(float, float), name(float, float); double name(double, double); template <class T, class U> double name(T, U);
#define __REALS(ONE, TWO) \
  ONE(sqrt) ONE(rsqrt) ONE(exp) ONE(exp2) ONE(log) ONE(log2) ONE(sin) ONE(cos) \
  ONE(tan) ONE(tanh) ONE(fabs) ONE(floor) ONE(ceil) ONE(round) ONE(rint) ONE(trunc) \
  TWO(pow) TWO(fmin) TWO(fmax) TWO(fmod) TWO(atan2)
#define __USING(name) using ::name;
__REALS(__REAL1, __REAL2)
namespace std { __REALS(__USING, __USING) }
float fmaf(float, float, float), __expf(float), __logf(float), __sinf(float), __cosf(float);
float __powf(float, float), __fdividef(float, float), __saturatef(float);

int abs(int);
long abs(long);
long long abs(long long);
float abs(float);
double abs(double);
namespace std { using ::abs; }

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
template <class T, class U> T atomicAdd(T *, U);

void __syncthreads(), __syncwarp(unsigned = ~0u);
unsigned __activemask(), __ballot_sync(unsigned, int);
int __any_sync(unsigned, int), __all_sync(unsigned, int);

struct __half { __half() = default; __half(float); operator float() const; };
struct __half2 { __half x, y; };
struct __nv_bfloat16 { __nv_bfloat16() = default; __nv_bfloat16(float); operator float() const; };
struct __nv_bfloat162 { __nv_bfloat16 x, y; };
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
