//===- TypeVectorConstant.cpp - Components in constants -------------------===//

#include "Facts/VectorUses.h"
#include "RuleKit/RuleContext.h"
#include "RuleKit/VectorTypes.h"

namespace hipshift::rules {

static bool hasConstantVector(const SyntaxFile *File) {
  return llvm::any_of(File->uses("constexpr"), [](const Token *Keyword) {
    return llvm::any_of(TokenRange(Keyword + 1, 4), [](const Token &T) {
      StringRef Name = T.Text;
      Name.consume_front("make_");
      return isVectorName(Name);
    });
  });
}

static void check(RuleContext &Ctx) {
  if (llvm::none_of(Ctx.unit().files(), hasConstantVector))
    return;
  for (const Token *Component : componentsReadAsConstants(Ctx.facts()))
    Ctx.error(Component->Range,
              "a component of HIP's vector types is no constant expression; "
              "keep the value in a constant of its own, or in a 'dim3'");
}

extern const Rule TypeVectorConstant{
    .Id = "type-vector-constant",
    .Summary = "Reports a vector's component in a constant expression",
    .Documentation = R"(
HIP's constructors set one member of a union, and `x` belongs to the other. So a
`constexpr` vector can be read at run time, but not by the compiler.

```cuda
constexpr int2 tile{16, 8};
static_assert(tile.x == 16);  // does not compile for AMD
```

A read inside a `constexpr` function is not seen. `translate --compile` finds it.
)",
    .Check = check,
};

} // namespace hipshift::rules
