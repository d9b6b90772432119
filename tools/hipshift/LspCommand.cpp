//===- LspCommand.cpp - hipshift lsp --------------------------------------===//

#include "Commands.h"
#include "Server/Server.h"

namespace hipshift {

namespace cl = llvm::cl;

ExitStatus runLsp(Arguments Args) {
  cl::OptionCategory Category("lsp");
  cl::opt<bool> Stdio(
      "stdio", cl::cat(Category),
      cl::desc("Accepted because editors pass it; there is no other channel"));
  if (!parseOptions(Args, Category,
                    "Serves an editor with the Language Server Protocol, on "
                    "standard input and output."))
    return ExitStatus::CouldNotRun;
  // The protocol asks for status 1 after an exit with no shutdown.
  return serveEditor(HIPSHIFT_VERSION) ? ExitStatus::Done
                                       : ExitStatus::NeedsPerson;
}

} // namespace hipshift
