//===- Target.h - The GPUs and ROCm release to translate for ----*- C++ -*-===//

#ifndef HIPSHIFT_CORE_TARGET_H
#define HIPSHIFT_CORE_TARGET_H

#include "Support/LLVM.h"
#include "llvm/Support/VersionTuple.h"
#include <map>
#include <string>
#include <vector>

namespace hipshift {

struct Architecture {
  std::string Name; ///< As "gfx942", with no feature suffix.
  unsigned WavefrontSize;
  bool HasImages; ///< Whether it has texture and surface hardware.
  unsigned SharedMemoryBytes;

  /// Takes a target id such as "gfx90a:xnack-".
  static Expected<Architecture> parse(StringRef Id);
};

struct Target {
  static constexpr StringLiteral DefaultArchitectures = "gfx90a,gfx942,gfx1100";
  static constexpr StringLiteral DefaultRocm = "6.4";

  std::vector<Architecture> Architectures;
  llvm::VersionTuple Rocm;
  /// Whether the output keeps CUDA's names, and still builds with plain nvcc.
  bool IsPortable = false;
  /// Whether hipshift runs the compiler, or writes a database of its commands.
  bool IsBuiltByUs = false;
  /// The project's own mappings from CUDA to HIP, which win over ours.
  std::map<std::string, std::string, std::less<>> OwnNames, OwnHeaders;

  /// \p List is separated by commas, semicolons or blanks. \p Rocm is as "6.2";
  /// "7" and "7.x" stand for the newest such release.
  static Expected<Target> parse(StringRef List, StringRef Rocm = DefaultRocm);
};

} // namespace hipshift

#endif // HIPSHIFT_CORE_TARGET_H
