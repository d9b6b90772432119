//===- CountRanges.cpp - Bounds of small integers -------------------------===//

#include "Facts/Detail/CountRanges.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

using clang::BinaryOperator;
using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::isa;

VariableUses::VariableUses(Stmt &Body) : Parents(&Body) {
  forEachStatement(Body, [&](const Stmt &S) {
    if (const auto *Name = dyn_cast<clang::DeclRefExpr>(&S))
      if (const clang::VarDecl *Variable = variableNamedBy(*Name))
        Uses[Variable].push_back(Name);
  });
}

const Stmt *VariableUses::userOf(const Expr &E) const {
  const Stmt *User = parentOf(E);
  while (llvm::isa_and_present<clang::ParenExpr, clang::CastExpr>(User))
    User = parentOf(*User);
  return User;
}

ArrayRef<const Expr *>
VariableUses::usesOf(const clang::VarDecl &Variable) const {
  auto Found = Uses.find(&Variable);
  return Found == Uses.end() ? ArrayRef<const Expr *>() : Found->second;
}

SmallVector<const Expr *>
VariableUses::changesOf(const clang::VarDecl &Variable) const {
  SmallVector<const Expr *> Changes;
  for (const Expr *Use : usesOf(Variable)) {
    const Stmt *User = Parents.getParentIgnoreParens(Use);
    const auto Pair = asBinary(User);
    const auto *Unary = dyn_cast_if_present<clang::UnaryOperator>(User);
    if ((Pair && Pair->assigns() && Pair->Left->IgnoreParens() == Use) ||
        (Unary && (Unary->isIncrementDecrementOp() ||
                   Unary->getOpcode() == clang::UO_AddrOf)) ||
        (!Pair && llvm::isa_and_present<clang::CallExpr>(User) &&
         !Use->getType().isConstQualified()))
      Changes.push_back(llvm::cast<Expr>(User));
  }
  return Changes;
}

static CountRange between(int64_t Least, int64_t Most) {
  const auto Clamp = [](int64_t Value) {
    return std::clamp<int64_t>(Value, 0, CountRange::Unbounded);
  };
  return {Clamp(Least), Clamp(Most)};
}

static CountRange either(CountRange A, CountRange B) {
  return {std::min(A.Least, B.Least), std::max(A.Most, B.Most)};
}

static CountRange combine(clang::BinaryOperatorKind Op, CountRange A,
                          CountRange B) {
  const auto Power = [](int64_t Count) {
    return int64_t{1} << std::min<int64_t>(Count, 32);
  };
  // Making an unknown value smaller does not bound it.
  const auto Reduced = [&](int64_t Least, int64_t Most) {
    return between(Least, A.isBounded() ? Most : A.Most);
  };
  switch (Op) {
  case clang::BO_Add:
    return between(A.Least + B.Least, A.Most + B.Most);
  case clang::BO_Sub:
    return Reduced(A.Least - B.Most, A.Most - B.Least);
  case clang::BO_Mul:
    return between(A.Least * B.Least, A.Most * B.Most);
  case clang::BO_Div:
    return Reduced(0, A.Most / std::max<int64_t>(B.Least, 1));
  case clang::BO_Rem:
    return between(0, B.isBounded() ? std::min(A.Most, B.Most - 1) : A.Most);
  case clang::BO_Shl:
    return between(A.Least * Power(B.Least), A.Most * Power(B.Most));
  case clang::BO_Shr:
    return Reduced(0, A.Most / Power(B.Least));
  case clang::BO_And:
    return between(0, std::min(A.Most, B.Most));
  case clang::BO_Or:
  case clang::BO_Xor:
    return between(0,
                   int64_t(llvm::NextPowerOf2(std::max(A.Most, B.Most))) - 1);
  default:
    return {};
  }
}

static bool namesLane(StringRef Name) {
  return Name.contains_insensitive("lane") &&
         llvm::none_of(
             std::array{"lanes", "plane", "mask"},
             [&](StringRef Other) { return Name.contains_insensitive(Other); });
}

/// The last name of a variable, a member or a call.
static StringRef nameOf(const Expr &E) {
  const clang::NamedDecl *Named = nullptr;
  if (const auto *Name = dyn_cast<clang::DeclRefExpr>(&E))
    Named = Name->getDecl();
  else if (const auto *Member = dyn_cast<clang::MemberExpr>(&E))
    Named = Member->getMemberDecl();
  return Named && Named->getIdentifier() ? Named->getName() : calleeName(E);
}

static bool alwaysJumps(const Stmt *S) {
  if (const auto *Block = dyn_cast_if_present<clang::CompoundStmt>(S))
    return alwaysJumps(Block->body_back());
  return llvm::isa_and_present<clang::ReturnStmt, clang::BreakStmt,
                               clang::ContinueStmt, clang::GotoStmt>(S);
}

namespace {

/// Evaluates expressions under the conditions that hold at one place.
class Evaluator {
public:
  Evaluator(const Stmt &Place, const VariableUses &Uses,
            const clang::ASTContext &Context)
      : Uses(Uses), Context(Context) {
    for (const Stmt *At = &Place; const Stmt *Around = Uses.parentOf(*At);
         At = Around)
      enter(*Around, At);
  }

  CountRange rangeOf(const Expr &Written);

  bool IsDead = false;

private:
  /// `Subject Op Bound` holds. Without a bound, the subject is not zero.
  struct Relation {
    unsigned Subject;
    clang::BinaryOperatorKind Op;
    const Expr *Bound;
  };

  void enter(const Stmt &Around, const Stmt *Part);
  void assume(const Expr *Condition, bool Holds);
  CountRange compute(const Expr &E);
  CountRange computeCall(const clang::CallExpr &Call);
  CountRange computeResult(const clang::CallExpr &Call,
                           const clang::FunctionDecl &Callee);
  CountRange computeVariable(const clang::VarDecl &Variable);
  void narrow(CountRange &Range, const Relation &By);

  const VariableUses &Uses;
  const clang::ASTContext &Context;
  SmallVector<Relation> Relations;
  /// In a callee: its parameters, and the variables that it captures.
  llvm::SmallDenseMap<const clang::VarDecl *, CountRange> FromCaller;
  /// The expressions that are being evaluated, which may refer to each other.
  SmallVector<unsigned> Open;
  unsigned StepsLeft = 200;
};

} // namespace

void Evaluator::enter(const Stmt &Around, const Stmt *Part) {
  if (const auto *If = dyn_cast<clang::IfStmt>(&Around)) {
    if (Part == If->getThen() || Part == If->getElse())
      assume(If->getCond(), Part == If->getThen());
  } else if (const auto *Choice =
                 dyn_cast<clang::ConditionalOperator>(&Around)) {
    if (Part != Choice->getCond())
      assume(Choice->getCond(), Part == Choice->getTrueExpr());
  } else if (const auto *For = dyn_cast<clang::ForStmt>(&Around)) {
    if (Part == For->getBody() || Part == For->getInc())
      assume(For->getCond(), true);
  } else if (const auto *While = dyn_cast<clang::WhileStmt>(&Around)) {
    if (Part == While->getBody())
      assume(While->getCond(), true);
  } else if (const auto Logic = asBinary(&Around)) {
    if (Logic->is({clang::BO_LAnd, clang::BO_LOr}) && Part == Logic->Right)
      assume(Logic->Left, Logic->Op == clang::BO_LAnd);
  } else if (const auto *Block = dyn_cast<clang::CompoundStmt>(&Around)) {
    for (const Stmt *Earlier :
         llvm::make_range(Block->body_begin(), llvm::find(Block->body(), Part)))
      if (const auto *Exit = dyn_cast<clang::IfStmt>(Earlier);
          Exit && alwaysJumps(Exit->getThen()))
        assume(Exit->getCond(), false);
      else if (const auto *Assertion = dyn_cast<clang::ParenExpr>(Earlier);
               Assertion && isa<BinaryOperator>(Assertion->IgnoreParenCasts()))
        assume(Assertion, true); // The prelude's assert is `((void)(test))`.
  }
}

void Evaluator::assume(const Expr *Condition, bool Holds) {
  if (!Condition)
    return;
  const Expr &Test = *Condition->IgnoreParenCasts();
  const auto *Not = dyn_cast<clang::UnaryOperator>(&Test);
  const auto Pair = asBinary(&Test);
  if (std::optional<llvm::APSInt> Constant = integerValue(Test, Context)) {
    IsDead |= Constant->getBoolValue() != Holds;
  } else if (Not && Not->getOpcode() == clang::UO_LNot) {
    assume(Not->getSubExpr(), !Holds);
  } else if (Pair && Pair->Op == (Holds ? clang::BO_LAnd : clang::BO_LOr)) {
    assume(Pair->Left, Holds);
    assume(Pair->Right, Holds);
  } else if (Pair && (BinaryOperator::isRelationalOp(Pair->Op) ||
                      BinaryOperator::isEqualityOp(Pair->Op))) {
    const clang::BinaryOperatorKind Op =
        Holds ? Pair->Op : BinaryOperator::negateComparisonOp(Pair->Op);
    Relations.push_back({hashOf(*Pair->Left, Context), Op, Pair->Right});
    Relations.push_back({hashOf(*Pair->Right, Context),
                         BinaryOperator::reverseComparisonOp(Op), Pair->Left});
  } else if (Holds) {
    Relations.push_back({hashOf(Test, Context), clang::BO_NE, nullptr});
  }
}

void Evaluator::narrow(CountRange &Range, const Relation &By) {
  const CountRange Bound = By.Bound ? rangeOf(*By.Bound) : CountRange{0, 0};
  const bool IsStrict = By.Op == clang::BO_LT || By.Op == clang::BO_GT;
  if (By.Op == clang::BO_NE) {
    if (Bound.Least != Bound.Most)
      return;
    // Whoever excludes 32 or 64 takes it for the greatest value.
    if (Bound.Most == Range.Least)
      ++Range.Least;
    else if (Bound.Most == Range.Most || Bound.Most == 32 || Bound.Most == 64)
      Range.Most = std::min(Range.Most, Bound.Most - 1);
    return;
  }
  if (By.Op != clang::BO_LT && By.Op != clang::BO_LE)
    Range.Least = std::max(Range.Least, Bound.Least + IsStrict);
  if (By.Op != clang::BO_GT && By.Op != clang::BO_GE && Bound.isBounded())
    Range.Most = std::min(Range.Most, Bound.Most - IsStrict);
}

CountRange Evaluator::computeVariable(const clang::VarDecl &Variable) {
  if (!Variable.isLocalVarDecl() || FromCaller.contains(&Variable))
    return FromCaller.lookup(&Variable);
  std::optional<CountRange> Range;
  if (Variable.hasInit())
    Range = rangeOf(*Variable.getInit());
  bool Rises = false, Falls = false;
  for (const Expr *Change : Uses.changesOf(Variable)) {
    const auto Pair = asBinary(Change);
    const auto *Unary = dyn_cast<clang::UnaryOperator>(Change);
    if (Pair && Pair->Op == clang::BO_Assign) {
      const CountRange Stored = rangeOf(*Pair->Right);
      Range = either(Range.value_or(Stored), Stored);
    } else if ((Unary && Unary->isDecrementOp()) ||
               (Pair && Pair->is({clang::BO_SubAssign, clang::BO_ShrAssign,
                                  clang::BO_DivAssign, clang::BO_RemAssign,
                                  clang::BO_AndAssign}))) {
      Falls = true;
    } else {
      Rises = true;
    }
  }
  return Range ? CountRange{Falls ? 0 : Range->Least,
                            Rises ? CountRange::Unbounded : Range->Most}
               : CountRange();
}

CountRange Evaluator::computeCall(const clang::CallExpr &Call) {
  StringRef Name = calleeName(Call);
  if (Call.getNumArgs() == 2 && (Name.ends_with_insensitive("min") ||
                                 Name.ends_with_insensitive("max"))) {
    const CountRange A = rangeOf(*Call.getArg(0)), B = rangeOf(*Call.getArg(1));
    return Name.ends_with_insensitive("min")
               ? CountRange{std::min(A.Least, B.Least),
                            std::min(A.Most, B.Most)}
               : CountRange{std::max(A.Least, B.Least),
                            std::max(A.Most, B.Most)};
  }
  if (const int64_t Bits = Name.consume_back("ll") ? 64 : 32;
      llvm::is_contained({"__popc", "__clz", "__ffs"}, Name))
    return {0, Bits};
  const clang::FunctionDecl *Callee = Call.getDirectCallee();
  return Callee && Callee->hasBody(Callee) && Callee->getBody()
             ? computeResult(Call, *Callee)
             : CountRange();
}

CountRange Evaluator::computeResult(const clang::CallExpr &Call,
                                    const clang::FunctionDecl &Callee) {
  const VariableUses InCallee(*Callee.getBody());
  decltype(FromCaller) Given;
  // From the end, since an operator's object is an argument too.
  for (auto [Parameter, Argument] : llvm::zip(
           llvm::reverse(Callee.parameters()), llvm::reverse(Call.arguments())))
    if (!Callee.isVariadic() && InCallee.changesOf(*Parameter).empty())
      Given[Parameter] = rangeOf(*Argument);
  SmallVector<const clang::ReturnStmt *> Returns;
  forEachStatement(*Callee.getBody(), [&](const Stmt &S) {
    if (const auto *Name = dyn_cast<clang::DeclRefExpr>(&S);
        Name && Name->refersToEnclosingVariableOrCapture())
      Given[variableNamedBy(*Name)] = rangeOf(*Name);
    if (const auto *Return = dyn_cast<clang::ReturnStmt>(&S);
        Return && Return->getRetValue())
      Returns.push_back(Return);
  });
  std::optional<CountRange> Range;
  for (const clang::ReturnStmt *Return : Returns) {
    Evaluator Inner(*Return, InCallee, Context);
    Inner.FromCaller = Given;
    Inner.StepsLeft = StepsLeft;
    const CountRange Returned = Inner.rangeOf(*Return->getRetValue());
    StepsLeft = Inner.StepsLeft;
    Range = either(Range.value_or(Returned), Returned);
  }
  return Range.value_or(CountRange());
}

CountRange Evaluator::compute(const Expr &E) {
  // The parentheses of a dependent `T count(x)` have no type.
  if (E.getType().isNull())
    return {};
  if (E.getType()->isBooleanType())
    return {0, 1};
  if (nameOf(E) == "warpSize" || nameOf(E) == "hipshift__warp_size")
    return {32, 32};
  if (const auto Pair = asBinary(&E))
    return combine(Pair->Op, rangeOf(*Pair->Left), rangeOf(*Pair->Right));
  if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(&E)) {
    const auto Arm = [&](const Expr &Value, bool Holds) {
      Evaluator Inner = *this;
      Inner.assume(Choice->getCond(), Holds);
      const CountRange Range = Inner.rangeOf(Value);
      StepsLeft = Inner.StepsLeft;
      return Range;
    };
    const CountRange First = Arm(*Choice->getTrueExpr(), true);
    return either(First, Arm(*Choice->getFalseExpr(), false));
  }
  if (const auto *Call = dyn_cast<clang::CallExpr>(&E))
    return computeCall(*Call);
  const clang::VarDecl *Variable = variableNamedBy(E);
  return Variable ? computeVariable(*Variable) : CountRange();
}

CountRange Evaluator::rangeOf(const Expr &Written) {
  if (std::optional<llvm::APSInt> Constant = integerValue(Written, Context)) {
    const int64_t Value = Constant->tryExtValue().value_or(-1);
    return Value < 0 ? CountRange() : between(Value, Value);
  }
  const Expr &E = *Written.IgnoreParenCasts();
  const unsigned Hash = hashOf(E, Context);
  if (StepsLeft == 0 || llvm::is_contained(Open, Hash))
    return {};
  --StepsLeft;
  Open.push_back(Hash);
  CountRange Range = compute(E);
  if (!Range.isBounded() && namesLane(nameOf(E)))
    Range.Most = 31;
  for (const Relation &Each : Relations)
    if (Each.Subject == Hash)
      narrow(Range, Each);
  Open.pop_back();
  return Range;
}

std::optional<CountRange> rangeOf(const Expr &E, const VariableUses &Uses,
                                  const clang::ASTContext &Context) {
  Evaluator At(E, Uses, Context);
  return At.IsDead ? std::nullopt : std::optional(At.rangeOf(E));
}

} // namespace hipshift
