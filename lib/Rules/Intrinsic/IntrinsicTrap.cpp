//===- IntrinsicTrap.cpp - __trap -----------------------------------------===//

#include "RuleKit/PortableEdits.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (const Token *Use : Ctx.vendorUses("__trap")) {
    Fix Remedy =
        Fix().replace(*Use, "__builtin_trap").include("hipshift/trap.h");
    if (Use->previous().is("::")) // On NVIDIA the new name is a macro.
      Remedy.remove(Use->previous().Range);
    if (Ctx.target().IsPortable)
      Remedy = defineOnAmd("__trap", "__builtin_trap");
    Ctx.rewrite(Use->Range, "'__trap' is '__builtin_trap' in HIP", Remedy);
  }
}

extern const Rule IntrinsicTrap{
    .Id = "intrinsic-trap",
    .Summary = "Turns __trap into __builtin_trap",
    .Documentation = R"(
HIP has no `__trap`. Clang's builtin gives AMD's trap instruction.

```cuda
if (i >= n) __trap();          // before
if (i >= n) __builtin_trap();  // after
```

nvcc takes that builtin for a host function, so `hipshift/trap.h` turns it back
into `__trap` there. On AMD a trap ends the process, where CUDA returns an error
from the next call that waits for the kernel.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
