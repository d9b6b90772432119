// hipshift: off
// CUDA's min and max, for host and device. HIP's take only int on the host, and
// on the device compare operands of different types as double.

#ifndef HIPSHIFT_MINMAX_H
#define HIPSHIFT_MINMAX_H

#if defined(__CUDACC__) && !defined(__HIP__)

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

#elif defined(__cplusplus) // HIP on AMD, or a host compiler.

#include "host_device.h"
#include <algorithm>
#include <cmath>
#include <type_traits>

#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

namespace hipshift {
namespace detail {

template <class T>
using is_number =
    std::integral_constant<bool, std::is_arithmetic<T>::value ||
                                     (std::is_enum<T>::value &&
                                      std::is_convertible<T, int>::value)>;

template <class A, class B, bool Wanted>
using if_numbers =
    std::enable_if_t<(is_number<A>::value && is_number<B>::value) == Wanted,
                     int>;

// The overloads that a call with other operands than numbers chooses from.
namespace general {
using std::max;
using std::min;
#if defined(__HIP__)
using ::max;
using ::min;
#endif
} // namespace general

} // namespace detail

// Numbers meet in their common type, as in a + b, and NaN loses to any number.
// Other types go to the overloads that the program has for them.
#define HIPSHIFT_EXTREME(name, beats)                                          \
  template <class A, class B, detail::if_numbers<A, B, true> = 0>              \
  HIPSHIFT_HOST_DEVICE constexpr auto name(A a, B b) {                         \
    using Common = decltype(a + b);                                            \
    const Common x = a, y = b;                                                 \
    if (std::is_floating_point<Common>::value)                                 \
      return static_cast<Common>(std::f##name(x, y));                          \
    return y beats x ? y : x;                                                  \
  }                                                                            \
  template <class A, class B, detail::if_numbers<A, B, false> = 0>             \
  HIPSHIFT_HOST_DEVICE inline auto name(const A &a, const B &b) {              \
    using detail::general::name;                                               \
    return name(a, b);                                                         \
  }

#define HIPSHIFT_TYPED(prefix, T)                                              \
  HIPSHIFT_HOST_DEVICE inline T prefix##min(T a, T b) { return min(a, b); }    \
  HIPSHIFT_HOST_DEVICE inline T prefix##max(T a, T b) { return max(a, b); }

HIPSHIFT_EXTREME(min, <)
HIPSHIFT_EXTREME(max, >)
HIPSHIFT_TYPED(u, unsigned)
HIPSHIFT_TYPED(ll, long long)
HIPSHIFT_TYPED(ull, unsigned long long)

#undef HIPSHIFT_TYPED
#undef HIPSHIFT_EXTREME

} // namespace hipshift

#pragma pop_macro("max")
#pragma pop_macro("min")

#endif

#endif // HIPSHIFT_MINMAX_H
