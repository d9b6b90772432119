//===- Bodies.cpp - Reading a function's statements -----------------------===//

#include "Facts/Detail/Bodies.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

using llvm::dyn_cast;

bool isDeviceFunction(const clang::FunctionDecl &F) {
  for (const auto *Mark : F.specific_attrs<clang::AnnotateAttr>())
    if (Mark->getAnnotation() == "__device__")
      return true;
  const auto *Outer =
      clang::isLambdaCallOperator(&F)
          ? dyn_cast<clang::FunctionDecl>(F.getParent()->getParent())
          : nullptr;
  return F.hasAttr<clang::CUDAGlobalAttr>() ||
         (Outer && isDeviceFunction(*Outer));
}

void forEachStatement(const clang::Stmt &Root,
                      llvm::function_ref<void(const clang::Stmt &)> Visit) {
  SmallVector<const clang::Stmt *, 64> Pending{&Root};
  while (!Pending.empty()) {
    const clang::Stmt &S = *Pending.pop_back_val();
    Visit(S);
    const size_t First = Pending.size();
    llvm::copy_if(S.children(), std::back_inserter(Pending), std::identity());
    std::reverse(Pending.begin() + First, Pending.end());
  }
}

StringRef calleeName(const clang::Stmt &S) {
  const auto *Call = dyn_cast<clang::CallExpr>(&S);
  if (!Call)
    return {};
  clang::DeclarationName Name;
  if (const clang::FunctionDecl *Callee = Call->getDirectCallee())
    Name = Callee->getDeclName();
  else if (const auto *Pending =
               dyn_cast<clang::OverloadExpr>(Call->getCallee()))
    Name = Pending->getName();
  const clang::IdentifierInfo *Word = Name.getAsIdentifierInfo();
  return Word ? Word->getName() : "";
}

std::optional<Binary> asBinary(const clang::Stmt *S) {
  if (const auto *Plain = llvm::dyn_cast_if_present<clang::BinaryOperator>(S))
    return Binary{Plain, Plain->getLHS(), Plain->getRHS(), Plain->getOpcode()};
  // With an operand of unknown type, any visible overload makes it a call.
  const auto *Call = llvm::dyn_cast_if_present<clang::CXXOperatorCallExpr>(S);
  if (!Call || !Call->isTypeDependent() || !Call->isInfixBinaryOp() ||
      Call->getOperator() == clang::OO_PlusPlus ||
      Call->getOperator() == clang::OO_MinusMinus)
    return std::nullopt;
  return Binary{
      Call, Call->getArg(0), Call->getArg(1),
      clang::BinaryOperator::getOverloadedOpcode(Call->getOperator())};
}

const clang::VarDecl *variableNamedBy(const clang::Expr &E) {
  const auto *Name = dyn_cast<clang::DeclRefExpr>(E.IgnoreParenImpCasts());
  return Name ? dyn_cast<clang::VarDecl>(Name->getDecl()) : nullptr;
}

unsigned hashOf(const clang::Expr &E, const clang::ASTContext &Context) {
  llvm::FoldingSetNodeID Id;
  E.IgnoreParenCasts()->Profile(Id, Context, /*Canonical=*/true);
  return Id.ComputeHash();
}

std::optional<llvm::APSInt> integerValue(const clang::Expr &E,
                                         const clang::ASTContext &Context) {
  clang::Expr::EvalResult Result;
  if (E.isInstantiationDependent() || !E.EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt();
}

} // namespace hipshift
