//===- ApiArguments.cpp - Calls that need more than a new name ------------===//

#include "Rules/Api/Detail/ApiCalls.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  const auto HasForms = [&](const NameMapping &Mapping) {
    return !Ctx.mappings().findCalls(Mapping.Cuda).empty();
  };
  for (const ApiUse Use : findApiUses(Ctx, HasForms)) {
    const std::optional<ArgumentChange> Change = findArgumentChange(Use, Ctx);
    if (!Change)
      continue;
    if (Change->Remedy)
      Ctx.rewrite(Use.Name->Range,
                  "HIP takes the arguments of '" + Use.Name->Text +
                      "' differently",
                  *Change->Remedy);
    else
      reportObstacle(Ctx, *Use.Name,
                     "HIP lacks this form of '" + Use.Name->Text + "'; " +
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
and is an error otherwise. A call through a pointer, or through a macro that is
just another name for the function, is only renamed.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
