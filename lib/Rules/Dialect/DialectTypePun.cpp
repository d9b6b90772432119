//===- DialectTypePun.cpp - Memory that is used as two types --------------===//

#include "Facts/Records/Habits.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  if (Ctx.target().IsBuiltByUs)
    return;
  const Token *Last = nullptr;
  for (const auto &[Cast, Pun] : Ctx.facts().seen<TypePun>())
    if (std::exchange(Last, Cast.data()) != Cast.data())
      Ctx.warn(spanOf(Cast),
               "this memory is written as '" + Pun.Written + "' and read as '" +
                   Pun.Read +
                   "', and Clang may reorder the two; compile with "
                   "'-fno-strict-aliasing'");
}

extern const Rule DialectTypePun{
    .Id = "dialect-type-pun",
    .Summary = "Reports device code that needs -fno-strict-aliasing",
    .Documentation = R"(
nvcc keeps the order of accesses to one place, whatever their types. Clang takes it
that a `float` and an `unsigned` are never the same memory.

```cuda
reinterpret_cast<unsigned *>(row)[pivot] ^= 0x80000000u;  // reported
sum = row[0] + row[1];
```

Translated build files pass `-fno-strict-aliasing`, so only a tree without one, or with a
`setup.py` that supports ROCm already, gets this warning. It leaves out accesses that
Clang gets right anyway: those with the same index, on both sides of a barrier, or
through characters and vector types.
)",
    .Check = check,
};

} // namespace hipshift::rules
