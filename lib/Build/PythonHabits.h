//===- PythonHabits.h - nvcc's habits in PyTorch's builds -------*- C++ -*-===//

#ifndef HIPSHIFT_BUILD_PYTHONHABITS_H
#define HIPSHIFT_BUILD_PYTHONHABITS_H

#include "Build/PythonSyntax.h"
#include "Build/Translators.h"

namespace hipshift {

/// The variable that holds NvccHabitFlags in a translated script.
constexpr StringLiteral HabitsVariable = "NVCC_HABITS";

/// Whether `import torch` comes before the token of this index.
using ImportTest = llvm::function_ref<bool(size_t)>;

/// Gives NvccHabitFlags to each extension that the script builds, and to `load`
/// the folders of BuildOptions::TorchHeaders, and to `load_inline` those of
/// sourcesReadBy(). The fix is empty if there is none.
Fix addHabitFlags(const BuildFile &File, ArrayRef<PythonToken> Tokens,
                  const BuildOptions &Options, ImportTest ImportsTorch);

/// The tree's sources and headers whose names are in the strings of a script
/// that reads files.
std::vector<std::string> sourcesReadBy(ArrayRef<PythonToken> Tokens,
                                       const BuildOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_PYTHONHABITS_H
