//===- Dim3Uses.cpp - Conversions between dim3 and uint3 ------------------===//

#include "Facts/Dim3Uses.h"
#include "Facts/Parse.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace hipshift {

using enum Dim3Use::Kind;

static bool hasType(const Parse &P, const clang::Expr &E, StringRef Name) {
  const clang::RecordDecl *Record =
      E.getType().isNull() ? nullptr : E.getType()->getAsRecordDecl();
  return Record && Record->getIdentifier() && Record->getName() == Name &&
         !P.fileAt(Record->getLocation());
}

static void add(const Parse &P, Dim3Use::Kind What, const clang::Expr &E,
                std::vector<Dim3Use> &Found) {
  const clang::Expr &Value = *E.IgnoreUnlessSpelledInSource()->IgnoreParens();
  if (What == Deduced && !hasType(P, Value, "dim3"))
    return;
  std::optional<Span> Range = P.spanOf(Value.getSourceRange());
  // A lone name in a macro's body means the same at each use.
  if (!Range && llvm::isa<clang::DeclRefExpr>(Value)) {
    const auto *Name = llvm::cast<clang::DeclRefExpr>(&Value)->getDecl();
    if (!P.fileAt(Name->getLocation())) {
      Range = P.spanOf(
          P.context().getSourceManager().getSpellingLoc(Value.getExprLoc()));
      if (!Range && (What != ToUint3 || !hasType(P, Value, "dim3")))
        return;
    }
  }
  TokenRange Tokens = Range ? P.unit().file().tokensIn(*Range)
                            : P.tokensAt(Value.getSourceRange());
  if (!Tokens.empty() && llvm::none_of(Found, [&](const Dim3Use &Known) {
        return spanOf(Known.Tokens) == spanOf(Tokens);
      }))
    Found.push_back({What, Tokens, !Range});
}

static void addConversion(const Parse &P, const clang::Expr &E,
                          std::vector<Dim3Use> &Found) {
  if (const auto *Construction = llvm::dyn_cast<clang::CXXConstructExpr>(&E);
      Construction && Construction->getNumArgs() == 1 &&
      hasType(P, E, "dim3") && hasType(P, *Construction->getArg(0), "uint3"))
    add(P, ToDim3, *Construction->getArg(0), Found);
  if (const auto *Call = llvm::dyn_cast<clang::CXXMemberCallExpr>(&E);
      Call &&
      llvm::isa_and_present<clang::CXXConversionDecl>(Call->getMethodDecl()) &&
      hasType(P, *Call->getImplicitObjectArgument(), "dim3"))
    add(P, ToUint3, *Call->getImplicitObjectArgument(), Found);
}

static void addDeducedArguments(const Parse &P, const clang::CallExpr &Call,
                                std::vector<Dim3Use> &Found) {
  const clang::FunctionDecl *Callee = Call.getDirectCallee();
  if (Callee && !Callee->getPrimaryTemplate())
    return;
  for (const clang::Expr *Argument : Call.arguments())
    add(P, Deduced, *Argument, Found);
}

std::vector<Dim3Use> findDim3Uses(Facts &F, ArrayRef<const Token *> Sites) {
  std::vector<Dim3Use> Found;
  for (const Parse *P : F.parsesAround(Sites)) {
    for (const clang::Expr *E : P->expressions()) {
      addConversion(*P, *E, Found);
      // A list is indexed as it is written, without its items' conversions.
      if (const auto *List = llvm::dyn_cast<clang::InitListExpr>(E);
          List && List->getSemanticForm())
        for (const clang::Expr *Item : List->getSemanticForm()->inits())
          if (Item)
            addConversion(*P, *Item->IgnoreImplicit(), Found);
    }
    for (const clang::Expr *E : P->expressions())
      if (const auto *Call = llvm::dyn_cast<clang::CallExpr>(E))
        addDeducedArguments(*P, *Call, Found);
    for (const clang::Decl *D : P->declarations())
      if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(D);
          Variable && Variable->getInit() &&
          Variable->getType()->getContainedAutoType())
        add(*P, Deduced, *Variable->getInit(), Found);
  }
  return Found;
}

} // namespace hipshift
