//===- ApiSymbol.cpp - Device variables as symbols ------------------------===//

#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

/// Each function's name without `cuda`, and the index of the symbol among its
/// arguments.
constexpr std::pair<StringLiteral, unsigned> Functions[] = {
    {"GetSymbolAddress", 1}, {"GetSymbolSize", 1},
    {"MemcpyFromSymbol", 1}, {"MemcpyFromSymbolAsync", 1},
    {"MemcpyToSymbol", 0},   {"MemcpyToSymbolAsync", 0},
};

/// Whether \p D is a variable on the device that is not an array.
static bool isDeviceObject(const Declaration &D, const TranslationUnit &Unit) {
  return D.What == Declaration::Kind::Variable && !D.IsLocal &&
         !D.Name->next().is("[") &&
         llvm::any_of(
             std::array{"__device__", "__constant__", "__managed__"},
             [&](StringRef Word) { return Unit.canExpandTo(D.Type, Word); });
}

static bool namesDeviceObject(TokenRange Argument,
                              const TranslationUnit &Unit) {
  if (Argument.empty() || !llvm::all_of(Argument, [](const Token &T) {
        return T.isIdentifier() || T.is("::");
      }))
    return false;
  return llvm::any_of(Unit.lookUp(Argument.back()), [&](const Declaration &D) {
    return isDeviceObject(D, Unit);
  });
}

static void check(RuleContext &Ctx) {
  if (Ctx.target().IsPortable)
    return; // NVIDIA keeps CUDA's own functions.
  for (auto [Name, Place] : Functions)
    for (const Token *Use : Ctx.vendorUses(("cuda" + Name).str()))
      if (std::optional<Call> C = parseCall(*Use);
          C && Place < C->Arguments.size() &&
          namesDeviceObject(C->Arguments[Place], Ctx.unit()))
        Ctx.rewrite(spanOf(C->Arguments[Place]),
                    "HIP's NVIDIA back end takes a symbol by its address",
                    Fix().wrap(C->Arguments[Place], "HIP_SYMBOL(", ")"));
}

extern const Rule ApiSymbol{
    .Id = "api-symbol",
    .Summary = "Wraps device variables in HIP_SYMBOL where they are copied",
    .Documentation = R"(
On AMD, HIP takes a device variable by reference, as CUDA does. Its NVIDIA back
end needs the address, and would silently take a pointer variable's value.
`HIP_SYMBOL` is right on both. An array needs no help.

```cuda
cudaMemcpyToSymbol(limit, &n, sizeof n);             // before
hipMemcpyToSymbol(HIP_SYMBOL(limit), &n, sizeof n);  // after
```
)",
    .Check = check,
};

} // namespace hipshift::rules
