//===- MissingHardware.cpp - One finding for each thing AMD lacks ---------===//

#include "RuleKit/MissingHardware.h"

namespace hipshift {

/// As the rules, the PTX translator and the mapping tables all word them.
constexpr StringLiteral Hardware[] = {
    "thread block clusters", "tensor memory accelerator",
    "warpgroup matrix instructions", "sparse matrix instructions",
    "fifth-generation tensor cores"};

void reportHardwareOnce(std::vector<Finding> &Findings) {
  for (const StringRef Name : Hardware) {
    Finding *Kept = nullptr;
    for (Finding &F : Findings) {
      if (F.Level == Severity::Translated ||
          !StringRef(F.Message).contains(Name))
        continue;
      Finding *Other =
          !Kept || F.Level > Kept->Level ? std::exchange(Kept, &F) : &F;
      if (Other)
        Other->Level = Severity::Translated;
    }
  }
  llvm::erase_if(Findings, [](const Finding &F) {
    return F.Level == Severity::Translated && !F.Remedy;
  });
}

} // namespace hipshift
