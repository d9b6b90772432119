// hipshift: off
// PTX's integer arithmetic and carry chains. Everything wraps; nothing traps.
#ifndef HIPSHIFT_PTX_INTEGER_H
#define HIPSHIFT_PTX_INTEGER_H

#include "ptx.h"

#if defined(__HIP__)
namespace hipshift::ptx {

namespace detail {

template <class T>
using wide_t = std::conditional_t<std::is_signed<T>::value,
                                  std::make_signed_t<unsigned_t<2 * sizeof(T)>>,
                                  unsigned_t<2 * sizeof(T)>>;

/// Arithmetic on this type wraps, where T's might overflow.
template <class T> __device__ __forceinline__ auto wrapping(reg<T> a) {
  return bits(a.value) + 0U;
}

/// The nearest value of T.
template <class T, class From> __device__ __forceinline__ T clamp(From value) {
  constexpr uint64_t highest =
      ~uint64_t{0} >> (64 - width<T> + std::is_signed<T>::value);
  constexpr int64_t lowest =
      std::is_signed<T>::value ? static_cast<int64_t>(~highest) : 0;
  if (value < 0)
    return static_cast<int64_t>(value) < lowest ? lowest : value;
  return static_cast<uint64_t>(value) > highest ? highest : value;
}

template <class T> __device__ __forceinline__ int64_t product24(T a, T b) {
  return int64_t{static_cast<T>(bits(a) << 8) >> 8} *
         (static_cast<T>(bits(b) << 8) >> 8);
}

template <class T>
__device__ __forceinline__ bool add_carry(reg<T> a, reg<T> b, bool carry,
                                          bits_t<T> &sum) {
  const bool first = __builtin_add_overflow(bits(a.value), bits(b.value), &sum);
  return __builtin_add_overflow(sum, bits_t<T>{carry}, &sum) || first;
}

} // namespace detail

/// The floating-point instructions of the same names are in ptx_float.h.
template <class T>
using integer = std::enable_if_t<std::is_integral<T>::value, reg<T>>;

template <class T>
__device__ __forceinline__ integer<T> add(reg<T> a, reg<T> b) {
  return detail::wrapping(a) + detail::wrapping(b);
}
template <class T>
__device__ __forceinline__ integer<T> sub(reg<T> a, reg<T> b) {
  return detail::wrapping(a) - detail::wrapping(b);
}
template <class T>
__device__ __forceinline__ reg<T> add_sat(reg<T> a, reg<T> b) {
  return __builtin_elementwise_add_sat(a.value, b.value);
}
template <class T>
__device__ __forceinline__ reg<T> sub_sat(reg<T> a, reg<T> b) {
  return __builtin_elementwise_sub_sat(a.value, b.value);
}
template <class T> __device__ __forceinline__ integer<T> neg(reg<T> a) {
  return sub<T>(0, a);
}
template <class T> __device__ __forceinline__ integer<T> abs(reg<T> a) {
  return a.value < 0 ? neg(a) : a;
}
template <class T>
__device__ __forceinline__ integer<T> min(reg<T> a, reg<T> b) {
  return a.value < b.value ? a : b;
}
template <class T>
__device__ __forceinline__ integer<T> max(reg<T> a, reg<T> b) {
  return a.value > b.value ? a : b;
}
template <class T>
__device__ __forceinline__ reg<T> sad(reg<T> a, reg<T> b, reg<T> c) {
  return add(sub(max(a, b), min(a, b)), c);
}

template <class T>
__device__ __forceinline__ reg<T> mul_lo(reg<T> a, reg<T> b) {
  return detail::wrapping(a) * detail::wrapping(b);
}
template <class T>
__device__ __forceinline__ reg<T> mul_hi(reg<T> a, reg<T> b) {
  using product_t =
      std::conditional_t<std::is_signed<T>::value, __int128, unsigned __int128>;
  return static_cast<T>(product_t{a.value} * b.value >> detail::width<T>);
}
template <class T>
__device__ __forceinline__ reg<detail::wide_t<T>> mul_wide(reg<T> a, reg<T> b) {
  return detail::wide_t<T>{a.value} * b.value;
}
template <class T>
__device__ __forceinline__ reg<T> mul24_lo(reg<T> a, reg<T> b) {
  return detail::product24(a.value, b.value);
}
template <class T>
__device__ __forceinline__ reg<T> mul24_hi(reg<T> a, reg<T> b) {
  return detail::product24(a.value, b.value) >> 16;
}
template <class T>
__device__ __forceinline__ reg<T> mad_lo(reg<T> a, reg<T> b, reg<T> c) {
  return add(mul_lo(a, b), c);
}
template <class T>
__device__ __forceinline__ reg<T> mad_hi(reg<T> a, reg<T> b, reg<T> c) {
  return add(mul_hi(a, b), c);
}
template <class T>
__device__ __forceinline__ auto mad_wide(reg<T> a, reg<T> b,
                                         reg<detail::wide_t<T>> c) {
  return add(mul_wide(a, b), c);
}

// Division by zero gives all ones, as NVIDIA's hardware does.
template <class T>
__device__ __forceinline__ integer<T> div(reg<T> a, reg<T> b) {
  if (b.value == 0)
    return -1;
  if (std::is_signed<T>::value && b.value == static_cast<T>(-1))
    return neg(a);
  return a.value / b.value;
}
template <class T> __device__ __forceinline__ reg<T> rem(reg<T> a, reg<T> b) {
  if (b.value == 0)
    return -1;
  if (std::is_signed<T>::value && b.value == static_cast<T>(-1))
    return 0;
  return a.value % b.value;
}

/// A and B are the types of the packed elements.
template <class A, class B>
__device__ __forceinline__ b32 dp4a(b32 a, b32 b, b32 c) {
  for (unsigned i = 0; i < 4; ++i)
    c.value += part<A>(a, i).value * part<B>(b, i).value;
  return c;
}
template <class A, class B>
__device__ __forceinline__ b32 dp2a_lo(b32 a, b32 b, b32 c) {
  for (unsigned i = 0; i < 2; ++i)
    c.value += part<A>(a, i).value * part<B>(b, i).value;
  return c;
}
template <class A, class B>
__device__ __forceinline__ b32 dp2a_hi(b32 a, b32 b, b32 c) {
  return dp2a_lo<A, B>(a, b.value >> 16, c);
}

/// The calling thread's carry flag, for chains that span statements. It lies
/// in shared memory, which only kernels that use it pay for.
__device__ __forceinline__ bool &carry_flag() {
  // NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it has no
  // initialiser.
  __shared__ bool flags[1024];
  return flags[threadIdx.x +
               blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)];
}

template <class T>
__device__ __forceinline__ reg<T> addc_cc(reg<T> a, reg<T> b, bool &carry) {
  detail::bits_t<T> sum = 0;
  carry = detail::add_carry(a, b, carry, sum);
  return sum;
}
template <class T>
__device__ __forceinline__ reg<T> addc(reg<T> a, reg<T> b, bool carry) {
  return addc_cc(a, b, carry);
}
template <class T>
__device__ __forceinline__ reg<T> add_cc(reg<T> a, reg<T> b, bool &carry) {
  carry = false;
  return addc_cc(a, b, carry);
}

// On NVIDIA's hardware a subtraction adds the complement, so the flag means
// "no borrow". That shows when a chain mixes the two.
template <class T>
__device__ __forceinline__ reg<T> subc_cc(reg<T> a, reg<T> b, bool &carry) {
  return addc_cc<T>(a, ~b.value, carry);
}
template <class T>
__device__ __forceinline__ reg<T> subc(reg<T> a, reg<T> b, bool carry) {
  return subc_cc(a, b, carry);
}
template <class T>
__device__ __forceinline__ reg<T> sub_cc(reg<T> a, reg<T> b, bool &carry) {
  carry = true;
  return subc_cc(a, b, carry);
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_INTEGER_H
