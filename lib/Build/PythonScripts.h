//===- PythonScripts.h - The scripts that build extensions ------*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_PYTHONSCRIPTS_H
#define HIPSHIFT_BUILD_PYTHONSCRIPTS_H

#include "Build/Translators.h"

namespace hipshift {

/// Translates setup.py, the modules that call PyTorch's builders, and those
/// that hold their flags. Returns whether each build gives the compiler
/// NvccHabitFlags, or nothing if there is none.
std::optional<bool> translatePythonScripts(ArrayRef<BuildFile> Files,
                                           const BuildOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_PYTHONSCRIPTS_H
