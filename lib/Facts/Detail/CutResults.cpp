//===- CutResults.cpp - Approximate results that are cut to integers ------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Detail/ValueRanges.h"
#include "Facts/Records/Conversions.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/MathExtras.h"

namespace hipshift {

using clang::CallExpr;
using clang::Expr;
using llvm::dyn_cast;
using llvm::is_contained;

/// Those whose true result is often whole when their arguments are.
constexpr StringLiteral OftenWhole[] = {
    "pow",   "exp2",    "exp10", "log2",   "log10",  "cbrt",  "rcbrt",
    "rsqrt", "fdivide", "hypot", "norm3d", "norm4d", "tgamma"};
constexpr StringLiteral OtherApproximations[] = {
    "exp",   "expm1", "log",    "log1p", "sin",  "cos",   "tan",   "sinpi",
    "cospi", "hexp",  "hexp10", "hexp2", "hlog", "hlog2", "hlog10"};

constexpr unsigned MostSteps = 200;

namespace {

/// Looks for the call whose last bit decides how a value is cut: one whose true
/// result makes the value a whole number.
class Search {
public:
  Search(ValueRanges &Ranges, const Parse &P) : Ranges(Ranges), P(P) {}

  const CallExpr *in(const Expr &Written) {
    const Expr &E = *Written.IgnoreParenImpCasts();
    if (++Steps > MostSteps || E.getType().isNull() ||
        E.getType()->isIntegralOrEnumerationType())
      return nullptr;
    if (const auto *Cast = dyn_cast<clang::ExplicitCastExpr>(&E))
      return in(*Cast->getSubExpr());
    if (const auto *Op = dyn_cast<clang::UnaryOperator>(&E))
      return Op->isArithmeticOp() ? in(*Op->getSubExpr()) : nullptr;
    if (const auto *Op = dyn_cast<clang::BinaryOperator>(&E))
      return inOperation(*Op);
    if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(&E))
      return inAny({Choice->getTrueExpr(), Choice->getFalseExpr()});
    if (const auto *Call = dyn_cast<CallExpr>(&E))
      return inCall(*Call);
    const auto *Use = dyn_cast<clang::DeclRefExpr>(&E);
    const auto *Variable =
        Use ? dyn_cast<clang::VarDecl>(Use->getDecl()) : nullptr;
    return Variable && Variable->isLocalVarDeclOrParm()
               ? inVariable(*Variable, E.getBeginLoc())
               : nullptr;
  }

  const CallExpr *inOperation(const clang::BinaryOperator &Op) {
    const clang::BinaryOperatorKind Kind =
        Op.isCompoundAssignmentOp()
            ? clang::BinaryOperator::getOpForCompoundAssignment(Op.getOpcode())
            : Op.getOpcode();
    if (Kind == clang::BO_Assign)
      return in(*Op.getRHS());
    const bool IsSum = clang::BinaryOperator::isAdditiveOp(Kind);
    if (!IsSum && !clang::BinaryOperator::isMultiplicativeOp(Kind))
      return nullptr;
    const CallExpr *Left = in(*Op.getLHS()), *Right = in(*Op.getRHS());
    if (!Left && !Right)
      return nullptr;
    const CallExpr &Call = Left ? *Left : *Right;
    const Expr &Other = Left ? *Op.getRHS() : *Op.getLHS();
    const ValueRange Value = Ranges.of(Other);
    // A running sum is whole if it starts so, and the terms are.
    if (IsSum)
      return (Left && Right) || Value.IsWhole ||
                     (Right && Op.isCompoundAssignmentOp() &&
                      isOftenWhole(Call))
                 ? &Call
                 : nullptr;
    if (isLogarithm(Call) && Left && Right)
      return Kind == clang::BO_Div && isLogarithm(*Right) &&
                     (hasWholeArguments(Call) || hasWholeArguments(*Right))
                 ? &Call
                 : nullptr;
    if (isLogarithm(Call) && changesBase(Value))
      return &Call;
    return isOftenWhole(Call) &&
                   (Value.IsWhole || (Left && Right && isOftenWhole(*Right)))
               ? &Call
               : nullptr;
  }

private:
  const CallExpr *inAny(ArrayRef<const Expr *> Values) {
    for (const Expr *Value : Values)
      if (const CallExpr *Found = in(*Value))
        return Found;
    return nullptr;
  }

  const CallExpr *inCall(const CallExpr &Call) {
    const StringRef Name = libraryName(Call, P);
    const ArrayRef<const Expr *> Arguments(Call.getArgs(), Call.getNumArgs());
    // Both vendors put a whole argument straight into the exponent.
    if (Name == "exp2" && hasWholeArguments(Call))
      return nullptr;
    if (is_contained(OftenWhole, Name) ||
        is_contained(OtherApproximations, Name))
      return &Call;
    if (is_contained({"abs", "fabs", "min", "max", "fmin", "fmax", "clamp"},
                     Name))
      return inAny(Arguments);
    if (Name == "sqrt" || Name == "fmod") {
      const CallExpr *Inner = inAny(Arguments);
      return Inner && isOftenWhole(*Inner) ? Inner : nullptr;
    }
    return inAny(Ranges.resultsOf(Call));
  }

  /// Takes the last assignment in the text, apart from those of constants.
  const CallExpr *inVariable(const clang::VarDecl &Variable,
                             clang::SourceLocation Use) {
    const clang::SourceManager &Sources = P.context().getSourceManager();
    const clang::BinaryOperator *Last = nullptr;
    for (const Expr *Write : Ranges.writesOf(Variable))
      if (const auto *Op = dyn_cast<clang::BinaryOperator>(Write);
          Op && Sources.isBeforeInTranslationUnit(Op->getEndLoc(), Use) &&
          (!Last || Sources.isBeforeInTranslationUnit(Last->getEndLoc(),
                                                      Op->getEndLoc())) &&
          (Op->isCompoundAssignmentOp() ||
           !Ranges.of(*Op->getRHS()).isConstant()))
        Last = Op;
    if (Last)
      return inOperation(*Last);
    return Variable.isLocalVarDecl() && Variable.hasInit()
               ? in(*Variable.getInit())
               : nullptr;
  }

  bool hasWholeArguments(const CallExpr &Call) {
    return llvm::all_of(Call.arguments(), [&](const Expr *Argument) {
      return Ranges.of(*Argument).IsWhole;
    });
  }

  bool isOftenWhole(const CallExpr &Call) {
    return is_contained(OftenWhole, libraryName(Call, P)) &&
           hasWholeArguments(Call);
  }

  bool isLogarithm(const CallExpr &Call) const {
    return is_contained({"log", "log2", "log10"}, libraryName(Call, P));
  }

  /// Whether \p Factor turns a logarithm into one to the base 2 or 10.
  static bool changesBase(const ValueRange &Factor) {
    using llvm::numbers::ln10;
    using llvm::numbers::ln2;
    return Factor.isConstant() &&
           llvm::any_of(std::array{ln2, ln10, ln2 / ln10}, [&](double Ratio) {
             return std::abs(Factor.Low / Ratio - 1) < 1e-5 ||
                    std::abs(Factor.Low * Ratio - 1) < 1e-5;
           });
  }

  ValueRanges &Ranges;
  const Parse &P;
  unsigned Steps = 0;
};

} // namespace

void recordCut(const Expr &Value, ValueRanges &Ranges, Recorder &R) {
  if (!mayRunOnDevice(R))
    return;
  Search Find(Ranges, R.P);
  const auto *Compound = dyn_cast<clang::CompoundAssignOperator>(&Value);
  const CallExpr *Call =
      Compound ? Find.inOperation(*Compound) : Find.in(Value);
  if (!Call)
    return;
  const Expr *Callee = Call->getCallee()->IgnoreParenImpCasts();
  const auto *Resolved = dyn_cast<clang::DeclRefExpr>(Callee);
  const clang::SourceLocation Name =
      Resolved ? Resolved->getLocation()
               : llvm::cast<clang::OverloadExpr>(Callee)->getNameLoc();
  const std::optional<Place> Spelled = R.P.spelling(Name);
  R.add(Spelled ? Spelled : R.P.expansion(Name), CutResult{});
}

} // namespace hipshift
