//===- LaunchCluster.cpp - Launches of clusters of blocks -----------------===//

#include "RuleKit/ApiUses.h"
#include "Syntax/Statements.h"

namespace hipshift::rules {

/// What `clusterDim.x = a` or `clusterDim = {a, b, c}` assigns.
static SmallVector<TokenRange, 4> sizesAt(const Token &Field) {
  const Token &Equals = Field.next(Field.next().is(".") ? 3 : 1);
  if (!Field.previous().is(".") || !Equals.is("="))
    return {};
  if (Equals.next().is("{") && Equals.next().isOpening())
    return splitList(contentsOf(Equals.next())).Items;
  const TokenRange Value = expressionFrom(Equals.next());
  // A chain of assignments is judged at its last link.
  if (Value.empty() || (mentions(Value, Field.Text) && mentions(Value, "=")))
    return {};
  return {Value};
}

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const Token *Field : File.uses("clusterDim")) {
    if (!Field->previous(2).isOneOf({"val", "value"}) &&
        File.uses("cudaLaunchAttributeClusterDimension").empty() &&
        File.uses("CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION").empty())
      continue;
    for (const TokenRange Size : sizesAt(*Field)) {
      const std::optional<int64_t> Blocks = Ctx.constantValue(Size);
      const char *const Message =
          "AMD GPUs have no thread block clusters, so these blocks start "
          "apart; share data through global memory, in a cooperative launch";
      if (!Blocks)
        Ctx.warn(Field->Range, Message + Twine(", unless this size is 1"));
      else if (*Blocks > 1)
        reportObstacle(Ctx, *Field, Message);
    }
  }
}

extern const Rule LaunchCluster{
    .Id = "launch-cluster",
    .Summary = "Reports launches that ask for clusters of several blocks",
    .Documentation = R"(
A launch with the cluster attribute runs on AMD, but its blocks are ordinary ones.
That is exact for a cluster of one block. A greater size is an error, and an
unknown one a warning.

```cuda
attribute.id = cudaLaunchAttributeClusterDimension;
attribute.val.clusterDim.x = 2;  // error
```
)",
    .Check = check,
};

} // namespace hipshift::rules
