//===- MathShiftCount.cpp - Shifts by 32 ----------------------------------===//

#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static bool is32(const Token &T, const RuleContext &Ctx) {
  if (std::optional<Integer> Value = Ctx.unit().evaluate(T))
    return Value->Value == 32;
  return T.Text.contains_insensitive("warp") &&
         T.Text.ends_with_insensitive("size");
}

/// Whether a count has one of the forms that programs let reach 32.
static bool reaches32(RuleContext &Ctx, TokenRange Count) {
  if (Count.front().isOneOf({"__popc", "__clz"}))
    return true;
  if (!Count.front().is("(") || Count.size() < 5)
    return false;
  TokenRange Inner = contentsOf(Count.front());
  if (Inner[1].is("-") && is32(Inner[0], Ctx) &&
      !Inner[2].isOneOf({"1", "1u", "1U"}))
    return !Ctx.unit().evaluate(Inner) &&
           !Ctx.facts()
                .at<Operands>(Count.front().previous())
                .always([](const Operands &Shift) {
                  return Shift.Items[1].Value && Shift.Items[1].Value != 32;
                });
  return Inner.size() == 3 && Inner[0].Text.contains_insensitive("lane") &&
         Inner[1].is("+") && Inner[2].isOneOf({"1", "1u", "1U"});
}

/// In `x << n | x >> (32 - n)`, both vendors give x when n is 0.
static bool isRotation(const SyntaxFile &File, TokenRange Value,
                       const Token &Shift) {
  const Token *First = &Shift, *Last = &Shift;
  while (!First->isEnd() && !First->isOneOf({";", "{", "}"}))
    --First;
  while (!Last->isEnd() && !Last->is(";"))
    ++Last;
  TokenRange Statement = tokensFrom(*First, *Last);
  return mentions(Statement, "|") &&
         llvm::any_of(Statement, [&](const Token &T) {
           return T.isOneOf({"<<", ">>"}) && !T.is(Shift.Text) &&
                  File.text(tokensFrom(startOfPostfix(T.previous()),
                                       T.previous())) == File.text(Value);
         });
}

static void checkShift(RuleContext &Ctx, const Token &Shift) {
  const Token &Group = Shift.next(Shift.next().isIdentifier() ? 2 : 1);
  if (!Group.is("(") || !Group.partner())
    return;
  TokenRange Count = tokensFrom(Shift.next(), *Group.partner());
  if (Group.afterGroup().isOneOf({"+", "-", "*", "/", "%"}) ||
      !reaches32(Ctx, Count))
    return;

  const Token *First = &startOfPostfix(Shift.previous());
  while (First->previous().is("~"))
    --First;
  TokenRange Value = tokensFrom(*First, Shift.previous());
  if (isRotation(Ctx.file(), Value, Shift))
    return;
  const Fact<TypeFact> Type = Ctx.facts().operandType(Shift, 0);
  if (Type.always(
          [](const TypeFact &T) { return !T.isInteger() || T.Bits > 32; }))
    return;
  StringRef Message = "this count can be 32, which shifts every bit out on "
                      "NVIDIA and none on AMD";
  if (!Type.always(std::mem_fn(&TypeFact::isInteger)) ||
      !First->previous().isOneOf({"(", "[", "=", ",", "?", ":", "&", "|", "^",
                                  "&=", "|=", "^=", "return"}))
    return Ctx.warn(Shift.Range,
                    Message + "; test for that count, or shift a 64-bit value");
  Span Gap{Shift.previous().Range.End, Shift.Range.Begin};
  bool IsBlank = Ctx.file().source().text(Gap).trim(' ').empty();
  Fix Remedy =
      Fix()
          .insert(First->Range.Begin, Shift.is("<<") ? "hipshift::shift_left("
                                                     : "hipshift::shift_right(")
          .replace(Span{IsBlank ? Gap.Begin : Gap.End, Shift.Range.End}, ",")
          .include("hipshift/shift.h");
  if (Count.front().is("(")) // Its closing parenthesis becomes the call's.
    Remedy.remove(Count.front().Range);
  else
    Remedy.insert(Count.back().Range.End, ")");
  Ctx.rewrite(Shift.Range, Message, Remedy);
}

static void check(RuleContext &Ctx) {
  if (Ctx.file().uses("__global__").empty() &&
      Ctx.file().uses("__device__").empty())
    return;
  for (const Function &F : Ctx.file().outline().Functions)
    if (F.Body && Ctx.unit().spaceOf(F) == ExecutionSpace::Device)
      for (const Token &T : tokensFrom(*F.Body, *F.Last))
        if (T.isOneOf({"<<", ">>"}) && !T.InDirective && !findOpeningAngle(T) &&
            Ctx.isOpen(T))
          checkShift(Ctx, T);
}

extern const Rule MathShiftCount{
    .Id = "math-shift-count",
    .Summary = "Keeps NVIDIA's result for shifts whose count can be 32",
    .Documentation = R"(
Shifting a 32-bit value by 32 is undefined in C++. NVIDIA's hardware shifts every
bit out, and device code often relies on that. AMD's uses only five bits of the
count, and so leaves the value as it is.

```cuda
unsigned below = ~0u >> (32 - lane);                     // before
unsigned below = hipshift::shift_right(~0u, 32 - lane);  // after
```

The rule knows the counts `(32 - n)`, `(warpSize - n)`, `(lane + 1)`, `__popc(x)`
and `__clz(x)`, and leaves rotations alone. It cannot tell whether a plain variable
reaches 32.
)",
    .Check = check,
};

} // namespace hipshift::rules
