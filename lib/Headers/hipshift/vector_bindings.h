// hipshift: off
// Structured bindings on vector types. ROCm 6 keeps the components in an
// anonymous union, so they are offered through the tuple protocol.

#ifndef HIPSHIFT_VECTOR_BINDINGS_H
#define HIPSHIFT_VECTOR_BINDINGS_H

#if defined(__cplusplus) && (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))

#include <hip/hip_runtime.h>

#include <utility>

namespace hipshift::detail {

template <size_t Index, class Vector>
__host__ __device__ auto &component(Vector &v) {
  if constexpr (Index == 0)
    return v.x;
  else if constexpr (Index == 1)
    return v.y;
  else if constexpr (Index == 2)
    return v.z;
  else
    return v.w;
}

} // namespace hipshift::detail

template <class T, unsigned Rank>
struct std::tuple_size<HIP_vector_type<T, Rank>>
    : std::integral_constant<size_t, Rank> {};

template <size_t Index, class T, unsigned Rank>
struct std::tuple_element<Index, HIP_vector_type<T, Rank>> {
  using type = T;
};

// The language looks for these in the vector types' own namespace.
template <size_t Index, class T, unsigned Rank>
__host__ __device__ T &get(HIP_vector_type<T, Rank> &v) {
  return hipshift::detail::component<Index>(v);
}
template <size_t Index, class T, unsigned Rank>
__host__ __device__ const T &get(const HIP_vector_type<T, Rank> &v) {
  return hipshift::detail::component<Index>(v);
}
template <size_t Index, class T, unsigned Rank>
__host__ __device__ T &&get(HIP_vector_type<T, Rank> &&v) {
  return static_cast<T &&>(hipshift::detail::component<Index>(v));
}

#endif

#endif // HIPSHIFT_VECTOR_BINDINGS_H
