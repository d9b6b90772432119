// hipshift: off
// A copy that the threads of a group share.
#ifndef HIPSHIFT_GROUP_COPY_H
#define HIPSHIFT_GROUP_COPY_H

#include <cstddef>
#include <cstdint>

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#define HIPSHIFT_COPY_API __host__ __device__ __forceinline__
#else
#define HIPSHIFT_COPY_API inline
#endif

namespace hipshift::detail {

struct single_thread {
  static constexpr std::size_t size() { return 1; }
  static constexpr std::size_t thread_rank() { return 0; }
};

template <std::size_t Unit, class Group>
HIPSHIFT_COPY_API void copy_units(const Group &group, void *to,
                                  const void *from, std::size_t bytes) {
  for (std::size_t at = group.thread_rank() * Unit; at < bytes;
       at += group.size() * Unit)
    __builtin_memcpy(
        __builtin_assume_aligned(static_cast<char *>(to) + at, Unit),
        __builtin_assume_aligned(static_cast<const char *>(from) + at, Unit),
        Unit);
}

/// Each thread's part is done when its call returns. Both ends and the size are
/// multiples of `Alignment`.
template <std::size_t Alignment = 1, class Group>
HIPSHIFT_COPY_API void group_copy(const Group &group, void *to,
                                  const void *from, std::size_t bytes) {
  const std::size_t offsets = reinterpret_cast<std::uintptr_t>(to) |
                              reinterpret_cast<std::uintptr_t>(from) | bytes;
  if (Alignment >= 16 || (Alignment < 4 && offsets % 16 == 0))
    copy_units<16>(group, to, from, bytes);
  else if (Alignment == 8 || (Alignment < 4 && offsets % 8 == 0))
    copy_units<8>(group, to, from, bytes);
  else if (Alignment == 4 || offsets % 4 == 0)
    copy_units<4>(group, to, from, bytes);
  else
    copy_units<1>(group, to, from, bytes);
}

} // namespace hipshift::detail

#undef HIPSHIFT_COPY_API

#endif // HIPSHIFT_GROUP_COPY_H
