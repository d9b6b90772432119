//===- Commands.h - The subcommands and what they share ---------*- C++ -*-===//
//
// A command declares its llvm::cl options as locals, so only its own exist.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_COMMANDS_H
#define HIPSHIFT_COMMANDS_H

#include "Support/LLVM.h"
#include "llvm/Support/CommandLine.h"

namespace hipshift {

enum class ExitStatus {
  Done = 0,
  NeedsPerson = 1, ///< Or results differ. Output is still written.
  CouldNotRun = 2,
  Stopped = 86, ///< The simulator's own status.
};

/// Starts with "hipshift COMMAND".
using Arguments = ArrayRef<const char *>;

ExitStatus runCheck(Arguments Args);
ExitStatus runDoctor(Arguments Args);
ExitStatus runExplain(Arguments Args);
ExitStatus runGenerate(Arguments Args);
ExitStatus runHeaders(Arguments Args);
ExitStatus runHipify(Arguments Args);
ExitStatus runLsp(Arguments Args);
ExitStatus runSimulate(Arguments Args);
ExitStatus runTranslate(Arguments Args);
ExitStatus runVerify(Arguments Args);

/// Fills the options of \p Category. On false, the error has been printed.
bool parseOptions(Arguments Args, llvm::cl::OptionCategory &Category,
                  StringRef Overview);

/// Prints "hipshift: error: ...".
ExitStatus fail(const Twine &Message);
ExitStatus fail(Error Failure);

/// Prints "hipshift: note: ...", if there is a message.
void note(const std::optional<std::string> &Message);

/// Fails if a report would replace a source, as when its name is forgotten.
Error refuseSource(StringRef Flag, StringRef Path);

} // namespace hipshift

#endif // HIPSHIFT_COMMANDS_H
