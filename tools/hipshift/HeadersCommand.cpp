//===- HeadersCommand.cpp - hipshift headers ------------------------------===//

#include "Commands.h"
#include "Headers/SupportHeaders.h"
#include "Output/Output.h"
#include "Report/Text.h"

namespace hipshift {
namespace cl = llvm::cl;

ExitStatus runHeaders(Arguments Args) {
  cl::OptionCategory Category("headers");
  cl::opt<std::string> Root(cl::Positional, cl::Required, cl::desc("DIR"),
                            cl::cat(Category));
  if (!parseOptions(Args, Category,
                    "Writes every support header into DIR/hipshift."))
    return ExitStatus::CouldNotRun;
  std::vector<FileProblem> Problems =
      writeSupportHeaders(supportHeaders(), Root);
  for (const FileProblem &Problem : Problems)
    printProblem(llvm::errs(), Problem);
  return Problems.empty() ? ExitStatus::Done : ExitStatus::CouldNotRun;
}

} // namespace hipshift
