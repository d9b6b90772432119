//===- GroupsUnsupported.cpp - Groups that AMD GPUs cannot form -----------===//

#include "RuleKit/WarpHelpers.h"

namespace hipshift::rules {

/// The first use of one of \p Names that \p Test accepts.
static const Token *firstUse(ArrayRef<StringRef> Names, RuleContext &Ctx,
                             llvm::function_ref<bool(const Token &)> Test) {
  const Token *First = nullptr;
  for (StringRef Name : Names)
    for (const Token *Use : Ctx.file().uses(Name))
      if ((!First || Use < First) && Ctx.isOpen(*Use) && Test(*Use))
        First = Use;
  return First;
}

static void check(RuleContext &Ctx) {
  auto IsMember = [&](const Token &Name) {
    return warp::isVendorMember(Name, "cooperative_groups", Ctx);
  };
  auto IsGridMethod = [&](const Token &Name) {
    return Name.previous().is(".") && Name.next().is("(") &&
           !Ctx.file().uses("this_grid").empty();
  };

  const Token *Cluster =
      firstUse({"cluster_group", "this_cluster"}, Ctx, IsMember);
  if (!Cluster)
    Cluster = firstUse(
        {"cluster_index", "cluster_rank", "dim_clusters", "num_clusters"}, Ctx,
        IsGridMethod);
  if (Cluster)
    Ctx.error(Cluster->Range,
              "'" + Cluster->Text +
                  "' needs thread block clusters, which AMD GPUs lack; "
                  "share data through global memory, and synchronise the grid");

  if (const Token *Private = firstUse({"details"}, Ctx, [&](const Token &Name) {
        return Name.previous().is("::") && IsMember(Name);
      }))
    Ctx.error(Private->Range, "'details' is private to NVIDIA's cooperative "
                              "groups; use the public classes");
}

extern const Rule GroupsUnsupported{
    .Id = "groups-unsupported",
    .Summary =
        "Reports cluster groups and the private parts of cooperative groups",
    .Documentation = R"(
AMD GPUs have no thread block clusters, and no block can reach another's shared
memory. A file that uses `this_cluster`, `cluster_group` or the grid's cluster
queries gets one error, as does one that uses `cooperative_groups::details`.

```cuda
cg::cluster_group cluster = cg::this_cluster();  // error
```

Exchange the data through global memory, with `grid.sync()` in a cooperative
launch or with two kernels.
)",
    .Check = check,
};

} // namespace hipshift::rules
