//===- BuildFiles.cpp - Translating a tree's build files ------------------===//

#include "Build/BuildFiles.h"
#include "Build/Rewrite.h"
#include "Build/Translators.h"
#include "Syntax/Structure.h"
#include "llvm/Support/Path.h"

namespace hipshift {

/// The files of hipshift/ in this folder.
ArrayRef<EmbeddedFile> buildSupportFiles();

namespace {
enum class System { None, CMake, Make, Python, Other };
} // namespace

/// `config.h.cmake`, but not `toolchain.hip.cmake`.
static bool isSourceTemplate(StringRef Name) {
  return languageOf(Name).value_or(Language::Hip) != Language::Hip;
}

static System systemOf(StringRef Path) {
  StringRef Name = llvm::sys::path::filename(Path);
  if (Name == "CMakeLists.txt" ||
      (Name.ends_with(".cmake") && !isSourceTemplate(Name)))
    return System::CMake;
  if (Name == "setup.py")
    return System::Python;
  if (llvm::is_contained({"meson.build", "BUILD.bazel", "SConstruct",
                          "SConscript", "configure.ac", "Makefile.am",
                          "xmake.lua"},
                         Name))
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

bool isBuildFile(StringRef Path) { return systemOf(Path) != System::None; }

ArrayRef<const Rule *> buildRules() {
  static constexpr const Rule *Rules[] = {&BuildCMake, &BuildMakefile,
                                          &BuildOtherSystem, &BuildSetupPy};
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

static void reportOtherSystem(const BuildFile &File) {
  std::vector<Span> Fences = findFences(File.Source);
  for (StringRef Name : namesIn(File.Source.text())) {
    Span Place = spanIn(File.Source, Name);
    StringRef Line = File.Source.text(File.Source.lineAt(Place.Begin)).ltrim();
    if ((!Name.contains_insensitive("cuda") &&
         !Name.contains_insensitive("nvcc")) ||
        Line.starts_with("#") || isFenced(Fences, Place.Begin))
      continue;
    File.Findings.push_back(
        {&BuildOtherSystem, Severity::Warning, Place,
         "this build system is not translated; make it compile the GPU "
         "sources with 'clang++ -x hip'"});
    return;
  }
}

/// Limits nesting, since the translators recurse and rescan at each level.
static bool reportDeepNesting(const BuildFile &File, const Rule &Under) {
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

/// Python ends a line at a carriage return too. Every offset is kept.
static SourceFile withoutLoneReturns(const SourceFile &File) {
  std::string Text = File.text().str();
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\r' && Text[At + 1] != '\n')
      Text[At] = '\n';
  return {File.path().str(), Text};
}

BuildTranslation translateBuildFiles(ArrayRef<const SourceFile *> Files,
                                     StringRef Root,
                                     const BuildOptions &Options) {
  BuildTranslation Result{std::vector<std::vector<Finding>>(Files.size())};
  std::vector<BuildFile> CMakeFiles, Makefiles;
  bool OneLacksHabits = false;
  for (auto [Source, Findings] : llvm::zip(Files, Result.Findings)) {
    if (belongsToCMake(*Source, Root))
      continue;
    BuildFile File{*Source, Findings};
    System Kind = systemOf(Source->path());
    if (Kind == System::CMake && !reportDeepNesting(File, BuildCMake))
      CMakeFiles.push_back(File);
    if (Kind == System::Make && !reportDeepNesting(File, BuildMakefile))
      Makefiles.push_back(File);
    if (Kind == System::Python && !reportDeepNesting(File, BuildSetupPy)) {
      const SourceFile Plain = withoutLoneReturns(*Source);
      const std::optional<bool> Keeps =
          translateSetupPy({Plain, Findings}, Options);
      Result.KeepsHabits |= Keeps == true;
      OneLacksHabits |= Keeps == false;
    }
    if (Kind == System::Other)
      reportOtherSystem(File);
  }

  bool ForCMake = translateCMakeFiles(CMakeFiles, Root, Options);
  bool ForMake = translateMakefiles(Makefiles, Root, Options);
  Result.KeepsHabits =
      (Result.KeepsHabits || ForCMake || ForMake) && !OneLacksHabits;
  for (const EmbeddedFile &Support : buildSupportFiles())
    if (Support.Name.ends_with("/host-flags.sh") ? ForCMake || ForMake
        : Support.Name.ends_with(".cmake")       ? ForCMake
                                                 : ForMake)
      Result.SupportFiles.push_back(Support);
  for (std::vector<Finding> &Findings : Result.Findings)
    std::ranges::stable_sort(Findings, {},
                             [](const Finding &F) { return F.Range.Begin; });
  return Result;
}

} // namespace hipshift
