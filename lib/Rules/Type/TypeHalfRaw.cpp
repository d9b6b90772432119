//===- TypeHalfRaw.cpp - The bits of half's raw structs -------------------===//

#include "Facts/Records/Conversions.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (const auto &[Tokens, Bits] : Ctx.facts().seen<RawBits>()) {
    const StringRef Message =
        Bits.IsMember
            ? "the members of HIP's '__half2_raw' are not integers"
            : "in HIP, braces give a raw half its value, not its bits";
    const StringRef Helper =
        Bits.IsMember ? "hipshift::as_ushort(" : "hipshift::half_bits(";
    if (Bits.IsWhole)
      Ctx.rewrite(
          spanOf(Tokens), Message,
          Fix().wrap(Tokens, Helper, ")").include("hipshift/half_raw.h"));
    else
      Ctx.error(spanOf(Tokens),
                Message +
                    "; write each without the macro, which is translated");
  }
}

extern const Rule TypeHalfRaw{
    .Id = "type-half-raw",
    .Summary = "Keeps the bits that are put into or read from a raw half",
    .Documentation = R"(
CUDA's `__half_raw` and `__half2_raw` hold unsigned shorts. In HIP, braces set a
`_Float16`, so `{0x3c00}` is 15360 and not 1, and the members of a pair are structs.

```cuda
__half_raw one = {0x3c00};                       // before
__half_raw one = {hipshift::half_bits(0x3c00)};  // after

pair.y = bits;                       // before
hipshift::as_ushort(pair.y) = bits;  // after
```

Both helpers are right for the raw structs of bfloat16 too, which a template may get.
)",
    .Check = check,
};

} // namespace hipshift::rules
