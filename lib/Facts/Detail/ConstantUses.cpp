//===- ConstantUses.cpp - What the compiler must evaluate -----------------===//

#include "Facts/Detail/ConstantUses.h"
#include "Facts/Detail/VectorRecords.h"
#include "Facts/Records/Constants.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"

namespace hipshift {

using llvm::dyn_cast;

static bool isOnDevice(const clang::Decl &D) {
  return llvm::any_of(D.specific_attrs<clang::AnnotateAttr>(),
                      [](const clang::AnnotateAttr *A) {
                        return llvm::is_contained(
                            {"__device__", "__constant__", "__managed__"},
                            A->getAnnotation());
                      });
}

static const clang::VarDecl *constVariableIn(const clang::Stmt &S) {
  const auto *Name = dyn_cast<clang::DeclRefExpr>(&S);
  const auto *Member = dyn_cast<clang::MemberExpr>(&S);
  const auto *Variable = llvm::dyn_cast_if_present<clang::VarDecl>(
      Name     ? Name->getDecl()
      : Member ? Member->getMemberDecl()
               : nullptr);
  return Variable && Variable->hasGlobalStorage() &&
                 Variable->getType().isConstQualified()
             ? Variable
             : nullptr;
}

/// Clang evaluates a const integer as it does a constexpr one.
static bool isMerelyConst(const clang::VarDecl &Variable) {
  return Variable.getType().isConstQualified() && !Variable.isConstexpr() &&
         !Variable.getType()->isIntegralOrEnumerationType() &&
         Variable.isFileVarDecl() && !isOnDevice(Variable);
}

static bool canBeConstexpr(const clang::VarDecl &Variable,
                           clang::ASTContext &AST) {
  const clang::Expr *Value = Variable.getInit();
  return Value && !Variable.isInvalidDecl() && !Value->isValueDependent() &&
         !Value->containsErrors() && Variable.getType()->isLiteralType(AST) &&
         Value->isConstantInitializer(AST, /*ForRef=*/false);
}

void ConstantUses::addConstexpr(const clang::VarDecl &Variable, bool CanBe) {
  const clang::VarDecl *Pattern = Variable.getTemplateInstantiationPattern();
  R.add(R.P.spelling((Pattern ? *Pattern : Variable).getLocation()),
        HostConstant{CanBe});
}

void ConstantUses::require(const clang::VarDecl &Variable, bool IsStrict) {
  const clang::VarDecl *Defined = nullptr;
  const clang::Expr *Value = Variable.getAnyInitializer(Defined);
  if (!Value || !R.P.fileAt(Defined->getLocation()) ||
      !Followed.insert({Defined, IsStrict}).second)
    return;
  if (!Defined->isConstexpr() && !canBeConstexpr(*Defined, R.P.context()))
    return;
  // Clang gives an instance its value only after the code that reads it.
  if (isMerelyConst(*Defined) &&
      (IsStrict || Defined->getTemplateInstantiationPattern())) {
    addConstexpr(*Defined, /*CanBe=*/true);
    IsStrict = true;
  }
  require(Value, IsStrict);
}

void ConstantUses::require(const clang::FunctionDecl *Callee, bool IsStrict) {
  const clang::FunctionDecl *Defined =
      Callee && Callee->isConstexpr() ? Callee->getDefinition() : nullptr;
  if (!Defined || !R.P.fileAt(Defined->getLocation()) ||
      !Followed.insert({Defined, IsStrict}).second)
    return;
  if (const auto *Constructor = dyn_cast<clang::CXXConstructorDecl>(Defined))
    for (const clang::CXXCtorInitializer *Member : Constructor->inits())
      require(Member->getInit(), IsStrict);
  require(Defined->getBody(), IsStrict);
}

void ConstantUses::require(const clang::Stmt *S, bool IsStrict, bool IsRead) {
  if (!S || llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::LambdaExpr>(S))
    return;
  if (const auto *Member = dyn_cast<clang::MemberExpr>(S);
      Member &&
      vectorRecord(R.P, Member->isArrow()
                            ? Member->getBase()->getType()->getPointeeType()
                            : Member->getBase()->getType())) {
    const std::optional<Place> Name = R.P.spelling(Member->getMemberLoc());
    R.add(Name ? Name : R.P.expansion(Member->getMemberLoc()),
          ConstantComponent{IsRead || Member->getType().isConstQualified()});
  }
  if (const clang::VarDecl *Variable = constVariableIn(*S))
    require(*Variable, IsStrict);
  else if (const auto *Call = dyn_cast<clang::CallExpr>(S))
    require(Call->getDirectCallee(), IsStrict);
  else if (const auto *Object = dyn_cast<clang::CXXConstructExpr>(S))
    require(Object->getConstructor(), IsStrict);
  else if (const auto *Default = dyn_cast<clang::CXXDefaultInitExpr>(S))
    require(Default->getExpr(), IsStrict);

  // Parentheses and `?:` hand their operand's place on to what reads it.
  const auto *Cast = dyn_cast<clang::CastExpr>(S);
  const bool Reads =
      Cast ? Cast->getCastKind() == clang::CK_LValueToRValue ||
                 Cast->getType().isConstQualified()
           : IsRead &&
                 llvm::isa<clang::ParenExpr, clang::ConditionalOperator>(S);
  for (const clang::Stmt *Child : S->children())
    require(Child, IsStrict, Reads);
}

void ConstantUses::add(const clang::Expr &E) {
  if (llvm::isa<clang::ConstantExpr>(E) && !E.isInstantiationDependent())
    require(&E, /*IsStrict=*/false);
  else if (const clang::VarDecl *Variable = constVariableIn(E);
           Variable && mayRunOnDevice(R))
    require(*Variable, /*IsStrict=*/false);
}

void ConstantUses::add(const clang::Decl &D) {
  if (D.isInvalidDecl())
    return;
  const auto Require = [&](const clang::Expr *E) {
    if (E && !E->isInstantiationDependent())
      require(E, /*IsStrict=*/false);
  };
  if (const auto *Assertion = dyn_cast<clang::StaticAssertDecl>(&D))
    Require(Assertion->getAssertExpr());
  if (const auto *Variable = dyn_cast<clang::VarDecl>(&D)) {
    if (Variable->isConstexpr() ||
        (Variable->hasGlobalStorage() && isOnDevice(D)))
      Require(Variable->getInit());
    else if (R.IsInInstantiation && Variable->hasInit() &&
             isMerelyConst(*Variable) &&
             !canBeConstexpr(*Variable, R.P.context()))
      addConstexpr(*Variable, /*CanBe=*/false);
  }
  const auto *Declarator = dyn_cast<clang::DeclaratorDecl>(&D);
  if (const clang::TypeSourceInfo *Written =
          Declarator ? Declarator->getTypeSourceInfo() : nullptr)
    for (clang::TypeLoc Part = Written->getTypeLoc(); Part;
         Part = Part.getNextTypeLoc())
      if (auto Array = Part.getAs<clang::ConstantArrayTypeLoc>())
        Require(Array.getSizeExpr());
}

} // namespace hipshift
