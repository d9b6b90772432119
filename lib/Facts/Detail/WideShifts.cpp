//===- WideShifts.cpp - Shifts whose count can reach the width ------------===//

#include "Facts/Detail/CountRanges.h"
#include "Facts/Detail/Habits.h"
#include "Facts/Records/Habits.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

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

static int64_t widthOf(const Binary &Shift, const clang::ASTContext &Context) {
  const clang::QualType Type = Shift.Left->getType();
  return Type->isIntegralOrUnscopedEnumerationType()
             ? std::max(32U, Context.getIntWidth(Type))
             : 32;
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

static SmallVector<Binary> candidatesIn(const clang::FunctionDecl &F,
                                        const clang::ASTContext &Context) {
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
  return Shifts;
}

namespace {

/// The shifts of one function.
class ShiftFinder {
public:
  ShiftFinder(clang::Stmt &Body, const clang::ASTContext &Context)
      : Body(Body), Uses(Body), Context(Context) {}

  SmallVector<Binary> findWide(ArrayRef<Binary> Shifts, bool FollowsCalls);

private:
  std::optional<llvm::APSInt> startingValue(const Expr &E,
                                            const Binary &Shift) const;
  const clang::VarDecl *variableGiven(const Binary &Shift) const;
  bool isDecremented(const Expr &E) const;
  bool makesMask(const Binary &Shift) const;
  bool isHalfOfRotation(const Binary &Shift) const;
  const Expr *complemented(const Expr &Count) const;
  void note(const Expr &Count, int64_t Width);
  void noteArguments(const clang::CallExpr &Call, ArrayRef<uint64_t> Wanted);

  const clang::Stmt &Body;
  VariableUses Uses;
  const clang::ASTContext &Context;
  /// The width that each count is shown to reach, by its hash.
  llvm::DenseMap<uint64_t, int64_t> Reach;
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

void ShiftFinder::note(const Expr &Count, int64_t Width) {
  int64_t &Most = Reach[hashOf(Count, Context)];
  Most = std::max(Most, Width);
}

/// In `low_bits(n)`, the callee shows how far n goes.
void ShiftFinder::noteArguments(const clang::CallExpr &Call,
                                ArrayRef<uint64_t> Wanted) {
  const clang::FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->hasBody(Callee) ||
      llvm::isa<clang::CXXOperatorCallExpr>(Call))
    return;
  for (auto [Argument, Parameter] :
       llvm::zip(Call.arguments(), Callee->parameters())) {
    if (!llvm::is_contained(Wanted, hashOf(*Argument, Context)))
      continue;
    ShiftFinder Inner(*Callee->getBody(), Context);
    Inner.findWide(candidatesIn(*Callee, Context), /*FollowsCalls=*/false);
    for (const Expr *Use : Inner.Uses.usesOf(*Parameter).take_front())
      note(*Argument, Inner.Reach.lookup(hashOf(*Use, Context)));
  }
}

SmallVector<Binary> ShiftFinder::findWide(ArrayRef<Binary> Shifts,
                                          bool FollowsCalls) {
  SmallVector<Binary> Wide, Undecided;
  SmallVector<uint64_t> OpenCounts;
  for (const Binary &Shift : Shifts) {
    const bool IsInteger =
        Shift.Left->getType()->isIntegralOrUnscopedEnumerationType();
    const int64_t Width = widthOf(Shift, Context);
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
      note(Count, Width);
      if (Rest)
        note(*Rest, Width);
    } else if (IsInteger) {
      Undecided.push_back(Shift);
      OpenCounts.push_back(hashOf(Count, Context));
    }
  }
  if (FollowsCalls && !Undecided.empty())
    forEachStatement(Body, [&](const clang::Stmt &S) {
      if (const auto *Call = dyn_cast<clang::CallExpr>(&S))
        noteArguments(*Call, OpenCounts);
    });
  for (auto [Shift, Count] : llvm::zip(Undecided, OpenCounts))
    if (Reach.lookup(Count) >= widthOf(Shift, Context))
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

static void addShift(const Binary &Shift, Recorder &R) {
  if (std::optional<Place> Symbol = R.P.spelling(Shift.Whole->getExprLoc()))
    R.add(Symbol, WideShift{spanBeside(*Shift.Left, *Symbol, R.P),
                            spanBeside(*Shift.Right, *Symbol, R.P)});
}

void recordWideShifts(const clang::FunctionDecl &F, Recorder &R) {
  const clang::ASTContext &Context = R.P.context();
  const SmallVector<Binary> Shifts = candidatesIn(F, Context);
  if (Shifts.empty())
    return;
  for (const Binary &Shift : ShiftFinder(*F.getBody(), Context)
                                 .findWide(Shifts, /*FollowsCalls=*/true))
    addShift(Shift, R);
}

/// Whether \p Count is `threadIdx.x`, or a variable that only holds it.
static bool isThreadIndex(const Expr &Count, const VariableUses &Uses) {
  const Expr *Value = Count.IgnoreParenCasts();
  if (const clang::VarDecl *Variable = variableNamedBy(*Value);
      Variable && Variable->isLocalVarDecl() && Variable->hasInit() &&
      Uses.changesOf(*Variable).empty())
    Value = Variable->getInit()->IgnoreParenCasts();
  const auto *Member = dyn_cast<clang::MemberExpr>(Value);
  const clang::VarDecl *Index =
      Member ? variableNamedBy(*Member->getBase()) : nullptr;
  return Index && Index->getName() == "threadIdx" &&
         Member->getMemberDecl()->getName() == "x";
}

void recordThreadShifts(const clang::FunctionDecl &Kernel, int64_t Threads,
                        Recorder &R) {
  const clang::ASTContext &Context = R.P.context();
  llvm::SmallPtrSet<const clang::FunctionDecl *, 16> Seen;
  SmallVector<const clang::FunctionDecl *> Pending;
  const auto Reach = [&](const clang::FunctionDecl *F) {
    if (F && F->hasBody(F) && F->getBody() && R.P.fileAt(F->getLocation()) &&
        Seen.insert(F).second)
      Pending.push_back(F);
  };
  Reach(&Kernel);
  while (!Pending.empty()) {
    const clang::FunctionDecl &F = *Pending.pop_back_val();
    forEachStatement(*F.getBody(), [&](const clang::Stmt &S) {
      if (const auto *Call = dyn_cast<clang::CallExpr>(&S))
        Reach(Call->getDirectCallee());
    });
    const SmallVector<Binary> Shifts = candidatesIn(F, Context);
    if (Shifts.empty())
      continue;
    const VariableUses Uses(*F.getBody());
    for (const Binary &Shift : Shifts) {
      const int64_t Width = widthOf(Shift, Context);
      if (Threads <= Width || !Shift.Left->getType()->isIntegerType() ||
          !isThreadIndex(*Shift.Right, Uses))
        continue;
      if (const auto Range = rangeOf(*Shift.Right, Uses, Context);
          Range && Range->Most >= Width)
        addShift(Shift, R);
    }
  }
}

} // namespace hipshift
