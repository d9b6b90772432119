//===- WideShifts.cpp - Shifts whose count can reach the width ------------===//

#include "Facts/Detail/CountRanges.h"
#include "Facts/Detail/Habits.h"
#include "Facts/Records/Habits.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

using clang::Expr;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;

static bool goesLeft(const Binary &Shift) {
  return Shift.is({clang::BO_Shl, clang::BO_ShlAssign});
}

static bool isShift(const Binary &Pair) {
  return goesLeft(Pair) || Pair.is({clang::BO_Shr, clang::BO_ShrAssign});
}

namespace {

/// The shifts of one function.
class ShiftFinder {
public:
  ShiftFinder(clang::Stmt &Body, const clang::ASTContext &Context)
      : Uses(Body), Context(Context) {}

  SmallVector<Binary> findWide(ArrayRef<Binary> Shifts) const;

private:
  std::optional<llvm::APSInt> startingValue(const Expr &E,
                                            const Binary &Shift) const;
  const clang::VarDecl *variableGiven(const Binary &Shift) const;
  bool isDecremented(const Expr &E) const;
  bool makesMask(const Binary &Shift) const;
  bool isHalfOfRotation(const Binary &Shift) const;
  const Expr *complemented(const Expr &Count) const;

  VariableUses Uses;
  const clang::ASTContext &Context;
};

} // namespace

/// A constant, `T(1)`, `~T(0)`, or a variable that still holds one at \p Shift.
std::optional<llvm::APSInt>
ShiftFinder::startingValue(const Expr &E, const Binary &Shift) const {
  if (std::optional<llvm::APSInt> Constant = integerValue(E, Context))
    return Constant;
  const Expr &Bare = *E.IgnoreParenCasts();
  if (const auto *Built = dyn_cast<clang::CXXUnresolvedConstructExpr>(&Bare);
      Built && Built->getNumArgs() == 1)
    return integerValue(*Built->getArg(0), Context);
  if (const auto *Not = dyn_cast<clang::UnaryOperator>(&Bare);
      Not && Not->getOpcode() == clang::UO_Not)
    if (std::optional<llvm::APSInt> Inner =
            startingValue(*Not->getSubExpr(), Shift))
      return ~*Inner;
  const clang::VarDecl *Variable = variableNamedBy(Bare);
  if (!Variable || !Variable->isLocalVarDecl() || !Variable->hasInit())
    return integerValue(Bare, Context);
  SmallVector<const Expr *> Changes = Uses.changesOf(*Variable);
  return Changes.empty() || Changes.front() == Shift.Whole
             ? integerValue(*Variable->getInit(), Context)
             : std::nullopt;
}

const clang::VarDecl *ShiftFinder::variableGiven(const Binary &Shift) const {
  const clang::Stmt *User =
      Shift.assigns() ? Shift.Whole : Uses.userOf(*Shift.Whole);
  if (const auto Store = asBinary(User))
    return Store->assigns() ? variableNamedBy(*Store->Left) : nullptr;
  if (const auto *Group = dyn_cast_if_present<clang::DeclStmt>(User))
    for (const clang::Decl *D : Group->decls())
      if (const auto *Variable = dyn_cast<clang::VarDecl>(D);
          Variable && Variable->hasInit() &&
          Variable->getInit()->IgnoreParenCasts() == Shift.Whole)
        return Variable;
  return nullptr;
}

bool ShiftFinder::isDecremented(const Expr &E) const {
  const clang::Stmt *User = Uses.userOf(E);
  if (const auto *Unary = dyn_cast_if_present<clang::UnaryOperator>(User))
    return Unary->isDecrementOp();
  const auto Pair = asBinary(User);
  if (!Pair || (Pair->Op != clang::BO_Sub && Pair->Op != clang::BO_SubAssign))
    return false;
  std::optional<llvm::APSInt> Taken = startingValue(*Pair->Right, *Pair);
  return Taken && Taken->isOne();
}

/// `(1 << n) - 1`, `~0 << n` and `~0u >> n`, in which n is a number of bits.
bool ShiftFinder::makesMask(const Binary &Shift) const {
  std::optional<llvm::APSInt> Value = startingValue(*Shift.Left, Shift);
  if (!Value || Value->isAllOnes())
    return Value.has_value();
  if (!Value->isOne() || !goesLeft(Shift))
    return false;
  // A signed variable is more likely a size.
  const clang::VarDecl *Variable = variableGiven(Shift);
  return isDecremented(*Shift.Whole) ||
         (Variable && Variable->getType()->isUnsignedIntegerType() &&
          llvm::any_of(Uses.usesOf(*Variable),
                       [&](const Expr *Use) { return isDecremented(*Use); }));
}

/// In `x << n | x >> (32 - n)`, both vendors give x when n is 0 or 32.
bool ShiftFinder::isHalfOfRotation(const Binary &Shift) const {
  const auto Or = asBinary(Uses.userOf(*Shift.Whole));
  if (!Or || Or->Op != clang::BO_Or)
    return false;
  return llvm::any_of(std::array{Or->Left, Or->Right}, [&](const Expr *Half) {
    const auto Other = asBinary(Half->IgnoreParenCasts());
    return Other && isShift(*Other) && goesLeft(*Other) != goesLeft(Shift) &&
           hashOf(*Other->Left, Context) == hashOf(*Shift.Left, Context);
  });
}

/// The n of `32 - n`, or null.
const Expr *ShiftFinder::complemented(const Expr &Count) const {
  const clang::VarDecl *Variable = variableNamedBy(Count);
  const Expr &Value =
      Variable && Variable->isLocalVarDecl() && Variable->hasInit()
          ? *Variable->getInit()
          : Count;
  const auto Difference = asBinary(Value.IgnoreParenCasts());
  return Difference && Difference->Op == clang::BO_Sub &&
                 integerValue(*Difference->Left, Context)
             ? Difference->Right
             : nullptr;
}

SmallVector<Binary> ShiftFinder::findWide(ArrayRef<Binary> Shifts) const {
  SmallVector<Binary> Wide;
  SmallVector<std::pair<Binary, int64_t>> Undecided;
  llvm::DenseMap<uint64_t, int64_t> Reach; // By the hash of a count.
  const auto Note = [&](const Expr &Count, int64_t Width) {
    int64_t &Most = Reach[hashOf(Count, Context)];
    Most = std::max(Most, Width);
  };
  for (const Binary &Shift : Shifts) {
    const clang::QualType Type = Shift.Left->getType();
    const bool IsInteger = Type->isIntegralOrUnscopedEnumerationType();
    const int64_t Width =
        IsInteger ? std::max(32U, Context.getIntWidth(Type)) : 32;
    const Expr &Count = *Shift.Right;
    const std::optional<CountRange> Range = rangeOf(Count, Uses, Context);
    if (!Range || Range->Most < Width || isHalfOfRotation(Shift))
      continue;
    // A far larger bound is that of an index, and says nothing of the count.
    const bool IsShown = Range->Most <= 2 * Width;
    const Expr *Rest = IsShown ? complemented(Count) : nullptr;
    // What has no known type may be a stream.
    if (Rest || (IsShown && IsInteger) || makesMask(Shift)) {
      Wide.push_back(Shift);
      Note(Count, Width);
      if (Rest)
        Note(*Rest, Width);
    } else if (IsInteger) {
      Undecided.emplace_back(Shift, Width);
    }
  }
  for (auto [Shift, Width] : Undecided)
    if (Reach.lookup(hashOf(*Shift.Right, Context)) >= Width)
      Wide.push_back(Shift);
  return Wide;
}

/// Where \p Operand is written, in the same text as its operator.
static std::optional<Span> spanBeside(const Expr &Operand, const Place &Symbol,
                                      const Parse &P) {
  if (!Symbol.tokens().front().InDirective) {
    std::optional<Place> Text = P.written(Operand.getSourceRange());
    return Text && Text->File == Symbol.File ? std::optional(Text->Range)
                                             : std::nullopt;
  }
  // In a macro's body, a parameter or another macro stands for the tokens.
  const clang::SourceManager &Sources = P.context().getSourceManager();
  const Macro *Body = Symbol.File->macroOf(Symbol.tokens().front());
  const auto InBody = [&](clang::SourceLocation At,
                          bool IsEnd) -> std::optional<Place> {
    while (Body && At.isMacroID()) {
      std::optional<Place> Spelled = P.spelling(At);
      if (Spelled && Spelled->File == Symbol.File &&
          holds(Body->Body, Spelled->tokens().front()))
        return Spelled;
      const clang::CharSourceRange Use = Sources.getImmediateExpansionRange(At);
      At = IsEnd ? Use.getEnd() : Use.getBegin();
    }
    return std::nullopt;
  };
  std::optional<Place> First = InBody(Operand.getBeginLoc(), false),
                       Last = InBody(Operand.getEndLoc(), true);
  if (!First || !Last || First->Range.Begin >= Last->Range.End)
    return std::nullopt;
  return Span{First->Range.Begin, Last->Range.End};
}

/// Only instantiations can tell what a template's constants are.
static bool hasDependentConstant(const Expr &Count) {
  bool Found = false;
  forEachStatement(Count, [&](const clang::Stmt &Part) {
    const auto *E = dyn_cast<Expr>(&Part);
    if (!E || !E->isValueDependent() || E->containsErrors())
      return;
    const clang::VarDecl *Variable = variableNamedBy(*E);
    Found |= llvm::isa<clang::DependentScopeDeclRefExpr,
                       clang::UnaryExprOrTypeTraitExpr>(E) ||
             (llvm::isa<clang::DeclRefExpr>(E) &&
              (!Variable || Variable->isConstexpr() ||
               !Variable->hasLocalStorage() || !E->isTypeDependent()));
  });
  return Found;
}

void recordWideShifts(const clang::FunctionDecl &F, Recorder &R) {
  const clang::ASTContext &Context = R.P.context();
  SmallVector<Binary> Shifts;
  forEachStatement(*F.getBody(), [&](const clang::Stmt &S) {
    const auto Shift = asBinary(&S);
    if (!Shift || !isShift(*Shift))
      return;
    const Expr &Count = *Shift->Right;
    std::optional<llvm::APSInt> Constant = integerValue(Count, Context);
    if (Constant ? *Constant >= 32 && !Shift->Left->isTypeDependent()
                 : !hasDependentConstant(Count))
      Shifts.push_back(*Shift);
  });
  if (Shifts.empty())
    return;
  for (const Binary &Shift :
       ShiftFinder(*F.getBody(), Context).findWide(Shifts))
    if (std::optional<Place> Symbol = R.P.spelling(Shift.Whole->getExprLoc()))
      R.add(Symbol, WideShift{spanBeside(*Shift.Left, *Symbol, R.P),
                              spanBeside(*Shift.Right, *Symbol, R.P)});
}

} // namespace hipshift
