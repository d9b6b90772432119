//===- HandleValues.h - Which expressions are handles -----------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_HANDLEVALUES_H
#define HIPSHIFT_FACTS_DETAIL_HANDLEVALUES_H

#include "Facts/Detail/Parse.h"

namespace hipshift {

/// A built-in binary operation, or one whose operands' types are not known.
struct Operation {
  clang::BinaryOperatorKind Code;
  const clang::Expr *Left;
  const clang::Expr *Right;

  bool isArithmetic() const;
};

std::optional<Operation> asOperation(const clang::Expr &E);

// These give the handle's type name, or nothing.

StringRef handleOf(clang::QualType Type);
/// Whether \p E is a pointer on AMD.
StringRef handleOf(const clang::Expr &E);
/// Whether \p E is a handle, or an address computed from one, as `p + 16` is.
StringRef addressOf(const clang::Expr &E);

/// Whether \p Type could be a handle, under a name that is lost or not known.
bool mayHideHandle(clang::QualType Type);

/// The handle type of the elements of \p Container, if \p Value, a type in one
/// of its members, is theirs. A template forgets typedefs, but
/// `std::vector<CUdeviceptr>` still has one.
StringRef handleIn(clang::QualType Container, clang::QualType Value);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_HANDLEVALUES_H
