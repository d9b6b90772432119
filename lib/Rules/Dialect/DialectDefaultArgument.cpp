//===- DialectDefaultArgument.cpp - A template's late defaults ------------===//

#include "Facts/Records/Rejections.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  constexpr StringLiteral Message =
      "only nvcc lets a template get a default argument after its first "
      "declaration";
  const Token *Previous = nullptr;
  for (const auto &[Tokens, Default] : Ctx.facts().seen<LateDefault>()) {
    const Span Range = spanOf(Tokens);
    if (std::exchange(Previous, Tokens.begin()) == Tokens.begin())
      Ctx.error(Range, "the definitions of this template differ in this "
                       "parameter's default argument; give all the same");
    else if (Default.What == LateDefault::Kind::Stuck)
      Ctx.error(Range, Message + "; move this one there");
    else if (Default.What == LateDefault::Kind::Moves)
      Ctx.rewrite(
          Range, Message,
          Fix().remove({Tokens.front().previous(2).Range.End, Range.End}));
    else if (!Tokens.end()->is("="))
      Ctx.rewrite(Range, Message,
                  Fix().insert(Range.End, " = " + Default.Value));
  }
}

extern const Rule DialectDefaultArgument{
    .Id = "dialect-default-argument",
    .Summary = "Moves a template's default arguments to its first declaration",
    .Documentation = R"(
nvcc lets the definition of a function template, or of a class template's member, add
default arguments. Clang wants them on the first declaration.

```cuda
template <class T> T clamp(T x, T low);                // before
template <class T> T clamp(T x, T low = T(0)) { ... }

template <class T> T clamp(T x, T low = T(0));         // after
template <class T> T clamp(T x, T low) { ... }
```

A value that uses a macro, or a name that the first declaration cannot see, is an error.
)",
    .Check = check,
};

} // namespace hipshift::rules
