//===- WarpSplitCollective.cpp - Lanes that meet at different calls -------===//

#include "RuleKit/WarpHelpers.h"
#include "Rules/Warp/Detail/Divergence.h"
#include "llvm/ADT/MapVector.h"

namespace hipshift::rules {

/// Whether \p Name calls a warp collective for a fixed set of lanes, and which.
static std::optional<uint32_t> fixedMask(const Token &Name, RuleContext &Ctx) {
  std::optional<Call> C = parseCall(Name);
  if (!C || !Ctx.isVendorName(Name))
    return std::nullopt;
  return C->Arguments.empty() ? UINT32_MAX : Ctx.constantValue(C->Arguments[0]);
}

static void checkFunction(const Function &F, ArrayRef<const Token *> Calls,
                          RuleContext &Ctx) {
  warp::Divergence Threads(F, Ctx.unit());
  for (const Choice &C : Threads.flow().Choices) {
    // The block's barrier is split between the two warps of a wavefront too.
    const warp::Varies Variation = Threads.variationOf(C.Condition);
    auto IsMetInThen = [&](const Token *Second) {
      return holds(C.Else, *Second) &&
             (Variation == warp::Varies::ByLane ||
              Second->is("__syncthreads")) &&
             llvm::any_of(Calls, [&](const Token *First) {
               if (!holds(C.Then, *First) || First->Text != Second->Text)
                 return false;
               std::optional<uint32_t> Mask = fixedMask(*First, Ctx);
               return Mask && Mask == fixedMask(*Second, Ctx);
             });
    };
    if (Variation == warp::Varies::Never)
      continue;
    if (const auto *Second = llvm::find_if(Calls, IsMetInThen);
        Second != Calls.end())
      Ctx.warn((*Second)->Range,
               "on AMD, lanes at this '" + (*Second)->Text +
                   "' do not meet those at the one in the other branch; make "
                   "one call, outside the branches");
  }
}

static bool mayBeSplit(const Function &F) {
  return mentions(F.tokens(), "else") || mentions(F.tokens(), "?");
}

static void check(RuleContext &Ctx) {
  llvm::MapVector<const Function *, SmallVector<const Token *>> Calls;
  for (const auto &[Name, Uses] : Ctx.file().names())
    if (Name == "__syncwarp" || Name == "__syncthreads" ||
        (Name.starts_with("__") && Name.ends_with("_sync")))
      for (const Token *Use : Uses)
        if (const Function *F = Ctx.file().functionOf(*Use);
            F && F->Body && F->Body->isOpening())
          Calls[F].push_back(Use);
  for (auto &[F, InFunction] : Calls) {
    llvm::sort(InFunction);
    if (InFunction.size() > 1 && mayBeSplit(*F))
      checkFunction(*F, InFunction, Ctx);
  }
}

extern const Rule WarpSplitCollective{
    .Id = "warp-split-collective",
    .Summary = "Reports lanes of a warp that meet at different call sites",
    .Documentation = R"(
Since Volta, lanes in different branches can take part in one shuffle, vote or
`__syncwarp`, if their calls have the same mask. An AMD wavefront runs one
branch to its end before the other, so each call sees only its own lanes.

```cuda
if (lane < 16) x = __shfl_xor_sync(0xffffffff, a, 16);  // reported
else           x = __shfl_xor_sync(0xffffffff, b, 16);

x = __shfl_xor_sync(0xffffffff, lane < 16 ? a : b, 16);  // the same everywhere
```

The rule looks for one intrinsic with one constant mask in both arms of an `if`
or a `?:` whose condition differs between the lanes of a warp. For `__syncthreads`
it is enough that it differs between warps, two of which share a wavefront. The
rule does not follow calls into other functions.
)",
    .Check = check,
};

} // namespace hipshift::rules
