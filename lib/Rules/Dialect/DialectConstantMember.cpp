//===- DialectConstantMember.cpp - Constants behind references ------------===//

#include "Facts/Records/Rejections.h"
#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  constexpr StringLiteral Message =
      "before ROCm 7, a member that is reached through a reference or a "
      "pointer is no constant";
  for (const auto &[Tokens, Member] : Ctx.facts().seen<ConstantMember>()) {
    const Token &Operator = Tokens.front();
    if (!Operator.isOneOf({".", "->"}) || !isSeenByNvcc(Ctx, Operator))
      continue;
    // Other uses of a macro may reach a member that is not static.
    if (Operator.InDirective) {
      Ctx.warn(Operator.Range, Message + "; name it through its class");
      continue;
    }
    Ctx.rewrite(Operator.Range, Message,
                Fix()
                    .insert(startOfPostfix(Operator.previous()).Range.Begin,
                            Operator.is(".") ? "std::decay<decltype("
                                             : "std::decay<decltype(*")
                    .replace(Operator, ")>::type::")
                    .include("type_traits"));
  }
}

extern const Rule DialectConstantMember{
    .Id = "dialect-constant-member",
    .Summary = "Names a static member by its class where a constant is needed",
    .Documentation = R"(
To nvcc, `tile.size` is a constant if `size` is a static constant, whatever `tile` is.
The Clang of ROCm 6 evaluates `tile` first, and fails if that is a reference, a pointer
or a member of `*this`.

```cuda
constexpr int n = tile.size;                               // before
constexpr int n = std::decay<decltype(tile)>::type::size;  // after
```

In a macro's body there is a warning instead.
)",
    .Check = check,
};

} // namespace hipshift::rules
