//===- CMakePackages.h - What find_package finds in our ROCm ----*- C++ -*-===//

#ifndef HIPSHIFT_SIMULATE_CMAKEPACKAGES_H
#define HIPSHIFT_SIMULATE_CMAKEPACKAGES_H

#include "Simulate/SimulatedRocm.h"
#include <map>

namespace hipshift {

/// Each file's text, by its path below the root. A library has a package if
/// \p Rocm has its headers.
std::map<std::string, std::string> cmakePackages(const SimulatedRocm &Rocm);

/// The version that the macros of one of ROCm's version headers give.
llvm::VersionTuple versionInHeader(StringRef Path);

} // namespace hipshift

#endif // HIPSHIFT_SIMULATE_CMAKEPACKAGES_H
