//===- SimulatedRocm.h - A ROCm that builds for the simulator ---*- C++ -*-===//
//
// It is a folder in the user's cache. Its headers and device libraries are
// links to a real ROCm's, its libraries are links to the simulator, and its
// programs are links to hipshift. Build folders remember its path, so the same
// settings always give the same folder.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIMULATE_SIMULATEDROCM_H
#define HIPSHIFT_SIMULATE_SIMULATEDROCM_H

#include "Support/Process.h"
#include "llvm/Support/VersionTuple.h"

namespace hipshift {

struct SimulatedRocm {
  /// Where the members below are kept, for the programs in the folder.
  static constexpr StringLiteral SettingsFile = "share/hipshift/rocm.json";

  std::string Root;
  std::string Arch; ///< A target id, such as "gfx90a:xnack+".
  unsigned WavefrontSize = 0;
  llvm::VersionTuple HipVersion;
  std::string Compiler; ///< The real Clang.
  Command HipFlags;     ///< What it needs for HIP on Arch.
  Command LinkerFlags;  ///< What it needs for any link.

  /// The one that \p Path lies in, if any.
  static std::optional<SimulatedRocm> around(StringRef Path);

  std::string settingsText() const;
  std::string path(const Twine &Below) const;
  /// Arch without its features.
  StringRef gpu() const { return StringRef(Arch).split(':').first; }
};

} // namespace hipshift

#endif // HIPSHIFT_SIMULATE_SIMULATEDROCM_H
