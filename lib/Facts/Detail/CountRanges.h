//===- CountRanges.h - Bounds of small integers -----------------*- C++ -*-===//
//
// What the code shows of a count: by arithmetic, by the conditions around it
// and by the bounds of loops. Values are taken not to be negative, and changes
// between a test and the use are ignored, so a range is evidence and no proof.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_DETAIL_COUNTRANGES_H
#define HIPSHIFT_FACTS_DETAIL_COUNTRANGES_H

#include "Facts/Detail/Bodies.h"

namespace hipshift {

struct CountRange {
  static constexpr int64_t Unbounded = 1 << 20;

  int64_t Least = 0, Most = Unbounded;

  bool isBounded() const { return Most < Unbounded; }
};

/// How one function uses its variables.
class VariableUses {
public:
  explicit VariableUses(clang::Stmt &Body);

  const clang::Stmt *parentOf(const clang::Stmt &S) const {
    return Parents.getParent(&S);
  }
  /// What takes the value of \p E, beyond parentheses and casts. May be null.
  const clang::Stmt *userOf(const clang::Expr &E) const;
  ArrayRef<const clang::Expr *> usesOf(const clang::VarDecl &Variable) const;
  /// The expressions that may change it, in source order.
  SmallVector<const clang::Expr *>
  changesOf(const clang::VarDecl &Variable) const;

private:
  clang::ParentMap Parents;
  llvm::DenseMap<const clang::VarDecl *, SmallVector<const clang::Expr *>> Uses;
};

/// Nothing if a constant condition keeps \p E from running.
std::optional<CountRange> rangeOf(const clang::Expr &E,
                                  const VariableUses &Uses,
                                  const clang::ASTContext &Context);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_COUNTRANGES_H
