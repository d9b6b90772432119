// hipshift: off
// cuRAND's device API. XORWOW and Philox have cuRAND's states and numbers, on
// the host too. A call on any other state goes to hipRAND.

#ifndef HIPSHIFT_RANDOM_KERNEL_H
#define HIPSHIFT_RANDOM_KERNEL_H

#if defined(__HIP_PLATFORM_NVIDIA__)

#define hipshift_randState curandState
#define hipshift_randState_t curandState_t
#define hipshift_randStateXORWOW curandStateXORWOW
#define hipshift_randStateXORWOW_t curandStateXORWOW_t
#define hipshift_randStatePhilox4_32_10 curandStatePhilox4_32_10
#define hipshift_randStatePhilox4_32_10_t curandStatePhilox4_32_10_t
#define hipshift_rand curand
#define hipshift_rand4 curand4
#define hipshift_rand_Philox4x32_10 curand_Philox4x32_10
#define hipshift_rand_discrete curand_discrete
#define hipshift_rand_discrete4 curand_discrete4
#define hipshift_rand_init curand_init
#define hipshift_rand_log_normal curand_log_normal
#define hipshift_rand_log_normal2 curand_log_normal2
#define hipshift_rand_log_normal2_double curand_log_normal2_double
#define hipshift_rand_log_normal4 curand_log_normal4
#define hipshift_rand_log_normal4_double curand_log_normal4_double
#define hipshift_rand_log_normal_double curand_log_normal_double
#define hipshift_rand_normal curand_normal
#define hipshift_rand_normal2 curand_normal2
#define hipshift_rand_normal2_double curand_normal2_double
#define hipshift_rand_normal4 curand_normal4
#define hipshift_rand_normal4_double curand_normal4_double
#define hipshift_rand_normal_double curand_normal_double
#define hipshift_rand_poisson curand_poisson
#define hipshift_rand_poisson4 curand_poisson4
#define hipshift_rand_uniform curand_uniform
#define hipshift_rand_uniform2_double curand_uniform2_double
#define hipshift_rand_uniform4 curand_uniform4
#define hipshift_rand_uniform4_double curand_uniform4_double
#define hipshift_rand_uniform_double curand_uniform_double

#elif defined(__cplusplus) &&                                                  \
    (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))

extern "C++" { // A C header may include this one within `extern "C"`.

#include "random_engines.h"

#include <hip/hip_vector_types.h>
#include <type_traits>

// Programs store, copy and look into states, so the fields are cuRAND's.

struct hipshift_randStateXORWOW {
  unsigned d, v[5];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};

struct hipshift_randStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE; // How many words of `output` are used up.
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};

using hipshift_randState = hipshift_randStateXORWOW;
using hipshift_randState_t = hipshift_randStateXORWOW;
using hipshift_randStateXORWOW_t = hipshift_randStateXORWOW;
using hipshift_randStatePhilox4_32_10_t = hipshift_randStatePhilox4_32_10;

namespace hipshift {
namespace rand_detail {

using xorwow = hipshift_randStateXORWOW;
using philox = hipshift_randStatePhilox4_32_10;

template <class State>
using is_ours =
    std::integral_constant<bool, std::is_base_of<xorwow, State>::value ||
                                     std::is_base_of<philox, State>::value>;

template <class State, class Result>
using if_ours = typename std::enable_if<is_ours<State>::value, Result>::type;

template <class State, class Result>
using if_other = typename std::enable_if<!is_ours<State>::value, Result>::type;

// What a state's spare value of a pair is.
enum { no_spare, spare_normal, spare_log_normal };

// Adds to the 64 bits of two words, and returns the carry.
HIPSHIFT_RAND_INLINE bool add(unsigned &low, unsigned &high,
                              unsigned long long n) {
  const unsigned long long sum = ((unsigned long long)high << 32 | low) + n;
  low = sum;
  high = sum >> 32;
  return sum < n;
}

} // namespace rand_detail
} // namespace hipshift

#define HIPSHIFT_RAND_FOR_OURS(Result)                                         \
  template <class State>                                                       \
  HIPSHIFT_RAND_INLINE hipshift::rand_detail::if_ours<State, Result>

// XORWOW

HIPSHIFT_RAND_INLINE void skipahead(unsigned long long n,
                                    hipshift_randStateXORWOW *s) {
  hipshift_xorwow_skip(s->v, &s->d, n);
}

HIPSHIFT_RAND_INLINE void skipahead_sequence(unsigned long long n,
                                             hipshift_randStateXORWOW *s) {
  hipshift_xorwow_skip_subsequences(s->v, n);
}

HIPSHIFT_RAND_INLINE void hipshift_rand_init(unsigned long long seed,
                                             unsigned long long subsequence,
                                             unsigned long long offset,
                                             hipshift_randStateXORWOW *s) {
  hipshift_randStateXORWOW fresh = {};
  hipshift_xorwow_seed(fresh.v, &fresh.d, seed);
  skipahead_sequence(subsequence, &fresh);
  skipahead(offset, &fresh);
  *s = fresh;
}

HIPSHIFT_RAND_INLINE unsigned hipshift_rand(hipshift_randStateXORWOW *s) {
  return hipshift_xorwow_next(s->v, &s->d);
}

HIPSHIFT_RAND_INLINE double
hipshift_rand_uniform_double(hipshift_randStateXORWOW *s) {
  const unsigned low = hipshift_rand(s);
  return hipshift_rand_to_double(low, hipshift_rand(s));
}

// Philox

HIPSHIFT_RAND_INLINE uint4 hipshift_rand_Philox4x32_10(uint4 counter,
                                                       uint2 key) {
  unsigned w[4] = {counter.x, counter.y, counter.z, counter.w};
  hipshift_philox(w, key.x, key.y);
  return {w[0], w[1], w[2], w[3]};
}

namespace hipshift {
namespace rand_detail {

// The counter's upper half is the subsequence.
HIPSHIFT_RAND_INLINE void advance(philox *s, unsigned long long subsequences,
                                  unsigned long long blocks) {
  subsequences += add(s->ctr.x, s->ctr.y, blocks);
  add(s->ctr.z, s->ctr.w, subsequences);
  s->output = hipshift_rand_Philox4x32_10(s->ctr, s->key);
}

} // namespace rand_detail
} // namespace hipshift

HIPSHIFT_RAND_INLINE void skipahead(unsigned long long n,
                                    hipshift_randStatePhilox4_32_10 *s) {
  const unsigned words = s->STATE + n % 4;
  s->STATE = words % 4;
  hipshift::rand_detail::advance(s, 0, n / 4 + words / 4);
}

HIPSHIFT_RAND_INLINE void
skipahead_sequence(unsigned long long n, hipshift_randStatePhilox4_32_10 *s) {
  hipshift::rand_detail::advance(s, n, 0);
}

HIPSHIFT_RAND_INLINE void
hipshift_rand_init(unsigned long long seed, unsigned long long subsequence,
                   unsigned long long offset,
                   hipshift_randStatePhilox4_32_10 *s) {
  hipshift_randStatePhilox4_32_10 fresh = {};
  fresh.key = {(unsigned)seed, (unsigned)(seed >> 32)};
  fresh.STATE = offset % 4;
  hipshift::rand_detail::advance(&fresh, subsequence, offset / 4);
  *s = fresh;
}

HIPSHIFT_RAND_INLINE unsigned
hipshift_rand(hipshift_randStatePhilox4_32_10 *s) {
  const uint4 w = s->output;
  const unsigned used = s->STATE;
  s->STATE = (used + 1) % 4;
  if (used == 3)
    hipshift::rand_detail::advance(s, 0, 1);
  return used == 0 ? w.x : used == 1 ? w.y : used == 2 ? w.z : w.w;
}

HIPSHIFT_RAND_INLINE uint4 hipshift_rand4(hipshift_randStatePhilox4_32_10 *s) {
  const uint4 a = s->output;
  hipshift::rand_detail::advance(s, 0, 1);
  const uint4 b = s->output;
  return s->STATE == 0   ? a
         : s->STATE == 1 ? uint4{a.y, a.z, a.w, b.x}
         : s->STATE == 2 ? uint4{a.z, a.w, b.x, b.y}
                         : uint4{a.w, b.x, b.y, b.z};
}

// Unlike every other double, this one is made of a single word.
HIPSHIFT_RAND_INLINE double
hipshift_rand_uniform_double(hipshift_randStatePhilox4_32_10 *s) {
  return (hipshift_rand(s) + 1.0) * HIPSHIFT_RAND_2_TO_MINUS_32;
}

HIPSHIFT_RAND_INLINE float4
hipshift_rand_uniform4(hipshift_randStatePhilox4_32_10 *s) {
  const uint4 w = hipshift_rand4(s);
  return {hipshift_rand_to_float(w.x), hipshift_rand_to_float(w.y),
          hipshift_rand_to_float(w.z), hipshift_rand_to_float(w.w)};
}

HIPSHIFT_RAND_INLINE double2
hipshift_rand_uniform2_double(hipshift_randStatePhilox4_32_10 *s) {
  const uint4 w = hipshift_rand4(s);
  return {hipshift_rand_to_double(w.x, w.y), hipshift_rand_to_double(w.z, w.w)};
}

// Both generators

HIPSHIFT_RAND_FOR_OURS(float) hipshift_rand_uniform(State *s) {
  return hipshift_rand_to_float(hipshift_rand(s));
}

HIPSHIFT_RAND_FOR_OURS(float2) hipshift_rand_normal2(State *s) {
  const unsigned w[] = {hipshift_rand(s), hipshift_rand(s)};
  float pair[2];
  hipshift_rand_to_normals(w, pair);
  return {pair[0], pair[1]};
}

HIPSHIFT_RAND_FOR_OURS(double2) hipshift_rand_normal2_double(State *s) {
  const unsigned w[] = {hipshift_rand(s), hipshift_rand(s), hipshift_rand(s),
                        hipshift_rand(s)};
  double pair[2];
  hipshift_rand_to_double_normals(w, pair);
  return {pair[0], pair[1]};
}

HIPSHIFT_RAND_FOR_OURS(float2)
hipshift_rand_log_normal2(State *s, float mean, float deviation) {
  const float2 pair = hipshift_rand_normal2(s);
  return {expf(hipshift_rand_mad(deviation, pair.x, mean)),
          expf(hipshift_rand_mad(deviation, pair.y, mean))};
}

HIPSHIFT_RAND_FOR_OURS(double2)
hipshift_rand_log_normal2_double(State *s, double mean, double deviation) {
  const double2 pair = hipshift_rand_normal2_double(s);
  return {exp(deviation * pair.x + mean), exp(deviation * pair.y + mean)};
}

namespace hipshift {
namespace rand_detail {

// The spare value if it is of this kind, else the first of a new pair.
template <class Real, class Pair>
HIPSHIFT_RAND_INLINE Real one_of_pair(int kind, int &spare_kind, Real &spare,
                                      Pair make_pair) {
  if (spare_kind == kind) {
    spare_kind = no_spare;
    return spare;
  }
  const auto pair = make_pair();
  spare_kind = kind;
  spare = pair.y;
  return pair.x;
}

} // namespace rand_detail
} // namespace hipshift

HIPSHIFT_RAND_FOR_OURS(float) hipshift_rand_normal(State *s) {
  return one_of_pair(hipshift::rand_detail::spare_normal, s->boxmuller_flag,
                     s->boxmuller_extra,
                     [=] { return hipshift_rand_normal2(s); });
}

HIPSHIFT_RAND_FOR_OURS(double) hipshift_rand_normal_double(State *s) {
  return one_of_pair(hipshift::rand_detail::spare_normal,
                     s->boxmuller_flag_double, s->boxmuller_extra_double,
                     [=] { return hipshift_rand_normal2_double(s); });
}

HIPSHIFT_RAND_FOR_OURS(float)
hipshift_rand_log_normal(State *s, float mean, float deviation) {
  return one_of_pair(hipshift::rand_detail::spare_log_normal, s->boxmuller_flag,
                     s->boxmuller_extra, [=] {
                       return hipshift_rand_log_normal2(s, mean, deviation);
                     });
}

HIPSHIFT_RAND_FOR_OURS(double)
hipshift_rand_log_normal_double(State *s, double mean, double deviation) {
  return one_of_pair(
      hipshift::rand_detail::spare_log_normal, s->boxmuller_flag_double,
      s->boxmuller_extra_double,
      [=] { return hipshift_rand_log_normal2_double(s, mean, deviation); });
}

// Philox's four values are two pairs.
#define HIPSHIFT_RAND_TWO_PAIRS(Result, name, pair)                            \
  template <class State, class... Args>                                        \
  HIPSHIFT_RAND_INLINE hipshift::rand_detail::if_ours<State, Result> name(     \
      State *s, Args... args) {                                                \
    const auto a = pair(s, args...), b = pair(s, args...);                     \
    return {a.x, a.y, b.x, b.y};                                               \
  }

HIPSHIFT_RAND_TWO_PAIRS(double4, hipshift_rand_uniform4_double,
                        hipshift_rand_uniform2_double)
HIPSHIFT_RAND_TWO_PAIRS(float4, hipshift_rand_normal4, hipshift_rand_normal2)
HIPSHIFT_RAND_TWO_PAIRS(double4, hipshift_rand_normal4_double,
                        hipshift_rand_normal2_double)
HIPSHIFT_RAND_TWO_PAIRS(float4, hipshift_rand_log_normal4,
                        hipshift_rand_log_normal2)
HIPSHIFT_RAND_TWO_PAIRS(double4, hipshift_rand_log_normal4_double,
                        hipshift_rand_log_normal2_double)

// Poisson's distribution has three methods, for small, middle and large means.

namespace hipshift {
namespace rand_detail {

// Knuth's: counts uniform values until their product is small enough.
template <class State>
HIPSHIFT_RAND_INLINE unsigned poisson_by_counting(State *s, float mean) {
  unsigned count = 0;
  for (float rest = expf(mean); (rest *= hipshift_rand_uniform(s)) > 1;)
    ++count;
  return count;
}

// The mean multiplies the error of its logarithm, so the last bit counts. For
// 97% of whole means this is the bit that an NVIDIA H100 gives.
HIPSHIFT_RAND_INLINE float log_of_mean(float mean) {
#if defined(__HIP_DEVICE_COMPILE__)
  const double exact = log2((double)mean) + 6e-8;
  const double scale = exact < 8 ? 1 << 21 : 1 << 20;
  return floor(exact * scale) / scale * 0.6931471805599453;
#else
  return logf(mean);
#endif
}

// Rejection. The proposal is 1 / (1 + exp(slope * (mean - k) - shift))^2, a fit
// to the cumulative distribution whose constants are cuRAND's.
template <class State>
HIPSHIFT_RAND_INLINE unsigned poisson_by_rejection(State *s, float mean) {
  const float slope = hipshift_rand_mad(
      1.43248035f, 1 / sqrtf(mean - 0.124009793f), 0.000253610749f);
  const float shift = hipshift_rand_mad(
      0.210967349f, 1 / sqrtf(mean - 1.97381164f), 0.942017341f);
  const float log_mean = log_of_mean(mean);
  const auto below = [=](float k) {
    const float root = 1 + expf(hipshift_rand_mad(slope, mean - k, -shift));
    return 1 / (root * root);
  };
  for (;;) {
    const float exponent = logf(1 / sqrtf(hipshift_rand_uniform(s)) - 1);
    const float k =
        floorf(hipshift_rand_mad(-(exponent + shift), 1 / slope, mean));
    const float bound = (below(k + 1) - below(k)) * 1.3f;
    const float probability =
        expf(hipshift_rand_mad(k, log_mean, -mean) - (float)lgamma(k + 1.0));
    if (hipshift_rand_uniform(s) * bound < probability && bound >= 1e-20f)
      return k;
  }
}

constexpr double least_rejection_mean = 64, greatest_rejection_mean = 4000;

HIPSHIFT_RAND_INLINE unsigned poisson_from_normal(double normal, double mean) {
  return floor(sqrt(mean) * normal + mean + 0.5);
}

} // namespace rand_detail
} // namespace hipshift

HIPSHIFT_RAND_FOR_OURS(unsigned) hipshift_rand_poisson(State *s, double mean) {
  using namespace hipshift::rand_detail;
  if (mean > greatest_rejection_mean)
    return poisson_from_normal(hipshift_rand_normal_double(s), mean);
  return mean < least_rejection_mean ? poisson_by_counting(s, mean)
                                     : poisson_by_rejection(s, mean);
}

HIPSHIFT_RAND_FOR_OURS(uint4) hipshift_rand_poisson4(State *s, double mean) {
  using namespace hipshift::rand_detail;
  if (mean <= greatest_rejection_mean)
    return {hipshift_rand_poisson(s, mean), hipshift_rand_poisson(s, mean),
            hipshift_rand_poisson(s, mean), hipshift_rand_poisson(s, mean)};
  const double4 n = hipshift_rand_normal4_double(s);
  return {poisson_from_normal(n.x, mean), poisson_from_normal(n.y, mean),
          poisson_from_normal(n.z, mean), poisson_from_normal(n.w, mean)};
}

// Walker's alias method, on a table that hipRAND has made.
template <class State, class Table>
HIPSHIFT_RAND_INLINE hipshift::rand_detail::if_ours<State, unsigned>
hipshift_rand_discrete(State *s, const Table *table) {
  const double place =
      hipshift_rand(s) * HIPSHIFT_RAND_2_TO_MINUS_32 * table->size;
  const unsigned slot = place;
  return table->offset +
         (place - slot < table->probability[slot] ? slot : table->alias[slot]);
}

template <class State, class Table>
HIPSHIFT_RAND_INLINE hipshift::rand_detail::if_ours<State, uint4>
hipshift_rand_discrete4(State *s, const Table *table) {
  return {hipshift_rand_discrete(s, table), hipshift_rand_discrete(s, table),
          hipshift_rand_discrete(s, table), hipshift_rand_discrete(s, table)};
}

// Other generators. The program's own #include declares hipRAND's functions.

template <class A, class B, class State>
HIPSHIFT_RAND_INLINE void hipshift_rand_init(A a, B b, State *s) {
  hiprand_init(a, b, s);
}

template <class A, class B, class C, class State>
HIPSHIFT_RAND_INLINE hipshift::rand_detail::if_other<State, void>
hipshift_rand_init(A a, B b, C c, State *s) {
  hiprand_init(a, b, c, s);
}

#define HIPSHIFT_RAND_FOR_OTHERS(Result, name)                                 \
  template <class State, class... Args>                                        \
  HIPSHIFT_RAND_INLINE hipshift::rand_detail::if_other<State, Result>          \
  hipshift_##name(State *s, Args... args) {                                    \
    return hip##name(s, args...);                                              \
  }

HIPSHIFT_RAND_FOR_OTHERS(unsigned, rand)
HIPSHIFT_RAND_FOR_OTHERS(unsigned, rand_discrete)
HIPSHIFT_RAND_FOR_OTHERS(unsigned, rand_poisson)
HIPSHIFT_RAND_FOR_OTHERS(float, rand_uniform)
HIPSHIFT_RAND_FOR_OTHERS(float, rand_normal)
HIPSHIFT_RAND_FOR_OTHERS(float, rand_log_normal)
HIPSHIFT_RAND_FOR_OTHERS(float2, rand_normal2)
HIPSHIFT_RAND_FOR_OTHERS(float2, rand_log_normal2)
HIPSHIFT_RAND_FOR_OTHERS(double, rand_uniform_double)
HIPSHIFT_RAND_FOR_OTHERS(double, rand_normal_double)
HIPSHIFT_RAND_FOR_OTHERS(double, rand_log_normal_double)
HIPSHIFT_RAND_FOR_OTHERS(double2, rand_normal2_double)
HIPSHIFT_RAND_FOR_OTHERS(double2, rand_log_normal2_double)

// A library that was ported by other means may hand over hipRAND's own Philox.
HIPSHIFT_RAND_FOR_OTHERS(uint4, rand4)
HIPSHIFT_RAND_FOR_OTHERS(uint4, rand_discrete4)
HIPSHIFT_RAND_FOR_OTHERS(uint4, rand_poisson4)
HIPSHIFT_RAND_FOR_OTHERS(float4, rand_uniform4)
HIPSHIFT_RAND_FOR_OTHERS(float4, rand_normal4)
HIPSHIFT_RAND_FOR_OTHERS(float4, rand_log_normal4)
HIPSHIFT_RAND_FOR_OTHERS(double2, rand_uniform2_double)
HIPSHIFT_RAND_FOR_OTHERS(double4, rand_uniform4_double)
HIPSHIFT_RAND_FOR_OTHERS(double4, rand_normal4_double)
HIPSHIFT_RAND_FOR_OTHERS(double4, rand_log_normal4_double)

} // extern "C++"

#endif
#endif // HIPSHIFT_RANDOM_KERNEL_H
