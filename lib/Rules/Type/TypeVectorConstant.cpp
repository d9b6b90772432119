//===- TypeVectorConstant.cpp - Components in constants -------------------===//

#include "Facts/Records/Vectors.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (const auto &[Component, Read] : Ctx.facts().seen<ConstantComponent>())
    Ctx.error(spanOf(Component),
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
