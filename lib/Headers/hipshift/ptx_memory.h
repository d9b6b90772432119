// hipshift: off
// PTX's addresses, loads and stores.
#ifndef HIPSHIFT_PTX_MEMORY_H
#define HIPSHIFT_PTX_MEMORY_H

#include "ptx.h"

#if defined(__HIP__)
namespace hipshift::ptx {

/// A generic address, from any pointer or 64-bit integer.
using address = reg<char *>;

namespace detail {

using shared_pointer = __attribute__((address_space(3))) char *;
using local_pointer = __attribute__((address_space(5))) char *;

template <unsigned M> constexpr bool is_atomic = (M & (relaxed | acq_rel)) != 0;
template <unsigned M>
constexpr int order = (M & acq_rel) == acq_rel ? __ATOMIC_ACQ_REL
                      : (M & acquire) != 0     ? __ATOMIC_ACQUIRE
                      : (M & release) != 0     ? __ATOMIC_RELEASE
                                               : __ATOMIC_RELAXED;
template <unsigned M>
constexpr int scope = (M & cta) != 0   ? __HIP_MEMORY_SCOPE_WORKGROUP
                      : (M & sys) != 0 ? __HIP_MEMORY_SCOPE_SYSTEM
                                       : __HIP_MEMORY_SCOPE_AGENT;

template <class T, int Count> struct vector {
  using type = bits_t<T> __attribute__((ext_vector_type(Count)));
};

// PTX reads and writes memory of any type, so each access may alias.
template <class T, unsigned M> __device__ __forceinline__ T load(address from) {
  using aliasing __attribute__((may_alias)) = T;
  auto *pointer = reinterpret_cast<aliasing *>(from.value);
  if constexpr (is_atomic<M>)
    return __hip_atomic_load(pointer, order<M>, scope<M>);
  else if constexpr ((M & uncached) != 0)
    return *static_cast<volatile aliasing *>(pointer);
  else
    return *reinterpret_cast<aliasing *>(from.value);
}

template <unsigned M, class T>
__device__ __forceinline__ void store(address to, T value) {
  using aliasing __attribute__((may_alias)) = T;
  auto *pointer = reinterpret_cast<aliasing *>(to.value);
  if constexpr (is_atomic<M>)
    __hip_atomic_store(pointer, value, order<M>, scope<M>);
  else if constexpr ((M & uncached) != 0)
    *static_cast<volatile aliasing *>(pointer) = value;
  else
    *reinterpret_cast<aliasing *>(to.value) = value;
}

template <int Words>
__device__ __forceinline__ void copy_words(address to, address from,
                                           bool is_read) {
  using words = typename vector<uint32_t, Words>::type;
  store<0>(to, is_read ? load<words, 0>(from) : words{});
}

} // namespace detail

/// `[base + offset]`, for a generic, global or constant address.
__device__ __forceinline__ address at(address base, int64_t offset) {
  return base.value + offset;
}

// An address in shared or local memory is a 32-bit offset, on AMD too.
// NOLINTBEGIN(performance-no-int-to-ptr)
__device__ __forceinline__ address shared(b32 base, int offset = 0) {
  return (char *)(detail::shared_pointer) static_cast<uintptr_t>(base.value +
                                                                 offset);
}
__device__ __forceinline__ address local(b32 base, int offset = 0) {
  return (char *)(detail::local_pointer) static_cast<uintptr_t>(base.value +
                                                                offset);
}
// NOLINTEND(performance-no-int-to-ptr)
__device__ __forceinline__ b32 cvta_to_shared(address generic) {
  return static_cast<uint32_t>(
      reinterpret_cast<uintptr_t>((detail::shared_pointer)generic.value));
}
__device__ __forceinline__ b32 cvta_to_local(address generic) {
  return static_cast<uint32_t>(
      reinterpret_cast<uintptr_t>((detail::local_pointer)generic.value));
}

__device__ __forceinline__ bool isspacep_shared(address a) {
  return __builtin_amdgcn_is_shared(
      (const __attribute__((address_space(0))) void *)a.value);
}
__device__ __forceinline__ bool isspacep_local(address a) {
  return __builtin_amdgcn_is_private(
      (const __attribute__((address_space(0))) void *)a.value);
}
__device__ __forceinline__ bool isspacep_global(address a) {
  return !isspacep_shared(a) && !isspacep_local(a);
}

template <class T, unsigned M = 0>
__device__ __forceinline__ reg<T> ld(address from) {
  return detail::load<detail::bits_t<T>, M>(from);
}

template <class T, unsigned M = 0>
__device__ __forceinline__ void st(address to, reg<T> a) {
  detail::store<M>(to, detail::bits(a.value));
}

// A vector is one access, unless it is ordered: then each element is atomic.
template <class T, unsigned M = 0, class... Elements>
__device__ __forceinline__ void ld_vector(address from,
                                          Elements &&...elements) {
  typename detail::vector<T, sizeof...(Elements)>::type loaded;
  if constexpr (detail::is_atomic<M>)
    for (unsigned i = 0; i < sizeof...(Elements); ++i)
      loaded[i] = ld<T, M>(at(from, i * sizeof(T)));
  else
    loaded = detail::load<decltype(loaded), M>(from);
  unsigned index = 0;
  ((elements = reg<T>(loaded[index++])), ...);
}

template <class T, unsigned M = 0, class... Elements>
__device__ __forceinline__ void st_vector(address to, Elements... elements) {
  const typename detail::vector<T, sizeof...(Elements)>::type stored = {
      reg<detail::bits_t<T>>(elements).value...};
  if constexpr (detail::is_atomic<M>)
    for (unsigned i = 0; i < sizeof...(Elements); ++i)
      st<T, M>(at(to, i * sizeof(T)), stored[i]);
  else
    detail::store<M>(to, stored);
}

/// Copies at once, so there is never anything to wait for. `size` is 4, 8 or
/// 16; the bytes after the first `available` become zero.
__device__ __forceinline__ void cp_async(address to, address from, b32 size,
                                         b32 available = 16) {
  const bool is_read = available.value != 0;
  if (is_read && available.value < size.value)
    for (unsigned i = 0; i < size.value; ++i)
      to.value[i] = i < available.value ? from.value[i] : '\0';
  else if (size.value == 16)
    detail::copy_words<4>(to, from, is_read);
  else if (size.value == 8)
    detail::copy_words<2>(to, from, is_read);
  else
    st<uint32_t>(to, is_read ? ld<uint32_t>(from).value : 0);
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_MEMORY_H
