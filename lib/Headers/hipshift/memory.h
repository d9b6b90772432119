// hipshift: off
// Loads and stores with cache hints, and questions about address spaces.

#ifndef HIPSHIFT_MEMORY_H
#define HIPSHIFT_MEMORY_H

#if defined(__HIP__)

#include <hip/hip_runtime.h>

namespace hipshift {
namespace detail {

// The built-in type that moves Size bytes in one instruction.
template <size_t Size> struct word_of;
template <> struct word_of<1> {
  using type = unsigned char;
};
template <> struct word_of<2> {
  using type = unsigned short;
};
template <> struct word_of<4> {
  using type = unsigned;
};
template <> struct word_of<8> {
  using type = unsigned long long;
};
template <> struct word_of<16> {
  using type = unsigned __attribute__((ext_vector_type(4)));
};

template <class T> struct word_traits {
  using word [[gnu::may_alias]] = typename word_of<sizeof(T)>::type;
  using value = T; // As a parameter, it leaves deduction to the address.
};
template <class T> using word = typename word_traits<T>::word;
template <class T> using value = typename word_traits<T>::value;

template <class To, class From>
__device__ inline To copy_bits(const From &from) {
  To to;
  __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
  return to;
}

// Accesses that pass by the caches which are not coherent within Scope.
// Sixteen bytes are too many for an atomic access; a volatile one does as much.
template <int Scope, class T>
__device__ inline T coherent_load(const T *address) {
  const auto *from = reinterpret_cast<const word<T> *>(address);
  if constexpr (sizeof(T) <= 8)
    return copy_bits<T>(__hip_atomic_load(from, __ATOMIC_RELAXED, Scope));
  else
    return copy_bits<T, word<T>>(+*const_cast<const volatile word<T> *>(from));
}

template <int Scope, class T>
__device__ inline void coherent_store(T *address, T v) {
  auto *to = reinterpret_cast<word<T> *>(address);
  if constexpr (sizeof(T) <= 8)
    __hip_atomic_store(to, copy_bits<word<T>>(v), __ATOMIC_RELAXED, Scope);
  else
    *const_cast<volatile word<T> *>(to) = copy_bits<word<T>>(v);
}

using generic_pointer = const __attribute__((address_space(0))) void *;
using shared_pointer = __attribute__((address_space(3))) void *;
using local_pointer = __attribute__((address_space(5))) void *;

} // namespace detail

template <class T> __device__ inline T ldg(const T *address) {
  return *address;
}
template <class T> __device__ inline T ldca(const T *address) {
  return *address;
}
template <class T> __device__ inline T ldcg(const T *address) {
  return detail::coherent_load<__HIP_MEMORY_SCOPE_AGENT>(address);
}
template <class T> __device__ inline T ldcv(const T *address) {
  return detail::coherent_load<__HIP_MEMORY_SCOPE_SYSTEM>(address);
}
template <class T> __device__ inline T ldcs(const T *address) {
  return detail::copy_bits<T>(__builtin_nontemporal_load(
      reinterpret_cast<const detail::word<T> *>(address)));
}
template <class T> __device__ inline T ldlu(const T *address) {
  return ldcs(address);
}

template <class T> __device__ inline void stwb(T *address, detail::value<T> v) {
  *address = v;
}
template <class T> __device__ inline void stcg(T *address, detail::value<T> v) {
  detail::coherent_store<__HIP_MEMORY_SCOPE_AGENT>(address, v);
}
template <class T> __device__ inline void stwt(T *address, detail::value<T> v) {
  detail::coherent_store<__HIP_MEMORY_SCOPE_SYSTEM>(address, v);
}
template <class T> __device__ inline void stcs(T *address, detail::value<T> v) {
  __builtin_nontemporal_store(detail::copy_bits<detail::word<T>>(v),
                              reinterpret_cast<detail::word<T> *>(address));
}

__device__ inline unsigned isShared(const void *pointer) {
  return __builtin_amdgcn_is_shared((detail::generic_pointer)pointer);
}
__device__ inline unsigned isLocal(const void *pointer) {
  return __builtin_amdgcn_is_private((detail::generic_pointer)pointer);
}
// Also true of __constant__ data, which AMD keeps in global memory.
__device__ inline unsigned isGlobal(const void *pointer) {
  return !isShared(pointer) && !isLocal(pointer);
}

// Only C-style casts can change the address space of a pointer.
#define HIPSHIFT_ADDRESS_SPACE(space, Pointer)                                 \
  __device__ inline size_t cvta_generic_to_##space(const void *pointer) {      \
    return (size_t)(Pointer)pointer;                                           \
  }                                                                            \
  __device__ inline void *cvta_##space##_to_generic(size_t address) {          \
    return (void *)(Pointer)address;                                           \
  }

// NOLINTBEGIN(performance-no-int-to-ptr)
HIPSHIFT_ADDRESS_SPACE(global, void *)
HIPSHIFT_ADDRESS_SPACE(constant, void *)
HIPSHIFT_ADDRESS_SPACE(shared, detail::shared_pointer)
HIPSHIFT_ADDRESS_SPACE(local, detail::local_pointer)
// NOLINTEND(performance-no-int-to-ptr)

#undef HIPSHIFT_ADDRESS_SPACE

} // namespace hipshift

#elif defined(__CUDACC__)

#include "forward.h"

namespace hipshift {

HIPSHIFT_FORWARD(ldg)
HIPSHIFT_FORWARD(ldca)
HIPSHIFT_FORWARD(ldcg)
HIPSHIFT_FORWARD(ldcv)
HIPSHIFT_FORWARD(ldcs)
HIPSHIFT_FORWARD(ldlu)
HIPSHIFT_FORWARD(stwb)
HIPSHIFT_FORWARD(stcg)
HIPSHIFT_FORWARD(stwt)
HIPSHIFT_FORWARD(stcs)
HIPSHIFT_FORWARD(isShared)
HIPSHIFT_FORWARD(isLocal)
HIPSHIFT_FORWARD(isGlobal)
HIPSHIFT_FORWARD(cvta_generic_to_global)
HIPSHIFT_FORWARD(cvta_generic_to_constant)
HIPSHIFT_FORWARD(cvta_generic_to_shared)
HIPSHIFT_FORWARD(cvta_generic_to_local)
HIPSHIFT_FORWARD(cvta_global_to_generic)
HIPSHIFT_FORWARD(cvta_constant_to_generic)
HIPSHIFT_FORWARD(cvta_shared_to_generic)
HIPSHIFT_FORWARD(cvta_local_to_generic)

} // namespace hipshift

#endif

#endif // HIPSHIFT_MEMORY_H
