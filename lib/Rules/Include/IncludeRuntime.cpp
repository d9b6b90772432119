//===- IncludeRuntime.cpp - nvcc's implicit include -----------------------===//

#include "RuleKit/RuntimeInclude.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  if (!reliesOnImplicitRuntime(Ctx))
    return;
  // Report at the first token that is not fenced off or NVIDIA's alone.
  for (const Token &T : Ctx.file().tokens())
    if (Ctx.isOpen(T))
      return Ctx.rewrite(
          T.Range, "this file relies on nvcc to include the runtime's header",
          Fix().include(RuntimeHeader));
}

extern const Rule IncludeRuntime{
    .Id = "include-runtime",
    .Summary =
        "Adds hip_runtime.h to files that relied on nvcc's implicit include",
    .Documentation = R"(
nvcc includes `cuda_runtime.h` before the first line of every file. HIP's header
must be included by hand, so it is added once, outside every `#if`:

- to a `.cu` file, unless an unconditional `#include` provides it before anything
  needs it. If that `#include` comes too late, it moves up;
- to any other file that has device code or a launch outside every `#if`. A
  header that host compilers can read stays free of it.

It also goes before `<cassert>` if device code asserts: HIP's NVIDIA back end
replaces `assert` with a macro that misreads `assert(a < b)`.
)",
    .Check = check,
};

} // namespace hipshift::rules
