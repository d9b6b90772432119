//===- LibraryIncludeOrder.cpp - Headers that need the runtime first ------===//

#include "RuleKit/RuntimeInclude.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  if (Ctx.target().IsPortable)
    return; // The header's wrapper sees to it.
  const SyntaxFile &File = Ctx.file();
  for (const Include &I : File.directives().Includes) {
    const std::optional<HeaderMapping> Mapping = toolkitHeader(Ctx, File, I);
    const StringRef Hip = Mapping ? Mapping->Hip : I.path();
    if (!File.branchOf(I.header()) &&
        llvm::is_contained(
            {RuntimeHeader, StringLiteral("hip/hip_runtime_api.h")}, Hip))
      return;
    if (!Mapping || !needsRuntimeFirst(Hip))
      continue;
    if (!reliesOnImplicitRuntime(Ctx))
      Ctx.rewrite(I.header().Range,
                  "'" + Hip + "' compiles only after HIP's runtime header",
                  Fix().include(RuntimeHeader));
    return;
  }
}

extern const Rule LibraryIncludeOrder{
    .Id = "library-include-order",
    .Summary = "Includes the runtime before HIP's headers that need it",
    .Documentation = R"(
`cuda_gl_interop.h` and `curand_mtgp32_host.h` include what they need. Their
counterparts do not, so `hip/hip_runtime.h` is put in front of them.

```cuda
#include <cuda_gl_interop.h>     // before

#include <hip/hip_runtime.h>     // after
#include <hip/hip_gl_interop.h>
```
)",
    .Check = check,
};

} // namespace hipshift::rules
