//===- IntrinsicMeaning.cpp - Same name, other behaviour ------------------===//

#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {
namespace {

struct OperandType {
  Intrinsic::Case Case;
  /// As the facts name the type.
  std::array<StringRef, 2> Names;
  /// A program that has the type has a name that contains one of these.
  std::array<StringRef, 2> Traces;
};

constexpr OperandType OperandTypes[] = {
    {Intrinsic::Half, {"__half", "__half2"}, {"half", "Half"}},
    {Intrinsic::BFloat16,
     {"__nv_bfloat16", "__nv_bfloat162"},
     {"bfloat16", "BFloat16"}},
    {Intrinsic::FloatVector, {"float2", "float4"}, {"float2", "float4"}},
    {Intrinsic::LongLong, {"long long"}, {"long", "int64"}},
    {Intrinsic::UShort, {"unsigned short"}, {"short", "int16"}},
    {Intrinsic::UShort4, {"ushort4"}, {"ushort4"}},
};

class Sites {
public:
  explicit Sites(RuleContext &Ctx) : Ctx(Ctx) {}

  bool needsHelper(const Token &Name, unsigned When) {
    if ((When & Intrinsic::Always) ||
        ((When & Intrinsic::OnHost) && mayRunOnHost(Ctx, Name)))
      return true;
    std::optional<Call> C = parseCall(Name);
    if (C && (!C->IsCertain || C->Arguments.empty()))
      C.reset();
    if (When & Intrinsic::OutOfRange)
      return !C || !isClamped(C->Arguments[0]);
    When &= possibleTypes();
    return When && (!C || (operandTypes(*C) & When));
  }

private:
  /// The types that any call in this file can have. A header's templates may
  /// be instantiated anywhere, with anything.
  unsigned possibleTypes() {
    if (Possible)
      return *Possible;
    bool IsWhole = Ctx.unit().root().source().language() == Language::Cuda;
    Possible = 0;
    for (const OperandType &Type : OperandTypes)
      if (!IsWhole || llvm::any_of(Type.Traces,
                                   [&](StringRef T) { return isMentioned(T); }))
        *Possible |= Type.Case;
    return *Possible;
  }

  bool isMentioned(StringRef Trace) const {
    return !Trace.empty() &&
           llvm::any_of(Ctx.unit().files(), [&](const SyntaxFile *File) {
             return llvm::any_of(File->names().keys(), [&](StringRef N) {
               return N.contains(Trace);
             });
           });
  }

  /// The type that picks the overload, or every type if it is unknown.
  unsigned operandTypes(const Call &C) {
    // An address decides alone. Otherwise any half or bfloat16 operand does.
    bool HasAddress = !C.Name->Text.starts_with("__h");
    for (TokenRange Argument :
         ArrayRef(C.Arguments).take_front(HasAddress ? 1 : 3)) {
      std::optional<TypeFact> Type = Ctx.facts().type(Argument);
      if (!Type || (!HasAddress && Type->What != TypeFact::Kind::Record))
        continue;
      StringRef Name =
          StringRef(Type->Name)
              .take_until([](char C) { return C == '*' || C == '['; })
              .rtrim();
      Name.consume_front("const ");
      for (const OperandType &Known : OperandTypes)
        if (llvm::is_contained(Known.Names, Name))
          return Known.Case;
      if (HasAddress)
        return Intrinsic::Never;
    }
    return ~0U;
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

  static bool isSmallLiteral(TokenRange Tokens) {
    double Value = 0;
    return Tokens.size() == 1 &&
           !Tokens[0].Text.rtrim("fF").getAsDouble(Value) && Value < 1e9;
  }

  RuleContext &Ctx;
  std::optional<unsigned> Possible;
};

} // namespace

static void check(RuleContext &Ctx) {
  Sites All(Ctx);
  for (auto [Use, Row] : intrinsicUses(Ctx, Intrinsic::Kind::Different))
    if (All.needsHelper(*Use, Row->When))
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
the operand's type is unknown, as in a template, the helper is used.
)",
    .Check = check,
};

} // namespace hipshift::rules
