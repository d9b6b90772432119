//===- HandleValues.cpp - Which expressions are handles -------------------===//

#include "Facts/Detail/HandleValues.h"
#include "Facts/Records/Handles.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

ArrayRef<StringLiteral> handleNames() {
  static constexpr StringLiteral Names[] = {"cufftHandle",
                                            "hipfftHandle",
                                            "CUdeviceptr",
                                            "hipDeviceptr_t",
                                            "cudaTextureObject_t",
                                            "CUtexObject",
                                            "hipTextureObject_t",
                                            "cudaSurfaceObject_t",
                                            "CUsurfObject",
                                            "hipSurfaceObject_t",
                                            "CUmemGenericAllocationHandle",
                                            "hipMemGenericAllocationHandle_t"};
  return Names;
}

bool Operation::isArithmetic() const {
  using clang::BinaryOperator;
  return BinaryOperator::isAdditiveOp(Code) ||
         BinaryOperator::isMultiplicativeOp(Code) ||
         BinaryOperator::isShiftOp(Code) || BinaryOperator::isBitwiseOp(Code);
}

std::optional<Operation> asOperation(const clang::Expr &E) {
  if (const auto *Builtin = llvm::dyn_cast<clang::BinaryOperator>(&E))
    return Operation{Builtin->getOpcode(), Builtin->getLHS(),
                     Builtin->getRHS()};
  if (const auto *Call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&E);
      Call && Call->isInfixBinaryOp() && Call->isTypeDependent())
    return Operation{
        clang::BinaryOperator::getOverloadedOpcode(Call->getOperator()),
        Call->getArg(0), Call->getArg(1)};
  return std::nullopt;
}

StringRef handleOf(clang::QualType Type) {
  if (Type.isNull())
    return {};
  for (const auto *Alias =
           Type.getNonReferenceType()->getAs<clang::TypedefType>();
       Alias; Alias = Alias->desugar()->getAs<clang::TypedefType>())
    if (StringRef Name = Alias->getDecl()->getName();
        llvm::is_contained(handleNames(), Name))
      return Name;
  return {};
}

/// Whether \p Type is a template's argument, maybe behind aliases.
static bool isSubstituted(clang::QualType Type) {
  for (const clang::Type *T = Type.getNonReferenceType().getTypePtr();
       !T->isCanonicalUnqualified();) {
    if (llvm::isa<clang::SubstTemplateTypeParmType>(T))
      return true;
    const clang::Type *Inner =
        T->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr();
    if (Inner == std::exchange(T, Inner))
      break;
  }
  return false;
}

bool mayHideHandle(clang::QualType Type) {
  return Type.isNull() || Type->isDependentType() || Type->containsErrors() ||
         Type->getContainedAutoType() || isSubstituted(Type);
}

StringRef handleIn(clang::QualType Container, clang::QualType Value) {
  const auto *Written = Container->getAs<clang::TemplateSpecializationType>();
  const clang::TemplateDecl *Template =
      Written ? Written->getTemplateName().getAsTemplateDecl() : nullptr;
  const size_t Index = Template && Template->getName().ends_with("map");
  if (!Template || Written->template_arguments().size() <= Index ||
      !isSubstituted(Value))
    return {};
  const clang::TemplateArgument &Element = Written->template_arguments()[Index];
  return Element.getKind() == clang::TemplateArgument::Type &&
                 clang::ASTContext::hasSameUnqualifiedType(
                     Element.getAsType(), Value.getNonReferenceType())
             ? handleOf(Element.getAsType())
             : "";
}

static StringRef elementOf(const clang::CallExpr &Call) {
  const clang::Expr *Object = nullptr;
  if (const auto *Member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&Call))
    Object = Member->getImplicitObjectArgument();
  else if (llvm::isa<clang::CXXOperatorCallExpr>(Call))
    Object = Call.getArg(0);
  if (!Object || !Call.getDirectCallee())
    return {};
  return handleIn(
      Object->IgnoreParenImpCasts()->getType(),
      Call.getCallReturnType(Call.getDirectCallee()->getASTContext()));
}

static StringRef eitherAddress(const clang::Expr &A, const clang::Expr &B) {
  StringRef First = addressOf(A);
  return First.empty() ? addressOf(B) : First;
}

StringRef handleOf(const clang::Expr &Written) {
  const clang::Expr &E = *Written.IgnoreImplicit()->IgnoreParenImpCasts();
  if (E.getType().isNull())
    return {};
  if (std::optional<Operation> Op = asOperation(E)) {
    if (clang::BinaryOperator::isAssignmentOp(Op->Code))
      return handleOf(*Op->Left);
    return Op->Code == clang::BO_Comma ? handleOf(*Op->Right) : "";
  }
  if (const auto *Unary = llvm::dyn_cast<clang::UnaryOperator>(&E);
      Unary && Unary->isArithmeticOp())
    return {};
  if (const auto *Choice = llvm::dyn_cast<clang::ConditionalOperator>(&E))
    return eitherAddress(*Choice->getTrueExpr(), *Choice->getFalseExpr());
  if (const auto *Call = llvm::dyn_cast<clang::CallExpr>(&E);
      Call && !elementOf(*Call).empty())
    return elementOf(*Call);
  // The difference of two handles keeps their typedef, but is none.
  if (const auto *Name = llvm::dyn_cast<clang::DeclRefExpr>(&E))
    if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(Name->getDecl());
        Variable && Variable->getInit() && !Variable->isInvalidDecl() &&
        E.getType()->isIntegerType() &&
        Variable->getType()->getContainedAutoType())
      return addressOf(*Variable->getInit());
  return handleOf(E.getType());
}

StringRef addressOf(const clang::Expr &E) {
  std::optional<Operation> Op =
      asOperation(*E.IgnoreImplicit()->IgnoreParenImpCasts());
  if (!Op || !Op->isArithmetic())
    return handleOf(E);
  switch (Op->Code) {
  case clang::BO_Add:
  case clang::BO_Or:
    return eitherAddress(*Op->Left, *Op->Right);
  case clang::BO_Sub:
    return addressOf(*Op->Right).empty() ? addressOf(*Op->Left) : "";
  case clang::BO_And: {
    // `p & ~255` is an address, and `p & 255` is not.
    const auto *Mask =
        llvm::dyn_cast<clang::UnaryOperator>(Op->Right->IgnoreParenCasts());
    return Mask && Mask->isArithmeticOp() ? addressOf(*Op->Left) : "";
  }
  default:
    return {};
  }
}

} // namespace hipshift
