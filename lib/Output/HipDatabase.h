//===- HipDatabase.h - A compilation database for the translation ---------===//

#ifndef HIPSHIFT_OUTPUT_HIPDATABASE_H
#define HIPSHIFT_OUTPUT_HIPDATABASE_H

#include "CompileDb/CompileDatabase.h"
#include "Engine/Translation.h"

namespace hipshift {

struct HipDatabaseOptions {
  /// Absolute: where the translated tree lies, and where the commands run.
  std::string Tree, Directory;
  std::string Rocm, Compiler;
  ArrayRef<Architecture> Architectures;
};

/// JSON, with a command for each one in \p Cuda whose file is part of \p T.
/// Empty if there is none.
std::string hipDatabase(const CompileDatabase &Cuda, const Translation &T,
                        const HipDatabaseOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_HIPDATABASE_H
