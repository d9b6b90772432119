//===- IntrinsicHalfComparison.cpp - Operators on half types --------------===//

#include "Facts/Arithmetic.h"
#include "Rules/RuleContext.h"

namespace hipshift::rules {
namespace {

struct Replacement {
  StringRef Type, Operator, Function;
};

constexpr Replacement Replacements[] = {
    {"__half", "<=", "__hle"},
    {"__half", ">=", "__hge"},
    {"__half2", "<=", "__hble2"},
    {"__half2", ">=", "__hbge2"},
    {"__half2", "!=", "__hbneu2"},
    {"__nv_bfloat162", "<", "__hblt2"},
    {"__nv_bfloat162", "<=", "__hble2"},
    {"__nv_bfloat162", ">", "__hbgt2"},
    {"__nv_bfloat162", ">=", "__hbge2"},
    {"__nv_bfloat162", "!=", "hipshift::hbneu2"},
};

} // namespace

static bool hasHalfTypes(const SyntaxFile *File) {
  return llvm::any_of(
      std::array{"__half", "half", "__half2", "half2", "__nv_bfloat162",
                 "nv_bfloat162"},
      [&](StringRef Name) {
        return llvm::any_of(File->uses(Name), [&](const Token *Use) {
          return !Use->next().isOneOf({"=", ")", "]", "+", "-", "/"});
        });
      });
}

static void check(RuleContext &Ctx) {
  if (llvm::none_of(Ctx.unit().files(), hasHalfTypes))
    return;
  for (const VendorComparison &Site : vendorComparisons(Ctx.facts())) {
    const Token &Operator = *Site.Operator;
    const auto *Found = llvm::find_if(Replacements, [&](const Replacement &R) {
      return R.Type == Site.OperandType && Operator.is(R.Operator);
    });
    if (Found == std::end(Replacements))
      continue;
    // The blank before the operator goes with it, unless a comment is there.
    Span Gap{Operator.previous().Range.End, Operator.Range.Begin};
    bool IsBlank = Ctx.file().source().text(Gap).trim(' ').empty();
    Fix Remedy =
        Fix()
            .wrap(Site.Tokens, Found->Function + "(", ")")
            .replace(Span{IsBlank ? Gap.Begin : Gap.End, Operator.Range.End},
                     ",");
    if (Found->Function.starts_with("hipshift"))
      Remedy.include("hipshift/half.h");
    Ctx.rewrite(Operator.Range,
                "HIP's '" + Operator.Text + "' on '" + Site.OperandType +
                    "' can give another result",
                Remedy);
  }
}

extern const Rule IntrinsicHalfComparison{
    .Id = "intrinsic-half-comparison",
    .Summary =
        "Replaces comparisons of half types that HIP evaluates in another way",
    .Documentation = R"(
In HIP, `<=` and `>=` on half are true of NaN. On pairs, `!=` is true if either
half differs, where CUDA needs both to, and the ordering of bfloat16 pairs
compares the wrong halves. Each becomes the intrinsic that CUDA's operator calls.

```cuda
if (x >= limit)       // before
if (__hge(x, limit))  // after
```

A comparison in a template or a macro body, whose operands can be of any type, is
not changed.
)",
    .Check = check,
};

} // namespace hipshift::rules
