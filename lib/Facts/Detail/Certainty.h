//===- Certainty.h - Whether a fact holds in every build --------*- C++ -*-===//
//
// A parse sees one configuration, and recovers from errors by guessing. Output
// must be right for all configurations.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_DETAIL_CERTAINTY_H
#define HIPSHIFT_FACTS_DETAIL_CERTAINTY_H

#include "Facts/Detail/Parse.h"

namespace hipshift {

class Certainty {
public:
  explicit Certainty(const Parse &P) : P(P) {}

  /// Whether \p E parsed without errors, and its type rests on nothing that is
  /// declared or defined differently in another #if branch.
  bool ofType(const clang::Expr &E);
  /// The same for the value of the constant \p E.
  bool ofValue(const clang::Expr &E);
  /// The same for \p Type, which is written in \p Range.
  bool ofType(clang::QualType Type, clang::SourceRange Range);

private:
  class Check;

  /// Where a declaration is sure to be the one that is meant.
  struct Validity {
    bool IsBroken = false;
    /// If it has a rival in another branch: its own branch.
    std::optional<Place> OnlyWithin;
  };

  bool isStable(clang::SourceRange Range);
  Validity validityOf(const clang::NamedDecl &D);
  bool isSuppliedByIncluder(const SyntaxFile *Definer, const SyntaxFile *User);

  const Parse &P;
  llvm::DenseMap<const clang::Decl *, Validity> Known;
  /// What each file reads whoever includes it. Empty if that is everything.
  llvm::DenseMap<const SyntaxFile *, SmallVector<const SyntaxFile *, 0>> Own;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_CERTAINTY_H
