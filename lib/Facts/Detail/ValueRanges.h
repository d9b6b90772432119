//===- ValueRanges.h - What the code shows about a number -------*- C++ -*-===//
//
// Interval arithmetic that follows clamps, tests, local variables and the
// project's functions. Whatever it does not understand may have any value.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_DETAIL_VALUERANGES_H
#define HIPSHIFT_FACTS_DETAIL_VALUERANGES_H

#include "Facts/Detail/Certainty.h"
#include "Facts/Detail/Intervals.h"
#include "clang/AST/ParentMap.h"
#include <map>

namespace hipshift {

/// The library function that \p Call calls, without underscores in front or the
/// `f` for float: "pow" for `__powf`. Empty for the project's own.
StringRef libraryName(const clang::CallExpr &Call, const Parse &P);

class ValueRanges {
public:
  ValueRanges(const Parse &P, Certainty &Certain) : P(P), Certain(Certain) {}

  ValueRange of(const clang::Expr &E);
  /// What `a += b` computes, before it converts that to the type of `a`.
  ValueRange ofComputation(const clang::CompoundAssignOperator &Op);
  /// The assignments to a local \p Variable, with `+=` and kin.
  ArrayRef<const clang::Expr *> writesOf(const clang::VarDecl &Variable);
  /// What the project's function that \p Call calls can return.
  ArrayRef<const clang::Expr *> resultsOf(const clang::CallExpr &Call);

private:
  /// What one function's body does with its variables.
  struct Body {
    explicit Body(clang::Stmt *Code);
    void addUse(const clang::DeclRefExpr &Use);

    clang::ParentMap Parents;
    llvm::DenseMap<const clang::Decl *, SmallVector<const clang::Expr *>>
        Writes;
    /// Those that may change through a pointer or a reference.
    llvm::DenseSet<const clang::Decl *> Escaped;
    SmallVector<const clang::Expr *> Results;
    bool HasLabel = false;
  };
  class Evaluation;

  /// Null unless \p Function is one, and is defined.
  const Body *bodyOf(const clang::DeclContext *Function);

  const Parse &P;
  Certainty &Certain;
  std::map<const clang::Stmt *, Body> Bodies;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_VALUERANGES_H
