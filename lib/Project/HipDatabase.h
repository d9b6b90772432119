//===- HipDatabase.h - A compilation database for the translation -*- C++
//-*-===//

#ifndef HIPSHIFT_PROJECT_HIPDATABASE_H
#define HIPSHIFT_PROJECT_HIPDATABASE_H

#include "Engine/Translation.h"
#include "Project/CompileDatabase.h"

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

#endif // HIPSHIFT_PROJECT_HIPDATABASE_H
