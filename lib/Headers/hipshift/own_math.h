// hipshift: off
// For a program's own overloads of math functions.

#ifndef HIPSHIFT_OWN_MATH_H
#define HIPSHIFT_OWN_MATH_H

// AMD's optimiser replaces the calls of a function whose symbol looks like one
// of OpenCL's. The host's symbol stays, for other compilers' objects.
#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
#define HIPSHIFT_OWN_MATH __attribute__((abi_tag("own")))
#else
#define HIPSHIFT_OWN_MATH
#endif

// Clang's templates for fma, pow, max and their kin ask which built-in type an
// argument converts to. The half types convert to several, which is an error
// even if the program's overload would win. This rules the templates out.
#if defined(__HIP__) && defined(__CLANG_HIP_CMATH_H__)

struct __half;
struct __hip_bfloat16;

namespace __hip {

#ifndef __HIP_NO_HALF_CONVERSIONS__
template <> struct __numeric_type<__half> {
  static const bool value = false;
};
#endif

template <> struct __numeric_type<__hip_bfloat16> {
  static const bool value = false;
};

} // namespace __hip

#endif

#endif // HIPSHIFT_OWN_MATH_H
