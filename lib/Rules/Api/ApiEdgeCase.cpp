//===- ApiEdgeCase.cpp - Calls that ROCm refuses or answers otherwise -----===//

#include "Rules/Api/Detail/ApiCalls.h"
#include "Rules/Api/Detail/ApiHelpers.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  const auto IsFunction = [](const NameMapping &Mapping) {
    return Mapping.Kind == NameKind::Function;
  };
  for (const ApiUse Use : findApiUses(Ctx, IsFunction))
    if (const ApiHelper *Helper = findHelper(Use, Ctx);
        Helper && !findArgumentChange(Use, Ctx)) // api-arguments does both.
      Ctx.rewrite(Use.Name->Range, Helper->message(*Use.Mapping),
                  useHelper(*Helper, *Use.Name, Ctx));
}

extern const Rule ApiEdgeCase{
    .Id = "api-edge-case",
    .Summary = "Calls a helper where ROCm refuses what CUDA accepts",
    .Documentation = R"(
Some of HIP's functions refuse arguments that CUDA's accept, or answer
differently. A call becomes one of a helper, in C too, unless its arguments or the
rest of the project show that the difference cannot arise.

```cuda
cudaMemcpyToSymbol(table, p, n, 0, cudaMemcpyDefault);        // before
hipshift_memcpy_to_symbol(table, p, n, 0, hipMemcpyDefault);  // after
```

runtime.md lists the calls.
)",
    .Check = check,
};

} // namespace hipshift::rules
