//===- LibraryDynamicParallelism.cpp - Kernels that launch kernels --------===//

#include "RuleKit/ApiUses.h"

namespace hipshift::rules {

static bool isHostOnly(const NameMapping &Mapping) {
  return Mapping.Kind == NameKind::Function && Mapping.Library == "runtime" &&
         !Mapping.Hip.empty() && Mapping.Cuda.starts_with("cuda") &&
         !Mapping.Cuda.starts_with("cudaCreateChannelDesc") &&
         Mapping.Cuda != "cudaGridDependencySynchronize" &&
         Mapping.Cuda != "cudaTriggerProgrammaticLaunchCompletion";
}

static void check(RuleContext &Ctx) {
  SmallVector<const Token *> Uses;
  for (const Launch &L : Ctx.file().launches())
    Uses.push_back(L.Open.begin());
  for (const ApiUse Use : findApiUses(Ctx, isHostOnly))
    Uses.push_back(Use.Name);
  for (const NameMapping &Mapping : Ctx.mappings().names())
    if (isHostOnly(Mapping))
      llvm::append_range(Uses, Ctx.vendorUses(Mapping.Hip));
  llvm::append_range(Uses, Ctx.vendorUses("hipLaunchKernelGGL"));
  llvm::erase_if(Uses, [&](const Token *At) {
    return Ctx.unit().spaceOf(*At) != ExecutionSpace::Device;
  });
  reportObstacleOnce(Ctx, Uses,
                     "this device code launches kernels or calls the runtime, "
                     "and AMD GPUs have no "
                     "dynamic parallelism; launch from the host, or call the "
                     "child as a device function");
}

extern const Rule LibraryDynamicParallelism{
    .Id = "library-dynamic-parallelism",
    .Summary = "Reports device code that launches kernels, once in a file",
    .Documentation = R"(
On AMD, device code can neither launch a kernel nor call the runtime.

```cuda
__global__ void parent(int *v) { child<<<1, 32>>>(v); }  // error
```

Let the parent write its work to a queue that the host launches from, or make the
child a `__device__` function. `cudaMalloc` and `cudaFree` in a kernel can become
`malloc` and `free`.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
