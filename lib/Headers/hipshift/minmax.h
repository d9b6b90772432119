// hipshift: off
// CUDA's min and max, for host and device. HIP's take only int on the host, and
// on the device compare operands of different types as double.

#ifndef HIPSHIFT_MINMAX_H
#define HIPSHIFT_MINMAX_H

#if defined(__HIP__)

#include <hip/hip_runtime.h>
#include <type_traits>

namespace hipshift {
namespace detail {

template <class T>
constexpr bool is_number =
    std::is_arithmetic<T>::value ||
    (std::is_enum<T>::value && std::is_convertible<T, int>::value);

template <class A, class B, bool Wanted>
using if_numbers =
    std::enable_if_t<(is_number<A> && is_number<B>) == Wanted, int>;

} // namespace detail

// Numbers meet in their common type, as in a + b, and NaN loses to any number.
// Other types go to the overloads that the program has for them.
#define HIPSHIFT_EXTREME(name)                                                 \
  template <class A, class B, detail::if_numbers<A, B, true> = 0>              \
  __host__ __device__ inline auto(name)(A a, B b) {                            \
    using Common = decltype(a + b);                                            \
    return __builtin_elementwise_##name(static_cast<Common>(a),                \
                                        static_cast<Common>(b));               \
  }                                                                            \
  template <class A, class B, detail::if_numbers<A, B, false> = 0>             \
  __host__ __device__ inline auto(name)(const A &a, const B &b) {              \
    using ::name;                                                              \
    return name(a, b);                                                         \
  }

#define HIPSHIFT_TYPED(prefix, T)                                              \
  __host__ __device__ inline T prefix##min(T a, T b) { return b < a ? b : a; } \
  __host__ __device__ inline T prefix##max(T a, T b) { return a < b ? b : a; }

HIPSHIFT_EXTREME(min)
HIPSHIFT_EXTREME(max)
HIPSHIFT_TYPED(u, unsigned)
HIPSHIFT_TYPED(ll, long long)
HIPSHIFT_TYPED(ull, unsigned long long)

#undef HIPSHIFT_TYPED
#undef HIPSHIFT_EXTREME

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"

namespace hipshift {

#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
HIPSHIFT_FORWARD_GLOBAL(min)
HIPSHIFT_FORWARD_GLOBAL(max)
#pragma pop_macro("max")
#pragma pop_macro("min")

using ::llmax;
using ::llmin;
using ::ullmax;
using ::ullmin;
using ::umax;
using ::umin;

} // namespace hipshift

#endif

#endif // HIPSHIFT_MINMAX_H
