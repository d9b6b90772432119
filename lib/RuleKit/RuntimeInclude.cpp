//===- RuntimeInclude.cpp - Who needs hip_runtime.h, and when -------------===//

#include "RuleKit/RuntimeInclude.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/VectorTypes.h"
#include "Support/Paths.h"
#include "Syntax/ToolkitCopy.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift {

/// For a copy in a folder of the project's, as in "third_party/cuda_fp16.h".
static std::optional<HeaderMapping>
copiedHeader(const Mappings &Names, const SyntaxFile &File, const Include &I) {
  namespace path = llvm::sys::path;
  const auto IsToolkitHeader = [&](StringRef Name) {
    return Names.findHeader(Name).has_value();
  };
  if (!path::has_parent_path(I.path()) ||
      !IsToolkitHeader(path::filename(I.path())))
    return std::nullopt;
  for (StringRef Folder = path::parent_path(File.path());
       path::has_parent_path(Folder); Folder = path::parent_path(Folder))
    for (StringRef Below : {"", "include/"}) {
      const std::string Path = joinPath(Folder, Below + I.path());
      if (const StringRef Name = copiedToolkitHeader(Path, IsToolkitHeader);
          !Name.empty())
        return Names.findHeader(Name);
    }
  return std::nullopt;
}

std::optional<HeaderMapping> toolkitHeader(const RuleContext &Ctx,
                                           const SyntaxFile &File,
                                           const Include &I) {
  std::optional<HeaderMapping> Mapping = Ctx.mappings().findHeader(I.path());
  if (!Mapping)
    Mapping = copiedHeader(Ctx.mappings(), File, I);
  // Portable style's wrappers lie in folders with the Toolkit's names.
  if (Mapping &&
      (Ctx.target().OwnHeaders.contains(I.path()) ||
       I.path().contains("hipshift/") || Ctx.unit().tree().resolve(File, I)))
    return std::nullopt;
  return Mapping;
}

bool willBeWrapped(const RuleContext &Ctx, const SyntaxFile &File,
                   const Include &I) {
  std::optional<HeaderMapping> Mapping = toolkitHeader(Ctx, File, I);
  return Ctx.target().IsPortable && Mapping && Mapping->Hip != I.path() &&
         !I.path().contains("/cub/") &&
         Mapping->What != HeaderMapping::Action::Unsupported &&
         Mapping->Since <= Ctx.target().Rocm && !File.isFenced(I.span()) &&
         (&File == &Ctx.file() ||
          llvm::is_contained(Ctx.unit().tree().inputs(), &File));
}

static bool isLanguageWord(const Token &T) {
  return T.isOneOf({"__global__", "__device__", "__host__", "__shared__",
                    "__constant__", "__forceinline__", "threadIdx",
                    "blockIdx"});
}

namespace {

/// Whether included code first provides the runtime or first uses it.
enum class Effect { None, Provides, Needs };

class RuntimeSearch {
public:
  explicit RuntimeSearch(const RuleContext &Ctx) : Ctx(Ctx) {}

  /// The effect of \p File's includes up to \p FirstUse, which may be null.
  Effect before(const SyntaxFile &File, const Token *FirstUse) {
    Seen.insert(File.path());
    for (const Include &I : File.directives().Includes) {
      if (FirstUse && FirstUse < I.Name)
        break;
      Effect Found = of(File, I);
      if (Found == Effect::Needs ||
          (Found == Effect::Provides && alwaysRuns(File, I)))
        return Found;
    }
    return FirstUse ? Effect::Needs : Effect::None;
  }

private:
  /// Whether \p Name is HIP's macro, or one that \p File derives from it.
  static bool isSetOnAmd(const SyntaxFile &File, const Token &Name) {
    return Name.Text.starts_with("__HIP") ||
           llvm::any_of(File.uses(Name.Text), [&](const Token *Use) {
             return Use < &Name && Use->previous().is("define") &&
                    File.branchOf(*Use) && testsHip(File, *File.branchOf(*Use));
           });
  }

  static bool testsHip(const SyntaxFile &File, const Branch &B) {
    return B.For == Platform::AmdOnly && !File.branchOf(*B.Name) &&
           llvm::any_of(B.Arguments, [](const Token &T) {
             return T.Text.starts_with("__HIP");
           });
  }

  /// Each vendor's own branch counts, as AMD's is then sure to be taken.
  static bool alwaysRuns(const SyntaxFile &File, const Include &I) {
    const Branch *Around = File.branchOf(I.header());
    return !Around ||
           (Around->For == Platform::AmdOnly && !File.branchOf(*Around->Name) &&
            llvm::any_of(File.conditionalOf(*Around).Branches, [&](int Index) {
              return llvm::any_of(
                  File.directives().Branches[Index].Arguments,
                  [&](const Token &T) { return isSetOnAmd(File, T); });
            }));
  }

  Effect of(const SyntaxFile &File, const Include &I) {
    if (File.platformOf(I.header()) == Platform::NvidiaOnly)
      return Effect::None;
    if (I.path() == RuntimeHeader || portable::bringsHeader(I) ||
        willBeWrapped(Ctx, File, I))
      return Effect::Provides;
    if (std::optional<HeaderMapping> Toolkit = toolkitHeader(Ctx, File, I)) {
      if (Toolkit->Hip == RuntimeHeader && !File.isFenced(I.span()))
        return Effect::Provides;
      // The only header of HIP's that does not include what it needs.
      return Toolkit->Hip == "hip/hip_gl_interop.h" ? Effect::Needs
                                                    : Effect::None;
    }
    if (I.path().contains("hipshift/"))
      return Effect::None;
    // On NVIDIA, HIP replaces assert with a macro that reads `a < b` as
    // `!a < b`. The standard header undoes that, if it comes later.
    if ((I.path() == "cassert" || I.path() == "assert.h") && assertsOnDevice())
      return Effect::Needs;
    const SyntaxFile *Header = Ctx.unit().tree().resolve(File, I);
    if (!Header) // It could do anything, unless it is the system's.
      return !I.isAngled() ||
                     (I.path().contains("cuda") && !I.path().contains('/'))
                 ? Effect::Needs
                 : Effect::None;
    if (Seen.contains(Header->path()))
      return Effect::None;
    return before(*Header, firstMention(*Header));
  }

  bool assertsOnDevice() const {
    return !Ctx.target().IsPortable &&
           llvm::any_of(Ctx.file().uses("assert"), [&](const Token *Use) {
             return Use->next().is("(") &&
                    Ctx.unit().spaceOf(*Use) != ExecutionSpace::Host;
           });
  }

  /// The first token of a header that may depend on the runtime.
  const Token *firstMention(const SyntaxFile &Header) const {
    for (const Token &T : Header.tokens()) {
      if (!T.isIdentifier() || Header.macroOf(T) ||
          Header.platformOf(T) == Platform::NvidiaOnly)
        continue;
      if (isLanguageWord(T) || Ctx.mappings().findName(T.Text) ||
          T.isOneOf({"__CUDA_RUNTIME_H__", "__CUDA_RUNTIME_API_H__",
                     "__DRIVER_TYPES_H__", "__VECTOR_TYPES_H__", "dim3", "min",
                     "max"}) ||
          (llvm::is_contained({'2', '3', '4'}, T.Text.back()) &&
           parseVectorName(T.Text)))
        return &T;
    }
    return nullptr;
  }

  const RuleContext &Ctx;
  llvm::SmallDenseSet<StringRef, 16> Seen;
};

} // namespace

bool isPlainMacro(const Macro &M) {
  StringRef Name = M.Name->Text;
  // Macros such as `#define cudaFree ...` are meant to affect headers.
  return !M.Body.empty() && !Name.starts_with("_") &&
         !Name.starts_with("cuda") && !Name.starts_with("hip") &&
         (Name.size() <= 2 || Name != Name.upper());
}

bool reliesOnImplicitRuntime(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  TokenRange Tokens = File.tokens();
  if (File.source().language() == Language::Cuda) {
    // Even plain code may rely on what the runtime includes, such as <cmath>.
    const Token *Code = llvm::find_if(Tokens, [](const Token &T) {
      return !T.InDirective ||
             T.isOneOf({"__CUDA_RUNTIME_H__", "__DRIVER_TYPES_H__"});
    });
    // Under nvcc the runtime's header came before the program's macros.
    for (const Macro &M : File.directives().Macros)
      if (isPlainMacro(M))
        Code = std::min(Code, M.Name);
    return RuntimeSearch(Ctx).before(
               File, Code == Tokens.end() ? nullptr : Code) == Effect::Needs;
  }

  // Host compilers may read this file too, unless it always has device code.
  const Token *DeviceCode = llvm::find_if(Tokens, [&](const Token &T) {
    return !T.InDirective && isLanguageWord(T) && !File.branchOf(T) &&
           Ctx.unit().macros(T.Text).empty() && Ctx.isVendorName(T);
  });
  for (const Launch &L : File.launches())
    if (!L.Open[0].InDirective && !File.branchOf(L.Open[0]))
      DeviceCode = std::min(DeviceCode, L.Open.begin());
  return DeviceCode != Tokens.end() &&
         RuntimeSearch(Ctx).before(File, DeviceCode) == Effect::Needs;
}

} // namespace hipshift
