//===- Arithmetic.cpp - How values are compared and converted -------------===//

#include "Facts/Arithmetic.h"
#include "Facts/Certainty.h"
#include "Facts/Parse.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMapContext.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift {

using llvm::dyn_cast;
using llvm::isa;

namespace {

/// Follows a value outwards, through operators whose bits do not depend on
/// signedness, until its type is fixed by something else.
class SignFlow {
public:
  explicit SignFlow(const Parse &P) : P(P), Context(P.context()) {}

  bool shows(const clang::Expr &E, bool IsSmall) {
    clang::DynTypedNodeList Parents = Context.getParents(E);
    if (Parents.empty())
      return true;
    const clang::DynTypedNode &Parent = Parents[0];
    if (const auto *Variable = Parent.get<clang::VarDecl>())
      return !isFixedWord(Variable->getType());
    if (Parent.get<clang::ReturnStmt>()) {
      const clang::FunctionDecl *Around = functionAround(Parent);
      return !Around || !isFixedWord(Around->getDeclaredReturnType());
    }
    const auto *Outer = Parent.get<clang::Expr>();
    if (!Outer || !isCertain(P, *Outer) || Outer->isTypeDependent())
      return true;
    if (isa<clang::CastExpr>(Outer))
      return !IsSmall && !isFixedWord(Outer->getType());
    if (isa<clang::ArraySubscriptExpr>(Outer))
      return !IsSmall;
    if (isa<clang::ParenExpr, clang::ConditionalOperator>(Outer))
      return shows(*Outer, IsSmall && isa<clang::ParenExpr>(Outer));
    if (const auto *Call = dyn_cast<clang::CallExpr>(Outer))
      return picksOverload(*Call);
    const auto *Binary = dyn_cast<clang::BinaryOperator>(Outer);
    return !Binary || showsIn(*Binary, E, IsSmall);
  }

private:
  bool showsIn(const clang::BinaryOperator &Op, const clang::Expr &E,
               bool IsSmall) {
    bool IsLeft = Op.getLHS() == &E;
    const clang::Expr &Other =
        *(IsLeft ? Op.getRHS() : Op.getLHS())->IgnoreParenImpCasts();
    clang::BinaryOperatorKind Kind =
        Op.isCompoundAssignmentOp()
            ? clang::BinaryOperator::getOpForCompoundAssignment(Op.getOpcode())
            : Op.getOpcode();
    bool IsShift = Kind == clang::BO_Shl || Kind == clang::BO_Shr;
    if (IsShift && !IsLeft)
      return false;
    if (Other.getType()->isPointerType())
      return !IsSmall;
    // Beside an unsigned operand, either type becomes unsigned.
    if (!IsShift &&
        Other.getType()->isSpecificBuiltinType(clang::BuiltinType::UInt) &&
        !isa<clang::CallExpr>(Other))
      return false;
    bool BothSmall = IsSmall && isSmallConstant(Other);
    if (Op.isComparisonOp())
      return !Op.isEqualityOp() && !BothSmall;
    if (llvm::is_contained({clang::BO_Div, clang::BO_Rem, clang::BO_Shr},
                           Kind) &&
        !BothSmall)
      return true;
    if (Op.isAssignmentOp())
      return !IsSmall && !isFixedWord(Other.getType());
    return shows(Op, BothSmall && Kind != clang::BO_Sub &&
                         Kind != clang::BO_Shl && Kind != clang::BO_Mul);
  }

  bool isFixedWord(clang::QualType Type) const {
    return !Type->getContainedAutoType() && Type->isIntegerType() &&
           Context.getTypeSize(Type) <= 32;
  }

  bool isSmallConstant(const clang::Expr &E) const {
    if (E.isValueDependent() || !isCertainValue(P, E))
      return false;
    std::optional<llvm::APSInt> Value = E.getIntegerConstantExpr(Context);
    return Value && Value->isIntN(20);
  }

  /// An atomic function's overload follows from its address alone.
  static bool picksOverload(const clang::CallExpr &Call) {
    const auto *Callee =
        dyn_cast<clang::DeclRefExpr>(Call.getCallee()->IgnoreParenImpCasts());
    const clang::FunctionDecl *Function = Call.getDirectCallee();
    if (!Callee || !Function || !Function->getIdentifier())
      return true;
    return !Function->getName().starts_with("atomic") &&
           (Callee->hadMultipleCandidates() || Function->getPrimaryTemplate());
  }

  const clang::FunctionDecl *functionAround(clang::DynTypedNode Node) {
    while (!Node.get<clang::FunctionDecl>()) {
      clang::DynTypedNodeList Parents = Context.getParents(Node);
      if (Parents.empty() || Node.get<clang::LambdaExpr>())
        return nullptr;
      Node = Parents[0];
    }
    return Node.get<clang::FunctionDecl>();
  }

  const Parse &P;
  clang::ASTContext &Context;
};

} // namespace

std::optional<bool> signednessCanShow(Facts &F, TokenRange Expression,
                                      bool IsSmall) {
  const Parse *P = F.parseAround(Expression.front());
  const clang::Expr *E = P ? P->expressionAt(spanOf(Expression)) : nullptr;
  // A macro can use its argument more than once, and we would see one use.
  if (!E || E->isTypeDependent() || E->getBeginLoc().isMacroID())
    return std::nullopt;
  return SignFlow(*P).shows(*E->IgnoreUnlessSpelledInSource(), IsSmall);
}

std::vector<VendorComparison> vendorComparisons(Facts &F,
                                                ArrayRef<const Token *> Sites) {
  std::vector<VendorComparison> Found;
  llvm::SmallPtrSet<const Token *, 8> Seen;
  for (const Parse *P : F.parsesAsWritten(Sites))
    for (const clang::Expr *E : P->expressions()) {
      const auto *Call = dyn_cast<clang::CXXOperatorCallExpr>(E);
      const clang::FunctionDecl *Callee =
          Call && Call->isComparisonOp() ? Call->getDirectCallee() : nullptr;
      if (!Callee || P->fileAt(Callee->getLocation()) || !isCertain(*P, *Call))
        continue;
      const SyntaxFile &File = P->unit().file();
      std::optional<Span> Whole = P->spanOf(Call->getSourceRange());
      std::optional<Span> Operator = P->spanOf(Call->getOperatorLoc());
      std::optional<TypeFact> Type = P->describe(Call->getArg(0)->getType());
      if (Whole && Operator && Type &&
          Seen.insert(&File.tokenAt(Operator->Begin)).second)
        Found.push_back({File.tokensIn(*Whole), &File.tokenAt(Operator->Begin),
                         Type->Name});
    }
  return Found;
}

} // namespace hipshift
