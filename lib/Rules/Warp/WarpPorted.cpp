//===- WarpPorted.cpp - One width in code that is partly ported -----------===//

#include "RuleKit/LaneSites.h"
#include "RuleKit/WarpHelpers.h"
#include "RuleKit/WarpWidths.h"

namespace hipshift::rules {

using warp::LaneSite;

static Fix narrowIntrinsic(const Token &Name) {
  const std::optional<Call> C = parseCall(Name);
  if (warp::widthIndex(Name.Text) == 2 && C && C->IsCertain &&
      C->Arguments.size() == 2)
    return Fix().insert(spanOf(C->Arguments.back()).End, ", 32");
  return warp::callHelper(Name);
}

static void narrow(const LaneSite &Site, RuleContext &Ctx) {
  const Token &Last = Site.Tokens.back();
  const Span Range = spanOf(Site.Tokens);
  // Other rules see to CUDA's names outside ported code, and to PyTorch's.
  const bool IsCudaName =
      Last.is("warpSize") || (Site.Traits & warp::Translated);
  if ((IsCudaName && !Ctx.isPorted(Last)) || Last.Text.starts_with("WARP_"))
    return;
  Fix Remedy;
  if (Site.Narrowing == LaneSite::Remedy::Intrinsic)
    Remedy = narrowIntrinsic(Last);
  else if (Site.Narrowing == LaneSite::Remedy::Logarithm)
    Remedy.replace(Range, "5");
  else
    Remedy.replace(Range, Site.Narrowing == LaneSite::Remedy::Size
                              ? "32"
                              : "0xffffffffULL");
  Ctx.rewrite(Range,
              "'" + Ctx.file().text(Site.Tokens) +
                  "' spans the wavefront, in code whose warps keep 32 lanes",
              Remedy);
}

static void checkWide(const LaneSite &Site, const warp::Decision &Decided,
                      RuleContext &Ctx) {
  const Token &First = Site.Tokens.front();
  if (!Decided.MeetsWideOperation)
    return;
  if ((Site.Traits & warp::Assumes32) && !Ctx.isPorted(First))
    return Ctx.warn(spanOf(Site.Tokens),
                    "this assumes 32 lanes, in code that spans the wavefront "
                    "because of " +
                        Decided.Cause +
                        "; derive it from the warp size, or give this kernel "
                        "helpers and constants of its own");
  if ((Site.Narrowing != LaneSite::Remedy::Size &&
       Site.Narrowing != LaneSite::Remedy::Logarithm) ||
      !evaluate(Site.Tokens) ||
      isUnderTestOf(First, Ctx.file(), {"gfx", "wave", "dna", "gcn"}))
    return;
  for (const Architecture &Gpu : Ctx.target().Architectures)
    if (Gpu.WavefrontSize == 32)
      return Ctx.warn(spanOf(Site.Tokens),
                      "a wavefront has 32 lanes on " + Gpu.Name +
                          ", and this code keeps the wavefront because of " +
                          Decided.Cause + "; leave that GPU out of '--arch'");
}

static void check(RuleContext &Ctx) {
  if (!warp::hasDecisions(Ctx))
    return;
  for (const LaneSite &Site :
       warp::findLaneSites(Ctx.unit(), Ctx.fileAnalysis<Platforms>())) {
    const warp::Decision &Decided = warp::decisionAt(Site.Tokens.front(), Ctx);
    if (Decided.Keeps == warp::Decision::Lanes::Wavefront)
      checkWide(Site, Decided, Ctx);
    else if (Decided.Keeps == warp::Decision::Lanes::Warp &&
             Site.Narrowing != LaneSite::Remedy::None)
      narrow(Site, Ctx);
  }
}

extern const Rule WarpPorted{
    .Id = "warp-ported",
    .Summary = "Gives one warp width to a kernel that has branches for AMD",
    .Documentation = R"(
A branch for AMD may count on 64 lanes, while the code around it is narrowed to
32. So each kernel gets one width, with all that it uses and the host code that
sizes its launch. Where the branches only spell the width, they are narrowed too.

```cuda
#ifdef USE_ROCM
#define WARP_SIZE 64                 // before
#define WARP_SIZE 32                 // after
#define SHUFFLE(v, l) __shfl(v, l)      // before
#define SHUFFLE(v, l) __shfl(v, l, 32)  // after
```

Where they do more with the wavefront, the whole kernel keeps it. Reported are a
place in such a kernel that assumes 32 lanes, and a size of 64 for a GPU that has
32. [Code that is partly ported](warps.md#code-that-is-partly-ported) has the
details.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
