//===- Routines.h - Functions, lambdas and macros, and their calls -*- C++
//-*-===//
//
// A call graph by name. It errs towards more callees, and covers every branch
// and every template, whether a parse sees them or not.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SYNTAX_ROUTINES_H
#define HIPSHIFT_SYNTAX_ROUTINES_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// The definition of a function, of a named lambda or of a macro.
struct Routine {
  const SyntaxFile *File;
  const Token *Name;
  TokenRange Parameters;
  /// With a constructor's initialisers, and without a function's braces.
  TokenRange Body;
  const Function *AsFunction = nullptr;

  bool isMacro() const { return Name->previous().is("define"); }
  std::optional<unsigned> parameterIndex(StringRef Spelling) const;
};

/// In source order. A lambda's tokens are also those of the function around it.
std::vector<Routine> routinesOf(const SyntaxFile &File);

/// The lambda of `Name = [...] {...}`.
std::optional<Routine> lambdaNamed(const Token &Name, const SyntaxFile &File);

/// The arguments of a call, or of a variable's constructor, at \p Name.
SmallVector<TokenRange, 4> argumentsAt(const Token &Name);

/// What may run, or be expanded, where \p Name stands in \p File. A class's
/// name runs its constructors and its destructor. A device function that is
/// only declared in \p Unit is looked for in the tree's other sources.
SmallVector<Routine, 1> calleesAt(const Token &Name, const SyntaxFile &File,
                                  const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_ROUTINES_H
