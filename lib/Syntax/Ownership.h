//===- Ownership.h - Whose name is this? ------------------------*- C++ -*-===//
//
// A project may have a `warpSize` or a `cudaFree` of its own. This finds such
// declarations on tokens, and applies C++'s scopes to them.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SYNTAX_OWNERSHIP_H
#define HIPSHIFT_SYNTAX_OWNERSHIP_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

enum class Owner {
  Vendor,
  User,
  /// The token declares a stand-in for the vendor's name, as in `#if
  /// CUDART_VERSION < 9000`, `#define ...`. Its uses are the vendor's.
  StandIn,
  /// The user has such a name in a class or namespace that is not around the
  /// token. Only a parse can tell whether it is found from here.
  ProbablyVendor,
};

/// Whether \p Name is what a declaration or a #define introduces.
bool isDeclaration(const Token &Name, const SyntaxFile &File);

class Ownership {
public:
  explicit Ownership(const TranslationUnit &Unit) : Unit(Unit) {}

  /// \p Name is an identifier of the unit's file. Members, macro parameters and
  /// names with a qualifier are the user's.
  Owner ownerOf(const Token &Name);

private:
  struct Declaration {
    const Token *Name;
    /// Where a local name is visible; empty for any other.
    TokenRange LocalScope;
    /// The class or named namespace around it, if any.
    const Scope *In = nullptr;
    bool IsStandIn = false;
  };

  ArrayRef<Declaration> declarations(StringRef Name);
  bool isInside(const Token &Name, const Scope &S) const;

  const TranslationUnit &Unit;
  llvm::DenseMap<StringRef, SmallVector<Declaration, 0>> Declarations;
};

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_OWNERSHIP_H
