//===- Commands.cpp - What the subcommands share --------------------------===//

#include "Commands.h"
#include "Build/BuildFiles.h"
#include "Verify/Manifest.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {

bool parseOptions(Arguments Args, llvm::cl::OptionCategory &Category,
                  StringRef Overview) {
  llvm::cl::HideUnrelatedOptions(Category);
  auto &Known = llvm::cl::getRegisteredOptions();
  // LLVM's own would print LLVM's version, and LLVM's options.
  for (StringRef Name : {"version", "help-list"})
    Known[Name]->removeArgument();
  Known["help"]->setDescription("Print this text");
  Known["help"]->Categories = {&Category};

  std::string Complaint;
  llvm::raw_string_ostream Out(Complaint);
  if (llvm::cl::ParseCommandLineOptions(Args.size(), Args.data(), Overview,
                                        &Out))
    return true;
  llvm::errs() << Complaint;
  if (!StringRef(Complaint).contains("--help"))
    llvm::errs() << "See '" << Args.front() << " --help'.\n";
  return false;
}

void note(const std::optional<std::string> &Message) {
  if (Message)
    llvm::WithColor::note(llvm::errs(), "hipshift") << *Message << '\n';
}

ExitStatus fail(const Twine &Message) {
  llvm::WithColor::error(llvm::errs(), "hipshift") << Message << '\n';
  return ExitStatus::CouldNotRun;
}

ExitStatus fail(Error Failure) { return fail(toString(std::move(Failure))); }

Error refuseSource(StringRef Flag, StringRef Path) {
  const bool IsInput =
      languageOf(Path) || isBuildFile(Path) || Path.ends_with(ManifestSuffix);
  if (!IsInput || !llvm::sys::fs::is_regular_file(Path))
    return Error::success();
  return llvm::createStringError(Flag + " would replace '" + Path +
                                 "'; name another file");
}

} // namespace hipshift
