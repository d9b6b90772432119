// hipshift: off
// CUDA's second launch bound counts resident blocks per multiprocessor. HIP's
// counts wavefronts per SIMD, of which a compute unit has four.

#ifndef HIPSHIFT_LAUNCH_BOUNDS_H
#define HIPSHIFT_LAUNCH_BOUNDS_H

#if defined(__HIP__)
#include <hip/hip_runtime.h>

namespace hipshift {
namespace detail {

__host__ __device__ constexpr unsigned
waves_per_simd(unsigned threads, unsigned blocks, unsigned /*cluster*/ = 0) {
#if defined(__GFX8__) || defined(__GFX9__)
  const unsigned lanes = 64, most = 8;
#else
  const unsigned lanes = 32, most = 16;
#endif
  const unsigned waves = (blocks * ((threads + lanes - 1) / lanes) + 3) / 4;
  return waves < 1 ? 1 : waves > most ? most : waves;
}

} // namespace detail
} // namespace hipshift

#define HIPSHIFT_LAUNCH_BOUNDS(threads, ...)                                   \
  __launch_bounds__(threads,                                                   \
                    ::hipshift::detail::waves_per_simd(threads, __VA_ARGS__))
#else
#define HIPSHIFT_LAUNCH_BOUNDS(...) __launch_bounds__(__VA_ARGS__)
#endif

#endif // HIPSHIFT_LAUNCH_BOUNDS_H
