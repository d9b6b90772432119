//===- ApiArguments.cpp - Calls that need more than a new name ------------===//

#include "Rules/Api/Detail/ApiCalls.h"

namespace hipshift::rules {

/// Adds the uses of macros that are only ever another name for one of CUDA's.
static void addAliasUses(std::vector<ApiUse> &Uses, const RuleContext &Ctx) {
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const Macro &M : File->directives().Macros)
      if (const NameMapping *Mapping =
              M.IsFunctionLike || M.Body.size() != 1
                  ? nullptr
                  : Ctx.mappings().findName(M.Body[0].Text);
          Mapping && !File->branchOf(*M.Name) &&
          Ctx.unit().macros(M.Name->Text).size() == 1 &&
          Ctx.unit().declarations(Mapping->Cuda).empty())
        for (const Token *Use : Ctx.file().uses(M.Name->Text))
          Uses.push_back({Use, Mapping});
}

static void check(RuleContext &Ctx) {
  const auto HasForms = [&](const NameMapping &Mapping) {
    return !Ctx.mappings().findCalls(Mapping.Cuda).empty();
  };
  std::vector<ApiUse> Uses = findApiUses(Ctx, HasForms);
  if (!Ctx.target().IsPortable)
    addAliasUses(Uses, Ctx);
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
written out at such a call, unless an `#if` chooses its meaning or the style is
portable. In those cases, and through a pointer, the function is only renamed.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
