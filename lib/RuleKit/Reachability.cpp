//===- Reachability.cpp - Problems in branches that are off ---------------===//

#include "RuleKit/Reachability.h"
#include "RuleKit/Conditions.h"

namespace hipshift {

static bool isCompiled(const Token &T, const SyntaxFile &File,
                       bool AssumeDefaults, const RuleContext &Ctx) {
  return llvm::any_of(std::array{EmulatedBuild().Arch, 0U}, [&](unsigned Arch) {
    const EmulatedBuild Build{.Arch = Arch, .AssumeDefaults = AssumeDefaults};
    for (const Branch *B = File.branchOf(T); B; B = File.branchOf(*B->Name))
      if (!mayBeTaken(*B, File, Build, Ctx))
        return false;
    return true;
  });
}

bool mayBeCompiled(const Token &T, const SyntaxFile &File,
                   const RuleContext &Ctx) {
  return isCompiled(T, File, /*AssumeDefaults=*/false, Ctx);
}

bool mayBeCompiled(const Token &T, const RuleContext &Ctx) {
  return mayBeCompiled(T, Ctx.file(), Ctx);
}

void weighByBranch(std::vector<Finding> &Findings, const RuleContext &Ctx) {
  for (Finding &F : Findings) {
    const Token &At = Ctx.file().tokenAt(F.Range.Begin);
    if (F.Level == Severity::Error &&
        !isCompiled(At, Ctx.file(), /*AssumeDefaults=*/true, Ctx)) {
      F.Level = Severity::Warning;
      F.Message += " (in a branch that is off by default)";
    }
    if (F.Level == Severity::Warning && !mayBeCompiled(At, Ctx))
      F.Level = Severity::Translated;
  }
  llvm::erase_if(Findings, [](const Finding &F) {
    return F.Level == Severity::Translated && !F.Remedy;
  });
}

} // namespace hipshift
