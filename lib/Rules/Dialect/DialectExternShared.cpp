//===- DialectExternShared.cpp - Extern shared variables that have a size -===//

#include "RuleKit/RuleContext.h"
#include "Syntax/OwnHead.h"

namespace hipshift::rules {

/// The declaration that \p Extern starts, without its `;`, if it has one.
static TokenRange declarationFrom(const Token &Extern) {
  const Token *End = &Extern;
  while (!End->isEnd() && !End->isOneOf({";", "{"}))
    End = &End->afterGroup();
  return End->is(";") ? TokenRange(&Extern, End) : TokenRange();
}

/// Whether \p T is the `[]` of dynamic shared memory, or may stand for one.
static bool leavesSizeOpen(const Token &T, const RuleContext &Ctx) {
  if (T.is("["))
    return T.next().is("]") ||
           (T.next(2).is("]") && T.InDirective && T.next().isIdentifier());
  const Macro *Around = Ctx.file().macroOf(T);
  return T.next().is(";") && (T.is(")") || !Ctx.unit().macros(T.Text).empty() ||
                              (Around && Around->hasParameter(T.Text)));
}

static void check(RuleContext &Ctx) {
  for (const Token *Extern : Ctx.file().uses("extern")) {
    if (Extern->next().What == Token::Kind::String)
      continue;
    TokenRange Declaration = declarationFrom(*Extern);
    if (!(Extern->previous().is("__shared__") ||
          mentions(Declaration, "__shared__")) ||
        Declaration.empty() || llvm::any_of(Declaration, [&](const Token &T) {
          return leavesSizeOpen(T, Ctx);
        }))
      continue;
    constexpr StringLiteral Message =
        "nvcc takes an 'extern __shared__' variable of known size as static";
    const Function *Around = Ctx.file().functionOf(*Extern);
    Fix Remedy = Fix().replace(*Extern, "static");
    if (Around &&
        Ctx.unit().canExpandTo(ownHead(*Around, Ctx.unit()), "__global__"))
      Ctx.rewrite(Extern->Range, Message, std::move(Remedy));
    else
      Ctx.warn(Extern->Range,
               Message + "; if other code declares it too, keep one "
                         "declaration, at file scope",
               std::move(Remedy));
  }
}

extern const Rule DialectExternShared{
    .Id = "dialect-extern-shared",
    .Summary = "Makes an extern __shared__ variable that has a size static",
    .Documentation = R"(
Only an array with empty brackets is dynamic shared memory. nvcc treats any other
`extern __shared__` variable as a static definition; Clang rejects it.

```cuda
extern __shared__ float tile[64];  // before
static __shared__ float tile[64];  // after
```

Outside a kernel there is also a warning, as other declarations may have meant the
same variable.
)",
    .Check = check,
};

} // namespace hipshift::rules
