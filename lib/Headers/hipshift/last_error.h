// hipshift: off
// Keeps an error until hipGetLastError reads it, as CUDA does. Before ROCm 7,
// each call overwrites it.
//
// After this header, the runtime's calls and all launches store their failures
// in one variable for each host thread, which the whole program shares.
#ifndef HIPSHIFT_LAST_ERROR_H
#define HIPSHIFT_LAST_ERROR_H

#if defined(__HIP__)
#include "launch_hook.h"
#include <hip/hip_runtime.h>
#elif defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime_api.h>
#endif

#if (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)) &&                     \
    !defined(__HIP_DEVICE_COMPILE__)

#ifdef __cplusplus
extern "C" {
#endif

struct hipshift_thread_errors {
  hipError_t unread, before_driver_call;
};

/// Weak, so that every source and shared library may define it.
__attribute__((
    weak,
    visibility(
        "default"))) __thread struct hipshift_thread_errors hipshift_errors;

#ifdef __cplusplus
}
#endif

static inline hipError_t hipshift_keep_error(hipError_t status) {
  if (status != hipSuccess && status != hipErrorNotReady)
    hipshift_errors.unread = status;
  return status;
}

/// Takes over what a launch, or a call that no macro reaches, has left.
static inline void hipshift_collect_error(void) {
  (void)hipshift_keep_error(hipPeekAtLastError());
}

static inline hipError_t hipshift_peek_at_last_error(void) {
  hipshift_collect_error();
  return hipshift_errors.unread;
}

static inline hipError_t hipshift_get_last_error(void) {
  const hipError_t status = hipshift_peek_at_last_error();
  (void)hipGetLastError();
  hipshift_errors.unread = hipSuccess;
  return status;
}

static inline void hipshift_begin_driver_call(void) {
  hipshift_errors.before_driver_call = hipshift_peek_at_last_error();
}

static inline hipError_t hipshift_end_driver_call(hipError_t status) {
  (void)hipGetLastError();
  hipshift_errors.unread = hipshift_errors.before_driver_call;
  return status;
}

/// A call of CUDA's driver API, whose failure is not the runtime's last error.
#define HIPSHIFT_DRIVER_CALL(...)                                              \
  hipshift_end_driver_call((hipshift_begin_driver_call(), __VA_ARGS__))

#define hipGetLastError hipshift_get_last_error
#define hipPeekAtLastError hipshift_peek_at_last_error

#if HIP_VERSION_MAJOR < 7

// It starts with a function's name, so that `::hipFree(p)` stays valid.
#define HIPSHIFT_KEEP(...)                                                     \
  hipshift_keep_error((hipshift_collect_error(), __VA_ARGS__))
#include "last_error_calls.h"

#if defined(__HIP__)
namespace hipshift {
namespace detail {
struct after_launch {
  ~after_launch() { hipshift_collect_error(); }
};
} // namespace detail
} // namespace hipshift

/// It takes the place of launch_hook.h's. The last argument lives until the
/// launch has been made.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
inline hipError_t __hipPushCallConfiguration(
    dim3 grid, dim3 block, size_t bytes = 0, hipStream_t stream = nullptr,
    const hipshift::detail::after_launch & /*guard*/ = {}) {
  hipshift_collect_error();
  return hipshift::detail::push_launch(grid, block, bytes, stream);
}
#endif

#endif
#else
#define HIPSHIFT_DRIVER_CALL(...) (__VA_ARGS__)
#endif

#endif // HIPSHIFT_LAST_ERROR_H
