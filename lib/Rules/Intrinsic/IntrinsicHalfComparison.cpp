//===- IntrinsicHalfComparison.cpp - Operators on half types --------------===//

#include "Facts/Arithmetic.h"
#include "Facts/Prelude.h"
#include "Facts/Reach.h"
#include "Facts/Spread.h"
#include "RuleKit/RuleContext.h"
#include "Syntax/Statements.h"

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

/// CUDA's half types, and the functions that give one.
static SmallVector<StringRef> halfNames() {
  SmallVector<StringRef> Names;
  for (StringRef Name : prelude().names().keys())
    if (Name.contains("half") || Name.contains("bfloat16") ||
        (Name.ltrim('_').starts_with("h") && !Name.starts_with("hip") &&
         Name != "__host__"))
      Names.push_back(Name);
  return Names;
}

static bool mayCompare(const Token &T) {
  auto EnclosesWord = [](const Token &Less) {
    return Less.is("<") && Less.next(2).is(">");
  };
  return T.isOneOf({"<", "<=", ">", ">=", "!="}) && !EnclosesWord(T) &&
         !EnclosesWord(T.previous(2));
}

/// Whether one of \p Values, which are sorted, may be in an operand.
static bool mayTake(const Token &Operator, ArrayRef<const Token *> Values) {
  // No comma ends the search, since it can lie between template arguments.
  constexpr int Farthest = 200;
  auto Ends = [](const Token &T) {
    return T.isEnd() || isAssignment(T) ||
           T.isOneOf({";", "&&", "||", "?", ":"});
  };
  const Token *First = &Operator, *End = &Operator;
  while (End - First < Farthest && !Ends(First->previous()) &&
         !First->previous().isOpening())
    First += std::min(First->previous().ToPartner, 0) - 1;
  while (End - First < Farthest && !Ends(*End) && End->ToPartner >= 0)
    End = &End->afterGroup();
  const auto *Value = llvm::lower_bound(Values, First);
  return End - First >= Farthest || (Value != Values.end() && *Value < End);
}

/// The comparisons whose operands may be of a half type.
static SmallVector<const Token *> findSites(Facts &F) {
  Reach Reached = findReachByMember(F, halfNames());
  SmallVector<const Token *> Sites;
  for (TokenRange Declaration : Reached.Declarations) {
    SmallVector<const Token *> Origins;
    for (const Token &T : Declaration)
      if (Reached.Names.contains(T.Text))
        Origins.push_back(&T);
    SmallVector<const Token *> Values = findSpread(F, Declaration, Origins);
    bool IsAnywhere = llvm::is_contained(Values, Declaration.begin());
    for (const Token &T : Declaration)
      if (!T.InDirective && mayCompare(T) && (IsAnywhere || mayTake(T, Values)))
        Sites.push_back(&T);
  }
  return Sites;
}

static void check(RuleContext &Ctx) {
  if (llvm::none_of(Ctx.unit().files(), hasHalfTypes))
    return;
  for (const VendorComparison &Site :
       vendorComparisons(Ctx.facts(), findSites(Ctx.facts()))) {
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
