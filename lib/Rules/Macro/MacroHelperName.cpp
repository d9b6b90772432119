//===- MacroHelperName.cpp - Macros that are named like a helper ----------===//

#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

static void checkCall(const Token &Callee, StringRef Helper, RuleContext &Ctx) {
  auto Macros = Ctx.unit().macros(Helper);
  // A macro is not expanded within itself.
  const Macro *Around = Ctx.file().macroOf(Callee);
  if (Macros.empty() || (Around && Around->Name->is(Helper)))
    return;
  std::string Message = ("the macro '" + Helper +
                         "' would replace the name of this call's helper")
                            .str();
  if (llvm::any_of(Macros,
                   [](auto M) { return !M.Definition->IsFunctionLike; }))
    Ctx.warn(Callee.Range, Message + "; give the macro another name");
  else if (Callee.next().is("("))
    Ctx.rewrite(
        Callee.Range, Message,
        Fix().wrap(
            tokensFrom(Callee.previous(Callee.previous().is("::")), Callee),
            "(", ")"));
}

/// ROCm's half types overload on `volatile`, and the helpers' waits rest on it.
static void checkVolatile(RuleContext &Ctx) {
  for (const Macro &M : Ctx.file().directives().Macros)
    if (M.Name->is("volatile") && M.Body.empty() &&
        isCompiledWith(Ctx, [](const SyntaxFile &File) {
          return File.source().language() == Language::Cuda;
        }))
      Ctx.warn(M.Name->Range,
               "this macro breaks the headers of ROCm and of 'hipshift/' that "
               "are included after it; include them all before it");
}

static void check(RuleContext &Ctx) {
  checkVolatile(Ctx);
  SmallVector<std::pair<const Token *, std::string>> Calls;
  for (const Finding &F : Ctx.findings())
    if (F.Remedy)
      for (const Edit &E : F.Remedy->Edits)
        if (StringRef Helper = E.Text; Helper.consume_front("hipshift::"))
          if (const Token &Callee = Ctx.file().tokenAt(E.Range.Begin);
              Callee.Range == E.Range)
            Calls.emplace_back(&Callee, Helper);
  for (const auto &[Callee, Helper] : Calls)
    checkCall(*Callee, Helper, Ctx);
}

extern const Rule MacroHelperName{
    .Id = "macro-helper-name",
    .Summary = "Keeps the program's macros from replacing a helper's name",
    .Documentation = R"(
A helper has CUDA's name without the underscores, which programs also choose for
their own wrappers. Parentheses keep a function-like macro away from the call.

```cuda
#define syncwarp() __syncwarp()
__syncwarp(mask);            // before
(hipshift::syncwarp)(mask);  // after
```

A macro that has no parameters gets a warning, and so does one that removes `volatile`.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .RunsLast = true,
};

} // namespace hipshift::rules
