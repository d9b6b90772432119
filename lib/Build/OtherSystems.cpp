//===- OtherSystems.cpp - Builds that run as they are ---------------------===//

#include "Build/FlagTable.h"
#include "Build/Toolkit.h"
#include "Build/Translators.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace hipshift {
namespace path = llvm::sys::path;

namespace {
struct OtherSystem {
  StringRef File; ///< Its name.
  StringRef Name;
  /// Empty if the build ignores the environment, where nvcc is stood in for.
  StringRef Command;
};
} // namespace

static constexpr StringLiteral Configure = "sh -c './configure && make'";
static constexpr StringLiteral Reconfigure =
    "sh -c 'autoreconf -i && ./configure && make'";
static constexpr StringLiteral Meson =
    "sh -c 'meson setup build && meson compile -C build'";

// Of a system's files in one folder, the first here counts.
static constexpr OtherSystem Systems[] = {
    {"configure", "Autotools", Configure},
    {"configure.ac", "Autotools", Reconfigure},
    {"configure.in", "Autotools", Reconfigure},
    {"Makefile.in", "Autotools", Configure},
    {"Makefile.am", "Autotools", Reconfigure},
    {"meson.build", "Meson", Meson},
    {"SConstruct", "SCons", "scons"},
    {"SConscript", "SCons", "scons"},
    {"wscript", "Waf", "./waf configure build"},
    {"xmake.lua", "xmake", "xmake"},
    {"BUILD.bazel", "Bazel"},
};

static const OtherSystem *systemOf(StringRef Path) {
  const OtherSystem *Found = llvm::find_if(
      Systems, [&](const auto &S) { return S.File == path::filename(Path); });
  return Found == std::end(Systems) ? nullptr : Found;
}

bool isOfOtherSystem(StringRef Path) { return systemOf(Path); }

/// The first name outside comments and fences that \p Matches.
static StringRef findName(const SourceFile &File,
                          llvm::function_ref<bool(StringRef)> Matches) {
  std::vector<Span> Fences = findFences(File);
  for (StringRef Name : namesIn(File.text())) {
    if (!Matches(Name))
      continue;
    unsigned At = spanIn(File, Name).Begin;
    StringRef Line = File.text(File.lineAt(At)).ltrim();
    if (!Line.starts_with("#") && !Line.starts_with("dnl ") &&
        !Line.starts_with("echo ") && !isFenced(Fences, At))
      return Name;
  }
  return {};
}

/// How \p Command is run with the stand-in, from the folder of \p File.
static std::string standInCommand(const SourceFile &File, const Twine &Command,
                                  StringRef Root, const BuildOptions &Options) {
  constexpr StringLiteral Script = "hipshift/with-nvcc.sh";
  std::string Gpus = defaultArchitectures(Options);
  bool AreItsOwn = llvm::any_of(buildSupportFiles(), [&](const auto &Support) {
    return Support.Name == Script && Support.Text.contains(":-" + Gpus + "}");
  });
  std::ranges::replace(Gpus, ' ', ',');
  return ((AreItsOwn ? "" : "GPU_TARGETS=" + Gpus + " ") + "sh " +
          supportPath(File, Root, Script) + " " + Command)
      .str();
}

static bool reportScript(const BuildFile &File, StringRef Root,
                         const BuildOptions &Options) {
  StringRef Use =
      findName(File.Source, [](StringRef Name) { return Name == "nvcc"; });
  if (Use.empty() || File.Source.text().contains("hipshift/with-nvcc"))
    return false;
  std::string Name = path::filename(File.Source.path()).str();
  if (!llvm::all_of(Name, [](char C) {
        return isNameCharacter(C) || C == '.' || C == '-';
      }))
    Name = "SCRIPT";
  StringRef Line =
      File.Source.text(File.Source.lineAt(spanIn(File.Source, Use).Begin));
  StringRef Fixed = findToolkitPath(Line);
  File.Findings.push_back(
      {&BuildOtherSystem, Severity::Warning, spanIn(File.Source, Use),
       "this script is not translated; " +
           (Fixed.empty() ? ""
                          : "write $CUDA_HOME for " + Fixed.str() + ", and ") +
           "to build for AMD, run in its folder: " +
           standInCommand(File.Source, "bash " + Name, Root, Options)});
  return true;
}

/// The file of \p System in the topmost folder, from where the build starts.
static const SourceFile &topFile(ArrayRef<BuildFile> Files, StringRef System) {
  auto Rank = [&](const BuildFile &File) {
    const OtherSystem *Own = systemOf(File.Source.path());
    return std::tuple(!Own || Own->Name != System,
                      File.Source.path().count('/'), Own);
  };
  return std::ranges::min_element(Files, {}, Rank)->Source;
}

/// The options that switch CUDA on and say where it is, by \p Configure's help.
static std::string configureOptions(StringRef Configure) {
  const llvm::Regex Switch("(--enable-cuda)[^-_a-z0-9]"),
      Place("(--with-cuda[-_]?(dir|home|path|prefix|root|toolkit)?)"
            "(@<:@|\\[)*=(@<:@|[[<])*(dir|path|prefix|/)",
            llvm::Regex::IgnoreCase);
  std::string Options;
  SmallVector<StringRef> Found;
  if (Switch.match(Configure, &Found))
    Options += " " + Found[1].str();
  if (Place.match(Configure, &Found))
    Options += " " + Found[1].str() + "=\"$CUDA_HOME\"";
  return Options;
}

/// What to do and run, to build from \p Top with the stand-in.
static std::string adviceFor(const SourceFile &Top, ArrayRef<BuildFile> Files,
                             StringRef Root, const BuildOptions &Options) {
  std::string Command = systemOf(Top.path())->Command.str();
  constexpr StringLiteral Script = "./configure ";
  if (const size_t At = Command.find(Script); At != std::string::npos)
    Command.insert(At + Script.size() - 1, configureOptions(Top.text()));
  std::string Advice;
  // A fixed path leads past the stand-in.
  for (const BuildFile &File : Files) {
    const OtherSystem *Own = systemOf(File.Source.path());
    const auto Fixed = findToolkitPaths(File.Source.text());
    if (Own && Own->Name == systemOf(Top.path())->Name && !Fixed.empty() &&
        !StringRef(Command).contains("CUDA_HOME"))
      Advice = "make the build take $CUDA_HOME for " + Fixed.front().str() +
               ", and ";
  }
  const StringRef Folder = path::parent_path(Top.path());
  return Advice + "to build for AMD, run in " +
         (Folder == Root ? "the top folder"
                         : "'" + relativePath(Folder, Root) + "'") +
         ": " + standInCommand(Top, Command, Root, Options);
}

bool reportOtherSystems(ArrayRef<BuildFile> Files, StringRef Root,
                        const BuildOptions &Options, bool HasTranslatedBuild) {
  // It is an error where this run takes the tree's only build away.
  const bool BuildsAnyway =
      Options.Portable || HasTranslatedBuild ||
      llvm::any_of(Files, [](const BuildFile &File) {
        return File.Source.path().ends_with("/hipshift/with-nvcc.sh");
      });
  bool NeedsStandIn = false;
  SmallVector<StringRef> Reported;
  for (const BuildFile &File : Files) {
    const OtherSystem *System = systemOf(File.Source.path());
    if (!System) {
      NeedsStandIn |= reportScript(File, Root, Options);
      continue;
    }
    StringRef Use = findName(File.Source, [](StringRef Name) {
      return Name.contains_insensitive("cuda") ||
             Name.contains_insensitive("nvcc");
    });
    if (Use.empty() || llvm::is_contained(Reported, System->Name))
      continue;
    Reported.push_back(System->Name);
    const SourceFile &Top = topFile(Files, System->Name);
    std::string Advice =
        "make it compile the GPU sources with 'clang++ -x hip'";
    if (!systemOf(Top.path())->Command.empty()) {
      Advice = adviceFor(Top, Files, Root, Options);
      NeedsStandIn = true;
    }
    File.Findings.push_back(
        {&BuildOtherSystem, BuildsAnyway ? Severity::Warning : Severity::Error,
         spanIn(File.Source, Use),
         ("this build for " + System->Name + " is not translated; " + Advice)
             .str()});
  }
  return NeedsStandIn;
}

} // namespace hipshift
