//===- LaneOffsets.cpp - The range of a shuffle's offset ------------------===//

#include "Rules/Warp/Detail/LaneOffsets.h"
#include "RuleKit/Variables.h"
#include "Syntax/Statements.h"

namespace hipshift {

static bool isLane(int64_t Value) { return Value >= 0 && Value < 32; }

/// The largest value of a constant expression, with the width taken as 32.
static std::optional<int64_t> boundOf(TokenRange Expression, TokenRange Width,
                                      RuleContext &Ctx) {
  // Only a width that is halved, or stands alone, is largest at 32.
  const bool Grows =
      Expression.size() == 1 ||
      (Expression.size() == 3 && Expression[1].isOneOf({"/", ">>"}) &&
       Expression[2].What == Token::Kind::Number);
  const std::optional<Integer> Value =
      evaluate(Expression, [&](const Token &Name) -> std::optional<Integer> {
        if (const std::optional<Integer> Known = constantOf(Name, Ctx.unit()))
          return Known;
        if ((Name.is("warpSize") && Ctx.isVendorName(Name)) ||
            (Grows && Width.size() == 1 && Name.is(Width[0].Text)))
          return Integer::fromInt(32);
        return std::nullopt;
      });
  return Value ? std::optional(Value->Value) : std::nullopt;
}

/// Whether \p Use, of a variable, may change it.
static bool mayWrite(const Token &Use) {
  return isAssignment(Use.next()) || Use.next().isOneOf({"++", "--"}) ||
         Use.previous().isOneOf({"++", "--"}) ||
         (Use.previous().is("&") && Use.previous(2).isOneOf({"(", ",", "="})) ||
         (Use.previous().is("=") && Use.previous(3).is("&"));
}

/// The largest value of \p Use, if it is the counter of a `for` loop that runs
/// between constants and is never negative.
static std::optional<int64_t> counterBound(const Token &Use, TokenRange Width,
                                           RuleContext &Ctx) {
  const std::optional<Declaration> D = nearestDeclaration(Use, Ctx.file());
  const Token *Open = D ? D->Name->enclosing() : nullptr;
  if (!Open || !Open->previous().is("for") || !Open->partner() ||
      D->Value.empty() || !D->Value.end()->is(";"))
    return std::nullopt;
  const TokenRange Test = expressionFrom(D->Value.end()->next());
  if (Test.empty() || !Test[0].is(Use.Text) || !Test.end()->is(";") ||
      llvm::any_of(statementFrom(Open->afterGroup()), [&](const Token &T) {
        return T.is(Use.Text) && mayWrite(T);
      }))
    return std::nullopt;
  const TokenRange Step(Test.end() + 1, Open->partner());
  const std::optional<int64_t> Start = boundOf(D->Value, Width, Ctx);
  if (!Start || *Start < 0 || Step.size() < 2 || Step.size() > 3 ||
      !mentions(Step.take_front(2), Use.Text) ||
      (Step.size() == 3 && Step[2].What != Token::Kind::Number))
    return std::nullopt;
  if (Step[1].isOneOf({"/=", ">>="}))
    return Start;

  const std::optional<int64_t> End =
      Test.size() > 2 ? boundOf(Test.drop_front(2), Width, Ctx) : std::nullopt;
  if (!End || *End < 0)
    return std::nullopt;
  if (Test[1].isOneOf({"<", "<="}) &&
      (Step[1].isOneOf({"*=", "<<=", "+="}) || mentions(Step, "++")))
    return *End - Test[1].is("<");
  // An unsigned counter would wrap at `>= 0`.
  const bool Stops =
      Test[1].is(">") ||
      (Test[1].is(">=") && D->Type.size() == 1 && D->Type[0].is("int"));
  return Stops && mentions(Step, "--") ? Start : std::nullopt;
}

bool staysWithinWarp(TokenRange Offset, TokenRange Width, RuleContext &Ctx) {
  if (const std::optional<int64_t> Value = Ctx.constantValue(Offset))
    return isLane(*Value);
  if (Ctx.facts().value(Offset).always(isLane))
    return true;
  const bool IsPower = Offset.size() == 3 &&
                       Offset[0].isOneOf({"1", "1u", "1U"}) &&
                       Offset[1].is("<<");
  const std::optional<int64_t> Bound =
      Offset.size() == 1 || IsPower ? counterBound(Offset.back(), Width, Ctx)
                                    : boundOf(Offset, {}, Ctx);
  return Bound && *Bound >= 0 && *Bound < (IsPower ? 5 : 32);
}

} // namespace hipshift
