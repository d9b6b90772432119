//===- ApiSymbol.cpp - Device variables as symbols ------------------------===//

#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

/// Without its vendor's prefix, and the place of the symbol among its
/// arguments.
constexpr std::pair<StringLiteral, unsigned> Functions[] = {
    {"GetSymbolAddress", 1}, {"GetSymbolSize", 1},
    {"MemcpyFromSymbol", 1}, {"MemcpyFromSymbolAsync", 1},
    {"MemcpyToSymbol", 0},   {"MemcpyToSymbolAsync", 0},
};

/// Whether \p Declared is a variable on the device that is not an array.
static bool isDeviceObject(const Token &Declared, const TranslationUnit &Unit) {
  if (!Declared.next().isOneOf({";", "=", ",", "{"}))
    return false;
  const Token *First = &Declared;
  while (!First->previous().isEnd() &&
         !First->previous().isOneOf({";", "{", "}", "("}))
    --First;
  return llvm::any_of(std::array{"__device__", "__constant__", "__managed__"},
                      [&](StringRef Word) {
                        return Unit.canExpandTo({First, &Declared}, Word);
                      });
}

/// Whether a parameter or variable of the function hides whatever else \p Name
/// could mean.
static bool isLocal(const Token &Name, const SyntaxFile &File) {
  const Function *Around = File.functionOf(Name);
  return Around && !Name.previous().is("::") &&
         llvm::any_of(File.uses(Name.Text), [&](const Token *Use) {
           return Use < &Name && holds(Around->tokens(), *Use) &&
                  isDeclaration(*Use, File);
         });
}

static bool namesDeviceObject(TokenRange Argument,
                              const TranslationUnit &Unit) {
  if (Argument.empty() || !llvm::all_of(Argument, [](const Token &T) {
        return T.isIdentifier() || T.is("::");
      }))
    return false;
  if (isLocal(Argument.back(), Unit.file()))
    return false;
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return llvm::any_of(
        File->uses(Argument.back().Text), [&](const Token *Use) {
          return !File->functionOf(*Use) && isDeviceObject(*Use, Unit);
        });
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
