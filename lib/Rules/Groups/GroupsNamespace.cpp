//===- GroupsNamespace.cpp - Cooperative groups of 32-lane warps ----------===//

#include "RuleKit/WarpHelpers.h"

namespace hipshift::rules {

static bool opensNamespace(const Token &Name) {
  return Name.previous().is("namespace") && Name.next().is("{");
}

static bool namesVendorNamespace(const Token &Name, RuleContext &Ctx) {
  if (isQualified(Name) || !warp::isCode(Name, Ctx.file()))
    return false;
  if (opensNamespace(Name))
    return !Name.enclosing();
  if (!isUsedAsNamespace(Name, Ctx.unit()))
    return false;
  // Adding to CUDA's namespace does not make it the project's own.
  auto Extends = [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(Name.Text), [](const Token *Use) {
      return opensNamespace(*Use) && !Use->enclosing();
    });
  };
  return Name.previous().is("::") || Ctx.isVendorName(Name) ||
         llvm::any_of(Ctx.unit().files(), Extends);
}

static void check(RuleContext &Ctx) {
  for (const Token *Use : Ctx.file().uses("cooperative_groups"))
    if (namesVendorNamespace(*Use, Ctx))
      Ctx.rewrite(Use->Range,
                  "HIP's cooperative groups span up to 64 lanes, and lack many "
                  "of CUDA's members",
                  Fix()
                      .replace(*Use, "hipshift::cooperative_groups")
                      .include("hipshift/groups.h"));
}

extern const Rule GroupsNamespace{
    .Id = "groups-namespace",
    .Summary =
        "Points cooperative groups at a namespace whose warps have 32 lanes",
    .Documentation = R"(
HIP's `cooperative_groups` forms coalesced groups of up to 64 lanes, gives the
block's size for `grid.group_dim()`, and in ROCm 6 has no `reduce`, scans,
`labeled_partition`, `num_threads`, struct shuffles or tiles above 64.
`hipshift/groups.h` has CUDA's interface, so the alias is usually the only edit.

```cuda
namespace cg = cooperative_groups;            // before
namespace cg = hipshift::cooperative_groups;  // after
```

Every file is changed, even one that only synchronises a block, because groups
are passed between files. Under nvcc the namespace holds CUDA's own groups.
)",
    .Check = check,
};

} // namespace hipshift::rules
