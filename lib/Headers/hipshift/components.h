// hipshift: off
// HIPSHIFT_COMPONENTS(v).x is a constant if the vector v is. In ROCm 6 v.x is
// not: the constructors set another member of its union.
#ifndef HIPSHIFT_COMPONENTS_H
#define HIPSHIFT_COMPONENTS_H

#if defined(__cplusplus) && (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))

#include "host_device.h"
#include <hip/hip_vector_types.h>

namespace hipshift {
namespace detail {

template <class T, unsigned Rank> struct plain_vector;
template <class T> struct plain_vector<T, 1> {
  T x;
};
template <class T> struct plain_vector<T, 2> {
  T x, y;
};
template <class T> struct plain_vector<T, 3> {
  T x, y, z;
};
template <class T> struct plain_vector<T, 4> {
  T x, y, z, w;
};

template <class T, unsigned Rank,
          class = decltype(HIP_vector_type<T, Rank>::data)>
HIPSHIFT_HOST_DEVICE constexpr plain_vector<T, Rank>
components(const HIP_vector_type<T, Rank> &vector, int /*preferred*/) {
  return __builtin_bit_cast(plain_vector<T, Rank>, vector.data);
}
template <class Other>
HIPSHIFT_HOST_DEVICE constexpr const Other &components(const Other &other,
                                                       ...) {
  // The macro reads a component within the same expression.
  return other; // NOLINT(bugprone-return-const-ref-from-parameter)
}

} // namespace detail
} // namespace hipshift

#define HIPSHIFT_COMPONENTS(...) ::hipshift::detail::components(__VA_ARGS__, 0)

#else

#define HIPSHIFT_COMPONENTS(...) (__VA_ARGS__)

#endif

#endif // HIPSHIFT_COMPONENTS_H
