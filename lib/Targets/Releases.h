//===- Releases.h - ROCm's releases -----------------------------*- C++ -*-===//

#ifndef HIPSHIFT_TARGETS_RELEASES_H
#define HIPSHIFT_TARGETS_RELEASES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VersionTuple.h"

namespace hipshift {

inline constexpr llvm::VersionTuple OldestRocm(6, 0);

/// The attribute of a device function that tells the simulator its release.
inline constexpr llvm::StringLiteral ReleaseAttribute = "hipshift-rocm";

/// The last release that we know of each series. ROCm has no 8 and no 9.
inline constexpr llvm::VersionTuple LastOfSeries[] = {
    llvm::VersionTuple(6, 4), llvm::VersionTuple(7, 14),
    llvm::VersionTuple(10, 2)};

/// The known release that \p Rocm is treated as: itself, or else the last one
/// before it. A bare major version stands for the last of its series.
inline llvm::VersionTuple knownRelease(llvm::VersionTuple Rocm) {
  llvm::VersionTuple Known = OldestRocm;
  for (llvm::VersionTuple Last : LastOfSeries) {
    if (Last.getMajor() > Rocm.getMajor())
      break;
    Known = Rocm.getMinor() && Rocm < Last
                ? llvm::VersionTuple(Rocm.getMajor(), *Rocm.getMinor())
                : Last;
  }
  return Known;
}

/// HIP had ROCm's numbers up to 7.14. ROCm 10.0 has HIP 7.15.
inline constexpr unsigned HipOfRocm10 = 15;

/// The release that has this version of HIP.
inline llvm::VersionTuple releaseOfHip(unsigned Major, unsigned Minor) {
  return Major == 7 && Minor >= HipOfRocm10
             ? llvm::VersionTuple(10, Minor - HipOfRocm10)
             : llvm::VersionTuple(Major, Minor);
}

/// The version of HIP in a release.
inline llvm::VersionTuple hipOfRelease(llvm::VersionTuple Rocm) {
  return Rocm.getMajor() >= 10
             ? llvm::VersionTuple(7, HipOfRocm10 + Rocm.getMinor().value_or(0))
             : Rocm;
}

} // namespace hipshift

#endif // HIPSHIFT_TARGETS_RELEASES_H
