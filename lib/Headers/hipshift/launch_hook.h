// hipshift: off
// Lets other support headers act before each `<<<...>>>`.
#ifndef HIPSHIFT_LAUNCH_HOOK_H
#define HIPSHIFT_LAUNCH_HOOK_H

#if defined(__cplusplus) && (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))

extern "C" {
/// Weak, so that every source and shared library may define it.
// NOLINTNEXTLINE(misc-definitions-in-headers)
__attribute__((weak, visibility("default"))) void (*hipshift_before_launch)();
}

#if defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__)
#include <hip/hip_runtime.h>

namespace hipshift {
namespace detail {

inline hipError_t push_launch(dim3 grid, dim3 block, size_t bytes,
                              hipStream_t stream) {
  if (hipshift_before_launch)
    hipshift_before_launch();
  return __hipPushCallConfiguration(grid, block, bytes, stream);
}

struct hooked_launch {};

} // namespace detail
} // namespace hipshift

/// Clang starts a `<<<...>>>` with the latest function of this name.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
inline hipError_t
__hipPushCallConfiguration(dim3 grid, dim3 block, size_t bytes = 0,
                           hipStream_t stream = nullptr,
                           hipshift::detail::hooked_launch /*tag*/ = {}) {
  return hipshift::detail::push_launch(grid, block, bytes, stream);
}
#endif

#endif
#endif // HIPSHIFT_LAUNCH_HOOK_H
