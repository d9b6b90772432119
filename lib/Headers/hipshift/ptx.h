// hipshift: off
// PTX registers, for translated inline assembly. The ptx_*.h headers add one
// function for each instruction: `mul.hi.s32` is `mul_hi<int32_t>`.
//
// Only AMD needs them, as NVIDIA keeps the original statement.
#ifndef HIPSHIFT_PTX_H
#define HIPSHIFT_PTX_H

#if defined(__HIP__)
#include <hip/hip_runtime.h>

#include <stdint.h>
#include <type_traits>

/// Chooses between `(translation)` and the original where #ifdef cannot stand.
#define HIPSHIFT_PTX(translation, ...) (void)__extension__ translation

namespace hipshift::ptx {

/// An instruction's modifiers, joined with |, are its last template argument.
enum modifier : unsigned {
  rn = 0,
  rz = 1,
  rm = 2,
  rp = 3,
  rna = 4,
  rounding_field = 7,
  integral = 1 << 3, // Rounds to a whole number, as .rni and its kin do.
  ftz = 1 << 4,
  sat = 1 << 5,
  satfinite = 1 << 6,
  relu = 1 << 7,
  keep_nan = 1 << 8,
  xorsign_abs = 1 << 9,
  accumulate = 1 << 10,
  uncached = 1 << 11, // .volatile, and the hints that go past the L1 cache.
  relaxed = 1 << 12,
  acquire = 1 << 13,
  release = 1 << 14,
  acq_rel = acquire | release,
  cta = 1 << 15,
  sys = 1 << 16,
};

namespace detail {

template <int Bytes>
using unsigned_t =
    std::conditional_t<Bytes <= 2,
                       std::conditional_t<Bytes == 1, uint8_t, uint16_t>,
                       std::conditional_t<Bytes == 4, uint32_t, uint64_t>>;
template <class T> using bits_t = unsigned_t<sizeof(T)>;
template <class T> constexpr unsigned width = 8 * sizeof(T);

template <class T> __device__ __forceinline__ bits_t<T> bits(T value) {
  return __builtin_bit_cast(bits_t<T>, value);
}

/// The same bits as another type. Between sizes, they are cut, or extended as
/// `From` is signed.
template <class To, class From> __device__ __forceinline__ To view(From value) {
  if constexpr (sizeof(To) == sizeof(From))
    return __builtin_bit_cast(To, value);
  else if constexpr (std::is_integral<From>::value || std::is_enum<From>::value)
    return __builtin_bit_cast(To, static_cast<bits_t<To>>(value));
  else
    return view<To>(bits(value));
}

} // namespace detail

/// A register as an instruction of type T sees it. Registers are only bits, so
/// it converts from and to every other type without changing them.
template <class T> struct reg {
  T value{};

  reg() = default;
  template <class U>
  __device__ __forceinline__ reg(U other) : value(detail::view<T>(other)) {}
  template <class U>
  __device__ __forceinline__ reg(reg<U> other) : reg(other.value) {}
  template <class U, class = std::enable_if_t<std::is_scalar<U>::value>>
  __device__ __forceinline__ operator U() const {
    return detail::view<U>(value);
  }
};

using b8 = reg<uint8_t>;
using b16 = reg<uint16_t>;
using b32 = reg<uint32_t>;
using b64 = reg<uint64_t>;

/// The destination `_`.
struct sink {
  template <class T>
  __device__ __forceinline__ const sink &operator=(T /*unused*/) const {
    return *this;
  }
};

template <class T> __device__ __forceinline__ reg<T> mov(reg<T> a) { return a; }

template <class T>
__device__ __forceinline__ reg<T> selp(reg<T> a, reg<T> b, bool first) {
  return first ? a : b;
}

/// Part `index` of `a`, counting from the low end in steps the size of Part.
template <class Part>
__device__ __forceinline__ reg<Part> part(b64 a, unsigned index) {
  return a.value >> (index * detail::width<Part>);
}

/// `mov d, {parts...}`
template <class T, class... Parts>
__device__ __forceinline__ reg<T> pack(Parts... parts) {
  using part_t = detail::unsigned_t<sizeof(T) / sizeof...(Parts)>;
  uint64_t whole = 0;
  unsigned index = 0;
  ((whole |= uint64_t{reg<part_t>(parts).value}
             << (index++ * detail::width<part_t>)),
   ...);
  return whole;
}

/// `mov {parts...}, a`
template <class T, class... Parts>
__device__ __forceinline__ void unpack(reg<T> a, Parts &&...parts) {
  using part_t = detail::unsigned_t<sizeof(T) / sizeof...(Parts)>;
  unsigned index = 0;
  ((parts = part<part_t>(a, index++)), ...);
}

/// Stands for a statement in a function that nothing called.
__device__ __attribute__((error("this PTX has no translation"))) void
untranslated();

/// Whether a macro's argument, as a string, is the given text.
constexpr bool spelled(const char *argument, const char *text) {
  for (; *argument == *text; ++argument, ++text)
    if (*text == '\0')
      return true;
  return false;
}

} // namespace hipshift::ptx

#else
#define HIPSHIFT_PTX(translation, ...) __VA_ARGS__
#endif

#endif // HIPSHIFT_PTX_H
