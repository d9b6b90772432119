//===- IntrinsicMeaning.cpp - Same name, other behaviour ------------------===//

#include "RuleKit/VendorCalls.h"
#include "Syntax/Namespaces.h"

namespace hipshift::rules {

/// As the facts name the types.
constexpr std::pair<StringLiteral, Intrinsic::Case> OperandTypes[] = {
    {"__half", Intrinsic::Half},
    {"__half2", Intrinsic::Half},
    {"__nv_bfloat16", Intrinsic::BFloat16},
    {"__nv_bfloat162", Intrinsic::BFloat16},
    {"float2", Intrinsic::FloatVector},
    {"float4", Intrinsic::FloatVector},
    {"long long", Intrinsic::LongLong},
    {"unsigned short", Intrinsic::UShort},
    {"ushort4", Intrinsic::UShort4}};

/// The case of the overload that \p Call picks, or every case if it is unknown.
static unsigned caseOf(const Operands &Call, bool HasAddress) {
  // An address decides alone. Otherwise any half or bfloat16 operand does.
  for (const OperandFact &O :
       ArrayRef(Call.Items).take_front(HasAddress ? 1 : 3)) {
    if (!O.Type)
      continue;
    for (auto [Name, Case] : OperandTypes)
      if (O.Type->Name == Name.str() + (HasAddress ? " *" : "") &&
          (HasAddress || O.Type->What == TypeFact::Kind::Record))
        return Case;
    if (HasAddress && O.Type->What == TypeFact::Kind::Pointer)
      return Intrinsic::Never;
  }
  return ~0U;
}

static bool isSmallLiteral(TokenRange Tokens) {
  double Value = 0;
  return Tokens.size() == 1 && !Tokens[0].Text.rtrim("fF").getAsDouble(Value) &&
         Value < 1e9;
}

/// Whether \p Value is `fminf(fmaxf(x, 0), 255)` or the like, with bounds
/// that every integer type holds.
static bool isClamped(TokenRange Value, bool NeedsMin = true,
                      bool NeedsMax = true) {
  if (!NeedsMin && !NeedsMax)
    return true;
  std::optional<Call> C =
      Value.empty() ? std::nullopt : parseCall(Value.front());
  if (!C || C->Close != &Value.back() || C->Arguments.size() != 2)
    return false;
  bool IsMin = C->Name->isOneOf({"fminf", "fmin"});
  if (!IsMin && !C->Name->isOneOf({"fmaxf", "fmax"}))
    return false;
  return llvm::any_of(std::array{0, 1}, [&](int Bound) {
    return isSmallLiteral(C->Arguments[Bound]) &&
           isClamped(C->Arguments[1 - Bound], NeedsMin && !IsMin,
                     NeedsMax && IsMin);
  });
}

static bool needsHelper(const Token &Name, unsigned When, RuleContext &Ctx) {
  if ((When & Intrinsic::Always) ||
      ((When & Intrinsic::OnHost) && mayRunOnHost(Ctx, Name)))
    return true;
  if (When & Intrinsic::OutOfRange) {
    std::optional<Call> C = parseCall(Name);
    return !C || !C->IsCertain || C->Arguments.empty() ||
           !isClamped(C->Arguments[0]);
  }
  When &= ~Intrinsic::OnHost;
  return When &&
         !Ctx.facts().at<Operands>(Name).always([&](const Operands &Call) {
           return !(caseOf(Call, !Name.Text.starts_with("__h")) & When);
         });
}

/// HIP's functions on half lie in an unnamed namespace, so `::` finds only
/// their overloads for bfloat16. Without it, a name of the project's might win.
static void dropGlobalQualifiers(RuleContext &Ctx) {
  for (const auto &[Name, Uses] : Ctx.file().names())
    if ((Name.starts_with("__h") || Name.starts_with("__low")) &&
        Ctx.unit().declarations(Name).empty())
      for (const Token *Use : Uses)
        if (Use->previous().is("::") && !isQualified(*Use) &&
            Use->next().is("("))
          Ctx.rewrite(Use->Range,
                      "in HIP, '::' hides overloads of '" + Name + "'",
                      Fix().remove(Use->previous().Range));
}

static void check(RuleContext &Ctx) {
  dropGlobalQualifiers(Ctx);
  for (auto [Use, Row] : intrinsicUses(Ctx, Intrinsic::Kind::Different))
    if (needsHelper(*Use, Row->When, Ctx))
      Ctx.rewrite(Use->Range, "HIP's '" + Use->Text + "' " + Row->Note,
                  callHelper(*Use, Row->Target));
}

extern const Rule IntrinsicMeaning{
    .Id = "intrinsic-meaning",
    .Summary = "Replaces intrinsics that HIP defines in another way, or for "
               "fewer types",
    .Documentation = R"(
HIP's `__half2int_rn` truncates, its `__hne` is true on NaN, its `__fmul_rn` fuses
into a following sum, and its `atomicAdd` does not take a half. Such calls go to a
helper that does what CUDA's function does.

```cuda
int n = __half2int_rn(h);          // before
int n = hipshift::half2int_rn(h);  // after
```

A call stays as it is where the difference cannot show: `atomicAdd` on a float,
`__hfma2` on half2, `__float2int_rn` of a value between two literal bounds. Where
the operand's type is not proven, as in a header's template, the helper is used.
)",
    .Check = check,
};

} // namespace hipshift::rules
