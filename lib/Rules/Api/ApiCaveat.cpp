//===- ApiCaveat.cpp - Twins that behave differently ----------------------===//

#include "RuleKit/ApiUses.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::rules {

/// No warning is needed in a call that api-hint deletes.
static bool isDeleted(const Token &Name, const RuleContext &Ctx) {
  return llvm::any_of(Ctx.findings(), [&](const Finding &F) {
    return F.Remedy && llvm::any_of(F.Remedy->Edits, [&](const Edit &E) {
             return E.Range.contains(Name.Range) && E.Range != Name.Range;
           });
  });
}

static void check(RuleContext &Ctx) {
  const auto HasCaveat = [&](const NameMapping &Mapping) {
    return isTranslatable(Mapping, Ctx) && !Mapping.Advice.empty();
  };
  llvm::StringSet<> Given;
  for (const auto [Name, Mapping] : findApiUses(Ctx, HasCaveat))
    if (!isDeleted(*Name, Ctx) && Given.insert(Mapping->Advice).second)
      Ctx.warn(Name->Range, "'" + Mapping->Hip + "' differs from '" +
                                Mapping->Cuda +
                                "': " + asClause(Mapping->Advice));
}

extern const Rule ApiCaveat{
    .Id = "api-caveat",
    .Summary = "Warns where HIP's twin of a name behaves differently",
    .Documentation = R"(
Some names translate and compile, but do not give the same result: random
generators other than XORWOW and Philox, version numbers, modules built for NVIDIA,
source text for hipRTC. Each such difference is reported once in a file.

```cuda
curandStateMRG32k3a state;  // warning: the numbers will probably differ
```

api-coverage.md lists them all.
)",
    .Check = check,
    .RunsLast = true,
};

} // namespace hipshift::rules
