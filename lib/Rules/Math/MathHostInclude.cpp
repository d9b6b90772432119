//===- MathHostInclude.cpp - nvcc's implicit math.h -----------------------===//

#include "RuleKit/VendorCalls.h"
#include "Syntax/Pastes.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

/// Without <math.h> the host has none of these outside namespace std.
constexpr StringLiteral Classifiers =
    "fpclassify isfinite isgreater isgreaterequal isinf isless islessequal "
    "islessgreater isnan isnormal isunordered signbit";
/// And it has these only for double.
constexpr StringLiteral Overloaded =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf "
    "erfc exp exp2 expm1 "
    "fabs fdim floor fma fmax fmin fmod frexp hypot ldexp lgamma log log10 "
    "log1p log2 logb modf "
    "nearbyint nextafter nexttoward pow remainder remquo rint round scalbln "
    "scalbn sin sinh sqrt "
    "tan tanh tgamma trunc";

static bool mayNeedOverload(RuleContext &Ctx, const Call &C) {
  return !Ctx.facts().operandType(*C.Name, 0).always([](const TypeFact &Type) {
    return Type.Name != "float" && Type.Name != "long double";
  });
}

static void check(RuleContext &Ctx) {
  if (!hasNvccCode(Ctx) || alwaysIncludes(Ctx, {"math.h"}))
    return;
  llvm::StringMap<SmallVector<const Token *>> Pasted;
  for (const PastingUse &Use : findPastingUses(Ctx.unit()))
    for (const Word &W : Use.Result)
      if (W.IsPasted)
        Pasted[W.Text].push_back(Use.Tokens.begin());
  for (StringRef Names : {Classifiers, Overloaded})
    for (StringRef Name : llvm::split(Names, ' ')) {
      SmallVector<const Token *> Uses = Pasted.lookup(Name);
      for (const Call &C : vendorCalls(Ctx, Name))
        if (Names == Classifiers || mayNeedOverload(Ctx, C))
          Uses.push_back(C.Name);
      for (const Token *Use : Uses)
        if (mayRunOnHost(Ctx, *Use) && isSeenByNvcc(Ctx, *Use) &&
            !usesStd(Ctx, Name))
          return Ctx.rewrite(Use->Range,
                             "this call of '" + Name +
                                 "' relies on nvcc to include <math.h>",
                             Fix().include("math.h"));
    }
}

extern const Rule MathHostInclude{
    .Id = "math-host-include",
    .Summary = "Adds math.h where host code relied on nvcc to include it",
    .Documentation = R"(
nvcc includes `<math.h>` in every file, which puts C++'s overloads in the global
namespace. Without it, an unqualified `isnan(x)` in host code does not compile,
and `sqrt(x)` on a float is silently computed in double. `<cmath>` does not help.

The header is added to a file that has such a call, unless the file includes it
already or has `using namespace std`.
)",
    .Check = check,
};

} // namespace hipshift::rules
