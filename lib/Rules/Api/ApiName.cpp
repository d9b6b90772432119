//===- ApiName.cpp - CUDA's names become HIP's ----------------------------===//

#include "Rules/RuleContext.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (const auto &[Name, Uses] : Ctx.file().names()) {
    const NameMapping *Mapping = Ctx.mappings().findName(Name);
    if (!Mapping || !Mapping->isAvailable(Ctx.target().Rocm) ||
        Mapping->Hip == Name)
      continue;
    for (const Token *Use : Uses)
      if (Ctx.isOpen(*Use) && Ctx.ownerOf(*Use) != Owner::User)
        Ctx.rewrite(Use->Range,
                    "'" + Name + "' is '" + Mapping->Hip + "' in HIP",
                    Fix().replace(*Use, Mapping->Hip));
  }
}

extern const Rule ApiName{
    .Id = "api-name",
    .Summary = "Renames CUDA's functions, types and constants",
    .Documentation = R"(
Most of CUDA's API has a twin in HIP.

```cuda
cudaError_t rc = cudaFree(p);  // before
hipError_t rc = hipFree(p);    // after
```
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
