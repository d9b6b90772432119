//===- MathOverload.cpp - Math calls that HIP resolves otherwise ----------===//

#include "RuleKit/VendorCalls.h"
#include "Syntax/Namespaces.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

constexpr StringLiteral Header = "hipshift/cmath.h";

static bool isStd(const Token &Name, const RuleContext &Ctx) {
  return isQualified(Name) && isMemberOf(Name, "std", Ctx.unit());
}

static void useHelper(RuleContext &Ctx, const Token &Name,
                      const Twine &Message) {
  if (getsQualifier(Name, Ctx.unit()))
    Ctx.warn(Name.Range, Message + "; write 'std::" + Name.Text +
                             "' out, so that it is translated");
  else
    Ctx.rewrite(Name.Range, Message, callHelper(Name, Header));
}

/// The calls of a standard function, with or without `std::`, that may be
/// compiled for the device.
static SmallVector<Call, 0> deviceCalls(RuleContext &Ctx, StringRef Name) {
  SmallVector<Call, 0> Calls;
  for (const Token *Use : Ctx.file().uses(Name))
    if (Ctx.isOpen(*Use) && mayRunOnDevice(Ctx, *Use) &&
        isSeenByNvcc(Ctx, *Use) &&
        (isStd(*Use, Ctx) || getsQualifier(*Use, Ctx.unit()) ||
         mayCallVendor(Ctx, *Use)))
      if (std::optional<Call> C = callAt(Ctx, *Use))
        Calls.push_back(std::move(*C));
  return Calls;
}

static Fact<bool> takesFloat(const Call &C, RuleContext &Ctx) {
  // The last argument is the value or, for sincos, where a result goes.
  return Ctx.facts().at<Operands>(*C.Name).map(
      [](const Operands &All) -> std::optional<bool> {
        if (All.Items.empty() || !All.Items.back().Type)
          return std::nullopt;
        return StringRef(All.Items.back().Type->Name).split(' ').first ==
               "float";
      });
}

static void checkFloatOverload(RuleContext &Ctx, const Call &C) {
  const Token &Name = *C.Name;
  const Fact<bool> IsFloat = takesFloat(C, Ctx);
  if (IsFloat.known() != false)
    Ctx.rewrite(Name.Range,
                "HIP's '" + Name.Text + "' has no overload for float",
                IsFloat.known() && C.IsCertain && !isQualified(Name)
                    ? Fix().replace(Name, Name.Text + "f")
                    : callHelper(Name, Header));
}

static void checkCudaOnly(RuleContext &Ctx, StringRef Name, bool IsOverloaded) {
  for (const Call &C : vendorCalls(Ctx, Name)) {
    if (!isSeenByNvcc(Ctx, *C.Name))
      continue;
    if (mayRunOnHost(Ctx, *C.Name))
      Ctx.rewrite(C.Name->Range, "HIP has no '" + Name + "' on the host",
                  callHelper(*C.Name, Header));
    else if (Name.contains("pi") || Name.starts_with("normcdfinv"))
      useHelper(Ctx, *C.Name,
                "HIP's '" + Name + "' gives some zeros the other sign");
    else if (IsOverloaded)
      checkFloatOverload(Ctx, C);
  }
}

/// `pow(float, int)` is computed in double since C++11, but not on HIP's
/// device.
static void checkPow(RuleContext &Ctx, const Call &C) {
  const auto Is = [&](unsigned Index, StringRef Type) {
    return Ctx.facts()
        .operandType(*C.Name, Index)
        .map([&](const TypeFact &T) { return std::optional(T.Name == Type); })
        .known();
  };
  const TokenRange Exponent =
      C.IsCertain && C.Arguments.size() == 2 ? C.Arguments[1] : TokenRange();
  const bool IsLiteral =
      Exponent.size() == 1 && Exponent[0].What == Token::Kind::Number;
  if (Is(0, "float") == false || Is(1, "int") == false ||
      (IsLiteral && !evaluate(Exponent)))
    return;
  constexpr StringLiteral Message =
      "HIP computes 'pow' of a float and an int in float, not double";
  if (!Is(0, "float") || !Is(1, "int") || Exponent.empty())
    return useHelper(Ctx, *C.Name, Message);
  Ctx.rewrite(C.Name->Range, Message,
              IsLiteral && llvm::all_of(Exponent[0].Text, llvm::isDigit) &&
                      !Exponent[0].Text.starts_with("0")
                  ? Fix().replace(Exponent[0], Exponent[0].Text + ".0")
                  : Fix().wrap(Exponent, "static_cast<double>(", ")"));
}

/// Whether the device may run \p C on values for which HIP's function fails.
static bool mayLeaveRange(const Call &C, RuleContext &Ctx) {
  const StringRef Name = C.Name->Text;
  const bool HasTwo = C.IsCertain && C.Arguments.size() == 2;
  if (!mayRunOnDevice(Ctx, *C.Name))
    return false;
  if (Name.contains("norm"))
    return Name.ends_with("f") ||
           (HasTwo && Ctx.unit().spaceOf(*C.Name) == ExecutionSpace::Device &&
            Ctx.unit().declarations(Name).empty());
  if (Name == "cyl_bessel_i1")
    return !Ctx.facts().operandType(*C.Name, 0).always([](const TypeFact &T) {
      return T.Name == "float";
    });
  if (!C.Name->isOneOf({"jn", "jnf", "yn", "ynf"}))
    return false;
  const int64_t Order =
      HasTwo ? Ctx.constantValue(C.Arguments[0]).value_or(-1) : -1;
  return Order != 0 && Order != 1;
}

/// Gives \p C the helper if it needs that for part of its range.
static bool mendRange(const Call &C, RuleContext &Ctx) {
  if (!mayLeaveRange(C, Ctx))
    return false;
  useHelper(Ctx, *C.Name,
            "HIP's '" + C.Name->Text + "' is wrong for part of its range");
  return true;
}

static void checkDeviceCalls(RuleContext &Ctx) {
  for (const Call &C : deviceCalls(Ctx, "pow"))
    checkPow(Ctx, C);
  for (StringRef Name : {"printf", "clock"})
    for (const Call &C : deviceCalls(Ctx, Name))
      if (isStd(*C.Name, Ctx))
        Ctx.rewrite(
            C.Name->Range, "HIP's 'std::" + Name + "' is for the host only",
            Fix().remove(spanOf({&startOfQualifier(*C.Name), C.Name - 1})));
  for (StringRef Name : {"ilogb", "ilogbf"})
    for (const Call &C : deviceCalls(Ctx, Name))
      useHelper(Ctx, *C.Name,
                "HIP's '" + Name + "' gives INT_MAX, not INT_MIN, for NaN");
  for (StringRef Name : {"tgamma", "tgammaf"})
    for (const Call &C : deviceCalls(Ctx, Name))
      if (Name.ends_with("f") || takesFloat(C, Ctx).known() != false)
        useHelper(Ctx, *C.Name,
                  "HIP's '" + Name + "' is zero for a float below -31");
  for (StringRef Name : RoundingToInteger)
    for (const Call &C : deviceCalls(Ctx, Name))
      useHelper(Ctx, *C.Name, "HIP's '" + Name + "' does not saturate");
  for (const Call &C : deviceCalls(Ctx, "fma"))
    if (C.IsCertain && C.Arguments.size() == 4)
      Ctx.error(C.Name->Range,
                "HIP's 'fma' takes no rounding mode; call the intrinsic that "
                "names it, such as '__fma_rz', which is translated");
}

static void check(RuleContext &Ctx) {
  if (!hasNvccCode(Ctx))
    return;
  for (StringRef Name : CudaOnlyMath) {
    checkCudaOnly(Ctx, Name, /*IsOverloaded=*/true);
    checkCudaOnly(Ctx, (Name + "f").str(), /*IsOverloaded=*/false);
  }
  for (StringRef Name : DoubleOnlyMath)
    for (const Call &C : vendorCalls(Ctx, Name))
      if (isSeenByNvcc(Ctx, *C.Name) && !mendRange(C, Ctx))
        checkFloatOverload(Ctx, C);
  for (StringRef Name : {"jnf", "ynf", "norm", "normf", "rnorm", "rnormf"})
    for (const Call &C : vendorCalls(Ctx, Name))
      if (isSeenByNvcc(Ctx, *C.Name))
        mendRange(C, Ctx);
  checkDeviceCalls(Ctx);
}

extern const Rule MathOverload{
    .Id = "math-overload",
    .Summary =
        "Respells math calls that HIP lacks or resolves to another overload",
    .Documentation = R"(
| CUDA | In HIP | Becomes |
|---|---|---|
| `rsqrt(x)`, `sincos`, `exp10`, `normcdf` and kin on a float | computed in double, or an error | `rsqrtf(x)` |
| `rsqrtf`, `sinpi`, `erfinv`, `normcdf` and kin in host code | an error | `hipshift::rsqrtf(x)` |
| `pow(x, 2)` on a float, in device code | computed in float, not double | `pow(x, 2.0)` |
| `ilogb(x)` in device code | another result for NaN | `hipshift::ilogb(x)` |
| `sinpi`, `cospi`, `sincospi`, `normcdfinv` | a zero of the other sign | `hipshift::cospi(x)` |
| `tgamma` on a float, in device code | zero below -31 | `hipshift::tgamma(x)` |
| `normf(n, p)`, `rnorm` and kin | overflow early | `hipshift::normf(n, p)` |
| `jn`, `yn`, `cyl_bessel_i1` in device code | wrong for a high or negative order, or a negative value | `hipshift::jn(n, x)` |
| `lrint(x)`, `llround(x)` and kin in device code | undefined out of range | `hipshift::lrint(x)` |
| `std::printf`, `std::clock` in device code | an error | `::printf` |

Where a type is unknown, the call goes to a helper that has CUDA's overloads. A
macro that hands such a name to a qualifier, as in `std::POW(x, 2)`, gets a warning.
`std::abs`, `std::min`, `std::isfinite` and the rest of `<cmath>` resolve as they
do under nvcc, and stay as they are.
)",
    .Check = check,
};

} // namespace hipshift::rules
