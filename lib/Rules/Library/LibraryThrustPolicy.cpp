//===- LibraryThrustPolicy.cpp - cuda::par without thrust:: ---------------===//

#include "RuleKit/PortableEdits.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (const Token *Use : Ctx.file().uses("cuda")) {
    const Token &Before = Use->previous();
    const bool IsUnqualified =
        !Before.is("::") || Use->previous(2).is("system");
    if (IsUnqualified && !Use->previous(4).is("thrust") &&
        Use->next().is("::") && Use->next(2).isOneOf({"par", "par_nosync"}) &&
        Ctx.unit().macros("cuda").empty())
      Ctx.rewrite(
          Use->Range, "rocThrust's policies are in 'thrust::hip'",
          Ctx.target().IsPortable
              ? Fix().include(portable::ThrustHeader)
              : Fix().replace(*Use, Before.is("::") ? "hip" : "thrust::hip"));
  }
}

extern const Rule LibraryThrustPolicy{
    .Id = "library-thrust-policy",
    .Summary = "Renames Thrust's CUDA policies after a using-directive",
    .Documentation = R"(
api-name turns `thrust::cuda` into `thrust::hip`. This rule finds the execution
policies where `thrust::` is left out.

```cuda
using namespace thrust;
sort(cuda::par.on(stream), first, last);         // before
sort(thrust::hip::par.on(stream), first, last);  // after
```
)",
    .Check = check,
};

} // namespace hipshift::rules
