//===- DialectNarrowing.cpp - Braces that narrow --------------------------===//

#include "Facts/Records/Lists.h"
#include "RuleKit/RuleContext.h"
#include "RuleKit/VectorTypes.h"

namespace hipshift::rules {

constexpr StringLiteral LenientHeader = "hipshift/narrowing.h";

/// Whether \p Rule has a fix for these braces already.
static bool isRewritten(const Token &Brace, StringRef Rule,
                        const RuleContext &Ctx) {
  return llvm::any_of(Ctx.findings(), [&](const Finding &F) {
    return F.Remedy && F.Range == Brace.Range && F.Source->Id == Rule;
  });
}

/// \p Near is null for braces in a header that is not translated.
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

/// Whether another rule hands \p Value to a helper that gives the right type.
static bool isConverted(TokenRange Value, const RuleContext &Ctx) {
  return llvm::any_of(Ctx.findings(), [&](const Finding &F) {
    return F.Remedy && F.Range == spanOf(Value) &&
           llvm::is_contained(
               {"type-float-cast", "type-half-cast", "type-half-raw"},
               F.Source->Id) &&
           F.Remedy->Edits.front().Range.Begin == F.Range.Begin &&
           F.Remedy->Edits.front().Range.empty();
  });
}

static void checkValue(TokenRange Value, RuleContext &Ctx) {
  if (isConverted(Value, Ctx))
    return;
  const Token *Brace = Value.front().enclosing();
  if (!Brace || !Brace->is("{") || !Brace->partner()) {
    if (!Ctx.unit().canExpandTo(Value, "dim3") &&
        !(Brace && Ctx.unit().canExpandTo(Brace->previous(), "dim3")))
      askForLeniency(Value.begin(), Ctx);
    return;
  }
  const Fact<BracedList> List = Ctx.facts().at<BracedList>(*Brace);
  const bool UsesHelper = isRewritten(*Brace, "type-vector-braces", Ctx);
  // HIP's vectors convert their components. `braced` converts to all but a
  // class.
  const auto Converts = [&](const BracedList &L) {
    const std::optional<VectorType> Vector = parseVectorName(L.Type);
    return UsesHelper ? L.Type != "dim3" && !L.Type.starts_with("struct ")
                      : Vector && Vector->Rank > 1;
  };
  if (isRewritten(*Brace, "launch-dim3-braces", Ctx) ||
      isRewritten(*Brace, "dialect-narrowing", Ctx) ||
      ((UsesHelper || !List.seen().empty()) &&
       llvm::all_of(List.seen(), Converts)))
    return;
  const std::optional<Narrowing> Cast =
      Ctx.facts().at<Narrowing>(Value).known();
  if (!Cast || !List.always([&](const BracedList &L) {
        return !L.Type.empty() && L.Type == List.seen().front().Type;
      }))
    return askForLeniency(Brace, Ctx);
  Ctx.rewrite(spanOf(Value),
              "these braces narrow to '" + Cast->Type +
                  "', which only nvcc accepts",
              Fix().wrap(Value, "static_cast<" + Cast->Type + ">(", ")"));
}

static void check(RuleContext &Ctx) {
  // C allows narrowing.
  if (Ctx.unit().root().source().language() == Language::C)
    return;
  for (const auto &[Value, Cast] : Ctx.facts().seen<Narrowing>())
    checkValue(Value, Ctx);
  for (const auto &[Start, List] : Ctx.facts().seen<HeaderList>())
    if (List.Vector.empty() &&
        !Ctx.unit().tree().isInput(followPath(Ctx.file(), List.Path)))
      return askForLeniency(nullptr, Ctx);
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

A value whose type comes from a header that neither the tree nor `-I` supplies is
not seen. `translate --compile` finds those.
)",
    .Check = check,
    .RunsLast = true,
};

} // namespace hipshift::rules
