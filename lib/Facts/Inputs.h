//===- Inputs.h - The files and flags that a parse is given -----*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_INPUTS_H
#define HIPSHIFT_FACTS_INPUTS_H

#include "Mappings/Mappings.h"
#include "Support/Paths.h"
#include "Syntax/TranslationUnit.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace hipshift {

class Slice;

/// Declares the API names that a unit uses and the prelude does not have.
constexpr StringLiteral PlaceholdersPath = "/<hipshift>/placeholders.h";

struct ParseInputs {
  const SyntaxFile *Main;
  /// The unit's files and the prelude; nothing is read from disk. What Clang
  /// would reject is repaired, and what the slice leaves out is blank, with
  /// every offset kept.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  std::vector<std::string> Preincludes;
  SmallVector<StringRef> Defines;
  SmallVector<StringRef> IncludeFolders;
};

ParseInputs prepareInputs(const TranslationUnit &Unit, const Slice &Kept,
                          const Mappings &Names, const SyntaxFile &Main,
                          bool ForDevice);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_INPUTS_H
