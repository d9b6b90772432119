//===- Divergence.cpp - Which values differ between threads ---------------===//

#include "Rules/Warp/Detail/Divergence.h"

namespace hipshift::warp {

/// A collective whose result is the same in all lanes of a warp.
static bool broadcasts(const Token &Name) {
  return Name.isOneOf({"__shfl_sync", "__ballot_sync", "__any_sync",
                       "__all_sync", "__uni_sync", "shfl", "ballot", "any",
                       "all"}) ||
         Name.Text.starts_with("__reduce_");
}

static bool namesLane(const Token &Name) {
  return Name.isIdentifier() && Name.Text.contains_insensitive("lane");
}

Divergence::Divergence(const Function &F, const TranslationUnit &Unit)
    : Unit(Unit), Flow(findControlFlow(contentsOf(*F.Body))) {
  for (const Token &Name : contentsOf(*F.Body)) {
    if (!Name.isIdentifier() || !isAssignment(Name.next()) ||
        Name.previous().isOneOf({".", "->"}))
      continue;
    TokenRange Value = expressionFrom(Name.next(2));
    Varies Variation =
        std::max(Variables.lookup(Name.Text), variationOf(Value));
    Variables[Name.Text] = Variation;
    if (repeatsInBlock(Value))
      Repeating.insert(Name.Text);
  }
}

Varies Divergence::variationOfName(const Token &Name) const {
  if (Name.is("threadIdx"))
    return Name.next(2).is("x") ? Varies::ByLane : Varies::ByWarp;
  if (Name.next().is("(") && (Name.is("thread_rank") || namesLane(Name)))
    return Varies::ByLane;
  if (Name.is("meta_group_rank"))
    return Varies::ByWarp;
  return Name.previous().isOneOf({".", "->"}) ? Varies::Never
                                              : Variables.lookup(Name.Text);
}

bool Divergence::mergesLanes(const Token &Operator) const {
  if (!Operator.isOneOf({"/", ">>", "<", ">="}))
    return false;
  const Token &Operand = Operator.next();
  std::optional<Integer> Value =
      Unit.evaluate({&Operand, &Operand.afterGroup()});
  if (!Value)
    return Operand.Text.contains_insensitive("warp") ||
           Operand.next(2).isOneOf({"size", "num_threads"});
  return Operator.is(">>") ? Value->Value >= 5 : Value->Value % 32 == 0;
}

Varies Divergence::variationOf(TokenRange Expression) const {
  Varies Result = Varies::Never, Term = Varies::Never;
  for (const Token *T = Expression.begin(); T < Expression.end();
       T = &T->afterGroup()) {
    if (T->isOpening()) {
      Varies Inner = variationOf(contentsOf(*T));
      Term = std::max(Term, broadcasts(T->previous())
                                ? std::min(Inner, Varies::ByWarp)
                                : Inner);
    } else if (T->isIdentifier()) {
      Term = std::max(Term, variationOfName(*T));
    } else if (mergesLanes(*T)) {
      // `lane < 32` is a bound on warps, `x + lane / 32` leaves `x` as it was.
      Term = std::min(Term, Varies::ByWarp);
    } else if (T->isOneOf({"+", "-", "&&", "||", "?", ":", ","})) {
      Result = std::max(Result, std::exchange(Term, Varies::Never));
    }
  }
  return std::max(Result, Term);
}

bool Divergence::repeatsInBlock(TokenRange Expression) const {
  return llvm::any_of(Expression, [&](const Token &T) {
    return T.isOneOf({"%", "&", "/", ">>", "["}) || namesLane(T) ||
           Repeating.contains(T.Text) ||
           (T.is("thread_rank") &&
            (T.previous(2).Text.contains_insensitive("warp") ||
             T.previous(2).Text.contains_insensitive("tile")));
  });
}

/// The operands of the \p Operator tokens outside brackets.
static SmallVector<TokenRange> splitAt(TokenRange Expression,
                                       StringRef Operator) {
  while (!Expression.empty() &&
         Expression.front().partner() == &Expression.back())
    Expression = contentsOf(Expression.front());
  SmallVector<TokenRange> Operands;
  const Token *First = Expression.begin();
  for (const Token *T = First; T < Expression.end(); T = &T->afterGroup())
    if (T->is(Operator))
      Operands.emplace_back(std::exchange(First, T + 1), T);
  Operands.emplace_back(First, Expression.end());
  return Operands;
}

bool Divergence::isGuarded(const Token &T,
                           llvm::function_ref<bool(TokenRange)> Accepts) const {
  auto Tests = [&](TokenRange Condition, StringRef Joiner,
                   StringRef Comparison) {
    return llvm::any_of(splitAt(Condition, Joiner), [&](TokenRange Test) {
      SmallVector<TokenRange> Sides = splitAt(Test, Comparison);
      if (Sides.size() == 2)
        return Accepts(Sides[0]) != Accepts(Sides[1]);
      // `!x` and `x` compare with zero, as does `x > 0`.
      if (Comparison == "==")
        return !Test.empty() && Test.front().is("!") && Accepts(Test);
      return Test.size() <= 5 && Accepts(Test) &&
             (Test.back().isIdentifier() || Test.back().is("0")) &&
             !mentions(Test, "==") && !mentions(Test, "<") &&
             !mentions(Test, ">=") && !mentions(Test, "!");
    });
  };
  return llvm::any_of(Flow.Choices, [&](const Choice &C) {
    if (holds(C.Then, T))
      return Tests(C.Condition, "&&", "==");
    bool ReturnedEarlier =
        C.Then.end() <= &T && mentions(C.Then.take_front(2), "return");
    return (holds(C.Else, T) || ReturnedEarlier) &&
           Tests(C.Condition, "||", "!=");
  });
}

bool Divergence::isForOneThread(const Token &T) const {
  return isGuarded(T, [&](TokenRange Side) {
    return variationOf(Side) == Varies::ByLane && !repeatsInBlock(Side);
  });
}

bool Divergence::isForOneLane(const Token &T) const {
  return isGuarded(T, [&](TokenRange Side) {
    return variationOf(Side) == Varies::ByLane || llvm::any_of(Side, namesLane);
  });
}

} // namespace hipshift::warp
