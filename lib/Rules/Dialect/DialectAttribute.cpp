//===- DialectAttribute.cpp - nvcc's own attributes -----------------------===//

#include "RuleKit/AmdCode.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/Removal.h"

namespace hipshift::rules {

static TokenRange withArguments(const Token &Name) {
  return {&Name,
          Name.next().is("(") ? &Name.next().afterGroup() : &Name.next()};
}

static void moveAlignas(const Token &Keyword, RuleContext &Ctx) {
  TokenRange Attribute = withArguments(Keyword);
  const Token *First = &Keyword;

  for (; !First->previous().isEnd() &&
         !First->previous().isOneOf({";", "{", "}", "(", ")", ":", "]"});
       --First)
    if (First->previous().isOneOf(
            {"struct", "class", "union", "enum", "=", "template", "using"}))
      return;
  // After a declarator's name, the attribute need not move.
  if (First == &Keyword || Keyword.InDirective ||
      !Attribute.end()->isIdentifier())
    return;
  Ctx.rewrite(
      Keyword.Range, "only nvcc accepts 'alignas' inside a declaration's type",
      removeWords(Attribute, Ctx.file())
          .insert(First->Range.Begin, Ctx.file().text(Attribute) + " "));
}

/// `__device__` adds nothing to `__shared__`, and Clang rejects it on a local.
static void dropDevice(const Token &Shared, RuleContext &Ctx) {
  for (const Token *Beside : {&Shared.previous(), &Shared.next()})
    if (Beside->is("__device__") && Ctx.file().functionOf(Shared))
      Ctx.rewrite(
          Beside->Range,
          "only nvcc accepts '__device__' on a shared variable in a function",
          removeWords(*Beside, Ctx.file()));
}

static Fix dropHint(const Token &Hint, const RuleContext &Ctx) {
  const bool HasArguments = Hint.is("__maxnreg__");
  if (Ctx.target().IsPortable)
    return defineOnAmd(HasArguments ? "__maxnreg__(...)" : Hint.Text, "");
  return removeWords(HasArguments ? withArguments(Hint) : Hint, Ctx.file());
}

static void check(RuleContext &Ctx) {
  for (StringRef Hint : {"__grid_constant__", "__maxnreg__", "__inline_hint__",
                         "__nv_pure__", "__device_builtin__"})
    for (const Token *Use : Ctx.vendorUses(Hint))
      if (!Use->InDirective || Ctx.file().macroOf(*Use))
        Ctx.rewrite(Use->Range, "'" + Hint + "' is a hint that only nvcc takes",
                    dropHint(*Use, Ctx));
  for (const Token *Use : Ctx.vendorUses("__builtin_align__"))
    Ctx.rewrite(Use->Range, "HIP has only '__align__'",
                Fix().replace(*Use, "__align__"));
  for (const Token *Use : Ctx.vendorUses("__cluster_dims__"))
    if (!isUnderTestOf(*Use, Ctx.file(), {"__gfx"}))
      Ctx.error(Use->Range, "AMD GPUs have no thread block clusters; exchange "
                            "data through global memory");
  for (const Token *Use : Ctx.file().uses("alignas"))
    moveAlignas(*Use, Ctx);
  for (const Token *Use : Ctx.file().uses("__shared__"))
    dropDevice(*Use, Ctx);
}

extern const Rule DialectAttribute{
    .Id = "dialect-attribute",
    .Summary = "Removes or moves the attributes that only nvcc accepts",
    .Documentation = R"(
`__grid_constant__`, `__maxnreg__`, `__inline_hint__` and `__nv_pure__` guide
nvcc's optimiser and change no result, so they are removed, as is `__device_builtin__`
in code that imitates CUDA's headers. An `alignas` inside a declaration's type moves
to the front, and a function's `__device__ __shared__` variable loses the first word.
`__cluster_dims__` is an error.

```cuda
__shared__ float alignas(16) tile[64];  // before
alignas(16) __shared__ float tile[64];  // after
```
)",
    .Check = check,
};

} // namespace hipshift::rules
