// Scalar intrinsics, and the operators of the half types.
#define __ROUNDINGS(result, name, ...) result name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_rd(__VA_ARGS__), name##_ru(__VA_ARGS__);
__ROUNDINGS(int, __float2int, float) __ROUNDINGS(unsigned, __float2uint, float) __ROUNDINGS(int, __double2int, double)
__ROUNDINGS(float, __int2float, int) __ROUNDINGS(float, __uint2float, unsigned)
__ROUNDINGS(float, __fadd, float, float) __ROUNDINGS(float, __fsub, float, float) __ROUNDINGS(float, __fmul, float, float)
__ROUNDINGS(float, __fdiv, float, float) __ROUNDINGS(float, __fmaf, float, float, float)
__ROUNDINGS(__half, __float2half, float) __ROUNDINGS(__nv_bfloat16, __float2bfloat16, float)
__ROUNDINGS(float, __frcp, float) __ROUNDINGS(float, __fsqrt, float) __ROUNDINGS(float, __double2float, double)
__ROUNDINGS(unsigned, __double2uint, double) __ROUNDINGS(long long, __float2ll, float) __ROUNDINGS(long long, __double2ll, double)
__ROUNDINGS(unsigned long long, __float2ull, float) __ROUNDINGS(unsigned long long, __double2ull, double)
__ROUNDINGS(double, __ll2double, long long) __ROUNDINGS(double, __ull2double, unsigned long long)
__ROUNDINGS(float, __ll2float, long long) __ROUNDINGS(float, __ull2float, unsigned long long)
__ROUNDINGS(double, __dadd, double, double) __ROUNDINGS(double, __dsub, double, double) __ROUNDINGS(double, __dmul, double, double)
__ROUNDINGS(double, __ddiv, double, double) __ROUNDINGS(double, __fma, double, double, double)
__ROUNDINGS(double, __drcp, double) __ROUNDINGS(double, __dsqrt, double)
float __frsqrt_rn(float);
double __longlong_as_double(long long);
unsigned __fns(unsigned, unsigned, int);
unsigned long long __brevll(unsigned long long), __umul64hi(unsigned long long, unsigned long long);
long long __mul64hi(long long, long long), llmin(long long, long long), llmax(long long, long long);
int __rhadd(int, int);
unsigned __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned), __sad(int, int, unsigned);
unsigned __usad(unsigned, unsigned, unsigned), __byte_perm(unsigned, unsigned, unsigned), __funnelshift_l(unsigned, unsigned, unsigned);
unsigned __funnelshift_r(unsigned, unsigned, unsigned), __funnelshift_lc(unsigned, unsigned, unsigned), __funnelshift_rc(unsigned, unsigned, unsigned);
unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
double __hiloint2double(int, int);
int __dp4a(int, int, int), __dp2a_lo(int, int, int), __dp2a_hi(int, int, int);
unsigned __dp4a(unsigned, unsigned, unsigned), __dp2a_lo(unsigned, unsigned, unsigned), __dp2a_hi(unsigned, unsigned, unsigned);
// Each of these is declared with the helper that replaces it. See Translated.inc.
#define __PACKED(result, name, ...) result name(__VA_ARGS__), hipshift##name(__VA_ARGS__);
#define __SIMD1(name) __PACKED(unsigned, __v##name##2, unsigned) __PACKED(unsigned, __v##name##4, unsigned)
#define __SIMD2(name) __PACKED(unsigned, __v##name##2, unsigned, unsigned) __PACKED(unsigned, __v##name##4, unsigned, unsigned)
#define __SIMD_SIGNS(name) __SIMD2(name##s) __SIMD2(name##u)
#define __SIMD_TESTS(name) __SIMD2(name##eq) __SIMD2(name##ne) __SIMD_SIGNS(name##lt) __SIMD_SIGNS(name##le) __SIMD_SIGNS(name##gt) __SIMD_SIGNS(name##ge)
__SIMD1(abs) __SIMD1(absss) __SIMD1(neg) __SIMD1(negss) __SIMD2(haddu) __SIMD_TESTS(cmp) __SIMD_TESTS(set)
__SIMD2(add) __SIMD2(addss) __SIMD2(addus) __SIMD2(sub) __SIMD2(subss) __SIMD2(subus)
__SIMD_SIGNS(absdiff) __SIMD_SIGNS(avg) __SIMD_SIGNS(max) __SIMD_SIGNS(min) __SIMD_SIGNS(sad)
#define __DPX3(T, name) __PACKED(T, name, T, T, T)
#define __DPX(name) __DPX3(int, name##_s32) __DPX3(int, name##_s32_relu) \
  __DPX3(unsigned, name##_u32) __DPX3(unsigned, name##_s16x2) __DPX3(unsigned, name##_u16x2)
__DPX(__vimax3) __DPX(__vimin3) __DPX(__viaddmax) __DPX(__viaddmin)

#define __HALF_OPERATOR(T, op) T operator op(const T &, const T &); T &operator op##=(T &, const T &);
#define __HALF_OPERATORS(T) \
  __HALF_OPERATOR(T, +) __HALF_OPERATOR(T, -) __HALF_OPERATOR(T, *) __HALF_OPERATOR(T, /) T operator-(const T &); \
  T operator+(const T &), &operator++(T &), &operator--(T &), operator++(T &, int), operator--(T &, int); \
  bool operator<(const T &, const T &), operator<=(const T &, const T &), operator==(const T &, const T &); \
  bool operator>(const T &, const T &), operator>=(const T &, const T &), operator!=(const T &, const T &);
#define __HALF_FUNCTIONS(half, One, Two) \
  __HALF_OPERATORS(One) __HALF_OPERATORS(Two) \
  One __hadd(One, One), __hsub(One, One), __hmul(One, One), __hdiv(One, One), __hmax(One, One), __hmin(One, One); \
  One __hfma(One, One, One), __hneg(One), __habs(One), hexp(One), __ushort_as_##half(unsigned short); \
  One hceil(One), hfloor(One), hrint(One), htrunc(One), hsqrt(One), hrsqrt(One), hrcp(One), hsin(One), hcos(One); \
  One hexp2(One), hexp10(One), hlog(One), hlog2(One), hlog10(One), __double2##half(double), __short_as_##half(short); \
  One __hadd_rn(One, One), __hsub_rn(One, One), __hmul_rn(One, One), __hmax_nan(One, One), __hmin_nan(One, One); \
  One __hadd_sat(One, One), __hsub_sat(One, One), __hmul_sat(One, One), __hfma_sat(One, One, One), __hfma_relu(One, One, One); \
  bool __heq(One, One), __hne(One, One), __hlt(One, One), __hle(One, One), __hgt(One, One), __hge(One, One); \
  short __##half##_as_short(One); \
  unsigned short __##half##_as_ushort(One); \
  __ROUNDINGS(One, __int2##half, int) __ROUNDINGS(One, __uint2##half, unsigned) \
  __ROUNDINGS(One, __short2##half, short) __ROUNDINGS(One, __ushort2##half, unsigned short) \
  __ROUNDINGS(One, __ll2##half, long long) __ROUNDINGS(One, __ull2##half, unsigned long long) \
  Two h2ceil(Two), h2floor(Two), h2rint(Two), h2trunc(Two), h2sqrt(Two), h2rsqrt(Two), h2rcp(Two), h2sin(Two), h2cos(Two); \
  Two h2exp2(Two), h2exp10(Two), h2log(Two), h2log2(Two), h2log10(Two), __lowhigh2highlow(Two); \
  Two __hadd2_rn(Two, Two), __hsub2_rn(Two, Two), __hmul2_rn(Two, Two), __hmax2_nan(Two, Two), __hmin2_nan(Two, Two); \
  Two __hadd2_sat(Two, Two), __hsub2_sat(Two, Two), __hmul2_sat(Two, Two), __hfma2_sat(Two, Two, Two), __hfma2_relu(Two, Two, Two); \
  Two __low2##half##2(Two), __high2##half##2(Two), __lows2##half##2(Two, Two), __highs2##half##2(Two, Two); \
  One __low2##half(Two), __high2##half(Two); \
  Two __hadd2(Two, Two), __hsub2(Two, Two), __hmul2(Two, Two), __h2div(Two, Two), __hmax2(Two, Two), __hmin2(Two, Two); \
  Two __hfma2(Two, Two, Two), __hneg2(Two), __habs2(Two), h2exp(Two), __halves2##half##2(One, One), make_##half##2(One, One); \
  Two __##half##2##half##2(One), __float2##half##2_rn(float), __floats2##half##2_rn(float, float), __float22##half##2_rn(float2); \
  float __low2float(Two), __high2float(Two); \
  __ROUNDINGS(int, __##half##2int, One) __ROUNDINGS(unsigned, __##half##2uint, One) \
  __ROUNDINGS(long long, __##half##2ll, One) __ROUNDINGS(unsigned long long, __##half##2ull, One) \
  unsigned __heq2_mask(Two, Two), __hne2_mask(Two, Two), __hlt2_mask(Two, Two), __hle2_mask(Two, Two), __hgt2_mask(Two, Two), __hge2_mask(Two, Two); \
  unsigned __hequ2_mask(Two, Two), __hneu2_mask(Two, Two), __hltu2_mask(Two, Two), __hleu2_mask(Two, Two), __hgtu2_mask(Two, Two), __hgeu2_mask(Two, Two); \
  float2 __##half##22float2(Two);
__HALF_FUNCTIONS(half, __half, __half2)
__HALF_FUNCTIONS(bfloat16, __nv_bfloat16, __nv_bfloat162)
int __hadd(int, int);
