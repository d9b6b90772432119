// hipshift: off
// The atomic functions that HIP lacks: those of block scope, and those on
// 16-bit, signed 64-bit and vector operands. Other types go to HIP's own.

#ifndef HIPSHIFT_ATOMIC_H
#define HIPSHIFT_ATOMIC_H

#if defined(__HIP__) || defined(__CUDACC__)

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif

namespace hipshift {
namespace detail {

// Naming a global type makes a call look in the global namespace again when it
// is instantiated, and so find overloads that are declared after this header.
template <class Pointer, class Global = dim3> struct late_pointer {
  Pointer address;
  __device__ operator Pointer() const { return address; }
};

} // namespace detail
} // namespace hipshift

// Defines the call for types that the vendor or the program has an overload
// for. Being the least specialised template, it loses to any of ours.
#define HIPSHIFT_OTHER_TYPES(name)                                             \
  namespace detail {                                                           \
  using ::name;                                                                \
  template <class Pointer, class... Values>                                    \
  __device__ inline auto call_##name(int, Pointer address, Values... values)   \
      -> decltype(name(address, values...)) {                                  \
    return name(address, values...);                                           \
  }                                                                            \
  template <class Pointer, class... Values>                                    \
  __device__ inline auto call_##name(long, Pointer address,                    \
                                     Values... values) {                       \
    return name(late_pointer<Pointer>{address}, values...);                    \
  }                                                                            \
  }                                                                            \
  template <class Pointer, class... Values>                                    \
  __device__ inline auto name(Pointer address, Values... values) {             \
    return detail::call_##name(0, address, values...);                         \
  }

#endif

#if defined(__HIP__)

#include "any_memory.h"
#include "memory.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

namespace hipshift {
namespace detail {

template <int Scope, class T>
__device__ inline T compare_and_swap(T *address, T expected, T desired) {
  HIPSHIFT_ON_ANY_MEMORY(__hip_atomic_compare_exchange_strong(
      address, &expected, desired, __ATOMIC_RELAXED, __ATOMIC_RELAXED, Scope));
  return expected;
}

// PyTorch's build hides the operators of __half and __half2.
template <class T> __device__ inline T sum_of(T a, T b) { return a + b; }
__device__ inline __half sum_of(__half a, __half b) { return __hadd(a, b); }
__device__ inline __half2 sum_of(__half2 a, __half2 b) { return __hadd2(a, b); }

template <int Scope, class T, class Operation>
__device__ inline T update(T *address, Operation next) {
  auto *bits = reinterpret_cast<word<T> *>(address);
  word<T> old = __hip_atomic_load(bits, __ATOMIC_RELAXED, Scope);
  while (!HIPSHIFT_ON_ANY_MEMORY(__hip_atomic_compare_exchange_weak(
      bits, &old, copy_bits<word<T>>(next(copy_bits<T>(old))), __ATOMIC_RELAXED,
      __ATOMIC_RELAXED, Scope))) {
  }
  return copy_bits<T>(old);
}

template <class T> __device__ inline T add_by_swapping(T *address, T v) {
  return update<__HIP_MEMORY_SCOPE_AGENT>(
      address, [&](T old) { return sum_of(old, v); });
}

// AMD's packed instruction does nothing on some host memory. As for float,
// -munsafe-fp-atomics says that the program uses no such memory.
template <class Pair> __device__ inline Pair add_pair(Pair *address, Pair v) {
#if defined(__AMDGCN_UNSAFE_FP_ATOMICS__) && HIP_VERSION >= 60400000
  return unsafeAtomicAdd(address, v);
#else
  return add_by_swapping(address, v);
#endif
}

} // namespace detail

#define HIPSHIFT_BLOCK(name, operation)                                        \
  template <class T>                                                           \
  __device__ inline T name##_block(T *address, detail::value<T> v) {           \
    return HIPSHIFT_ON_ANY_MEMORY(__hip_atomic_##operation(                    \
        address, v, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP));          \
  }

HIPSHIFT_BLOCK(atomicAdd, fetch_add)
HIPSHIFT_BLOCK(atomicSub, fetch_sub)
HIPSHIFT_BLOCK(atomicExch, exchange)
HIPSHIFT_BLOCK(atomicMin, fetch_min)
HIPSHIFT_BLOCK(atomicMax, fetch_max)
HIPSHIFT_BLOCK(atomicAnd, fetch_and)
HIPSHIFT_BLOCK(atomicOr, fetch_or)
HIPSHIFT_BLOCK(atomicXor, fetch_xor)

template <class T>
__device__ inline T atomicCAS_block(T *address, detail::value<T> expected,
                                    detail::value<T> desired) {
  return detail::compare_and_swap<__HIP_MEMORY_SCOPE_WORKGROUP>(
      address, expected, desired);
}

#define HIPSHIFT_WRAPPING(name, builtin)                                       \
  __device__ inline unsigned name(unsigned *address, unsigned limit) {         \
    return builtin(address, limit, __ATOMIC_RELAXED, "workgroup");             \
  }

HIPSHIFT_WRAPPING(atomicInc_block, __builtin_amdgcn_atomic_inc32)
HIPSHIFT_WRAPPING(atomicDec_block, __builtin_amdgcn_atomic_dec32)

// PCIe does not carry AMD's instructions for these, so they swap.
__device__ inline unsigned atomicInc_system(unsigned *address, unsigned limit) {
  return detail::update<__HIP_MEMORY_SCOPE_SYSTEM>(
      address, [=](unsigned old) { return old >= limit ? 0 : old + 1; });
}

__device__ inline unsigned atomicDec_system(unsigned *address, unsigned limit) {
  return detail::update<__HIP_MEMORY_SCOPE_SYSTEM>(address, [=](unsigned old) {
    return old == 0 || old > limit ? limit : old - 1;
  });
}

#define HIPSHIFT_BITWISE(name)                                                 \
  HIPSHIFT_OTHER_TYPES(name)                                                   \
  template <class V>                                                           \
  __device__ inline long long name(long long *address, V v) {                  \
    return ::name(reinterpret_cast<unsigned long long *>(address),             \
                  static_cast<long long>(v));                                  \
  }

HIPSHIFT_BITWISE(atomicAnd)
HIPSHIFT_BITWISE(atomicOr)
HIPSHIFT_BITWISE(atomicXor)
HIPSHIFT_BITWISE(atomicAnd_system)
HIPSHIFT_BITWISE(atomicOr_system)
HIPSHIFT_BITWISE(atomicXor_system)

HIPSHIFT_OTHER_TYPES(atomicCAS)
template <class E, class D>
__device__ inline unsigned short atomicCAS(unsigned short *address, E expected,
                                           D desired) {
  return detail::compare_and_swap<__HIP_MEMORY_SCOPE_AGENT, unsigned short>(
      address, expected, desired);
}

#define HIPSHIFT_ADD(T, add)                                                   \
  template <class V> __device__ inline T atomicAdd(T *address, V v) {          \
    return detail::add<T>(address, v);                                         \
  }

HIPSHIFT_OTHER_TYPES(atomicAdd)
HIPSHIFT_OTHER_TYPES(atomicAdd_system)
// NOLINTBEGIN(bugprone-macro-parentheses)
HIPSHIFT_ADD(__half, add_by_swapping)
HIPSHIFT_ADD(__hip_bfloat16, add_by_swapping)
HIPSHIFT_ADD(__half2, add_pair)
HIPSHIFT_ADD(__hip_bfloat162, add_pair)
// NOLINTEND(bugprone-macro-parentheses)

// As in CUDA, each element is added atomically, not the vector as a whole.
#define HIPSHIFT_ADD_VECTORS(name)                                             \
  __device__ inline float2 name(float2 *address, float2 v) {                   \
    auto *p = reinterpret_cast<float *>(address);                              \
    return {name(p, v.x), name(p + 1, v.y)};                                   \
  }                                                                            \
  __device__ inline float4 name(float4 *address, float4 v) {                   \
    auto *p = reinterpret_cast<float *>(address);                              \
    return {name(p, v.x), name(p + 1, v.y), name(p + 2, v.z),                  \
            name(p + 3, v.w)};                                                 \
  }

HIPSHIFT_ADD_VECTORS(atomicAdd)
HIPSHIFT_ADD_VECTORS(atomicAdd_block)
HIPSHIFT_ADD_VECTORS(atomicAdd_system)

#undef HIPSHIFT_ADD_VECTORS
#undef HIPSHIFT_ADD
#undef HIPSHIFT_BITWISE
#undef HIPSHIFT_WRAPPING
#undef HIPSHIFT_BLOCK

} // namespace hipshift

#elif defined(__CUDACC__)

namespace hipshift {

HIPSHIFT_OTHER_TYPES(atomicAdd)
HIPSHIFT_OTHER_TYPES(atomicCAS)
HIPSHIFT_OTHER_TYPES(atomicAnd)
HIPSHIFT_OTHER_TYPES(atomicOr)
HIPSHIFT_OTHER_TYPES(atomicXor)

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
HIPSHIFT_OTHER_TYPES(atomicAdd_block)
HIPSHIFT_OTHER_TYPES(atomicSub_block)
HIPSHIFT_OTHER_TYPES(atomicExch_block)
HIPSHIFT_OTHER_TYPES(atomicMin_block)
HIPSHIFT_OTHER_TYPES(atomicMax_block)
HIPSHIFT_OTHER_TYPES(atomicInc_block)
HIPSHIFT_OTHER_TYPES(atomicDec_block)
HIPSHIFT_OTHER_TYPES(atomicCAS_block)
HIPSHIFT_OTHER_TYPES(atomicAnd_block)
HIPSHIFT_OTHER_TYPES(atomicOr_block)
HIPSHIFT_OTHER_TYPES(atomicXor_block)
HIPSHIFT_OTHER_TYPES(atomicAdd_system)
HIPSHIFT_OTHER_TYPES(atomicInc_system)
HIPSHIFT_OTHER_TYPES(atomicDec_system)
HIPSHIFT_OTHER_TYPES(atomicAnd_system)
HIPSHIFT_OTHER_TYPES(atomicOr_system)
HIPSHIFT_OTHER_TYPES(atomicXor_system)
#endif

} // namespace hipshift

#endif

#undef HIPSHIFT_OTHER_TYPES

#endif // HIPSHIFT_ATOMIC_H
