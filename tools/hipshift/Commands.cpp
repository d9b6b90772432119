//===- Commands.cpp - What the subcommands share --------------------------===//

#include "Commands.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {

bool parseOptions(Arguments Args, llvm::cl::OptionCategory &Category,
                  StringRef Overview) {
  llvm::cl::HideUnrelatedOptions(Category);
  // LLVM's own would print LLVM's version.
  llvm::cl::getRegisteredOptions()["version"]->removeArgument();
  llvm::cl::getRegisteredOptions()["help-list"]->setHiddenFlag(
      llvm::cl::ReallyHidden);
  return llvm::cl::ParseCommandLineOptions(Args.size(), Args.data(), Overview,
                                           &llvm::errs());
}

ExitStatus fail(const Twine &Message) {
  llvm::WithColor::error(llvm::errs(), "hipshift") << Message << '\n';
  return ExitStatus::CouldNotRun;
}

ExitStatus fail(Error Failure) { return fail(toString(std::move(Failure))); }

} // namespace hipshift
