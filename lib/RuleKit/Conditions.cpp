//===- Conditions.cpp - Reading and changing #if tests --------------------===//

#include "RuleKit/Conditions.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift {

std::optional<DefinedTest> definedTestAt(const Token &Macro,
                                         const SyntaxFile &File) {
  const Directive *In = File.directiveOf(Macro);
  if (!In)
    return std::nullopt;
  if (In->Name->isOneOf({"ifdef", "ifndef", "elifdef", "elifndef"}))
    return DefinedTest{&Macro, In};
  if (Macro.previous().is("defined"))
    return DefinedTest{&Macro, In, tokensFrom(Macro.previous(), Macro)};
  if (Macro.previous(2).is("defined") && Macro.next().is(")"))
    return DefinedTest{&Macro, In, tokensFrom(Macro.previous(2), Macro.next())};
  return std::nullopt;
}

/// Turns `#ifdef M` into `#if <Prefix>defined(M)<Suffix>`.
static void spellOut(Fix &Remedy, const Directive &D, const Twine &Prefix,
                     const Twine &Suffix) {
  bool IsNegated = D.Name->Text.ends_with("ndef");
  Remedy.replace(*D.Name, D.Name->Text.drop_back(IsNegated ? 4 : 3))
      .wrap(D.Arguments.take_front(),
            Prefix + (IsNegated ? "!" : "") + "defined(", ")" + Suffix);
}

Fix acceptAlso(const DefinedTest &Test, StringRef Other) {
  std::string Defined = ("defined(" + Other + ")").str();
  Fix Remedy;
  if (Test.Operator.empty()) {
    spellOut(Remedy, *Test.In, "",
             (Test.In->Name->Text.ends_with("ndef") ? " && !" : " || ") +
                 Defined);
    return Remedy;
  }
  const Token &Before = Test.Operator.front().previous(),
              &After = *Test.Operator.end();
  if (Before.isOneOf({"if", "elif", "(", "||"}) &&
      (After.isEnd() || After.isOneOf({")", "||"})))
    return Remedy.insert(spanOf(Test.Operator).End, " || " + Defined);
  return Remedy.wrap(Test.Operator, "(", " || " + Defined + ")");
}

void prefixCondition(Fix &Remedy, const Branch &B, StringRef Prefix) {
  if (B.Name->Text.ends_with("def"))
    return spellOut(Remedy, B, Prefix, "");
  bool Glued = B.Name->Range.End == B.Arguments.front().Range.Begin;
  bool NeedsParentheses =
      mentions(B.Arguments, "||") || mentions(B.Arguments, "?");
  Remedy.insert(spanOf(B.Arguments).Begin,
                (Glued ? " " : "") + Prefix + (NeedsParentheses ? "(" : ""));
  if (NeedsParentheses)
    Remedy.insert(spanOf(B.Arguments).End, ")");
}

bool isInHipAwareTest(const Token &T, const SyntaxFile &File) {
  const Directive *In = File.directiveOf(T);
  const std::vector<Branch> &Branches = File.directives().Branches;
  if (!In)
    return false;
  auto Found = std::ranges::lower_bound(Branches, In->Name, {}, &Branch::Name);
  return Found != Branches.end() && Found->Name == In->Name &&
         File.conditionalOf(*Found).KnowsHip;
}

std::optional<StringRef> hipGuardFor(StringRef CudaGuard) {
  return llvm::StringSwitch<std::optional<StringRef>>(CudaGuard)
      .Case("__CUDA_RUNTIME_H__", "HIP_INCLUDE_HIP_HIP_RUNTIME_H")
      .Cases({"__CUDA_RUNTIME_API_H__", "__DRIVER_TYPES_H__", "__cuda_cuda_h__",
              "__DEVICE_TYPES_H__", "__TEXTURE_TYPES_H__",
              "__SURFACE_TYPES_H__", "__HOST_DEFINES_H__"},
             "HIP_INCLUDE_HIP_HIP_RUNTIME_API_H")
      .Cases({"__VECTOR_TYPES_H__", "__VECTOR_FUNCTIONS_H__"},
             "HIP_INCLUDE_HIP_HIP_VECTOR_TYPES_H")
      .Cases({"__CUDA_FP16_H__", "__CUDA_FP16_TYPES_EXIST__"},
             "HIP_INCLUDE_HIP_HIP_FP16_H")
      .Cases({"__CUDA_BF16_H__", "__CUDA_BF16_TYPES_EXIST__"},
             "HIP_INCLUDE_HIP_HIP_BF16_H")
      .Cases({"__CUDA_FP8_H__", "__CUDA_FP8_TYPES_EXIST__"},
             "HIP_INCLUDE_HIP_HIP_FP8_H")
      .Case("CU_COMPLEX_H_", "HIP_INCLUDE_HIP_HIP_COMPLEX_H")
      .Case("__MATH_CONSTANTS_H__", "HIP_MATH_CONSTANTS_H")
      .Case("__CUDA_GL_INTEROP_H__", "HIP_GL_INTEROP_H")
      .Case("_COOPERATIVE_GROUPS_H_", "HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H")
      .Cases({"CUBLAS_API_H_", "CUBLAS_V2_H_", "CUBLASAPI"}, "HIPBLAS_H")
      .Cases({"_CUFFT_H_", "CUFFTAPI"}, "HIPFFT_H_")
      .Cases({"CURAND_H_", "CURANDAPI"}, "HIPRAND_H_")
      .Case("CURAND_KERNEL_H_", "HIPRAND_KERNEL_H_")
      .Cases({"CUSPARSE_H_", "CUSPARSEAPI"}, "HIPSPARSE_H")
      .Cases({"CUSOLVER_COMMON_H_", "CUSOLVERDN_H_", "CUSOLVERAPI"},
             "HIPSOLVER_H")
      .Cases({"CUDNN_H_", "NV_NPPIDEFS_H", "NV_NPP_H", "NVJPEGAPI"}, "")
      .Default(std::nullopt);
}

bool isUndefinedByDefault(StringRef Name, const RuleContext &Ctx) {
  // Reserved names are the compiler's, apart from those of other systems.
  bool IsOtherSystem = llvm::is_contained(
      {"_WIN32", "_WIN64", "__WIN32__", "_MSC_VER", "__APPLE__", "__QNX__",
       "__ANDROID__", "__aarch64__", "__arm__", "__CUDACC_RTC__"},
      Name);
  bool IsPredefined =
      Name.starts_with("_") || Name.contains("HIP") || Name.contains("ROCM") ||
      llvm::is_contained({"CUDA_VERSION", "CUDART_VERSION", "linux", "unix"},
                         Name) ||
      Ctx.mappings().findName(Name) || hipGuardFor(Name);
  return (IsOtherSystem || !IsPredefined) && Ctx.unit().macros(Name).empty();
}

namespace {

/// The macros of a translated file, as AMD's compiler will see them.
class AmdMacros {
public:
  AmdMacros(EmulatedBuild Build, const RuleContext &Ctx, unsigned Depth = 0)
      : Build(Build), Ctx(Ctx), Depth(Depth) {}

  std::optional<bool> passes(const Branch &B) const {
    if (!B.IsOptional)
      return true;
    return evaluateCondition(
        B, [&](const Token &Name) { return valueOf(Name); },
        [&](StringRef Name) { return isDefined(Name); });
  }

  std::optional<bool> isDefined(StringRef Name) const {
    if (std::optional<unsigned> Value = emulatedValue(Name))
      return *Value != 0;
    if (std::optional<StringRef> Guard = hipGuardFor(Name))
      return Guard->empty() ? std::optional(false) : std::nullopt;
    if (llvm::any_of(Ctx.unit().macros(Name), [](auto M) {
          return !M.File->branchOf(*M.Definition->Name);
        }))
      return true;
    if (const std::optional<const Macro *> Feature = featureNamed(Name))
      return *Feature != nullptr;
    if (Build.AssumeDefaults && isUndefinedByDefault(Name, Ctx))
      return false;
    return std::nullopt;
  }

  std::optional<Integer> valueOf(const Token &Name) const {
    if (std::optional<unsigned> Value = emulatedValue(Name.Text))
      return Integer::fromInt(*Value);
    if (const Macro *Feature = featureNamed(Name.Text).value_or(nullptr))
      return evaluate(Feature->Body, [&](const Token &Inner) {
        return deeper().valueOf(Inner);
      });
    std::optional<bool> Defined = isDefined(Name.Text);
    if (Defined == false)
      return Integer::fromInt(0);
    return Defined ? Ctx.unit().evaluate(Name) : std::nullopt;
  }

private:
  AmdMacros deeper() const { return {Build, Ctx, Depth + 1}; }

  /// Whether AMD reads \p T. Sets \p TestsBuild if the architecture or the
  /// Toolkit has a say in that.
  std::optional<bool> reads(const Token &T, const SyntaxFile &File,
                            bool &TestsBuild) const {
    std::optional<bool> Result = true;
    for (const Branch *B = File.branchOf(T); B; B = File.branchOf(*B->Name))
      for (const int Index : File.conditionalOf(*B).Branches) {
        const Branch &Arm = File.directives().Branches[Index];
        TestsBuild |= llvm::any_of(Arm.Arguments, [&](const Token &Name) {
          return emulatedValue(Name.Text) || featureNamed(Name.Text);
        });
        if (const std::optional<bool> Holds = passes(Arm))
          Result = *Holds == (&Arm == B) ? Result : false;
        else if (Result == true)
          Result.reset();
        if (&Arm == B)
          break;
      }
    return Result;
  }

  /// For a macro that tests of the architecture or the Toolkit define: the
  /// definition that AMD reads, or null if it reads none.
  std::optional<const Macro *> featureNamed(StringRef Name) const {
    constexpr unsigned Deepest = 3;
    // The Toolkit or the compiler may define these too.
    if (Depth >= Deepest || Name.starts_with("__") ||
        Ctx.mappings().findName(Name))
      return std::nullopt;
    std::optional<const Macro *> Found;
    for (const auto [File, Definition] : Ctx.unit().macros(Name)) {
      bool TestsBuild = false;
      const std::optional<bool> IsRead =
          deeper().reads(*Definition->Name, *File, TestsBuild);
      const Macro *Earlier = Found.value_or(nullptr);
      if (!TestsBuild || !IsRead || (*IsRead && Earlier))
        return std::nullopt;
      Found = *IsRead ? Definition : Earlier;
    }
    const auto Undefines = [&](const SyntaxFile *File) {
      return llvm::any_of(File->uses(Name), [](const Token *Use) {
        return Use->previous().is("undef");
      });
    };
    return Found && llvm::none_of(Ctx.unit().files(), Undefines) ? Found
                                                                 : std::nullopt;
  }

  std::optional<unsigned> emulatedValue(StringRef Name) const {
    if (Name.starts_with("__CUDA_ARCH_FEAT_") ||
        Name == "__CUDA_ARCH_SPECIFIC__" ||
        Name == "__CUDA_ARCH_FAMILY_SPECIFIC__")
      return 0;
    return llvm::StringSwitch<std::optional<unsigned>>(Name)
        .Cases(
            {"__CUDA_ARCH__", "HIPSHIFT_CUDA_ARCH", "HIPSHIFT_READS_KERNELS"},
            Build.Arch)
        .Cases({"CUDA_VERSION", "CUDART_VERSION", "HIPSHIFT_CUDA_VERSION",
                "HIPSHIFT_CUDART_VERSION"},
               Build.Toolkit)
        .Cases({"__CUDACC_VER_MAJOR__", "HIPSHIFT_CUDACC_VER_MAJOR"},
               Build.Toolkit / 1000)
        .Cases({"__CUDACC_VER_MINOR__", "HIPSHIFT_CUDACC_VER_MINOR"},
               Build.Toolkit % 1000 / 10)
        .Default(std::nullopt);
  }

  EmulatedBuild Build;
  const RuleContext &Ctx;
  unsigned Depth;
};

} // namespace

/// Whether \p B needs `__has_include` to find a header that only CUDA has.
static bool needsCudaHeader(const Branch &B, const RuleContext &Ctx) {
  return !mentions(B.Arguments, "||") &&
         llvm::any_of(B.Arguments, [&](const Token &T) {
           if (!T.is("__has_include") || T.enclosing() || T.previous().is("!"))
             return false;
           std::optional<HeaderMapping> Header =
               Ctx.mappings().findHeader(T.next(2).Text.trim("<>\""));
           return Header && Header->What == HeaderMapping::Action::Unsupported;
         });
}

std::optional<bool> passes(const Branch &B, EmulatedBuild Build,
                           const RuleContext &Ctx) {
  if (!B.IsOptional)
    return true;
  if (Build.AssumeDefaults && needsCudaHeader(B, Ctx))
    return false;
  return AmdMacros(Build, Ctx).passes(B);
}

bool mayBeTaken(const Branch &B, const SyntaxFile &File, EmulatedBuild Build,
                const RuleContext &Ctx) {
  for (int Index : File.conditionalOf(B).Branches) {
    const Branch &Other = File.directives().Branches[Index];
    if (&Other == &B)
      break;
    if (passes(Other, Build, Ctx) == true)
      return false;
  }
  return passes(B, Build, Ctx) != false;
}

} // namespace hipshift
