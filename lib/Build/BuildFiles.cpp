//===- BuildFiles.cpp - Translating a tree's build files ------------------===//

#include "Build/BuildFiles.h"
#include "Build/FlagTable.h"
#include "Build/PythonScripts.h"
#include "Build/Translators.h"
#include "Support/Paths.h"
#include "Syntax/CubCopy.h"
#include "Syntax/Structure.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace hipshift {

namespace {
enum class System { None, CMake, Make, Python, Other };
} // namespace

/// `config.h.cmake`, but not `toolchain.hip.cmake`.
static bool isSourceTemplate(StringRef Name) {
  return languageOf(Name).value_or(Language::Hip) != Language::Hip;
}

bool isShellScript(StringRef Path) {
  return Path.ends_with(".sh") || Path.ends_with(".bash");
}

static System systemOf(StringRef Path) {
  StringRef Name = llvm::sys::path::filename(Path);
  if (Name == "CMakeLists.txt" ||
      (Name.ends_with(".cmake") && !isSourceTemplate(Name)))
    return System::CMake;
  if (Name == "setup.py")
    return System::Python;
  if (isOfOtherSystem(Path))
    return System::Other;
  auto [Stem, Suffix] = Name.split('.');
  bool IsMakefile = Stem.equals_insensitive("makefile") ||
                    Stem == "GNUmakefile" || Name == "make.inc";
  // Skip Makefile.in: it is generated, or a template for configure.
  bool IsVariant =
      !languageOf(Name) &&
      !llvm::is_contained({"in", "md", "rst", "txt", "html", "bak", "orig"},
                          Suffix.rsplit('.').second.empty()
                              ? Suffix
                              : Suffix.rsplit('.').second);
  return Name.ends_with(".mk") || (IsMakefile && IsVariant) ? System::Make
                                                            : System::None;
}

bool mayLinkDeviceCode(StringRef Text) {
  return llvm::Regex("SEPARABLE_COMPILATION|relocatable-device-code|-device-c|-"
                     "rdc|-dc([^[:alnum:]_-]|$)|dlink=")
      .match(Text);
}

bool isBuildFile(StringRef Path) { return systemOf(Path) != System::None; }

ArrayRef<const Rule *> buildRules() {
  static constexpr const Rule *Rules[] = {&BuildCMake, &BuildMakefile,
                                          &BuildOtherSystem, &BuildSetupPy,
                                          &BuildVendored};
  return Rules;
}

std::string defaultArchitectures(const BuildOptions &Options) {
  return llvm::join(llvm::map_range(Options.For.Architectures,
                                    std::mem_fn(&Architecture::Id)),
                    " ");
}

/// Whether CMake wrote the file, or it is a copy of CMake's own CUDA modules.
static bool belongsToCMake(const SourceFile &File, StringRef Root) {
  StringRef Path = File.path().drop_front(Root.size());
  StringRef Name = llvm::sys::path::filename(Path);
  return Path.contains("/CMakeFiles/") || Path.contains("/FindCUDA/") ||
         Name == "FindCUDA.cmake" || Name == "FindCUDAToolkit.cmake" ||
         Name == "cmake_install.cmake" ||
         File.text().starts_with_insensitive("# cmake generated");
}

BuildRoute chooseRoute(ArrayRef<BuildFile> Files, StringRef RewrittenMark,
                       StringRef AsItIsMark, bool WantsStandIn) {
  auto Mentions = [&](StringRef Mark) {
    return llvm::any_of(Files, [&](const BuildFile &File) {
      return !isSupportFile(File.Source) &&
             File.Source.text().contains_insensitive(Mark);
    });
  };
  return Mentions(AsItIsMark) || (WantsStandIn && !Mentions(RewrittenMark))
             ? BuildRoute::AsItIs
             : BuildRoute::Rewritten;
}

static std::vector<EmbeddedFile>
supportFilesFor(BuildRoute CMake, BuildRoute Make, bool OthersNeedStandIn) {
  using enum BuildRoute;
  const bool StandIn = CMake == AsItIs || Make == AsItIs || OthersNeedStandIn;
  std::vector<EmbeddedFile> Files;
  for (const EmbeddedFile &File : buildSupportFiles())
    if (llvm::StringSwitch<bool>(llvm::sys::path::filename(File.Name))
            .Case("hip.cmake", CMake != None)
            .Case("host-flags.sh", CMake == Rewritten)
            .Case("hip.mk", Make == Rewritten)
            .Case("with-nvcc.mk", Make == AsItIs)
            .Cases({"as-hip.sh", "with-nvcc.sh"}, StandIn)
            .Cases({"hipcc.sh", "nvcc-probes.h"}, StandIn || Make != None)
            .Default(StandIn || Make != None || CMake != None))
      Files.push_back(File);
  return Files;
}

bool reportDeepNesting(const BuildFile &File, const Rule &Under) {
  unsigned Depth = 0;
  for (auto [Offset, C] : llvm::enumerate(File.Source.text())) {
    Depth += C == '(' || C == '[' || C == '{';
    Depth -= Depth && (C == ')' || C == ']' || C == '}');
    if (Depth <= DeepestNesting)
      continue;
    File.Findings.push_back(
        {&Under, Severity::Error, Span{unsigned(Offset), unsigned(Offset) + 1},
         "brackets nest deeper than the limit of " +
             std::to_string(DeepestNesting) +
             " here, so the file is not translated; exclude it"});
    return true;
  }
  return false;
}

BuildTranslation translateBuildFiles(ArrayRef<const SourceFile *> Files,
                                     StringRef Root,
                                     const BuildOptions &Options) {
  BuildTranslation Result{std::vector<std::vector<Finding>>(Files.size())};
  std::vector<BuildFile> All, CMakeFiles, Makefiles, Scripts, Others;
  for (auto [Source, Findings] : llvm::zip(Files, Result.Findings))
    All.push_back({*Source, Findings});
  Result.LeftAlone = findVendoredLibraries(All, Root);
  for (StringRef Path : Options.Sources)
    if (StringRef Copy = cubCopyAround(Path);
        Copy.size() > Root.size() &&
        !llvm::is_contained(Result.LeftAlone, Copy))
      Result.LeftAlone.push_back(Copy.str());
  for (auto [Source, Findings] : llvm::zip(Files, Result.Findings)) {
    if (belongsToCMake(*Source, Root) ||
        llvm::any_of(Result.LeftAlone, [&](StringRef Folder) {
          return isWithin(Source->path(), Folder);
        }))
      continue;
    BuildFile File{*Source, Findings};
    System Kind = systemOf(Source->path());
    if (Kind == System::CMake && !reportDeepNesting(File, BuildCMake))
      CMakeFiles.push_back(File);
    if (Kind == System::Make && !reportDeepNesting(File, BuildMakefile))
      Makefiles.push_back(File);
    if (Source->path().ends_with(".py"))
      Scripts.push_back(File);
    if (Kind == System::Other || isShellScript(Source->path()))
      Others.push_back(File);
  }

  const BuildRoute CMake = translateCMakeFiles(CMakeFiles, Root, Options);
  const BuildRoute Make = translateMakefiles(Makefiles, Root, Options);
  const std::optional<bool> Python = translatePythonScripts(Scripts, Options);
  const bool HasOwn = CMake != BuildRoute::None || Make != BuildRoute::None;
  Result.KeepsHabits = Python.value_or(HasOwn);
  Result.SupportFiles = supportFilesFor(
      CMake, Make,
      reportOtherSystems(Others, Root, Options, HasOwn || Python.has_value()));
  for (std::vector<Finding> &Findings : Result.Findings)
    std::ranges::stable_sort(Findings, {},
                             [](const Finding &F) { return F.Range.Begin; });
  return Result;
}

} // namespace hipshift
