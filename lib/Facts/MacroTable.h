//===- MacroTable.h - The macros that a parse may meet ----------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_MACROTABLE_H
#define HIPSHIFT_FACTS_MACROTABLE_H

#include "Syntax/SyntaxFile.h"

namespace hipshift {

/// Unlike TranslationUnit::macros, this has the definitions of every branch.
class MacroTable {
public:
  explicit MacroTable(ArrayRef<const SyntaxFile *> Files);

  ArrayRef<const Macro *> find(StringRef Name) const;
  auto names() const { return ByName.keys(); }
  /// Whether \p Test holds for a token in some expansion of \p Name.
  bool expandsTo(const Token &Name,
                 llvm::function_ref<bool(const Token &)> Test) const;

private:
  llvm::DenseMap<StringRef, SmallVector<const Macro *, 1>> ByName;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_MACROTABLE_H
