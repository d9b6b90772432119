//===- Bodies.h - Reading a function's statements ---------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_BODIES_H
#define HIPSHIFT_FACTS_DETAIL_BODIES_H

#include "Support/LLVM.h"
#include "clang/AST/Expr.h"
#include "clang/AST/ParentMap.h"

namespace hipshift {

/// Whether \p F is marked for the device, or is a lambda in such a function.
bool isDeviceFunction(const clang::FunctionDecl &F);

/// Visits \p Root and all below it, lambdas too, in source order.
void forEachStatement(const clang::Stmt &Root,
                      llvm::function_ref<void(const clang::Stmt &)> Visit);

/// The name of the function that \p S calls, resolved or not. Else empty.
StringRef calleeName(const clang::Stmt &S);

/// A built-in binary operator, or one that may turn out to be.
struct Binary {
  const clang::Expr *Whole, *Left, *Right;
  clang::BinaryOperatorKind Op;

  bool is(ArrayRef<clang::BinaryOperatorKind> Kinds) const {
    return llvm::is_contained(Kinds, Op);
  }
  bool assigns() const { return clang::BinaryOperator::isAssignmentOp(Op); }
};

/// \p S may be null.
std::optional<Binary> asBinary(const clang::Stmt *S);

/// The variable that \p E names, or null.
const clang::VarDecl *variableNamedBy(const clang::Expr &E);

/// Is equal for expressions that are the same apart from outer casts.
unsigned hashOf(const clang::Expr &E, const clang::ASTContext &Context);

/// Nothing for an expression that is dependent, broken or not constant.
std::optional<llvm::APSInt> integerValue(const clang::Expr &E,
                                         const clang::ASTContext &Context);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_BODIES_H
