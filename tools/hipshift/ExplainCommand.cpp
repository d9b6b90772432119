//===- ExplainCommand.cpp - hipshift explain ------------------------------===//

#include "Commands.h"
#include "Report/Explain.h"

namespace hipshift {
namespace cl = llvm::cl;

ExitStatus runExplain(Arguments Args) {
  cl::OptionCategory Category("explain");
  cl::opt<std::string> Topic(cl::Positional, cl::desc("[RULE-OR-CUDA-NAME]"),
                             cl::cat(Category));
  cl::opt<bool> All("all",
                    cl::desc("Print the manual of all rules, as Markdown"),
                    cl::cat(Category));
  if (!parseOptions(Args, Category,
                    "Explains a rule, or what a CUDA name or header becomes. "
                    "With no argument, lists the rules."))
    return ExitStatus::CouldNotRun;

  if (All)
    printRuleManual(llvm::outs());
  else if (Topic.empty())
    printRuleList(llvm::outs());
  else if (Error Failure = explain(llvm::outs(), Topic))
    return fail(std::move(Failure));
  return ExitStatus::Done;
}

} // namespace hipshift
