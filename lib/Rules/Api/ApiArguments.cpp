//===- ApiArguments.cpp - Calls that need more than a new name ------------===//

#include "Rules/Api/Detail/ApiCalls.h"

namespace hipshift::rules {

/// The function that \p M is another name for, if it is CUDA's.
static const NameMapping *aliased(const Macro &M, const RuleContext &Ctx) {
  const NameMapping *Mapping = M.IsFunctionLike || M.Body.size() != 1
                                   ? nullptr
                                   : Ctx.mappings().findName(M.Body[0].Text);
  return Mapping && Ctx.unit().declarations(Mapping->Cuda).empty() ? Mapping
                                                                   : nullptr;
}

static bool hasOneMeaning(const Macro &M, const SyntaxFile &File,
                          const RuleContext &Ctx) {
  return !File.branchOf(*M.Name) && Ctx.unit().macros(M.Name->Text).size() == 1;
}

/// Adds the uses of macros that are only ever another name for one of CUDA's.
static void addAliasUses(std::vector<ApiUse> &Uses, const RuleContext &Ctx) {
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const Macro &M : File->directives().Macros)
      if (const NameMapping *Mapping = aliased(M, Ctx);
          Mapping && hasOneMeaning(M, *File, Ctx))
        for (const Token *Use : Ctx.file().uses(M.Name->Text))
          Uses.push_back({Use, Mapping});
}

static bool isOnlyCalled(StringRef Name, const RuleContext &Ctx) {
  return llvm::all_of(Ctx.unit().filesAndInputs(), [&](const SyntaxFile *File) {
    return llvm::all_of(File->uses(Name), [](const Token *Use) {
      return Use->next().is("(") ||
             Use->previous().isOneOf({"define", "undef", "ifdef", "ifndef"});
    });
  });
}

/// The calls of an alias that an #if chooses may each need other casts.
static void checkChosenAliases(RuleContext &Ctx) {
  for (const Macro &M : Ctx.file().directives().Macros)
    if (const NameMapping *Mapping = aliased(M, Ctx);
        Mapping && isTranslatable(*Mapping, Ctx) &&
        !hasOneMeaning(M, Ctx.file(), Ctx) && isOnlyCalled(M.Name->Text, Ctx))
      if (std::optional<Fix> Remedy = castInAlias(M, Ctx))
        Ctx.rewrite(M.Body[0].Range,
                    "HIP takes the arguments of '" + Mapping->Cuda +
                        "' differently",
                    *Remedy);
}

static void check(RuleContext &Ctx) {
  const auto HasForms = [&](const NameMapping &Mapping) {
    return !Ctx.mappings().findCalls(Mapping.Cuda).empty();
  };
  std::vector<ApiUse> Uses = findApiUses(Ctx, HasForms);
  if (!Ctx.target().IsPortable) {
    addAliasUses(Uses, Ctx);
    checkChosenAliases(Ctx);
  }
  for (const ApiUse Use : Uses) {
    const std::optional<ArgumentChange> Change = findArgumentChange(Use, Ctx);
    if (!Change)
      continue;
    if (Change->Remedy)
      Ctx.rewrite(Use.Name->Range,
                  "HIP takes the arguments of '" + Use.Mapping->Cuda +
                      "' differently",
                  *Change->Remedy);
    else
      reportObstacle(Ctx, *Use.Name,
                     "HIP lacks this form of '" + Use.Mapping->Cuda + "'; " +
                         asClause(Change->Form->Advice));
  }
}

extern const Rule ApiArguments{
    .Id = "api-arguments",
    .Summary = "Fixes the arguments where HIP's signature differs",
    .Documentation = R"(
HIP lacks many of CUDA's C++ overloads, templates and default arguments, and the
parameters that CUDA 13 added. Such a call gets the casts, the defaults or the
other function that it needs.

```cuda
cudaFuncSetAttribute(kernel, attribute, 60000);               // before
hipFuncSetAttribute((const void *)kernel, attribute, 60000);  // after

cudaEventCreate(&e, flags);          // before
hipEventCreateWithFlags(&e, flags);  // after
```

An argument that HIP has no parameter for is dropped if it is a null constant,
and is an error otherwise. A macro that is just another name for the function is
written out at such a call. If an `#if` chooses its meaning, it gets parameters
and the casts instead. In portable style, and through a pointer, the function is
only renamed.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
