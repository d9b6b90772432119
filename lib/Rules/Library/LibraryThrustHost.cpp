//===- LibraryThrustHost.cpp - Thrust under a host compiler ---------------===//

#include "RuleKit/HostThrust.h"
#include "RuleKit/RuleContext.h"
#include "RuleKit/SupportIncludes.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  constexpr StringLiteral Marker = "hipshift/as_hip.h";
  const Include *I = findHostThrust(Ctx.file(), Ctx.unit().tree());
  if (!I || includesDirectly(Ctx.file(), Marker))
    return;
  const std::string Message =
      "this brings in Thrust or CUB, which on AMD no host compiler can read";
  if (Ctx.target().IsBuiltByUs)
    Ctx.rewrite(I->header().Range, Message, Fix().include(Marker));
  else
    Ctx.warn(I->header().Range, Message + "; compile this file with '-x hip'",
             Fix().include(Marker));
}

extern const Rule LibraryThrustHost{
    .Id = "library-thrust-host",
    .Summary = "Gives C++ sources that include Thrust to AMD's compiler",
    .Documentation = R"(
GCC can read NVIDIA's Thrust, so `.cpp` files often use its vectors. Only a HIP
compiler can read rocThrust and hipCUB. Such a source gets a mark, by which the
translated build compiles it as HIP.

```cuda
#include "hipshift/as_hip.h"  // added
#include <thrust/host_vector.h>
```

In a tree with no build file there is a warning too.
)",
    .Check = check,
};

} // namespace hipshift::rules
