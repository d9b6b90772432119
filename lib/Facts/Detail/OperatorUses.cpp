//===- OperatorUses.cpp - The uses of a root's own operators --------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Records/Names.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

static bool isOverloadedByRoot(clang::OverloadedOperatorKind Kind,
                               const Recorder &R) {
  return Kind != clang::OO_None &&
         llvm::any_of(R.P.unit().file().uses("operator"),
                      [&](const Token *Use) {
                        return Use->next().is(clang::getOperatorSpelling(Kind));
                      });
}

void recordOperatorUse(const clang::Expr &E, Recorder &R) {
  const auto *Call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&E);
  clang::OverloadedOperatorKind Kind =
      Call ? Call->getOperator() : clang::OO_None;
  if (const auto *Unary = llvm::dyn_cast<clang::UnaryOperator>(&E))
    Kind = clang::UnaryOperator::getOverloadedOperator(Unary->getOpcode());
  else if (const auto *Binary = llvm::dyn_cast<clang::BinaryOperator>(&E))
    Kind = clang::BinaryOperator::getOverloadedOperator(Binary->getOpcode());
  if (!isOverloadedByRoot(Kind, R))
    return;

  const clang::SourceLocation Symbol = E.getExprLoc();
  bool IsPlain =
      !R.IsInInstantiation && Symbol.isFileID() && R.isInRoot(Symbol);
  const clang::FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  OperatorUse Use{.IsDependent = E.isTypeDependent() && !E.containsErrors()};
  if (Callee && R.isInRoot(Callee->getLocation())) {
    std::optional<Place> Keyword = R.P.spelling(Callee->getLocation());
    for (const clang::Expr *Argument : Call->arguments())
      if (std::optional<Place> Text = R.P.written(Argument->getSourceRange()))
        Use.Operands.push_back(Text->Range);
      else
        IsPlain = false;
    if (!IsPlain || !Keyword)
      return R.open<OperatorUse>(Keyword);
    Use.Keyword = Keyword->Range;
  }
  if (IsPlain)
    R.add(R.P.spelling(Symbol), Use, Use.IsDependent || R.Certain.ofType(E));
}

} // namespace hipshift
