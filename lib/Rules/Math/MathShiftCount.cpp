//===- MathShiftCount.cpp - Shifts by the width or more -------------------===//

#include "Facts/Records/Habits.h"
#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

static constexpr StringLiteral Problem =
    "this count can reach the operand's width, which shifts every bit out on "
    "NVIDIA and none on AMD";

/// Whether evaluating \p Tokens twice does no harm.
static bool isRepeatable(TokenRange Tokens) {
  return llvm::none_of(Tokens, [](const Token &T) {
    return T.isOneOf({"++", "--", "="}) ||
           (T.is("(") && T.previous().isIdentifier());
  });
}

/// Whether \p Tokens would be several arguments of a macro.
static bool hasBareComma(TokenRange Tokens) {
  return llvm::any_of(Tokens, [&](const Token &T) {
    return T.is(",") && !(T.enclosing() && T.enclosing()->is("(") &&
                          holds(Tokens, *T.enclosing()));
  });
}

static Fix callShiftHelper(TokenRange Value, const Token &Shift,
                           TokenRange Count, const RuleContext &Ctx) {
  const bool IsMacro = Ctx.target().IsPortable;
  const StringRef Side = Shift.Text.starts_with("<<") ? "left" : "right";
  std::string Call = IsMacro ? "HIPSHIFT_SHIFT_" + Side.upper() + "("
                             : "hipshift::shift_" + Side.str() + "(";
  std::string Comma = Shift.Range.End == Count.front().Range.Begin ? ", " : ",";
  if (IsMacro && hasBareComma(Value)) {
    Call += "(";
    Comma.insert(0, ")");
  }
  Fix Remedy = Fix().include("hipshift/shift.h");
  if (Shift.Text.ends_with("=")) {
    Remedy.replace(Shift, "= " + Call + Ctx.file().text(Value) + Comma);
  } else {
    const Span Gap{Value.back().Range.End, Shift.Range.Begin};
    const bool IsBlank = Ctx.file().source().text(Gap).trim(' ').empty();
    Remedy.insert(Value.front().Range.Begin, Call)
        .replace(Span{IsBlank ? Gap.Begin : Gap.End, Shift.Range.End}, Comma);
  }
  if (IsMacro && hasBareComma(Count))
    return Remedy.wrap(Count, "(", "))");
  // The count's closing parenthesis can become the call's.
  if (Count.front().is("(") && Count.front().partner() == &Count.back() &&
      !Shift.InDirective && !hasBareComma(contentsOf(Count.front())))
    return Remedy.remove(Count.front().Range);
  return Remedy.insert(Count.back().Range.End, ")");
}

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const Token *Last = nullptr;
  for (const auto &[Place, Wide] : Ctx.facts().seen<WideShift>()) {
    if (Place.size() != 1 ||
        !Place.front().isOneOf({"<<", ">>", "<<=", ">>="}) ||
        std::exchange(Last, Place.data()) == Place.data())
      continue;
    const Token &Shift = Place.front();
    const TokenRange Value = File.tokensIn(Wide.Value.value_or(Span())),
                     Count = File.tokensIn(Wide.Count.value_or(Span()));
    // C has no templates, and may use the same macro.
    const bool IsSharedWithC =
        Shift.InDirective && isCompiledWith(Ctx, [](const SyntaxFile &Other) {
          return Other.source().language() == Language::C;
        });
    if (Value.empty() || Count.empty() || Value.end() != &Shift ||
        Count.begin() != &Shift.next() || IsSharedWithC ||
        (Shift.Text.ends_with("=") && !isRepeatable(Value)))
      Ctx.warn(Shift.Range, Problem + "; test for that count");
    else
      Ctx.rewrite(Shift.Range, Problem,
                  callShiftHelper(Value, Shift, Count, Ctx));
  }
}

extern const Rule MathShiftCount{
    .Id = "math-shift-count",
    .Summary =
        "Keeps NVIDIA's result for shifts whose count can reach the width",
    .Documentation = R"(
Shifting a 32-bit value by 32, or a 64-bit value by 64, is undefined in C++.
NVIDIA's hardware shifts every bit out, and device code often relies on that. AMD's
uses only the low bits of the count, and so leaves the value as it is.

```cuda
unsigned low = (1u << n) - 1;                       // before
unsigned low = (hipshift::shift_left(1u, n)) - 1;   // after
```

The rule changes a shift where the code shows that its count can get there:

- masks, such as `(1u << n) - 1` and `~0u << n`;
- counts whose bound is too high, such as `32 - n`, `lane + 1` and `__popc(x)`;
- `threadIdx.x`, if a launch in the file shows a block that is wide enough;
- the function's other shifts by the same `n`.

It leaves rotations, and counts that arithmetic, a test or a loop's bound keeps in
range. Where only the data puts a count out of range, the simulator stops.
)",
    .Check = check,
};

} // namespace hipshift::rules
