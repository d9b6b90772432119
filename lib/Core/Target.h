//===- Target.h - The GPUs and ROCm release to translate for ----*- C++ -*-===//

#ifndef HIPSHIFT_CORE_TARGET_H
#define HIPSHIFT_CORE_TARGET_H

#include "Support/LLVM.h"
#include "Targets/Gpu.h"
#include "llvm/Support/VersionTuple.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hipshift {

/// A GPU, and the features that its code is compiled for.
struct Architecture : Gpu {
  std::string Id; ///< As compilers and build files take it: "gfx90a:xnack+".

  static Expected<Architecture> parse(StringRef Id);
};

struct Target {
  static constexpr StringLiteral DefaultArchitectures = "gfx90a,gfx942,gfx1100";
  static constexpr StringLiteral DefaultRocm = "6.4";

  std::vector<Architecture> Architectures;
  /// The oldest release that must build the output. It is one that we know.
  llvm::VersionTuple Rocm;
  /// The release as the user named it. Empty if Rocm is the default.
  llvm::VersionTuple NamedRocm;
  /// Whether the output keeps CUDA's names, and still builds with plain nvcc.
  bool IsPortable = false;
  /// Whether textures use AMD's image hardware. If unset, they do only in a
  /// project that has HIP's textures already.
  std::optional<bool> HasHardwareTextures;
  /// Whether hipshift runs the compiler, or writes a database of its commands.
  bool IsBuiltByUs = false;
  /// Whether a build may compile relocatable device code.
  bool LinksDeviceCode = false;
  /// The project's own mappings from CUDA to HIP, which win over ours.
  std::map<std::string, std::string, std::less<>> OwnNames, OwnHeaders;

  /// \p List is separated by commas, semicolons or blanks. \p Rocm is as "6.2";
  /// "7" and "7.x" stand for the newest such release.
  static Expected<Target> parse(StringRef List,
                                std::optional<StringRef> Rocm = std::nullopt);

  /// What to tell a user who named a release that we do not know.
  std::optional<std::string> noteOnRelease() const;
};

} // namespace hipshift

#endif // HIPSHIFT_CORE_TARGET_H
