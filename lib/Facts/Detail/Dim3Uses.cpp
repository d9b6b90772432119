//===- Dim3Uses.cpp - Conversions between dim3 and uint3 ------------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Records/Vectors.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

using enum Dim3Use::Kind;

static bool hasType(const Parse &P, const clang::Expr &E, StringRef Name) {
  const clang::RecordDecl *Record =
      E.getType().isNull() ? nullptr : E.getType()->getAsRecordDecl();
  return Record && Record->getIdentifier() && Record->getName() == Name &&
         !P.fileAt(Record->getLocation());
}

static void add(Dim3Use::Kind What, const clang::Expr &E, Recorder &R) {
  const Parse &P = R.P;
  const clang::Expr &Value = *E.IgnoreUnlessSpelledInSource()->IgnoreParens();
  if (What == Deduced && !hasType(P, Value, "dim3"))
    return;
  std::optional<Place> Text = P.written(Value.getSourceRange());
  // One of CUDA's names means the same at each use of a macro.
  if (const auto *Name = llvm::dyn_cast<clang::DeclRefExpr>(&Value);
      !Text && Name && !P.fileAt(Name->getDecl()->getLocation())) {
    Text = P.spelling(Value.getExprLoc());
    if (!Text && (What != ToUint3 || !hasType(P, Value, "dim3")))
      return;
  }
  R.add(Text ? Text : P.expansion(Value.getSourceRange()),
        Dim3Use{What, !Text});
}

static void addConversion(const clang::Expr &E, Recorder &R) {
  if (const auto *Construction = llvm::dyn_cast<clang::CXXConstructExpr>(&E);
      Construction && Construction->getNumArgs() == 1 &&
      hasType(R.P, E, "dim3") &&
      hasType(R.P, *Construction->getArg(0), "uint3"))
    add(ToDim3, *Construction->getArg(0), R);
  if (const auto *Call = llvm::dyn_cast<clang::CXXMemberCallExpr>(&E);
      Call &&
      llvm::isa_and_present<clang::CXXConversionDecl>(Call->getMethodDecl()) &&
      hasType(R.P, *Call->getImplicitObjectArgument(), "dim3"))
    add(ToUint3, *Call->getImplicitObjectArgument(), R);
}

void recordDim3Uses(const clang::Expr &E, Recorder &R) {
  addConversion(E, R);
  // The walk meets a list as it is written, without its items' conversions.
  if (const auto *List = llvm::dyn_cast<clang::InitListExpr>(&E);
      List && List->getSemanticForm())
    for (const clang::Expr *Item : List->getSemanticForm()->inits())
      if (Item)
        addConversion(*Item->IgnoreImplicit(), R);
  if (const auto *Call = llvm::dyn_cast<clang::CallExpr>(&E))
    if (const clang::FunctionDecl *Callee = Call->getDirectCallee();
        !Callee || Callee->getPrimaryTemplate())
      for (const clang::Expr *Argument : Call->arguments())
        add(Deduced, *Argument, R);
}

void recordDim3Uses(const clang::Decl &D, Recorder &R) {
  if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(&D);
      Variable && Variable->getInit() &&
      Variable->getType()->getContainedAutoType())
    add(Deduced, *Variable->getInit(), R);
}

} // namespace hipshift
