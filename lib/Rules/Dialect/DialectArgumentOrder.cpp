//===- DialectArgumentOrder.cpp - Random numbers drawn in one call --------===//

#include "RuleKit/VendorCalls.h"
#include "Syntax/Keywords.h"
#include "llvm/ADT/MapVector.h"

namespace hipshift::rules {

/// Whether \p Name suggests a function that draws random numbers.
static bool namesDraw(StringRef Name) {
  return !Name.contains_insensitive("operand") &&
         llvm::any_of(
             std::array{"rand", "rnd", "lcg", "xorshift", "uniform"},
             [&](StringRef Stem) { return Name.contains_insensitive(Stem); });
}

static bool namesGenerator(StringRef Name) {
  return llvm::is_contained({"rng", "prng", "gen", "engine", "generator"},
                            Name);
}

/// `rand()`, `rng()`, `rng.next()` or `normal(rng)`.
static bool isDraw(const Token &Use) {
  return Use.next().is("(") ||
         (namesGenerator(Use.Text) &&
          ((Use.next().is(".") && Use.next(3).is("(")) ||
           (Use.previous().is("(") && Use.previous(2).isIdentifier() &&
            Use.next().is(")"))));
}

static void check(RuleContext &Ctx) {
  if (Ctx.file().source().language() == Language::C || !hasNvccCode(Ctx))
    return;
  llvm::MapVector<const Token *, SmallVector<const Token *, 2>> DrawsByBracket;
  for (const auto &[Name, Uses] : Ctx.file().names())
    if (namesGenerator(Name) ||
        (llvm::any_of(Uses,
                      [](const Token *Use) { return Use->next().is("("); }) &&
         namesDraw(Name)))
      for (const Token *Use : Uses)
        if (isDraw(*Use) && Ctx.unit().spaceOf(*Use) == ExecutionSpace::Host &&
            isSeenByNvcc(Ctx, *Use))
          for (const Token *Open = Use->enclosing(); Open && Open->is("(");
               Open = Open->enclosing())
            DrawsByBracket[Open].push_back(Use);

  for (const auto &[Open, Draws] : DrawsByBracket) {
    const Token &Callee = Open->previous();
    std::optional<Call> C = Callee.isIdentifier() && !isStatementKeyword(Callee)
                                ? parseCall(Callee)
                                : std::nullopt;
    auto HoldsDraw = [&](TokenRange Argument) {
      return llvm::any_of(
          Draws, [&](const Token *Draw) { return holds(Argument, *Draw); });
    };
    if (C && llvm::count_if(C->Arguments, HoldsDraw) > 1)
      Ctx.warn(Callee.Range, "GCC evaluates these arguments from right to left "
                             "and Clang from left to right, so they get other "
                             "random numbers; draw them into variables first");
  }
}

extern const Rule DialectArgumentOrder{
    .Id = "dialect-argument-order",
    .Summary = "Reports host calls whose arguments each draw a random number",
    .Documentation = R"(
C++ leaves open which argument of a call is evaluated first. nvcc passes host code
to GCC, which on x86 starts with the last; HIP's compiler starts with the first. A
seeded program then makes other data.

```cuda
point = make_float2(rand(), rand());  // reported

float y = rand(), x = rand();         // what GCC did
point = make_float2(x, y);
```

The rule knows a generator by its name, such as `rand`, `frand`, `lcg` or `rng`. It
does not see other side effects.
)",
    .Check = check,
};

} // namespace hipshift::rules
