//===- NvccHabits.h - Flags that keep what nvcc tolerates -------*- C++ -*-===//

#ifndef HIPSHIFT_CORE_NVCCHABITS_H
#define HIPSHIFT_CORE_NVCCHABITS_H

#include <array>

namespace hipshift {

/// With these, Clang does not optimise on undefined behaviour that is stable
/// under nvcc. Every build of a translation gets them. nvcc-flags.txt
/// repeats them, which a unit test checks.
constexpr std::array NvccHabitFlags{
    // Memory is read as another type than it was written as.
    "-fno-strict-aliasing",
    // A function ends without returning its result.
    "-fno-strict-return",
    // An unset variable is passed or returned.
    "-Xclang=-no-enable-noundef-analysis",
    // A status is ignored under -Werror. HIP's are [[nodiscard]].
    "-Wno-error=unused-value",
    // A float is out of an integer's range. GCC does not saturate on the host.
    "-Xarch_device", "-fno-strict-float-cast-overflow"};

} // namespace hipshift

#endif // HIPSHIFT_CORE_NVCCHABITS_H
