//===- DialectOneSide.cpp - Code on one side of __CUDA_ARCH__ -------------===//

#include "Mappings/Intrinsics.h"
#include "Rules/Dialect/Detail/FunctionEdits.h"
#include "Rules/Dialect/Detail/Passes.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

/// How the names start of the commonest intrinsics that no host has.
constexpr StringLiteral DeviceIntrinsics =
    "__ballot __brev __byte_perm __clz __cosf __expf __fadd_ __fdividef __ffs "
    "__float_as_ __fma_ __fmaf_ __fmul_ __funnelshift __int_as_ __ldg __logf "
    "__mul24 __mul64hi __mulhi __popc __powf __saturatef __shfl __sinf __sync "
    "__threadfence __uint_as_ __umul atomicAdd atomicCAS atomicExch atomicM";

constexpr StringLiteral ChecksBoth =
    "unlike nvcc, Clang checks the calls of device code in its host pass";

static bool isArch(const Token &T) {
  return T.isOneOf({"__CUDA_ARCH__", "HIPSHIFT_CUDA_ARCH"});
}

static const Function *functionNamed(const Declaration &D) {
  const Function *F = D.File->functionOf(*D.Name);
  return F && F->Name == D.Name ? F : nullptr;
}

/// Whether \p Name calls something that only \p Space has.
static bool callsOnly(ExecutionSpace Space, const Token &Name,
                      const RuleContext &Ctx) {
  if (!Name.isIdentifier() || !Name.next().is("(") ||
      Name.previous().isOneOf({".", "->", "::"}))
    return false;
  const ArrayRef<Declaration> Own = Ctx.unit().declarations(Name.Text);
  if (!Own.empty())
    return llvm::all_of(Own, [&](const Declaration &D) {
      const Function *F = functionNamed(D);
      return F && Ctx.unit().spaceOf(*F) == Space && !D.Name->enclosing() &&
             !D.File->branchOf(*D.Name) && !findIntrinsic(Name.Text) &&
             !Name.isOneOf({"min", "max", "abs"});
    });
  if (Space == ExecutionSpace::Host)
    return isHostLibraryCall(Name);
  return !Name.Text.starts_with("__sync_") &&
         llvm::any_of(llvm::split(DeviceIntrinsics, ' '), [&](StringRef Start) {
           return Name.Text.starts_with(Start);
         });
}

/// The first of \p Tokens that only \p In reads, and that calls what the other
/// side's functions cannot.
static const Token *findOneSidedCall(TokenRange Tokens, const SyntaxFile &File,
                                     Pass In, const RuleContext &Ctx) {
  const ExecutionSpace Space =
      In == Pass::Host ? ExecutionSpace::Host : ExecutionSpace::Device;
  const Token *Found = llvm::find_if(Tokens, [&](const Token &T) {
    return callsOnly(Space, T, Ctx) && onlyPassOf(T, File, Ctx) == In;
  });
  return Found == Tokens.end() ? nullptr : Found;
}

static TokenRange tokensOf(const Conditional &C, const SyntaxFile &File) {
  ArrayRef<Branch> All = File.directives().Branches;
  return File.tokensIn(
      {All[C.Branches.front()].Body.Begin, All[C.Branches.back()].Body.End});
}

/// Lets the host pass take the device's branch of \p C.
static Fix showToHost(const Conditional &C, const SyntaxFile &File) {
  Fix Remedy;
  for (int Index : C.Branches)
    for (const Token &T : File.directives().Branches[Index].Arguments)
      if (isArch(T))
        Remedy.replace(T, "HIPSHIFT_READS_KERNELS");
  return Remedy.include("hipshift/arch.h");
}

/// Each `__device__` of \p C, if its branches hold nothing but qualifiers, and
/// macros for them.
static SmallVector<const Token *> deviceWordsChosenBy(const Conditional &C,
                                                      const SyntaxFile &File) {
  SmallVector<const Token *> Found;
  for (const Token &T : tokensOf(C, File)) {
    const Macro *M = File.macroOf(T);
    if (T.InDirective && !(M && holds(M->Body, T)))
      continue;
    if (!T.isOneOf({"__host__", "__device__", "__forceinline__", "__inline__",
                    "inline", "static"}))
      return {};
    if (T.is("__device__"))
      Found.push_back(&T);
  }
  return Found;
}

/// Whether \p Word, or the macro that holds it, marks no variable.
static bool qualifiesOnlyFunctions(const Token &Word, const SyntaxFile &File,
                                   const RuleContext &Ctx) {
  const Macro *Around = File.macroOf(Word);
  if (!Around)
    return File.functionOf(Word);
  return llvm::all_of(Ctx.unit().filesAndInputs(), [&](const SyntaxFile *In) {
    return llvm::all_of(In->uses(Around->Name->Text), [&](const Token *Use) {
      return Use->InDirective || In->functionOf(*Use);
    });
  });
}

/// A function that only the device pass marks is a host function too.
static void addHostWords(Fix &Remedy, ArrayRef<const Token *> DeviceWords,
                         const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const auto IsForDevice = [&](const Token *Word) {
    return branchSkippedBy(Pass::Host, *Word, File, Ctx);
  };
  if (!llvm::all_of(DeviceWords, IsForDevice))
    return;
  for (const Token *Word : DeviceWords) {
    const Macro *Around = File.macroOf(*Word);
    const Function *F = File.functionOf(*Word);
    if (qualifiesOnlyFunctions(*Word, File, Ctx) &&
        !mentions(Around ? Around->Body : F->Head, "__host__"))
      Remedy.insert(Word->Range.Begin, "__host__ ");
  }
}

/// Where a test chooses more than qualifiers, it must stay. So the host's
/// version of each macro for `__device__` gets both words instead.
static void checkQualifierMacros(const Conditional &C, RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const Token &Word : tokensOf(C, File)) {
    const Macro *Own = Word.is("__device__") ? File.macroOf(Word) : nullptr;
    if (!Own || Own->IsFunctionLike ||
        onlyPassOf(Word, File, Ctx) != Pass::Device)
      continue;
    for (const Macro &Other : File.directives().Macros) {
      if (!Other.Name->is(Own->Name->Text) || Other.IsFunctionLike ||
          !holds(tokensOf(C, File), *Other.Name) ||
          onlyPassOf(*Other.Name, File, Ctx) != Pass::Host ||
          Ctx.unit().canExpandTo(Other.Body, "__device__") ||
          mentions(Other.Body, "HIPSHIFT_HOST_DEVICE") ||
          !qualifiesOnlyFunctions(Word, File, Ctx))
        continue;
      Fix Remedy = Fix()
                       .insert(Other.Name->Range.End, " HIPSHIFT_HOST_DEVICE")
                       .include("hipshift/host_device.h");
      addHostWords(Remedy, &Word, Ctx);
      Ctx.rewrite(Other.Name->Range, ChecksBoth, Remedy);
    }
  }
}

/// Whether a template that the host pass reads calls \p Name.
static bool isCalledOnHost(StringRef Name, const RuleContext &Ctx) {
  return llvm::any_of(
      Ctx.unit().tree().compiledWith(Ctx.file()), [&](const SyntaxFile *File) {
        return llvm::any_of(File->uses(Name), [&](const Token *Use) {
          return parseCall(*Use) && !templateAround(*Use).empty() &&
                 !Use->previous().isOneOf({".", "->"}) &&
                 !isDeclaration(*Use, *File) &&
                 !branchSkippedBy(Pass::Host, *Use, *File, Ctx);
        });
      });
}

static bool hidesHeaderFromHost(const RuleContext &Ctx) {
  return llvm::any_of(Ctx.unit().files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->directives().Includes, [&](const Include &I) {
      return branchSkippedBy(Pass::Host, I.header(), *File, Ctx);
    });
  });
}

namespace {
/// What the host pass has under the name of a function that it skips.
enum class Instead { Nothing, Overload, OwnVersion };
} // namespace

static Instead seenByHost(const Function &F, const RuleContext &Ctx) {
  Instead Seen = Instead::Nothing;
  for (const Declaration &D : Ctx.unit().declarations(F.Name->Text)) {
    if (branchSkippedBy(Pass::Host, *D.Name, *D.File, Ctx))
      continue;
    if (branchSkippedBy(Pass::Device, *D.Name, *D.File, Ctx))
      return Instead::OwnVersion;
    const Function *Other = functionNamed(D);
    // A prototype may be that of F itself.
    if (!Other || (!Other->Body && templateAround(*D.Name).empty()))
      return Instead::OwnVersion;
    Seen = Instead::Overload;
  }
  return Seen;
}

/// Whether a template that the host pass reads may need \p F, which that pass
/// skips. nvcc does not instantiate a kernel's body there.
static bool isMissedByHost(const Function &F, const RuleContext &Ctx) {
  const StringRef Name = F.Name->Text;
  if (Name.starts_with("__") || Name.starts_with("atomic") ||
      F.Name->is("operator") || findIntrinsic(Name))
    return false;
  const Instead Seen = seenByHost(F, Ctx);
  // An overload may serve, and F may need the hidden header's types.
  return (Seen == Instead::Nothing ||
          (Seen == Instead::Overload && !hidesHeaderFromHost(Ctx))) &&
         isCalledOnHost(Name, Ctx);
}

static void checkFunctionsIn(const Conditional &C, Span Test,
                             RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const TokenRange Inside = tokensOf(C, File);
  const Function *Missed = nullptr;
  bool AreAllForDevice = !mentions(Inside, "define");
  for (const Function &F : File.outline().Functions) {
    if (!holds(Inside, *F.Name))
      continue;
    AreAllForDevice &= Ctx.unit().spaceOf(F) == ExecutionSpace::Device;
    const Branch *Gate = branchSkippedBy(Pass::Host, *F.Name, File, Ctx);
    if ((!Missed || seenByHost(*Missed, Ctx) == Instead::Overload) && Gate &&
        &File.conditionalOf(*Gate) == &C && onlyPassOf(*F.Name, File, Ctx) &&
        isMissedByHost(F, Ctx))
      Missed = &F;
  }
  if (!Missed)
    return;
  const std::string Message =
      ("Clang instantiates kernels in its host pass too, which lacks '" +
       Missed->Name->Text + "'")
          .str();
  if (AreAllForDevice)
    Ctx.rewrite(Test, Message, showToHost(C, File));
  else if (seenByHost(*Missed, Ctx) == Instead::Nothing)
    Ctx.warn(Missed->Name->Range, Message + "; declare it outside the '#if'");
}

static void checkConditional(const Conditional &C, RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const Branch &First = File.directives().Branches[C.Branches.front()];
  Fix Remedy = showToHost(C, File);
  if (C.KnowsHip || Remedy.Edits.empty())
    return;
  const Span Test = spanOf(First.Arguments);
  if (const auto Words = deviceWordsChosenBy(C, File); !Words.empty()) {
    addHostWords(Remedy, Words, Ctx);
    return Ctx.rewrite(Test, ChecksBoth, Remedy);
  }
  checkQualifierMacros(C, Ctx);
  const Function *Around = File.functionOf(*First.Name);
  if (!Around || !Around->Body || First.Name < Around->Body)
    return checkFunctionsIn(C, Test, Ctx);
  // A lambda within the test may have a space of its own.
  const auto StrayCall = [&](Pass In, ExecutionSpace Caller) -> const Token * {
    const Token *Call = findOneSidedCall(tokensOf(C, File), File, In, Ctx);
    return Call && Ctx.unit().spaceOf(*Call) == Caller ? Call : nullptr;
  };
  if (StrayCall(Pass::Host, ExecutionSpace::Device))
    Ctx.rewrite(Test, ChecksBoth, Remedy);
  if (const Token *Call = StrayCall(Pass::Device, ExecutionSpace::Host))
    Ctx.warn(Call->Range, "Clang checks this host function in its device pass "
                          "too; remove this branch, which never runs");
}

/// The one pass that reads \p T, also by the tests around each `#include` of
/// its file.
static std::optional<Pass> passReading(const Token &T, const SyntaxFile &File,
                                       const RuleContext &Ctx, int Depth = 3) {
  std::optional<Pass> Own = onlyPassOf(T, File, Ctx);
  if (Own || !Depth)
    return Own;
  const SourceTree &Tree = Ctx.unit().tree();
  for (const SyntaxFile *Includer : Tree.includers(File))
    for (const Include &I : Includer->directives().Includes) {
      if (Tree.resolve(*Includer, I) != &File)
        continue;
      const auto Each = passReading(I.header(), *Includer, Ctx, Depth - 1);
      if (!Each || Own.value_or(*Each) != *Each)
        return std::nullopt;
      Own = Each;
    }
  return Own;
}

/// Lets both sides call \p F, if the other pass has a version for other ones.
static void checkTwin(const Function &F, RuleContext &Ctx) {
  const std::optional<Pass> Own = passReading(*F.Name, Ctx.file(), Ctx);
  const ExecutionSpace Space = Ctx.unit().spaceOf(F);
  if (!Own ||
      Space !=
          (Own == Pass::Host ? ExecutionSpace::Host : ExecutionSpace::Device) ||
      mentions(F.Head, "__global__") ||
      mentions(F.Head, "HIPSHIFT_HOST_DEVICE"))
    return;
  const auto IsTwin = [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(F.Name->Text), [&](const Token *Use) {
      const Function *Other = File->functionOf(*Use);
      return Other && Other->Name == Use &&
             passReading(*Use, *File, Ctx).value_or(*Own) != *Own &&
             Ctx.unit().spaceOf(*Other) != Space;
    });
  };
  if (llvm::any_of(Ctx.unit().filesAndInputs(), IsTwin))
    Ctx.rewrite(
        F.Name->Range,
        "Clang checks the calls of both sides in each pass, and this "
        "is the only '" +
            F.Name->Text + "' of its pass",
        addQualifiers(
            F, Own == Pass::Host ? "__host__ __device__ " : "__host__ ", Ctx));
}

/// Reports each use of \p M on the side that its body is not for.
static void checkUses(const Macro &M, const SyntaxFile &File,
                      RuleContext &Ctx) {
  const ArrayRef<const Token *> Uses = Ctx.file().uses(M.Name->Text);
  const std::optional<Pass> Own =
      Uses.empty() ? std::nullopt : onlyPassOf(*M.Name, File, Ctx);
  const Token *Call = Own ? findOneSidedCall(M.Body, File, *Own, Ctx) : nullptr;
  if (!Call)
    return;
  const bool ForHost = Own == Pass::Host;
  for (const Token *Use : Uses)
    if (Ctx.unit().spaceOf(*Use) ==
            (ForHost ? ExecutionSpace::Device : ExecutionSpace::Host) &&
        !branchSkippedBy(*Own, *Use, Ctx.file(), Ctx))
      Ctx.warn(Use->Range, "Clang checks this in its " +
                               Twine(ForHost ? "host" : "device") +
                               " pass too, where it calls '" + Call->Text +
                               "'; make '" + Use->Text +
                               "' an inline '__host__ __device__' function");
}

static bool testsArch(const SyntaxFile &File) {
  return !File.uses("__CUDA_ARCH__").empty() ||
         !File.uses("HIPSHIFT_CUDA_ARCH").empty();
}

static void check(RuleContext &Ctx) {
  for (const SyntaxFile *File : Ctx.unit().files())
    if (testsArch(*File))
      for (const Macro &M : File->directives().Macros)
        checkUses(M, *File, Ctx);
  if (testsArch(Ctx.file()))
    for (const Conditional &C : Ctx.file().directives().Conditionals)
      checkConditional(C, Ctx);
  else if (const auto &All = Ctx.file().outline().Functions;
           All.empty() || !passReading(*All.front().Name, Ctx.file(), Ctx))
    return;
  for (const Function &F : Ctx.file().outline().Functions)
    checkTwin(F, Ctx);
}

extern const Rule DialectOneSide{
    .Id = "dialect-one-side",
    .Summary = "Lets both passes compile what __CUDA_ARCH__ gives to one",
    .Documentation = R"(
In each pass, nvcc checks only the calls of that side's functions. Clang checks all.

| Under a test of `__CUDA_ARCH__` | Result |
|---|---|
| One version of a function for each side, or a header of them | Both become `__host__ __device__` |
| Qualifiers, or macros for them | The test reads `HIPSHIFT_READS_KERNELS`, which AMD's host pass defines too. A lone `__device__` gains `__host__` |
| Such a macro among others | Its version for the host gains `HIPSHIFT_HOST_DEVICE` |
| A `__device__` function, overload or specialization that a template outside the test calls | The test reads `HIPSHIFT_READS_KERNELS` |
| A host call within device code | The same |
| A macro that calls one side's function, and is used on the other side | A warning |

```cuda
#ifdef __CUDA_ARCH__                              // before
__device__ int bits(unsigned x) { return __popc(x); }
#else
int bits(unsigned x) { return __builtin_popcount(x); }
#endif

#ifdef HIPSHIFT_CUDA_ARCH                         // after
__host__ __device__ int bits(unsigned x) { return __popc(x); }
#else
__host__ __device__ int bits(unsigned x) { return __builtin_popcount(x); }
#endif
```
)",
    .Check = check,
};

} // namespace hipshift::rules
