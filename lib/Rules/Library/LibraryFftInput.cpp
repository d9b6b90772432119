//===- LibraryFftInput.cpp - A real FFT that overwrites its input ---------===//

#include "RuleKit/RuleContext.h"
#include "Syntax/ControlFlow.h"
#include "Syntax/Routines.h"

namespace hipshift::rules {

/// The variable that \p Argument points into, behind any casts.
static const Token *bufferOf(TokenRange Argument) {
  for (const Token *T = Argument.begin(); T < Argument.end(); ++T) {
    if (T->is("(") && T->partner() && T->partner()->previous().is("*"))
      T = T->partner();
    else if (T->is("<") && findClosingAngle(*T))
      T = findClosingAngle(*T);
    else if (T->isIdentifier() && !T->next().isOneOf({"(", "<", "::"}))
      return T;
  }
  return nullptr;
}

/// Whether \p Use frees the buffer, or is where a copy or an FFT writes.
static bool discards(const Token &Use) {
  for (const Token *Open = Use.enclosing(); Open && Open->is("(");
       Open = Open->enclosing()) {
    const StringRef Name = Open->previous().Text;
    const std::optional<Call> C = parseCall(Open->previous());
    if (!C || !Name.starts_with("cu"))
      continue;
    const size_t Written = Name.starts_with("cufftExec") ? 2 : 0;
    return Written < C->Arguments.size() && holds(C->Arguments[Written], Use);
  }
  return false;
}

static bool isDeadAfter(TokenRange Site, const Token &Buffer,
                        const SyntaxFile &File, unsigned Depth = 0);

static bool isDeadInCallers(const Function &F, StringRef Parameter,
                            const SyntaxFile &File, unsigned Depth) {
  const Routine Callee{&File, F.Name, contentsOf(*F.Parameters), {}, &F};
  const std::optional<unsigned> Index = Callee.parameterIndex(Parameter);
  bool IsCalled = false;
  for (const Token *Use : File.uses(F.Name->Text)) {
    const Function *Caller = File.functionOf(*Use);
    if (Caller && Caller->Name == Use)
      continue;
    const std::optional<Call> C = parseCall(*Use);
    const Token *Passed = C && Index && *Index < C->Arguments.size()
                              ? bufferOf(C->Arguments[*Index])
                              : nullptr;
    if (!Passed || !isDeadAfter(C->tokens(), *Passed, File, Depth + 1))
      return false;
    IsCalled = true;
  }
  return IsCalled;
}

/// Whether the code shows that nothing reads \p Buffer after \p Site.
static bool isDeadAfter(TokenRange Site, const Token &Buffer,
                        const SyntaxFile &File, unsigned Depth) {
  constexpr unsigned Deepest = 3;
  const Function *Around = File.functionOf(Buffer);
  if (!Around || !Around->Parameters || Depth == Deepest)
    return false;
  const ArrayRef<const Token *> Uses = File.uses(Buffer.Text);
  const auto FirstUseIn = [&](const Token *From, const Token *To) {
    const auto *Use = llvm::lower_bound(Uses, From);
    return Use != Uses.end() && *Use < To ? *Use : nullptr;
  };
  const ControlFlow Flow = findControlFlow(Around->tokens());
  for (const Loop &L : Flow.Loops) {
    if (!holds(L.Repeated, Buffer))
      continue;
    const Token *Next = FirstUseIn(Site.end(), L.Repeated.end());
    if (!Next)
      Next = FirstUseIn(L.Repeated.begin(), Site.end());
    if (!Next || !discards(*Next))
      return false;
  }
  if (const Token *Next = FirstUseIn(Site.end(), Around->Last))
    return discards(*Next);
  const std::optional<Declaration> D = nearestDeclaration(Buffer, File);
  if (D && D->What == Declaration::Kind::Parameter)
    return isDeadInCallers(*Around, Buffer.Text, File, Depth);
  // A local that starts as another pointer is a second name for its memory.
  return D && D->IsLocal &&
         (D->Value.empty() || D->Value[0].isOneOf({"0", "NULL", "nullptr"}));
}

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const StringRef Name : {"cufftExecR2C", "cufftExecD2Z"})
    for (const Token *Use : Ctx.vendorUses(Name)) {
      const std::optional<Call> C = parseCall(*Use);
      if (C && C->Arguments.size() == 3)
        if (const Token *Input = bufferOf(C->Arguments[1])) {
          const Token *Output = bufferOf(C->Arguments[2]);
          const bool IsInPlace =
              Output &&
              File.text({Input, C->Arguments[1].end()}).rtrim(") ") ==
                  File.text({Output, C->Arguments[2].end()}).rtrim(") ");
          if (IsInPlace || isDeadAfter(C->tokens(), *Input, File))
            continue;
        }
      Ctx.warn(Use->Range,
               "hipFFT may overwrite the input of a real-to-complex transform, "
               "which cuFFT keeps; if it is read again, transform a copy");
    }
}

extern const Rule LibraryFftInput{
    .Id = "library-fft-input",
    .Summary = "Warns where the input of a real-to-complex FFT is used again",
    .Documentation = R"(
Out of place, cuFFT keeps the input of a real-to-complex transform, and rocFFT may
use it as scratch memory. A helper cannot copy it, because a plan tells neither its
size nor its stream.

```cuda
cufftExecR2C(plan, signal, spectrum);  // warning
subtract<<<blocks, threads>>>(signal, filtered);
```

There is no warning for a transform in place, or where the next use of the input
frees it or copies over it.
)",
    .Check = check,
};

} // namespace hipshift::rules
