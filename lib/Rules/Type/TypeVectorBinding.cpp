//===- TypeVectorBinding.cpp - Structured bindings on vectors -------------===//

#include "Facts/Records/Vectors.h"
#include "RuleKit/VectorTypes.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Statements.h"

namespace hipshift::rules {

constexpr StringLiteral Header = "hipshift/vector_bindings.h";

static void check(RuleContext &Ctx) {
  for (const Token *Auto : Ctx.file().uses("auto")) {
    const Token *Bracket = bindingAfter(*Auto);
    if (!Bracket || !Ctx.isOpen(*Bracket))
      continue;
    if (llvm::any_of(Ctx.file().directives().Includes, [](const Include &I) {
          return I.path().ends_with(Header);
        }))
      return;
    const Fact<Binding> Bound = Ctx.facts().at<Binding>(*Bracket);
    if (Bound.ever(std::mem_fn(&Binding::IsOfVector)) ||
        (!Bound.known() && isCompiledWith(Ctx, [](const SyntaxFile &File) {
          return namesVectorType(File);
        })))
      return Ctx.rewrite(Bracket->Range,
                         "HIP's vector types have no structured bindings",
                         Fix().include(Header));
  }
}

extern const Rule TypeVectorBinding{
    .Id = "type-vector-binding",
    .Summary = "Lets structured bindings take HIP's vectors apart",
    .Documentation = R"(
HIP keeps a vector's components in an anonymous union, which a structured
binding cannot open. The file includes `hipshift/vector_bindings.h`, which offers
them as a tuple's. The binding itself stays, and so does its meaning.

```cuda
auto &[x, y] = points[i];
```
)",
    .Check = check,
};

} // namespace hipshift::rules
