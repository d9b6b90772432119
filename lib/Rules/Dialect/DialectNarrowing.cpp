//===- DialectNarrowing.cpp - Braces that narrow --------------------------===//

#include "Facts/Rejections.h"
#include "RuleKit/NarrowingSites.h"
#include "RuleKit/RuleContext.h"
#include "RuleKit/VectorTypes.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift::rules {

constexpr StringLiteral LenientHeader = "hipshift/narrowing.h";

/// dim3 has its own rule, and HIP's vector types convert their components.
static bool convertsAnyway(StringRef Type) {
  std::optional<VectorType> Vector = parseVectorName(Type);
  return Type == "dim3" || (Vector && Vector->Rank > 1);
}

/// Whether another rule is turning these braces into something else.
static bool isRewritten(const Token &Brace, const RuleContext &Ctx) {
  return llvm::any_of(Ctx.findings(), [&](const Finding &F) {
    return F.Remedy && F.Range == Brace.Range;
  });
}

static bool isInTemplate(const Token &T, const SyntaxFile &File) {
  const Function *Around = File.functionOf(T);
  if (Around && mentions(Around->Head, "template"))
    return true;
  for (const Token *Brace = T.enclosing(); Brace; Brace = Brace->enclosing())
    for (const Token *Head = Brace - 1;
         !Head->isEnd() && !Head->isOneOf({";", "{", "}"}); --Head)
      if (Head->is("template"))
        return true;
  return false;
}

static void askForLeniency(const Token *Near, RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  if (llvm::any_of(File.directives().Includes, [](const Include &I) {
        return I.path().ends_with(LenientHeader);
      }))
    return;
  // The pragma must come before any header in which the braces are.
  const Token *First = llvm::find_if(File.tokens(), [&](const Token &T) {
    return Near ? &T == Near
                : T.What == Token::Kind::HeaderName &&
                      !Ctx.mappings().findHeader(T.Text.trim("<>\""));
  });
  if (First != File.tokens().end())
    Ctx.rewrite(First->Range,
                "braces in a macro or template narrow, which only nvcc accepts",
                Fix().include(LenientHeader));
}

static void check(RuleContext &Ctx) {
  // C allows narrowing.
  if (Ctx.unit().root().source().language() == Language::C)
    return;

  llvm::SmallPtrSet<const Token *, 8> Done;
  for (const Narrowing &N :
       findNarrowings(Ctx.facts(), findNarrowingSites(Ctx.unit()))) {
    if (!Done.insert(N.Value.empty() ? N.Near : N.Value.begin()).second)
      continue;
    const Token *Brace =
        N.Value.empty() ? nullptr : N.Value.front().enclosing();
    if (!Brace || !Brace->is("{") || !Brace->partner()) {
      if (!N.Near || !Ctx.unit().canExpandTo(*N.Near, "dim3"))
        askForLeniency(N.Near, Ctx);
      continue;
    }
    std::optional<TypeFact> Built =
        Ctx.facts().type(tokensFrom(*Brace, *Brace->partner()));
    if (isRewritten(*Brace, Ctx) ||
        (Built ? convertsAnyway(Built->Name)
               : convertsAnyway(Brace->previous().Text) ||
                     convertsAnyway(Brace->previous(2).Text)))
      continue;
    if (!Built && isInTemplate(*Brace, Ctx.file()))
      askForLeniency(Brace, Ctx);
    else
      Ctx.rewrite(spanOf(N.Value),
                  "these braces narrow to '" + N.Type +
                      "', which only nvcc accepts",
                  Fix().wrap(N.Value, "static_cast<" + N.Type + ">(", ")"));
  }
}

extern const Rule DialectNarrowing{
    .Id = "dialect-narrowing",
    .Summary = "Casts the values that braces narrow",
    .Documentation = R"(
nvcc warns when a braced initialiser narrows a value. Clang rejects it.

```cuda
Cell here{threadIdx.x};                    // before
Cell here{static_cast<int>(threadIdx.x)};  // after
```

In a macro, or where the target depends on a template parameter, no one cast is
right. The file then includes `hipshift/narrowing.h`, which makes Clang lenient.

A value whose type comes from a header that is not in the tree, or that stands in
an `#if` branch that is off, is not seen. `translate --compile` finds those.
)",
    .Check = check,
    .RunsLast = true,
};

} // namespace hipshift::rules
