//===- Passes.cpp - Which of the compiler's passes read code --------------===//

#include "Rules/Dialect/Detail/Passes.h"
#include "RuleKit/Conditions.h"

namespace hipshift {

static bool skips(Pass In, const Branch &B, const SyntaxFile &File,
                  const RuleContext &Ctx) {
  bool TestsArch = false;
  for (int Index : File.conditionalOf(B).Branches) {
    const Branch &Arm = File.directives().Branches[Index];
    TestsArch |= mentions(Arm.Arguments, "__CUDA_ARCH__") ||
                 mentions(Arm.Arguments, "HIPSHIFT_CUDA_ARCH");
    if (!TestsArch) {
      if (&Arm == &B)
        break;
      continue;
    }
    const std::optional<bool> Holds = passes(
        Arm, In == Pass::Host ? EmulatedBuild{.Arch = 0} : EmulatedBuild{},
        Ctx);
    if (&Arm == &B)
      return Holds == false;
    if (Holds == true)
      return true;
  }
  return false;
}

const Branch *branchSkippedBy(Pass In, const Token &T, const SyntaxFile &File,
                              const RuleContext &Ctx) {
  const Branch *B = File.branchOf(T);
  while (B && !skips(In, *B, File, Ctx))
    B = File.branchOf(*B->Name);
  return B;
}

std::optional<Pass> onlyPassOf(const Token &T, const SyntaxFile &File,
                               const RuleContext &Ctx) {
  const bool OnHost = !branchSkippedBy(Pass::Host, T, File, Ctx),
             OnDevice = !branchSkippedBy(Pass::Device, T, File, Ctx);
  if (OnHost == OnDevice)
    return std::nullopt;
  return OnHost ? Pass::Host : Pass::Device;
}

bool isHostLibraryCall(const Token &Name) {
  return Name.isOneOf({"exit", "rand", "srand", "drand48", "fopen", "fprintf",
                       "puts", "sprintf", "snprintf"});
}

} // namespace hipshift
