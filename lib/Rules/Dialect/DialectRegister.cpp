//===- DialectRegister.cpp - The register keyword -------------------------===//

#include "RuleKit/Removal.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  if (Ctx.file().source().language() == Language::C)
    return;
  for (const Token *Use : Ctx.vendorUses("register")) {
    // `register int r asm("eax")` names a register, and needs the keyword.
    const Token *T = Use;
    while (!T->isEnd() && !T->isOneOf({";", "=", "(", ")", "asm", "__asm__"}))
      ++T;
    if (!T->Text.contains("asm") &&
        !(Use->InDirective && Ctx.file().macroOf(*Use) == nullptr))
      Ctx.rewrite(Use->Range, "only nvcc accepts 'register' in C++17",
                  removeWords(*Use, Ctx.file()));
  }
}

extern const Rule DialectRegister{
    .Id = "dialect-register",
    .Summary = "Removes the register keyword",
    .Documentation = R"(
C++17 removed `register`, which no compiler had heeded for years. nvcc still
accepts it; Clang does not. C files keep it.

```cuda
register float sum = 0;  // before
float sum = 0;           // after
```
)",
    .Check = check,
};

} // namespace hipshift::rules
