// hipshift: off
// Follows the definition of a static device variable that host code uses. With
// -fgpu-rdc, Clang must see that use before any kernel's.
#ifndef HIPSHIFT_USED_BY_HOST_H
#define HIPSHIFT_USED_BY_HOST_H

#if defined(__CLANG_RDC__) && defined(__HIP__)
#define HIPSHIFT_USED_BY_HOST(variable)                                        \
  [[maybe_unused]] static inline auto hipshift_address_of_##variable() {       \
    return &variable;                                                          \
  }                                                                            \
  static_assert(true)
#else
#define HIPSHIFT_USED_BY_HOST(variable) struct hipshift_nothing
#endif

#endif // HIPSHIFT_USED_BY_HOST_H
