//===- InputFlags.cpp - Flags that say what to translate, and how ---------===//

#include "InputFlags.h"
#include "Rules/Registry.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hipshift {

bool InputFlags::parse(Arguments Args, StringRef Overview) {
  const auto *Dashes = llvm::find(Args, StringRef("--"));
  CompilerFlags = {std::min(Dashes + 1, Args.end()), Args.end()};
  if (!parseOptions({Args.begin(), Dashes}, In.Category, Overview))
    return false;
  if (Paths.empty() && !DefaultPath.empty())
    Paths.push_back(DefaultPath);
  if (Error Failure = readProject()) {
    fail(std::move(Failure));
    return false;
  }
  return true;
}

Error InputFlags::readProject() {
  ArrayRef<std::string> Inputs = Paths;
  if (readsStandardInput())
    Inputs = InputName.getValue();
  if (!Build.empty() && !Inputs.empty())
    if (Error Failure = CompileDatabase::read(Build, Inputs).moveInto(Database))
      return Failure;
  return (SettingsFile.empty() ? Settings::find(Inputs, allRules())
                               : Settings::read(SettingsFile, allRules()))
      .moveInto(Project);
}

Error InputFlags::checkStyle(const Translation &T) const {
  if (Style.getNumOccurrences() || Project.Style || isInPortableTree(T.root()))
    return Error::success();
  for (const auto &[Entry, Result] : T.items())
    if (StringRef Folder = Entry.Name;
        !Entry.isSkipped() && Folder.consume_back("/hipshift/portable.h") &&
        absolutePath(Folder) != T.root())
      return llvm::createStringError(
          "'" + Folder +
          "' is a portable tree of its own; run hipshift on it alone and "
          "exclude it here, or pass --style");
  return Error::success();
}

bool InputFlags::namesMissingPath() const {
  return llvm::any_of(Paths, [](StringRef Path) {
    return Path != "-" && !llvm::sys::fs::exists(Path);
  });
}

/// Takes the include folders and macros from a compiler's flags.
static void addCompilerFlags(Arguments Flags, Overrides &Options) {
  while (!Flags.empty()) {
    StringRef Flag = Flags.consume_front();
    bool IsMacro = Flag.consume_front("-D");
    if (!IsMacro && !Flag.consume_front("-I") &&
        !Flag.consume_front("-iquote") && !Flag.consume_front("-isystem"))
      continue;
    if (Flag.empty() && !Flags.empty())
      Flag = Flags.consume_front();
    (IsMacro ? Options.Defines : Options.IncludeDirs).push_back(Flag.str());
  }
}

static void showProgress(size_t Done, size_t Total) {
  llvm::errs() << "\r\033[K";
  if (Done < Total)
    llvm::errs() << "Reading: " << Done << " of " << Total << " files";
}

template <typename T>
static std::optional<T> ifGiven(const llvm::cl::opt<T> &Flag) {
  return Flag.getNumOccurrences() ? std::optional<T>(Flag.getValue())
                                  : std::nullopt;
}

Expected<TranslationOptions> InputFlags::options() const {
  Overrides Given{.Architectures = ifGiven(Architectures),
                  .Rocm = ifGiven(Rocm),
                  .Style = ifGiven(Style),
                  .Jobs = ifGiven(Jobs),
                  .IncludeDirs = ArrayRef<std::string>(IncludeDirs),
                  .Defines = ArrayRef<std::string>(Defines),
                  .Excludes = ArrayRef<std::string>(Excludes)};
  addCompilerFlags(CompilerFlags, Given);
  if (Database) {
    llvm::append_range(Given.IncludeDirs, Database->IncludeDirs);
    addWeakerDefines(Given.Defines, Database->defines());
  }
  if (!Given.Style && !Project.Style &&
      (readsStandardInput() ? isInPortableTree(InputName)
                            : llvm::any_of(Paths, isInPortableTree)))
    Given.Style = OutputStyle::Portable;
  TranslationOptions Options;
  if (Error Failure = resolveOptions(Project, Given).moveInto(Options))
    return Failure;
  note(Options.For.noteOnRelease());
  Options.AssumeCuda = AssumeCuda;
  Options.KeepsFacts = DumpsFacts;
  if (TimesRun)
    Options.Times = std::make_shared<TimeReport>();
  if (llvm::errs().is_displayed())
    Options.OnProgress = showProgress;
  return Options;
}

Expected<Translation>
InputFlags::translate(const TranslationOptions &Options) const {
  Expected<Translation> T = translateInputs(Options);
  if (!T)
    return T;
  for (const Translation::Item &I : T->items())
    if (I.Result && I.Result->Facts)
      I.Result->Facts->dump(llvm::errs(), I.Entry.Name, *I.Result->Original);
  if (Options.Times)
    Options.Times->print(llvm::errs());
  return T;
}

Expected<Translation>
InputFlags::translateInputs(const TranslationOptions &Options) const {
  if (Paths.empty())
    return llvm::createStringError(
        "name the files or folders to read, or '-' for standard input");
  if (!readsStandardInput())
    return Translation::ofPaths(Paths, Options, Whole);
  if (Paths.size() > 1)
    return llvm::createStringError(
        "standard input cannot be combined with other inputs");

  auto Input = llvm::MemoryBuffer::getSTDIN();
  if (!Input)
    return llvm::createStringError("cannot read standard input: " +
                                   Input.getError().message());
  return Translation::ofText(InputName, (*Input)->getBuffer(), Options);
}

} // namespace hipshift
