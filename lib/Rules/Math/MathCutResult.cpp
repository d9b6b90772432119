//===- MathCutResult.cpp - Approximate results that are cut to integers ---===//

#include "Facts/Records/Conversions.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  for (const auto &[Name, Cut] : Ctx.facts().seen<CutResult>())
    if (!Name.empty())
      Ctx.warn(spanOf(Name),
               "the result of '" + Name.front().Text +
                   "' is approximate, so cutting it to an integer can give one "
                   "more or less on AMD; round it with 'rint' if it should be "
                   "whole, or compute with integers");
}

extern const Rule MathCutResult{
    .Id = "math-cut-result",
    .Summary = "Reports approximate results that are cut to integers",
    .Documentation = R"(
`pow`, `exp`, `log2`, `cbrt`, `__fdividef` and their kin may be wrong in the last bit,
and each vendor is wrong for other arguments. Where the true result is a whole number, a
cast, `floor` or `ceil` turns that bit into a difference of one. On an NVIDIA H200,
`(int)pow(2.0, n)` is 2047 for 11.

```cuda
int size = (int)powf(2, n);         // reported
int size = (int)rintf(powf(2, n));  // the same on both
int size = 1 << n;                  // so is this
```

The rule follows a result in device code through local variables, the project's functions,
whole terms and factors, and a change of a logarithm's base. It is silent where the result
is rounded to nearest, and where it is scaled so that whole numbers are no more likely than
others, as in `255 * powf(x, gamma)`.
)",
    .Check = check,
};

} // namespace hipshift::rules
