//===- TypeVectorConstant.cpp - Components in constants -------------------===//

#include "Facts/Records/Constants.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

constexpr StringLiteral Wrapper = "HIPSHIFT_COMPONENTS";
constexpr StringLiteral Message =
    "a component of HIP's vector types is no constant expression";

static void checkComponent(TokenRange Place, RuleContext &Ctx) {
  const Token &Access = Place.front().previous();
  const bool IsWritten = Ctx.facts().at<ConstantComponent>(Place).ever(
      [](ConstantComponent Use) { return !Use.IsRead; });
  if (IsWritten || !Access.isOneOf({".", "->"}) ||
      Access.previous(2).is("define"))
    return Ctx.error(spanOf(Place),
                     Message + "; keep the value in a constant of its own, or "
                               "in a 'dim3'");
  const TokenRange Vector(&startOfPostfix(Access.previous()), &Access);
  if (Vector.front().is(Wrapper))
    return;
  Fix Remedy = Fix().include("hipshift/components.h");
  Remedy.wrap(Vector, Wrapper + (Access.is(".") ? "(" : "(*"), ")");
  if (Access.is("->"))
    Remedy.replace(Access, ".");
  Ctx.rewrite(spanOf(Place), Message, std::move(Remedy));
}

static void check(RuleContext &Ctx) {
  const Token *Previous = nullptr;
  for (const auto &[Place, Use] : Ctx.facts().seen<ConstantComponent>())
    if (std::exchange(Previous, Place.begin()) != Place.begin())
      checkComponent(Place, Ctx);
}

extern const Rule TypeVectorConstant{
    .Id = "type-vector-constant",
    .Summary = "Lets the compiler read a constant vector's components",
    .Documentation = R"(
In ROCm 6 a vector's constructors set one member of a union, and `x` belongs to the
other. So the compiler cannot read it: not in a constant expression, and not for a
`const` host variable that device code uses. A macro reads the other member.

```cuda
constexpr int2 tile{16, 8};
float cells[tile.x];                       // before
float cells[HIPSHIFT_COMPONENTS(tile).x];  // after
```

The rule follows variables and `constexpr` functions. A component that is written
there, or named with no object as in a derived class, is an error.
)",
    .Check = check,
};

} // namespace hipshift::rules
