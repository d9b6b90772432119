//===- DialectRejected.cpp - What only nvcc lets pass ---------------------===//

#include "Facts/Records/Rejections.h"
#include "RuleKit/SupportIncludes.h"
#include "RuleKit/VendorCalls.h"
#include "Rules/Dialect/Detail/FunctionEdits.h"
#include "Rules/Dialect/Detail/Passes.h"

namespace hipshift::rules {

/// The function whose body can be left out for an error at \p T, or null.
static const Function *removableAround(const Token &T, const SyntaxFile &File) {
  const Function *F = File.functionOf(T);
  // `if constexpr` may discard the error, and a constexpr function must return.
  return F && F->Body && !T.InDirective && holds(contentsOf(*F->Body), T) &&
                 F->Body->Branch == T.Branch && F->Last->Branch == T.Branch &&
                 !mentions(F->tokens(), "constexpr")
             ? F
             : nullptr;
}

static void checkRejections(RuleContext &Ctx) {
  llvm::SmallPtrSet<const Function *, 4> Removed;
  for (const auto &[Tokens, Error] : Ctx.facts().seen<Rejection>()) {
    const Token &At = Tokens.front();
    // A parse of the host's branch takes it for device code too.
    if (branchSkippedBy(Pass::Device, At, Ctx.file(), Ctx))
      continue;
    const bool IsDead = Ctx.facts().at<Rejection>(Tokens).always(
        std::mem_fn(&Rejection::IsInDeadTemplate));
    const Function *F = IsDead ? removableAround(At, Ctx.file()) : nullptr;
    if (!F)
      Ctx.error(At.Range, "only nvcc accepts this (" + Error.Message + "); " +
                              Error.Advice);
    else if (Removed.insert(F).second)
      Ctx.warn(At.Range,
               "Clang checks this template although nothing instantiates it (" +
                   Error.Message + "), so AMD now skips its body; " +
                   Error.Advice,
               replaceBodyIf("__HIP__",
                             "static_assert(false, \"the body below does not "
                             "compile\");",
                             *F, Ctx.file().source()));
  }
}

static void checkLeniency(RuleContext &Ctx) {
  constexpr StringLiteral Header = "hipshift/lenient.h";
  if (includesDirectly(Ctx.file(), Header))
    return;
  for (const auto &[Tokens, Error] : Ctx.facts().seen<Leniency>())
    Ctx.rewrite(spanOf(Tokens),
                "only nvcc accepts this (" + Error.Message + ")",
                Fix().include(Header));
}

static void check(RuleContext &Ctx) {
  if (!hasNvccCode(Ctx))
    return;
  checkRejections(Ctx);
  checkLeniency(Ctx);
}

extern const Rule DialectRejected{
    .Id = "dialect-rejected",
    .Summary = "Mends or reports the mistakes that only nvcc lets pass",
    .Documentation = R"(
These come from Clang's own errors in the parse. One that may follow from a missing
header is left out; `translate --compile` finds those.

| Mistake | Result |
|---|---|
| A `constexpr` function that is never constant, a `return` that does not fit its function, the address of a temporary, `++` on a `bool` | `hipshift/lenient.h` turns the error off |
| In a template that nothing instantiates: a member that does not exist or is private, a local variable that is not declared, a write to a constant, a host call in device code | A warning; AMD skips the body, and fails to compile any use of it |
| A host call in an inline `__host__ __device__` function that a kernel reaches | An error |
| Arithmetic on `void *`, a cast of a pointer to `int`, `p > 0`, a `case` after a declaration, a class that a template uses before its definition, an object with a copy constructor passed to `printf`, a constant outside the range of its `enum` | An error |
)",
    .Check = check,
};

} // namespace hipshift::rules
