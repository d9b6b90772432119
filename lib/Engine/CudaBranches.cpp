//===- CudaBranches.cpp - Branches that HIP code keeps for NVIDIA ---------===//

#include "Engine/CudaBranches.h"
#include "Engine/HipNames.h"
#include "Syntax/Constants.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {

static bool namesCuda(StringRef Macro) {
  return (Macro.contains("CUDA") || Macro.contains("NVCC") ||
          Macro.contains("NVIDIA")) &&
         !Macro.contains("NO_") && !Macro.contains("DISABLE") &&
         !Macro.starts_with("HIPSHIFT_");
}

/// Whether a build may define \p Macro for AMD, unlike the vendors' own.
static bool isProjectSwitch(StringRef Macro) {
  return namesCuda(Macro) && !Macro.starts_with("__CUDACC") &&
         !Macro.starts_with("__CUDA_ARCH") && !Macro.contains("HIP") &&
         !llvm::is_contained(
             {"__CUDA__", "__NVCC__", "CUDA_VERSION", "CUDART_VERSION"}, Macro);
}

/// The other name of `BACKEND == BACKEND_CUDA`, or null.
static const Token *comparedName(const Token &Name) {
  const Token *Other = Name.next().isOneOf({"==", "!="}) ? &Name.next(2)
                       : Name.previous().isOneOf({"==", "!="})
                           ? &Name.previous(2)
                           : nullptr;
  return Other && Other->isIdentifier() ? Other : nullptr;
}

namespace {

/// Evaluates tests as a build for AMD would, which defines no macro that names
/// CUDA.
class AmdBuild {
public:
  AmdBuild() = default;
  /// Also heeds what \p Unit defines, and that the build may set \p Shared.
  AmdBuild(const TranslationUnit &Unit, const llvm::StringSet<> &Shared)
      : Unit(&Unit), Shared(&Shared) {}

  bool skips(const Branch &B, const SyntaxFile &File) const;

private:
  bool isNvidias(StringRef Macro) const {
    return namesCuda(Macro) && !(Shared && Shared->contains(Macro));
  }
  bool isDefinedForAmd(StringRef Macro) const;
  std::optional<Integer> definedValue(const Token &Name) const {
    return isDefinedForAmd(Name.Text) ? Unit->evaluate(Name) : std::nullopt;
  }
  std::optional<bool> isDefined(StringRef Macro) const;
  std::optional<Integer> valueOf(const Token &Name) const;

  const TranslationUnit *Unit = nullptr;
  const llvm::StringSet<> *Shared = nullptr;
};

/// The project's switches that name CUDA, and that guard HIP.
struct SharedSwitches {
  explicit SharedSwitches(const Environment &Env);
  llvm::StringSet<> Names;
};

} // namespace

bool AmdBuild::isDefinedForAmd(StringRef Macro) const {
  return Unit && llvm::any_of(Unit->macros(Macro), [](const auto &M) {
           return !isInCudaBranch(*M.Definition->Name, *M.File);
         });
}

std::optional<bool> AmdBuild::isDefined(StringRef Macro) const {
  if (!isNvidias(Macro))
    return std::nullopt;
  // A definition under some other test is likely one for NVIDIA too.
  const bool IsAlwaysDefined =
      Unit && llvm::any_of(Unit->macros(Macro), [](const auto &M) {
        const Branch *Around = M.File->branchOf(*M.Definition->Name);
        return !Around || Around->For == Platform::AmdOnly ||
               mentions(Around->Arguments, "__HIPCC__") ||
               mentions(Around->Arguments, M.Definition->Name->Text);
      });
  return IsAlwaysDefined ? std::nullopt : std::optional(false);
}

std::optional<Integer> AmdBuild::valueOf(const Token &Name) const {
  const Token *Other = comparedName(Name);
  if (Other && (Name.Text.ends_with("_HIP") || Other->Text.ends_with("_HIP")))
    return Integer();
  if (Other && isNvidias(Name.Text) != isNvidias(Other->Text))
    return definedValue(Name) && definedValue(*Other)
               ? definedValue(Name)
               : Integer::fromInt(isNvidias(Name.Text));
  if (!isNvidias(Name.Text))
    return std::nullopt;
  return isDefined(Name.Text) == false ? Integer() : definedValue(Name);
}

bool AmdBuild::skips(const Branch &B, const SyntaxFile &File) const {
  for (const int Index : File.conditionalOf(B).Branches) {
    const Branch &Arm = File.directives().Branches[Index];
    const std::optional<bool> Holds = evaluateCondition(
        Arm, [&](const Token &Name) { return valueOf(Name); },
        [&](StringRef Macro) { return isDefined(Macro); });
    if (&Arm == &B)
      return Holds == false;
    if (Holds == true)
      return true;
  }
  return false;
}

/// Whether \p T is the `BACKEND_CUDA` of `#if BACKEND == BACKEND_CUDA`.
static bool picksBackEnd(const Token &T, const SyntaxFile &File) {
  return T.InDirective && isProjectSwitch(T.Text) && comparedName(T) &&
         !File.macroOf(T);
}

bool isInCudaBranch(const Token &T, const SyntaxFile &File) {
  if (picksBackEnd(T, File))
    return true;
  for (const Branch *B = File.branchOf(T); B; B = File.branchOf(*B->Name))
    if (AmdBuild().skips(*B, File))
      return true;
  return false;
}

static bool holdsHip(const Branch &B, const SyntaxFile &File,
                     const Mappings &Names) {
  return llvm::any_of(File.tokensIn(B.Body), [&](const Token &T) {
    return (T.What == Token::Kind::HeaderName
                ? isHipHeader(T.Text.drop_front()) ||
                      T.Text.contains("hipshift/")
                : T.isIdentifier() &&
                      (T.is("hipshift") || isHipName(T.Text, Names))) &&
           File.platformOf(T) != Platform::NvidiaOnly;
  });
}

/// The project's switches in the tests that lead to \p B.
static llvm::StringSet<> switchesOf(const Branch &B, const SyntaxFile &File) {
  llvm::StringSet<> Switches;
  for (const int Index : File.conditionalOf(B).Branches)
    if (const Branch &Arm = File.directives().Branches[Index]; &Arm <= &B)
      for (const Token &T : Arm.Arguments)
        if (isProjectSwitch(T.Text))
          Switches.insert(T.Text);
  return Switches;
}

SharedSwitches::SharedSwitches(const Environment &Env) {
  llvm::StringSet<> PickVendor;
  for (const SyntaxFile *File : Env.Tree.inputs())
    for (const Branch &B : File->directives().Branches) {
      if (!B.IsOptional || !AmdBuild().skips(B, *File))
        continue;
      const Conditional &Around = File->conditionalOf(B);
      if (!Around.KnowsHip && holdsHip(B, *File, Env.Names))
        Names.insert_range(switchesOf(B, *File).keys());
      else if (llvm::any_of(Around.Branches, [&](int Index) {
                 return holdsHip(File->directives().Branches[Index], *File,
                                 Env.Names);
               }))
        PickVendor.insert_range(switchesOf(B, *File).keys());
    }
  for (const StringRef Switch : PickVendor.keys())
    Names.erase(Switch);
}

static bool isInBranchForNvidia(const Token &T, const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const Branch *B = File.branchOf(T); B; B = File.branchOf(*B->Name)) {
    if (!AmdBuild().skips(*B, File))
      continue;
    const bool GuardsHip =
        !File.conditionalOf(*B).KnowsHip && holdsHip(*B, File, Ctx.mappings());
    if (GuardsHip
            ? AmdBuild(Ctx.unit(), switchesOf(*B, File)).skips(*B, File)
            : AmdBuild(Ctx.unit(), Ctx.treeAnalysis<SharedSwitches>().Names)
                  .skips(*B, File))
      return true;
  }
  return false;
}

/// Whether \p M is used, and only in branches for NVIDIA.
static bool servesOnlyNvidia(const Macro &M, const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const ArrayRef<const Token *> Uses = File.uses(M.Name->Text);
  return Uses.size() > 1 && File.source().language() != Language::Header &&
         llvm::all_of(Uses, [&](const Token *Use) {
           return Use == M.Name ||
                  File.platformOf(*Use) == Platform::NvidiaOnly ||
                  isInBranchForNvidia(*Use, Ctx);
         });
}

bool isKeptForNvidia(const Token &T, const RuleContext &Ctx) {
  const Macro *Around = Ctx.file().macroOf(T);
  return picksBackEnd(T, Ctx.file()) || isInBranchForNvidia(T, Ctx) ||
         (Around && servesOnlyNvidia(*Around, Ctx));
}

} // namespace hipshift
