//===- DeviceCapability.cpp - Host tests of compute capability ------------===//

#include "RuleKit/RuleContext.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift::rules {

/// What the first releases of CUDA reported where there was no GPU.
constexpr StringLiteral NoDevice = "9999";

/// Whether the object before `.major` looks like device properties.
static bool isDeviceProperties(const Token &Member, const RuleContext &Ctx) {
  const Token *Object = &Member.previous(2);
  while (Object->ToPartner < 0)
    Object = &Object->partner()->previous();
  if (Object->Text.contains("DeviceProp"))
    return true;
  return llvm::any_of(Ctx.unit().declarations(Object->Text),
                      [](const Declaration &D) {
                        return mentions(D.Type, "cudaDeviceProp") ||
                               (mentions(D.Type, "auto") && !D.Value.empty() &&
                                D.Value.front().Text.contains("rop"));
                      });
}

static bool isOnlyPrinted(const Token &Member) {
  const Token *Call = Member.enclosing();
  if (Call && Call->previous().Text.contains_insensitive("print") &&
      Member.next().isOneOf({",", ")"}))
    return true;
  return startOfPostfix(Member).previous().is("<<") &&
         Member.next().isOneOf({"<<", ";"});
}

static void check(RuleContext &Ctx) {
  SmallVector<const Token *> Tests;
  for (StringRef Name :
       {"cudaDevAttrComputeCapabilityMajor", "cuDeviceComputeCapability",
        "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR"})
    llvm::append_range(Tests, Ctx.vendorUses(Name));
  for (const Token *Use : Ctx.file().uses("major"))
    if (Use->previous().isOneOf({".", "->"}) && !isOnlyPrinted(*Use) &&
        !Use->next(2).is(NoDevice) && isDeviceProperties(*Use, Ctx))
      Tests.push_back(Use);

  llvm::sort(Tests);
  llvm::SmallPtrSet<const Function *, 4> Reported;
  for (const Token *Test : Tests)
    if (Reported.insert(Ctx.file().functionOf(*Test)).second)
      Ctx.warn(Test->Range,
               "on AMD this is the gfx generation (9 for gfx942, 11 for "
               "gfx1100), not a "
               "compute capability; test the feature itself, or 'gcnArchName'");
}

extern const Rule DeviceCapability{
    .Id = "device-capability",
    .Summary = "Warns where host code decides by compute capability",
    .Documentation = R"(
On AMD, `major` and `minor` come from the target's name: gfx942 reports 9.4 and
gfx1100 11.0. So a test such as `prop.major >= 8` passes on GPUs that have none
of that generation's features, and a table of known capabilities has no entry.

Each function gets one warning. Values that are only printed get none.
)",
    .Check = check,
};

} // namespace hipshift::rules
