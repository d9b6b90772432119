//===- TranslationUnit.h - A file with the headers that it sees -*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_TRANSLATIONUNIT_H
#define HIPSHIFT_SYNTAX_TRANSLATIONUNIT_H

#include "Syntax/Constants.h"
#include "Syntax/Declarations.h"
#include "Syntax/SourceTree.h"

namespace hipshift {

/// Where a function runs. Unknown covers macro bodies, constexpr functions and
/// qualifiers that a macro from a missing header may hide.
enum class ExecutionSpace { Host, Device, HostDevice, Unknown };

/// Answers what needs more than one file's tokens. Includes in every branch
/// count. It caches, so it belongs to one thread.
class TranslationUnit {
public:
  struct VisibleMacro {
    const SyntaxFile *File;
    const Macro *Definition;
  };

  TranslationUnit(const SyntaxFile &File, const SourceTree &Tree);

  const SyntaxFile &file() const { return File; }
  const SourceTree &tree() const { return Tree; }
  /// A header that only one file includes often relies on that file, and is
  /// read in its context. Anything else is its own root.
  const SyntaxFile &root() const { return *Root; }
  /// The file, the root, and the project's headers that they reach.
  ArrayRef<const SyntaxFile *> files() const { return Visible; }
  /// \p Start and the project's headers that it reaches.
  SmallVector<const SyntaxFile *> reachableFrom(const SyntaxFile &Start) const;

  /// The -I folders under which a compiler finds files().
  SmallVector<StringRef> includeFolders() const;

  /// files(), and then the tree's other inputs.
  SmallVector<const SyntaxFile *> filesAndInputs() const;
  /// The one of files() that holds \p T, or null.
  const SyntaxFile *fileOf(const Token &T) const;

  /// Every declaration and #define of \p Name in files(), apart from those that
  /// only NVIDIA compiles.
  ArrayRef<Declaration> declarations(StringRef Name) const;
  /// The local declaration that \p Use finds, or else all declarations of that
  /// name that are not local. Macros are left out.
  SmallVector<Declaration, 1> lookUp(const Token &Use) const;

  /// Every definition of a macro, apart from those that only NVIDIA compiles.
  SmallVector<VisibleMacro, 1> macros(StringRef Name) const;
  /// Whether one of \p Tokens is \p Word, or a macro that can expand to it.
  bool canExpandTo(TokenRange Tokens, StringRef Word) const;
  /// Whether \p Tokens use a macro that has differing definitions.
  bool usesVaryingMacro(TokenRange Tokens) const;
  /// The value of an expression of literals and macros, if every definition
  /// gives the same one.
  std::optional<Integer> evaluate(TokenRange Expression) const;

  /// Where the code at \p T, a token of file(), runs. Kernels are Device.
  ExecutionSpace spaceOf(const Token &T) const;
  ExecutionSpace spaceOf(const Function &F) const;

private:
  /// Whether \p Test holds for a name in \p Tokens or in their expansions.
  bool anyExpandedName(TokenRange Tokens,
                       llvm::function_ref<bool(StringRef)> Test) const;
  std::optional<Integer> macroValue(StringRef Name, bool IsWholeExpression,
                                    unsigned Depth) const;
  std::optional<ExecutionSpace> writtenSpace(const Function &F) const;

  const SyntaxFile &File;
  const SourceTree &Tree;
  const SyntaxFile *Root;
  SmallVector<const SyntaxFile *> Visible;
  mutable llvm::StringMap<SmallVector<VisibleMacro, 1>> MacrosByName;
  mutable llvm::StringMap<std::vector<Declaration>> DeclarationsByName;
  mutable llvm::DenseMap<const Function *, ExecutionSpace> Spaces;
};

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_TRANSLATIONUNIT_H
