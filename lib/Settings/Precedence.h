//===- Precedence.h - Flags, environment and settings -----------*- C++ -*-===//
//
// A flag wins, then the environment, then .hipshift.yaml, then the default.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SETTINGS_PRECEDENCE_H
#define HIPSHIFT_SETTINGS_PRECEDENCE_H

#include "Core/Options.h"
#include "Settings/Settings.h"

namespace hipshift {

/// What the command line says. Lists add to those of the settings.
struct Overrides {
  std::optional<std::string> Architectures, Rocm;
  std::optional<OutputStyle> Style;
  std::optional<unsigned> Jobs;
  std::vector<std::string> IncludeDirs, Defines, Excludes;
};

/// Leaves RenameSources unset: only a command that writes files can rename.
Expected<TranslationOptions> resolveOptions(const Settings &Project,
                                            const Overrides &Flags = {});

/// The first of CMAKE_HIP_ARCHITECTURES, GPU_TARGETS and PYTORCH_ROCM_ARCH that
/// lists architectures, else the project's list, which may be empty.
Expected<std::string> chosenArchitectures(const Settings &Project);

/// MAX_JOBS, or 0 if it is not set.
Expected<unsigned> chosenJobs();

/// Adds to \p Defines those of \p Weaker whose macros it does not define.
void addWeakerDefines(std::vector<std::string> &Defines,
                      ArrayRef<std::string> Weaker);

} // namespace hipshift

#endif // HIPSHIFT_SETTINGS_PRECEDENCE_H
