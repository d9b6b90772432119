// hipshift: off
// Atomics that also work on the host's memory and on another GPU's.
#ifndef HIPSHIFT_ANY_MEMORY_H
#define HIPSHIFT_ANY_MEMORY_H

// A Clang that has this attribute assumes that an atomic without it is on the
// GPU's own memory, and may pick an instruction that PCIe does not carry.
#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
#if __has_extension(clang_atomic_attributes)
#define HIPSHIFT_ON_ANY_MEMORY(...)                                            \
  [&]() __attribute__((always_inline)) {                                       \
    [[clang::atomic(fine_grained_memory, remote_memory)]] {                    \
      return __VA_ARGS__;                                                      \
    }                                                                          \
  }()
#endif
#endif

#ifndef HIPSHIFT_ON_ANY_MEMORY
#define HIPSHIFT_ON_ANY_MEMORY(...) __VA_ARGS__
#endif

#endif // HIPSHIFT_ANY_MEMORY_H
