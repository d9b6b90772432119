//===- SignFlow.cpp - Whether a result's signedness can show --------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Records/Names.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

using llvm::dyn_cast;
using llvm::isa;

namespace {

/// Follows a value outwards, through operators whose bits do not depend on
/// signedness, until its type is fixed by something else.
class SignFlow {
public:
  explicit SignFlow(Recorder &R)
      : R(R), Context(R.P.context()), Around(R.Path) {}

  /// \p IsSmall says that the value is not negative under either signedness.
  bool shows(const clang::Expr &E, bool IsSmall) {
    assert(Around.back().get<clang::Expr>() == &E && "it goes outwards");
    Around.consume_back();
    if (Around.empty())
      return true;
    const clang::DynTypedNode &Parent = Around.back();
    if (const auto *Variable = Parent.get<clang::VarDecl>())
      return !isFixedWord(Variable->getType());
    if (Parent.get<clang::ReturnStmt>()) {
      const clang::FunctionDecl *Function = functionAround();
      return !Function || !isFixedWord(Function->getDeclaredReturnType());
    }
    const auto *Outer = Parent.get<clang::Expr>();
    if (!Outer || !R.Certain.ofType(*Outer) || Outer->isTypeDependent())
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
    if (E.isValueDependent() || !R.Certain.ofValue(E))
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

  const clang::FunctionDecl *functionAround() const {
    const auto Nodes = llvm::reverse(Around);
    const auto Found =
        llvm::find_if(Nodes, [](const clang::DynTypedNode &Node) {
          return Node.get<clang::FunctionDecl>() ||
                 Node.get<clang::LambdaExpr>();
        });
    return Found == Nodes.end() ? nullptr : Found->get<clang::FunctionDecl>();
  }

  Recorder &R;
  clang::ASTContext &Context;
  ArrayRef<clang::DynTypedNode> Around;
};

} // namespace

void recordSignUse(const clang::CallExpr &Call, StringRef Callee,
                   std::optional<Place> Name, Recorder &R) {
  const bool IsCount = Callee == "__popc" || Callee == "__popcll";
  if (IsCount || Callee == "__umul24" || Callee == "__fns")
    R.add(Name, SignUse{Call.isTypeDependent() ||
                        SignFlow(R).shows(Call, /*IsSmall=*/IsCount)});
}

} // namespace hipshift
