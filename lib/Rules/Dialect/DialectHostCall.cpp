//===- DialectHostCall.cpp - Host calls in host-device functions ----------===//

#include "Facts/Records/Names.h"
#include "Rules/Dialect/Detail/FunctionEdits.h"
#include "Rules/Dialect/Detail/Passes.h"
#include "Syntax/Keywords.h"
#include "Syntax/OwnHead.h"

namespace hipshift::rules {

/// Whether Clang compiles \p F for the device even if nothing calls it there.
static bool isAlwaysCompiled(const Function &F, const RuleContext &Ctx) {
  if (!F.Body || Ctx.unit().spaceOf(F) != ExecutionSpace::HostDevice ||
      branchSkippedBy(Pass::Device, *F.Name, Ctx.file(), Ctx))
    return false;
  for (const Token *Brace = F.Name->enclosing(); Brace;
       Brace = Brace->enclosing())
    if (const Scope *S = Ctx.file().scopeOpenedBy(*Brace);
        !S || S->What == Scope::Kind::Class ||
        Brace->previous().is("namespace"))
      return false;
  return llvm::none_of(
      std::array{"inline", "__inline", "__inline__", "__forceinline__",
                 "static", "template", "constexpr"},
      [&](StringRef Word) {
        return Ctx.unit().canExpandTo({ownHead(F, Ctx.unit()).begin(), F.Name},
                                      Word);
      });
}

/// The functions of the unit in which \p Name occurs, each with that use.
static auto functionsNaming(StringRef Name, const TranslationUnit &Unit) {
  SmallVector<std::pair<const Function *, const Token *>> Found;
  for (const SyntaxFile *File : Unit.files())
    for (const Token *Use : File->uses(Name))
      Found.emplace_back(File->functionOf(*Use), Use);
  return Found;
}

static bool callsHostFunction(const Token &Name, RuleContext &Ctx) {
  const Token &Before = Name.previous();
  if (!Name.isIdentifier() || !Name.next().is("(") ||
      Before.isOneOf({".", "->"}) ||
      (Before.isIdentifier() && !isStatementKeyword(Before)) ||
      !Ctx.unit().macros(Name.Text).empty())
    return false;
  bool IsOwn = false;
  for (auto [F, Use] : functionsNaming(Name.Text, Ctx.unit()))
    if (F && F->Name == Use) {
      // A class's implicit and defaulted members run anywhere.
      if (Ctx.unit().spaceOf(*F) != ExecutionSpace::Host || Use->enclosing() ||
          !F->qualifier().empty())
        return false;
      IsOwn = true;
    }
  // The project's function may only overload one of CUDA's, or stand in for it.
  if (IsOwn)
    return Ctx.facts().at<NameUse>(Name).ever(
        std::mem_fn(&NameUse::IsProjects));
  return isHostLibraryCall(Name);
}

/// The first host call that is compiled whenever \p F is.
static const Token *findHostCall(const Function &F, RuleContext &Ctx) {
  TokenRange Body = contentsOf(*F.Body);
  const Token *Found = llvm::find_if(Body, [&](const Token &T) {
    return !T.InDirective && T.Branch == F.Body->Branch &&
           callsHostFunction(T, Ctx);
  });
  return Found == Body.end() ? nullptr : Found;
}

static Fix keepBodyForHost(const Function &F, const SourceFile &Source) {
  return replaceBodyIf("__HIP_DEVICE_COMPILE__", "__builtin_trap();", F,
                       Source);
}

static void checkFunction(const Function &F, RuleContext &Ctx) {
  const Token *Host = findHostCall(F, Ctx);
  if (!Host)
    return;
  bool IsCalledOnDevice = F.Name->is("operator"), IsDeclaredApart = false;
  for (auto [Other, Use] : functionsNaming(F.Name->Text, Ctx.unit()))
    if (Other && Other->Name == Use)
      IsDeclaredApart |= Other != &F;
    else if (Other != &F)
      IsCalledOnDevice |=
          !Other || Ctx.unit().spaceOf(*Other) != ExecutionSpace::Host;

  std::string Message = ("only nvcc accepts the host's '" + Host->Text +
                         "' in a '__host__ __device__' function")
                            .str();
  if (IsCalledOnDevice)
    Ctx.error(Host->Range,
              Message + "; put it under '#ifndef __HIP_DEVICE_COMPILE__'");
  else if (IsDeclaredApart)
    Ctx.warn(Host->Range,
             Message + "; it now traps on the device, so check that no other "
                       "file calls it there",
             keepBodyForHost(F, Ctx.file().source()));
  else
    Ctx.rewrite(Host->Range, Message, keepBodyForHost(F, Ctx.file().source()));
}

static void check(RuleContext &Ctx) {
  for (const Function &F : Ctx.file().outline().Functions)
    if (isAlwaysCompiled(F, Ctx))
      checkFunction(F, Ctx);
}

extern const Rule DialectHostCall{
    .Id = "dialect-host-call",
    .Summary =
        "Keeps host calls in __host__ __device__ functions off the device",
    .Documentation = R"(
nvcc only warns if a `__host__ __device__` function calls a host function, and
takes the call as never reached on the device. Clang rejects it, unless the
function is inline, static or a template and the device does not use it.

```cuda
__host__ __device__ float noise() {
#ifdef __HIP_DEVICE_COMPILE__  // added, with the next two lines and the #endif
  __builtin_trap();
#else
  return rand();
#endif
}
```

If device code names the function, there is an error instead. The rule knows the
project's own host functions, and `exit`, `rand`, `sprintf` and their kin.
)",
    .Check = check,
};

} // namespace hipshift::rules
