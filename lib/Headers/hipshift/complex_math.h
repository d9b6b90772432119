// hipshift: off
// The functions of cuComplex.h that HIP computes in another way. Its modulus
// and quotient square their operands, and so lose half the range of exponents.
// C can call these too.
#ifndef HIPSHIFT_COMPLEX_MATH_H
#define HIPSHIFT_COMPLEX_MATH_H

// NOLINTBEGIN(readability-identifier-naming): the names follow HIP's.
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)

#include "host_device.h"
#include <float.h>
#include <hip/hip_complex.h>

#define HIPSHIFT_MODULUS(name, Complex, Real, f, largest)                      \
  HIPSHIFT_HOST_DEVICE static inline Real name(Complex z) {                    \
    const Real re = __builtin_fabs##f(z.x), im = __builtin_fabs##f(z.y);       \
    const Real high = re > im ? re : im, low = re > im ? im : re;              \
    const Real ratio = low / high;                                             \
    return high == 0 || high > (largest)                                       \
               ? high + low                                                    \
               : high * __builtin_sqrt##f(1 + ratio * ratio);                  \
  }

#define HIPSHIFT_QUOTIENT(name, Complex, Real, f)                              \
  HIPSHIFT_HOST_DEVICE static inline Complex name(Complex p, Complex q) {      \
    const Real scale = 1 / (__builtin_fabs##f(q.x) + __builtin_fabs##f(q.y));  \
    const Real a = p.x * scale, b = p.y * scale;                               \
    const Real c = q.x * scale, d = q.y * scale;                               \
    const Real inverse_norm = 1 / (c * c + d * d);                             \
    return make_##Complex((a * c + b * d) * inverse_norm,                      \
                          (b * c - a * d) * inverse_norm);                     \
  }

// With the factors swapped, HIP adds the imaginary terms in CUDA's order.
#define HIPSHIFT_MULTIPLY_ADD(name, Complex, f)                                \
  HIPSHIFT_HOST_DEVICE static inline Complex name(Complex p, Complex q,        \
                                                  Complex addend) {            \
    return hipCfma##f(q, p, addend);                                           \
  }

HIPSHIFT_MODULUS(hipshiftCabsf, hipFloatComplex, float, f, FLT_MAX)
HIPSHIFT_MODULUS(hipshiftCabs, hipDoubleComplex, double, , DBL_MAX)
HIPSHIFT_QUOTIENT(hipshiftCdivf, hipFloatComplex, float, f)
HIPSHIFT_QUOTIENT(hipshiftCdiv, hipDoubleComplex, double, )
HIPSHIFT_MULTIPLY_ADD(hipshiftCfmaf, hipFloatComplex, f)
HIPSHIFT_MULTIPLY_ADD(hipshiftCfma, hipDoubleComplex, )

#undef HIPSHIFT_MODULUS
#undef HIPSHIFT_QUOTIENT
#undef HIPSHIFT_MULTIPLY_ADD

#else

#define hipshiftCabsf cuCabsf
#define hipshiftCabs cuCabs
#define hipshiftCdivf cuCdivf
#define hipshiftCdiv cuCdiv
#define hipshiftCfmaf cuCfmaf
#define hipshiftCfma cuCfma

#endif
// NOLINTEND(readability-identifier-naming)

#endif // HIPSHIFT_COMPLEX_MATH_H
