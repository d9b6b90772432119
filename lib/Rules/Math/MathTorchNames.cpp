//===- MathTorchNames.cpp - The calls that PyTorch's build renames --------===//

#include "RuleKit/LaneSites.h"
#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

namespace {

struct TreeOfTorch {
  explicit TreeOfTorch(const Environment &Env)
      : Is(llvm::any_of(Env.Tree.inputs(), [](const SyntaxFile *File) {
          const StringRef Text = File->source().text();
          return (Text.contains("ATen/") || Text.contains("c10/") ||
                  Text.contains("torch/")) &&
                 llvm::any_of(File->directives().Includes,
                              [](const Include &I) {
                                return warp::isTorchHeader(I.path());
                              });
        })) {}
  bool Is;
};

} // namespace

static void protect(const Token &Name, RuleContext &Ctx) {
  const Token *First = &Name.previous(2);
  if (!Ctx.isOpen(Name) || !First->is("std") ||
      Ctx.file().source().text({First->Range.Begin, Name.Range.End + 1}) !=
          ("std::" + Name.Text + "(").str())
    return;
  if (First->previous().is("::"))
    First = &First->previous(First->previous(2).is("cuda") ? 2 : 1);
  if (First->previous().is("::"))
    First = &First->previous();
  if (!Ctx.treeAnalysis<TreeOfTorch>().Is)
    return;
  Ctx.rewrite(Name.Range,
              "PyTorch's build would make this '::" + Name.Text +
                  "', which has other overloads",
              Fix().wrap({First, &Name + 1}, "(", ")"));
}

static void check(RuleContext &Ctx) {
  if (const StringRef Path = Ctx.file().path();
      !Path.ends_with(".cu") && !Path.ends_with(".cuh"))
    return;
  for (const StringRef Name : {"min", "max"})
    for (const Token *Use : Ctx.file().uses(Name))
      protect(*Use, Ctx);
  // Device code has their overloads for float in the global namespace too.
  for (const StringRef Name : {"ceil", "exp", "fabs", "floor", "fmod", "frexp",
                               "log", "pow", "remainder"})
    for (const Token *Use : Ctx.file().uses(Name))
      if (mayRunOnHost(Ctx, *Use))
        protect(*Use, Ctx);
}

extern const Rule MathTorchNames{
    .Id = "math-torch-names",
    .Summary = "Keeps PyTorch's build from renaming std::min and its like",
    .Documentation = R"(
As it builds an extension, PyTorch for ROCm turns `std::min(` into `::min(` in
`.cu` and `.cuh` files, and does the same to `max` and nine functions of `<cmath>`.
On the host, HIP's `::min` takes only `int`, and silently truncates. On the device
it treats a NaN differently. The others then compute in `double` on the host.

```cuda
int64_t n = std::min(count, limit);    // before
int64_t n = (std::min)(count, limit);  // after
```

The rule applies to a tree that includes PyTorch's headers.
)",
    .Check = check,
};

} // namespace hipshift::rules
