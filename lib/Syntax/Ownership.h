//===- Ownership.h - Whose name is this? ------------------------*- C++ -*-===//
//
// A project may have a `warpSize` or a `cudaFree` of its own. A name is the
// vendor's unless such a declaration is in scope.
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

class Ownership {
public:
  explicit Ownership(const TranslationUnit &Unit) : Unit(Unit) {}

  /// \p Name is an identifier of the unit's file. Members, macro parameters and
  /// names with a qualifier are the user's, unless `using ::Name` leads there.
  Owner ownerOf(const Token &Name) const;

private:
  bool findsMember(const Token &Name, const Declaration &Member) const;

  const TranslationUnit &Unit;
};

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_OWNERSHIP_H
