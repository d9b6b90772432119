// hipshift: off
// PTX's logic, shift and bit-field instructions. Counts beyond the width clamp.
#ifndef HIPSHIFT_PTX_BITS_H
#define HIPSHIFT_PTX_BITS_H

#include "ptx.h"

#if defined(__HIP__)
namespace hipshift::ptx {

namespace detail {

template <class T>
__device__ __forceinline__ bits_t<T> low_bits(unsigned count) {
  return count >= width<T> ? ~bits_t<T>{0} : (bits_t<T>{1} << count) - 1;
}

__device__ __forceinline__ uint32_t blend(uint32_t mask, uint32_t ones,
                                          uint32_t zeros) {
  return (mask & ones) | (~mask & zeros);
}

} // namespace detail

template <class T>
__device__ __forceinline__ reg<T> bit_and(reg<T> a, reg<T> b) {
  return a.value & b.value;
}
template <class T>
__device__ __forceinline__ reg<T> bit_or(reg<T> a, reg<T> b) {
  return a.value | b.value;
}
template <class T>
__device__ __forceinline__ reg<T> bit_xor(reg<T> a, reg<T> b) {
  return a.value ^ b.value;
}
template <class T> __device__ __forceinline__ reg<T> bit_not(reg<T> a) {
  return ~a.value;
}
template <class T> __device__ __forceinline__ reg<T> cnot(reg<T> a) {
  return a.value == 0;
}

/// Bit `4a + 2b + c` of `table` is the result for those bits.
__device__ __forceinline__ b32 lop3(b32 a, b32 b, b32 c, b32 table) {
  const auto entry = [&](int index) { return 0 - (table.value >> index & 1); };
  // In this order, the common (a & b) | c folds to one instruction.
  const auto by_a = [&](int index) {
    return detail::blend(a, entry(index + 4), entry(index));
  };
  return detail::blend(c, detail::blend(b, by_a(3), by_a(1)),
                       detail::blend(b, by_a(2), by_a(0)));
}

template <class T> __device__ __forceinline__ reg<T> shl(reg<T> a, b32 count) {
  return count.value < detail::width<T>
             ? (detail::bits(a.value) + 0U) << count.value
             : 0;
}
template <class T> __device__ __forceinline__ reg<T> shr(reg<T> a, b32 count) {
  if (count.value < detail::width<T>)
    return a.value >> count.value;
  return a.value < 0 ? -1 : 0;
}

__device__ __forceinline__ b32 shf_l_clamp(b32 low, b32 high, b32 count) {
  return shl(pack<uint64_t>(low, high), count.value < 32 ? count.value : 32)
             .value >>
         32;
}
__device__ __forceinline__ b32 shf_r_clamp(b32 low, b32 high, b32 count) {
  return shr(pack<uint64_t>(low, high), count.value < 32 ? count.value : 32);
}
__device__ __forceinline__ b32 shf_l_wrap(b32 low, b32 high, b32 count) {
  return shf_l_clamp(low, high, count.value % 32);
}
__device__ __forceinline__ b32 shf_r_wrap(b32 low, b32 high, b32 count) {
  return shf_r_clamp(low, high, count.value % 32);
}

template <class T> __device__ __forceinline__ b32 popc(reg<T> a) {
  return __builtin_popcountll(a.value);
}
template <class T> __device__ __forceinline__ b32 clz(reg<T> a) {
  if (a.value == 0)
    return detail::width<T>;
  return sizeof(T) == 4 ? __builtin_clz(a.value) : __builtin_clzll(a.value);
}
template <class T> __device__ __forceinline__ reg<T> brev(reg<T> a) {
  return __builtin_elementwise_bitreverse(a.value);
}

template <class T> __device__ __forceinline__ b32 bfind_shiftamt(reg<T> a) {
  const T magnitude = a.value < 0 ? ~a.value : a.value;
  return magnitude == 0 ? b32(-1) : clz<T>(magnitude);
}
template <class T> __device__ __forceinline__ b32 bfind(reg<T> a) {
  const uint32_t shift = bfind_shiftamt(a);
  return shift == ~0U ? shift : detail::width<T> - 1 - shift;
}

__device__ __forceinline__ b32 fns(b32 mask, b32 base, reg<int32_t> offset) {
  return __fns32(mask.value, base.value, offset.value);
}

/// NVIDIA's hardware takes eight bits of a 32-bit field's start and length,
/// and all of a 64-bit field's.
template <class T>
using field_bound = std::conditional_t<sizeof(T) == 4, b8, b32>;

template <class T>
__device__ __forceinline__ reg<T> bfe(reg<T> a, field_bound<T> start,
                                      field_bound<T> length) {
  if (length.value == 0)
    return 0;
  const unsigned above =
      length.value < detail::width<T> ? detail::width<T> - length.value : 0;
  return shr(shl(shr(a, start), above), above);
}
template <class T>
__device__ __forceinline__ reg<T>
bfi(reg<T> field, reg<T> into, field_bound<T> start, field_bound<T> length) {
  const T mask = shl<T>(detail::low_bits<T>(length.value), start);
  return (shl(field, start).value & mask) | (into.value & ~mask);
}

__device__ __forceinline__ b32 bmsk_clamp(b32 start, b32 length) {
  return shl<uint32_t>(detail::low_bits<uint32_t>(length), start);
}
__device__ __forceinline__ b32 bmsk_wrap(b32 start, b32 length) {
  return bmsk_clamp(start.value % 32, length.value % 32);
}
template <class T>
__device__ __forceinline__ reg<T> szext_clamp(reg<T> a, b32 length) {
  return length.value < 32 ? bfe(a, 0, length) : a;
}
template <class T>
__device__ __forceinline__ reg<T> szext_wrap(reg<T> a, b32 length) {
  return bfe(a, 0, length.value % 32);
}

/// Each nibble of `control` picks a byte; its top bit spreads that byte's sign.
__device__ __forceinline__ b32 prmt(b32 low, b32 high, b32 control) {
  const uint32_t c = control;
  const uint32_t selectors =
      (c & 0xf) | (c & 0xf0) << 4 | (c & 0xf00) << 8 | (c & 0xf000) << 12;
  const uint32_t bytes =
      __builtin_amdgcn_perm(high.value, low.value, selectors & 0x07070707);
  return detail::blend((selectors >> 3 & 0x01010101) * 0xff,
                       (bytes >> 7 & 0x01010101) * 0xff, bytes);
}

/// A mode of prmt is four controls, of which two bits choose one.
enum prmt_mode : uint64_t {
  f4e = 0x6543543243213210,
  b4e = 0x0123701267015670,
  rc8 = 0x3333222211110000,
  ecl = 0x3333322232113210,
  ecr = 0x3210221011100000,
  rc16 = 0x3232101032321010,
};
template <prmt_mode Mode>
__device__ __forceinline__ b32 prmt(b32 low, b32 high, b32 choice) {
  return prmt(low, high, part<uint16_t>(Mode, choice.value % 4));
}

} // namespace hipshift::ptx
#endif

#endif // HIPSHIFT_PTX_BITS_H
