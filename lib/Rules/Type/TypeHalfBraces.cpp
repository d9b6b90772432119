//===- TypeHalfBraces.cpp - Braces assigned to a pair of halves -----------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/VectorTypes.h"

namespace hipshift::rules {

static bool isPair(StringRef Type) {
  return Type == "__half2" || Type == "__nv_bfloat162";
}

/// The type of what is assigned to at \p Equals, or nothing if it is unknown or
/// is being declared.
static std::string assignedType(const Token &Equals, RuleContext &Ctx) {
  const Token *First = &startOfPostfix(Equals.previous());
  const Token &Variable = *First;
  if (First->previous().is("*"))
    --First;
  if (!First->previous().isOneOf({";", "{", "}", ")", "else"}))
    return "";
  TokenRange Target(First, &Equals);
  // Tokens can tell in a template too.
  SmallVector<StringRef> Words = declaredType(Variable, Ctx.file());
  llvm::erase_if(Words, [](StringRef Word) {
    return Word == "*" || Word == "__restrict__";
  });
  if (!Words.empty() && !mentions(Target, ".") && !mentions(Target, "->"))
    if (auto Types = resolveType(Ctx.unit(), Words);
        Types.size() == 1 && isPair(Types[0]))
      return Types[0];
  std::optional<TypeFact> Type = Ctx.facts().operandType(Equals, 0).known();
  return Type ? Type->Name : "";
}

static void check(RuleContext &Ctx) {
  for (const Token &Brace : Ctx.file().tokens()) {
    if (!Brace.isOpening() || !Brace.is("{") || !Brace.previous().is("=") ||
        !Brace.afterGroup().is(";") || !Ctx.isOpen(Brace) ||
        splitList(contentsOf(Brace)).Items.size() != 2)
      continue;
    if (std::string Type = assignedType(Brace.previous(), Ctx); isPair(Type))
      Ctx.rewrite(Brace.Range,
                  "in HIP, assigning braces to '" + Type + "' is ambiguous",
                  Fix().insert(Brace.Range.Begin, Type));
  }
}

extern const Rule TypeHalfBraces{
    .Id = "type-half-braces",
    .Summary = "Names the type of braces that are assigned to a pair of halves",
    .Documentation = R"(
HIP's `half2` and `bfloat162` can be assigned their raw structs too, so Clang cannot
tell which of the two bare braces build. A declaration needs no help.

```cuda
out[i] = {lo, hi};         // before
out[i] = __half2{lo, hi};  // after
```

A target whose type is a template parameter is not seen.
)",
    .Check = check,
    // The new text has CUDA's name for the type, which api-name then maps.
    .UncoversMore = true,
};

} // namespace hipshift::rules
