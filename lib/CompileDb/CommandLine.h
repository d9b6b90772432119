//===- CommandLine.h - Reading one command of a CUDA build ------*- C++ -*-===//

#ifndef HIPSHIFT_COMPILEDB_COMMANDLINE_H
#define HIPSHIFT_COMPILEDB_COMMANDLINE_H

#include "CompileDb/CompileDatabase.h"

namespace hipshift {

/// An entry of a compilation database.
struct RawCommand {
  std::string Directory;
  std::string File;
  std::vector<std::string> Words;

  /// \p Path, as seen from Directory.
  std::string resolve(StringRef Path) const;
};

/// Splits at blanks, with a shell's quotes and backslashes.
std::vector<std::string> splitCommand(StringRef Line);

/// Leaves File empty. Fails if a response file cannot be read.
Expected<CompileCommand>
parseCommand(const RawCommand &Raw,
             llvm::function_ref<void(const Twine &)> Warn);

} // namespace hipshift

#endif // HIPSHIFT_COMPILEDB_COMMANDLINE_H
