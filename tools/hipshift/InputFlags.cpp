//===- InputFlags.cpp - Flags that say what to translate, and how ---------===//

#include "InputFlags.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hipshift {

bool InputFlags::parse(Arguments Args, StringRef Overview) {
  const auto *Dashes = llvm::find(Args, StringRef("--"));
  CompilerFlags = {std::min(Dashes + 1, Args.end()), Args.end()};
  return parseOptions({Args.begin(), Dashes}, In.Category, Overview);
}

bool InputFlags::namesMissingPath() const {
  return llvm::any_of(Paths, [](StringRef Path) {
    return Path != "-" && !llvm::sys::fs::exists(Path);
  });
}

/// Takes the include folders and macros from a compiler's flags.
static void addCompilerFlags(Arguments Flags, TranslationOptions &Options) {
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

Expected<TranslationOptions> InputFlags::options() const {
  TranslationOptions Options{.IncludeDirs = ArrayRef<std::string>(IncludeDirs),
                             .Defines = ArrayRef<std::string>(Defines),
                             .Excludes = ArrayRef<std::string>(Excludes),
                             .AssumeCuda = AssumeCuda,
                             .Jobs = Jobs};
  if (Error Failure = Target::parse(Architectures, Rocm).moveInto(Options.For))
    return Failure;
  Options.For.IsPortable = Style == OutputStyle::Portable;
  addCompilerFlags(CompilerFlags, Options);
  if (llvm::errs().is_displayed())
    Options.OnProgress = showProgress;
  return Options;
}

Expected<Translation>
InputFlags::translate(const TranslationOptions &Options) const {
  if (Paths.empty())
    return llvm::createStringError(
        "name the files or folders to read, or '-' for standard input");
  if (!readsStandardInput())
    return Translation::ofPaths(Paths, Options);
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
