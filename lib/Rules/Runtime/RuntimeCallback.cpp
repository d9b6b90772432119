//===- RuntimeCallback.cpp - Runtime calls in a stream's callback ---------===//

#include "Rules/Runtime/Detail/ReachedCalls.h"
#include "Syntax/Routines.h"
#include "Syntax/Statements.h"

namespace hipshift::rules {

/// Whether the function waits for a stream, or adds to one.
static bool usesStreams(StringRef Name) {
  return llvm::any_of(std::array{"Free", "Malloc", "Alloc", "Memcpy", "Memset",
                                 "Synchronize", "Launch", "Record", "Callback",
                                 "Destroy", "WaitEvent"},
                      [&](StringRef Part) { return Name.contains(Part); });
}

/// The bodies of the lambda or of the function that \p Callback names.
static SmallVector<Routine, 1> bodiesOf(TokenRange Callback, RuleContext &Ctx) {
  const Token *Name = nullptr;
  for (const Token *T = Callback.begin(); T < Callback.end();
       T = &T->afterGroup()) {
    if (T->is("{"))
      return {{&Ctx.file(), T, {}, contentsOf(*T)}};
    if (T->isIdentifier() && !T->Text.ends_with("_cast"))
      Name = T;
    else if (T->is("<") && findClosingAngle(*T))
      T = findClosingAngle(*T);
    else if (T->is("(") && &T->afterGroup() == Callback.end())
      return bodiesOf(contentsOf(*T), Ctx);
  }
  return Name ? routinesNamed(Name->Text, Ctx.unit())
              : SmallVector<Routine, 1>();
}

static void checkCallback(TokenRange Callback, RuleContext &Ctx) {
  for (const Routine &R : bodiesOf(Callback, Ctx))
    if (const std::optional<ReachedCall> Found =
            findReachedCall(R.Body, *R.File, Ctx, usesStreams))
      return Ctx.warn(
          R.File == &Ctx.file() ? Found->Start->Range : Callback.front().Range,
          "a stream's callback calls '" + Found->Name +
              "', which CUDA forbids, and which can deadlock on AMD; make "
              "the call from another thread, or after the stream's work");
}

static void check(RuleContext &Ctx) {
  for (const StringRef Name : {"cudaLaunchHostFunc", "cudaStreamAddCallback",
                               "cuLaunchHostFunc", "cuStreamAddCallback"})
    for (const Token *Use : Ctx.vendorUses(Name))
      if (const std::optional<Call> C = parseCall(*Use);
          C && C->Arguments.size() > 1)
        checkCallback(C->Arguments[1], Ctx);
  // A graph's host node.
  if (!Ctx.file().uses("cudaHostNodeParams").empty() ||
      !Ctx.file().uses("CUDA_HOST_NODE_PARAMS").empty())
    for (const Token *Field : Ctx.file().uses("fn"))
      if (Field->previous().isOneOf({".", "->"}) && Field->next().is("="))
        checkCallback(expressionFrom(Field->next(2)), Ctx);
}

extern const Rule RuntimeCallback{
    .Id = "runtime-callback",
    .Summary = "Warns of runtime calls in a stream's callback",
    .Documentation = R"(
CUDA forbids a host function in a stream or graph to call the runtime, but such a
call often works or just fails. On AMD, one that waits for a stream or adds to it
can deadlock.

```cuda
void release(void *p) { cudaFree(p); }  // warning
cudaLaunchHostFunc(stream, release, buffer);
```
)",
    .Check = check,
};

} // namespace hipshift::rules
