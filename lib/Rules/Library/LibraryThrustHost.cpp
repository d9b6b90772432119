//===- LibraryThrustHost.cpp - Thrust under a host compiler ---------------===//

#include "RuleKit/HostThrust.h"
#include "RuleKit/RuleContext.h"
#include "RuleKit/SupportIncludes.h"

namespace hipshift::rules {

namespace {

/// For each header's path, the marked sources that include it.
struct MarkedIncluders {
  explicit MarkedIncluders(const Environment &Env) {
    for (const SyntaxFile *Source : Env.Tree.inputs())
      if (findHostThrust(*Source, Env.Tree))
        for (const SyntaxFile *Header : Env.Tree.reachableFrom(*Source))
          Sources[Header->path()].push_back(Source);
  }

  llvm::StringMap<SmallVector<const SyntaxFile *>> Sources;
};

} // namespace

/// A host compiler ignores `__device__`, so its sources may call such
/// functions.
static void checkDeviceFunctions(RuleContext &Ctx) {
  const auto Includers =
      Ctx.treeAnalysis<MarkedIncluders>().Sources.lookup(Ctx.file().path());
  if (Includers.empty())
    return;
  for (const Token *Word : Ctx.file().uses("__device__")) {
    const Function *F = Ctx.file().functionOf(*Word);
    if (!F || !F->Body || !holds(F->Head, *Word) ||
        Ctx.unit().spaceOf(*F) != ExecutionSpace::Device)
      continue;
    const auto IsHostCall = [&](const SyntaxFile *Source) {
      return llvm::any_of(Source->uses(F->Name->Text), [&](const Token *Use) {
        const Function *Caller = Source->functionOf(*Use);
        return Caller && parseCall(*Use) &&
               !mentions(Caller->Head, "__device__");
      });
    };
    if (Ctx.unit().declarations(F->Name->Text).size() == 1 &&
        llvm::any_of(Includers, IsHostCall))
      Ctx.rewrite(Word->Range,
                  "host code that becomes HIP calls '" + F->Name->Text + "'",
                  Fix().insert(Word->Range.Begin, "__host__ "));
  }
}

static void check(RuleContext &Ctx) {
  checkDeviceFunctions(Ctx);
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

A `__device__` function that it calls, as it could under GCC, gains `__host__`.
In a tree with no build file there is a warning too.
)",
    .Check = check,
};

} // namespace hipshift::rules
