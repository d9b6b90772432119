//===- NextStep.cpp - The commands that build a translation ---------------===//

#include "Report/NextStep.h"
#include "Build/Toolkit.h"
#include "Build/Translators.h"
#include "Core/NvccHabits.h"
#include "Report/Text.h"
#include "Support/Paths.h"
#include "Support/Process.h"
#include "Syntax/TranslationUnit.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace path = llvm::sys::path;

using Item = Translation::Item;

namespace {

/// Of those in one folder, the first is taken to run the others.
enum class Driver { SetupPy, CMake, Make, Module };

class NextStep {
public:
  NextStep(const Translation &T, StringRef Folder, bool IsPortable)
      : T(T), Folder(Folder), IsPortable(IsPortable) {}

  std::vector<Command> commands() const;

private:
  std::string written(StringRef Path) const;
  const Item *topBuildFile() const;
  std::vector<Command> buildWith(const Item &File) const;
  std::vector<Command> buildSources() const;

  const Translation &T;
  StringRef Folder;
  bool IsPortable;
};

} // namespace

static std::optional<Driver> driverOf(const Item &I) {
  const StringRef Name = path::filename(I.Entry.Path);
  if (I.Entry.What != TreeEntry::Kind::Other || I.Entry.isSkipped())
    return std::nullopt;
  if (Name == "setup.py")
    return Driver::SetupPy;
  if (Name == "CMakeLists.txt")
    return Driver::CMake;
  if (Name.equals_insensitive("makefile") || Name == "GNUmakefile")
    return Driver::Make;
  if (Name.ends_with(".py") && I.Result &&
      I.Result->Original->text().contains("cpp_extension"))
    return Driver::Module;
  return std::nullopt;
}

static bool buildsForGpus(const Item &I) {
  return I.Result && driverOf(I) &&
         llvm::any_of(std::array{"cuda", "nvcc", "hip"}, [&](StringRef Word) {
           return I.Result->Original->text().contains_insensitive(Word);
         });
}

/// The name of what \p Path became. It never looks like a flag or a package.
std::string NextStep::written(StringRef Path) const {
  SmallString<128> Name(Folder);
  path::append(Name, relativePath(Path, T.root()));
  path::remove_dots(Name);
  if (Name.empty())
    return ".";
  return (Name.str().contains('/') && Name[0] != '-' ? "" : "./") +
         Name.str().str();
}

/// The uppermost file of a build system that has to do with CUDA.
const Item *NextStep::topBuildFile() const {
  std::set<Driver> ForCuda;
  for (const Item &I : T.items())
    if (const std::optional<Driver> Kind = driverOf(I); Kind && I.Result)
      ForCuda.insert(*Kind);
  const auto Rank = [&](const Item &I) {
    const Driver Kind = *driverOf(I);
    return std::tuple(!ForCuda.contains(Kind), Kind == Driver::Module,
                      StringRef(I.Entry.Path).count('/'), !buildsForGpus(I),
                      Kind);
  };
  const Item *Top = nullptr;
  for (const Item &I : T.items())
    if (driverOf(I) && (!Top || Rank(I) < Rank(*Top)))
      Top = &I;
  return Top;
}

std::vector<Command> NextStep::buildWith(const Item &File) const {
  const StringRef Home = path::parent_path(File.Entry.Path);
  // A tree that was translated in place may have a build folder for CUDA.
  const std::string Build = written(joinPath(Home, "build-hip"));
  const auto Choosing = [&](Command Words, StringRef Switch) {
    if (IsPortable)
      Words.push_back(Switch.str());
    return Words;
  };
  switch (*driverOf(File)) {
  case Driver::SetupPy:
    return {{"pip", "install", "--no-build-isolation", written(Home)}};
  case Driver::CMake:
    return {
        Choosing({"cmake", "-S", written(Home), "-B", Build}, "-DUSE_HIP=ON"),
        {"cmake", "--build", Build}};
  case Driver::Make:
    return {Choosing({"make", "-C", written(Home)}, "USE_HIP=1")};
  case Driver::Module:
    return {{"python3", written(File.Entry.Path)}};
  }
  llvm_unreachable("every driver has its commands");
}

/// Links the sources if they are one small program, and else compiles one.
std::vector<Command> NextStep::buildSources() const {
  constexpr size_t MostSources = 6;
  SmallVector<const Item *> Roots;
  size_t Programs = 0;
  for (const Item &I : T.items()) {
    if (I.Entry.What != TreeEntry::Kind::Source || !I.Result ||
        I.Result->Original->language() == Language::Header)
      continue;
    const SyntaxFile &File = *llvm::cantFail(T.tree().load(I.Entry.Path));
    if (!T.tree().includers(File).empty())
      continue;
    Roots.push_back(&I);
    Programs += !File.uses("main").empty();
  }
  if (Roots.empty())
    return {};
  const bool Links = Programs == 1 && Roots.size() <= MostSources;
  if (!Links)
    Roots = {*llvm::max_element(Roots, [](const Item *A, const Item *B) {
      return A->Result->Edits.empty() > B->Result->Edits.empty();
    })};

  Command Words = {"hipcc"};
  llvm::SetVector<std::string, Command, std::set<std::string>> Flags;
  for (const Item *Root : Roots) {
    Words.push_back(written(T.newPath(*Root)));
    const TranslationUnit Unit(*llvm::cantFail(T.tree().load(Root->Entry.Path)),
                               T.tree());
    for (const StringRef Headers : Unit.includeFolders())
      Flags.insert("-I" + (isWithin(Headers, T.root()) ? written(Headers)
                                                       : Headers.str()));
    for (const SyntaxFile *File : Unit.files())
      for (const Include &I : File->directives().Includes)
        if (const Library *Used =
                findLibrary(I.path().take_while(llvm::isAlpha));
            Links && Used && !Used->Hip.empty() && Used->Hip != "amdhip64")
          Flags.insert(("-l" + Used->Hip).str());
  }
  llvm::append_range(Words, Flags);
  if (!Links)
    Words.emplace_back("-c");
  llvm::append_range(Words, NvccHabitFlags);
  return {Words};
}

std::vector<Command> NextStep::commands() const {
  const Item *Top = topBuildFile();
  return Top ? buildWith(*Top) : buildSources();
}

/// How to run a build that is not translated, if the tree has no other.
static StringRef adviceOnStandIn(const Translation &T) {
  StringRef Advice;
  for (const Item &I : T.items()) {
    if (buildsForGpus(I))
      return {};
    if (!I.Result)
      continue;
    // A build system's advice is better than a script's.
    for (const Finding &F : I.Result->Findings)
      if (const StringRef Message = F.Message;
          F.Source == &BuildOtherSystem && Message.contains("with-nvcc.sh") &&
          (Advice.empty() || !isShellScript(I.Entry.Path)))
        Advice = Message.split("; ").second;
  }
  return Advice;
}

void printNextStep(raw_ostream &Out, const Translation &T, StringRef Folder,
                   bool IsPortable, bool NeedsMending) {
  if (const StringRef Advice = adviceOnStandIn(T); !Advice.empty()) {
    Out << "Next, " << printable(Advice) << '\n';
    return;
  }
  const std::vector<Command> Commands =
      NextStep(T, Folder, IsPortable).commands();
  if (Commands.empty())
    return;
  Out << (NeedsMending ? "Next, mend that and build" : "Next, build")
      << " (with no AMD GPU, put 'hipshift simulate --' before each "
         "command):\n";
  for (const Command &Words : Commands)
    Out << "  " << printable(spellCommand(Words)) << '\n';
}

} // namespace hipshift
