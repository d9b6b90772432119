//===- WarpTorch.cpp - PyTorch's warp helpers -----------------------------===//

#include "RuleKit/LaneSites.h"
#include "RuleKit/WarpHelpers.h"
#include "RuleKit/WarpWidths.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace hipshift::rules {

/// Whether \p T lies in code that has 32 lanes, or in an AMD branch of such.
static bool isNarrowed(const Token &T, RuleContext &Ctx) {
  const warp::Decision::Lanes Keeps = warp::decisionAt(T, Ctx).Keeps;
  return Ctx.isPorted(T) ? Keeps == warp::Decision::Lanes::Warp
                         : Keeps != warp::Decision::Lanes::Wavefront;
}

static SmallVector<const Token *> torchUses(StringRef Name, RuleContext &Ctx) {
  return llvm::filter_to_vector(Ctx.file().uses(Name), [&](const Token *Use) {
    return warp::isLibraryName(*Use, Ctx.unit()) &&
           !Use->previous().isOneOf({"ifdef", "ifndef", "undef", "defined"}) &&
           !Use->previous(2).is("defined") && !warp::isQualified(*Use) &&
           isNarrowed(*Use, Ctx);
  });
}

static std::string message(const Token &Name) {
  return ("PyTorch's '" + Name.Text + "' spans the whole wavefront on ROCm")
      .str();
}

/// Whether \p Name is all that a macro stands for.
static bool isAliased(const Token &Name) {
  return Name.previous(2).is("define") && Name.next().isEnd();
}

static void checkShuffle(const Token &Name, RuleContext &Ctx) {
  const std::optional<Call> C = parseCall(Name);
  if ((C && C->Arguments.size() > 2) || isAliased(Name))
    return;
  if (!C || !C->IsCertain || C->Arguments.size() < 2)
    return Ctx.warn(Name.Range,
                    message(Name) + "; write the call out, with a width of 32");
  const unsigned End = spanOf(C->Arguments.back()).End;
  // nvcc does not fold the default, so a constant would change NVIDIA's code.
  Ctx.rewrite(
      Name.Range, message(Name),
      Ctx.target().IsPortable
          ? Fix().insert(End, ", HIPSHIFT_WARP_SIZE").include(warp::Header)
          : Fix().insert(End, ", 32"));
}

static void checkAliasesOf(StringRef Shuffle, RuleContext &Ctx) {
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const Token *Body : File->uses(Shuffle))
      if (isAliased(*Body) && warp::isLibraryName(*Body, Ctx.unit()))
        for (const Token *Use : Ctx.file().uses(Body->previous().Text))
          if (Use->next().is("(") && isNarrowed(*Use, Ctx))
            checkShuffle(*Use, Ctx);
}

static void checkBallot(const Token &Name, RuleContext &Ctx) {
  if (warp::isVendorMember(Name, "cub", Ctx))
    return;
  const std::optional<Call> C = parseCall(Name);
  Fix Remedy;
  if (C && C->Arguments.size() == 1)
    Remedy.replace(Name, "hipshift::ballot_sync")
        .insert(C->Open->Range.End, "0xffffffff, ")
        .include(warp::Header);
  else // CUB's function of that name takes the same arguments.
    Remedy.replace(Name, "hipshift::WARP_BALLOT")
        .include("hipshift/cub_warp.h");
  Ctx.rewrite(Name.Range, message(Name), Remedy);
}

static void replaceSize(const Token &Name, TokenRange Tokens,
                        RuleContext &Ctx) {
  Ctx.rewrite(Name.Range, message(Name),
              Name.InDirective ? Fix().replace(spanOf(Tokens), "32")
                               : warp::logicalWidth(spanOf(Tokens), Ctx));
}

static void check(RuleContext &Ctx) {
  for (const StringRef Name :
       {"WARP_SHFL", "WARP_SHFL_UP", "WARP_SHFL_DOWN", "WARP_SHFL_XOR"}) {
    for (const Token *Use : torchUses(Name, Ctx))
      checkShuffle(*Use, Ctx);
    checkAliasesOf(Name, Ctx);
  }
  for (const Token *Use : torchUses("WARP_BALLOT", Ctx))
    checkBallot(*Use, Ctx);
  for (const Token *Use : torchUses("C10_WARP_SIZE", Ctx))
    replaceSize(*Use, *Use, Ctx);
  for (const Token *Use : Ctx.file().uses("warp_size"))
    if (const TokenRange Query = warp::torchWidthQuery(*Use);
        !Query.empty() && isNarrowed(*Use, Ctx))
      replaceSize(*Use, Query, Ctx);
}

extern const Rule WarpTorch{
    .Id = "warp-torch",
    .Summary = "Keeps PyTorch's warp helpers at 32 lanes",
    .Documentation = R"(
On ROCm, PyTorch's `WARP_SHFL`, `WARP_SHFL_UP`, `WARP_SHFL_DOWN`, `WARP_SHFL_XOR`,
`WARP_BALLOT`, `C10_WARP_SIZE` and `at::cuda::warp_size()` span the wavefront.

```cuda
v += WARP_SHFL_XOR(v, C10_WARP_SIZE / 2);            // before
v += WARP_SHFL_XOR(v, hipshift::warp_size / 2, 32);  // after
```

They stay as they are in a kernel that [keeps the wavefront](#warp-ported), as one
does that calls `cuda_utils::WarpReduceSum`.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
