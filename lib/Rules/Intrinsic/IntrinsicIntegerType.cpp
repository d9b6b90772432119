//===- IntrinsicIntegerType.cpp - Signed here, unsigned there -------------===//

#include "Facts/Records/Names.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Namespaces.h"

namespace hipshift::rules {

constexpr StringLiteral Header = "hipshift/integer.h";

/// Whether the tokens around \p C convert its result to 32 bits at once, or use
/// a count as it stands.
static bool isPlainUse(const Call &C, bool IsCount) {
  const Token &Before = C.Name->previous(), &After = C.Close->next();
  auto IsWord = [](const Token &T) {
    return T.isOneOf({"int", "unsigned", "int32_t", "uint32_t", "uint"}) &&
           !T.previous().is("long");
  };
  if (Before.is("(") && After.is(")") && Before.previous().is(">"))
    return IsWord(Before.previous(2)) && Before.previous(4).is("static_cast");
  bool IsShiftCount = Before.is(",") && After.is(")") && After.partner() &&
                      After.partner()->previous().isOneOf(
                          {"shift_left", "shift_right", "HIPSHIFT_SHIFT_LEFT",
                           "HIPSHIFT_SHIFT_RIGHT"});
  if (IsShiftCount || (Before.is("[") && After.is("]")))
    return IsCount;
  return After.is(";") && ((IsCount && Before.isOneOf({"+=", "-="})) ||
                           (Before.is("=") && IsWord(Before.previous(2))));
}

static void checkResult(RuleContext &Ctx, StringRef Name, StringRef Type,
                        bool IsCount) {
  for (const Call &C : vendorCalls(Ctx, Name)) {
    if ((C.IsCertain && isPlainUse(C, IsCount)) ||
        Ctx.facts().at<SignUse>(*C.Name).always(
            [](SignUse Use) { return !Use.CanShow; }))
      continue;
    const Token &First = startOfQualifier(*C.Name);
    Ctx.rewrite(
        C.Name->Range, "HIP's '" + Name + "' does not return '" + Type + "'",
        C.Close == C.Name // A macro makes the call.
            ? callHelper(*C.Name, Header)
            : Fix().wrap(tokensFrom(First.previous(First.previous().is("::")),
                                    *C.Close),
                         "static_cast<" + Type + ">(", ")"));
  }
}

/// HIP has a signed and an unsigned overload, between which other types of
/// \p Type's rank or above cannot choose.
static void checkArgument(RuleContext &Ctx, StringRef Name, StringRef Type) {
  for (const Call &C : vendorCalls(Ctx, Name)) {
    const bool IsWritten = C.Arguments.size() == 1 && C.IsCertain;
    std::string Cast = ("static_cast<" + Type + ">(").str();
    if (IsWritten && Ctx.file().text(C.Arguments[0]).starts_with(Cast))
      continue;
    // Most arguments of `__ffs` are 32 bits wide, and Clang rejects the others.
    const Fact<TypeFact> Given = Ctx.facts().operandType(*C.Name, 0);
    bool IsAmbiguous =
        Type == "int"
            ? Given.ever([](const TypeFact &T) { return T.Bits > 32; })
            : !Given.always([](const TypeFact &T) {
                return StringRef(T.Name).ends_with("long long");
              });
    if (IsAmbiguous)
      Ctx.rewrite(C.Name->Range,
                  "HIP's '" + Name + "' is ambiguous unless its argument is '" +
                      Type + "'",
                  IsWritten ? Fix().wrap(C.Arguments[0], Cast, ")")
                            : callHelper(*C.Name, Header));
  }
}

static void check(RuleContext &Ctx) {
  checkResult(Ctx, "__popc", "int", /*IsCount=*/true);
  checkResult(Ctx, "__popcll", "int", /*IsCount=*/true);
  checkResult(Ctx, "__umul24", "unsigned", /*IsCount=*/false);
  checkResult(Ctx, "__fns", "unsigned", /*IsCount=*/false);
  checkArgument(Ctx, "__ffs", "int");
  checkArgument(Ctx, "__ffsll", "long long");
}

extern const Rule IntrinsicIntegerType{
    .Id = "intrinsic-integer-type",
    .Summary = "Casts where an intrinsic has another integer type in HIP",
    .Documentation = R"(
`__popc` and `__popcll` return `int` in CUDA and `unsigned` in HIP; `__umul24` and
`__fns` go the other way. The result is cast back where that can change a
comparison, a division, a widening or the choice of an overload.

```cuda
if (__popc(a) - n < 0)                    // before
if (static_cast<int>(__popc(a)) - n < 0)  // after
```

`int n = __popc(a);` stays. The argument of `__ffsll` is cast if it is of a type,
such as `uint64_t`, for which HIP's two overloads are ambiguous. Where a macro
supplies the arguments, a helper with CUDA's types stands in.
)",
    .Check = check,
};

} // namespace hipshift::rules
