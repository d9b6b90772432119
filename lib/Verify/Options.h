//===- Options.h - What the user asked of verify ----------------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_OPTIONS_H
#define HIPSHIFT_VERIFY_OPTIONS_H

#include "Core/Target.h"
#include "Support/Process.h"
#include "Toolchain/Toolchain.h"
#include "Verify/Manifest.h"
#include "Verify/Results.h"

namespace hipshift {

enum class AmdDevice { Auto, Gpu, Simulator };

struct VerifyOptions {
  std::vector<std::string> Paths;

  /// Of "original", "nvidia" and "amd". Empty is whichever are possible.
  std::vector<std::string> Runs;
  /// Empty is the default list, or all that a bundle has.
  std::string Architectures;
  /// Whether to translate in portable style, which plain nvcc then builds.
  bool IsPortable = false;
  /// The target, resolved from the flags, the environment and the settings.
  Target For;
  AmdDevice AmdRunsOn = AmdDevice::Auto;
  Command NvidiaLauncher;
  Command AmdLauncher;

  ToolchainFlags Toolchains;
  std::string CudaArch; ///< Empty is that of the GPU.
  std::vector<std::string> IncludeDirs;
  std::vector<std::string> Defines;
  std::vector<std::string> CompilerFlags;
  unsigned Jobs = 0; ///< 0 is one for each core.
  /// Whether a run that has no device is compiled all the same.
  bool CompileSkipped = false;
  /// If not empty, build into this folder and run nothing.
  std::string BundleDir;

  // These override the manifests.
  std::optional<double> Timeout;
  std::optional<double> AbsoluteTolerance;
  std::optional<double> RelativeTolerance;
  bool SelfCheck = false;

  bool Record = false;
  /// Where the scratch folder is made. Empty is the system's place.
  std::string WorkDir;
  bool KeepWork = false;
  bool Verbose = false;

  bool selects(const Run &What) const {
    return Runs.empty() || llvm::is_contained(Runs, What.group());
  }
};

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_OPTIONS_H
