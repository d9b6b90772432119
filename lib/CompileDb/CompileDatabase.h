//===- CompileDatabase.h - Reading compile_commands.json --------*- C++ -*-===//

#ifndef HIPSHIFT_COMPILEDB_COMPILEDATABASE_H
#define HIPSHIFT_COMPILEDB_COMPILEDATABASE_H

#include "Support/LLVM.h"
#include <string>
#include <vector>

namespace hipshift {

constexpr StringLiteral CompileDatabaseName = "compile_commands.json";

/// A flag in Clang's spelling, whichever compiler it was written for.
struct CompileFlag {
  /// "-I", "-isystem", "-iquote", "-idirafter", "-include", "-D" or "-U". Any
  /// other word has none.
  StringRef Name;
  /// A path is absolute.
  std::string Value;

  bool isPath() const { return Name.starts_with_insensitive("-i"); }
};

struct CompileCommand {
  std::string File; ///< Absolute.
  std::string Compiler;
  bool UsesNvcc = false;
  bool IsGpuCode = false;
  /// Without the input, the outputs, and the toolkit's folders.
  std::vector<CompileFlag> Flags;
};

struct CompileDatabase {
  std::string Folder;
  /// Those for files among the inputs; if there are none, all.
  std::vector<CompileCommand> Commands;
  /// Messages about nvcc flags that were dropped or may behave differently.
  std::vector<std::string> Warnings;
  /// The folders that hold the project's headers.
  std::vector<std::string> IncludeDirs;

  /// A macro that the commands disagree on is optional: see Core/Defines.h.
  std::vector<std::string> defines() const;

  /// \p Build is the file or its folder.
  static Expected<CompileDatabase> read(StringRef Build,
                                        ArrayRef<std::string> Inputs);
};

} // namespace hipshift

#endif // HIPSHIFT_COMPILEDB_COMPILEDATABASE_H
