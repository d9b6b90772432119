//===- FuzzPtx.cpp - Fuzzes the translation of inline PTX -----------------===//

#include "Fuzz.h"
#include "Ptx/Translate.h"

namespace hipshift {

void fuzz(StringRef Text) {
  ptx::Statement Asm{.Template = Text.str()};
  for (const char *Constraint :
       {"=r", "+l", "=f", "r", "r", "l", "f", "d", "h", "n"})
    Asm.Operands.push_back({.Constraint = Constraint, .Expression = "x"});
  ptx::readsIncomingCarry(Text);
  ptx::Registers Outer;
  if (auto Result = llvm::expectedToOptional(ptx::translate(Asm, Outer)))
    for (StringRef Line : Result->Lines)
      require(!Line.empty());
}

} // namespace hipshift
