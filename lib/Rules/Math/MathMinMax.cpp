//===- MathMinMax.cpp - CUDA's overloads of min and max -------------------===//

#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

static bool isNumber(const TypeFact &T) {
  return T.What <= TypeFact::Kind::Enum;
}

static bool promotesToInt(const TypeFact &T) {
  return T.What == TypeFact::Kind::Enum || (T.isInteger() && T.Bits < 32) ||
         T.Name == "int";
}

/// HIP's device overloads are right for equal types and for float with double.
static bool worksOnDevice(const TypeFact &A, const TypeFact &B) {
  using enum TypeFact::Kind;
  return A.Name == B.Name || (A.What == Floating && B.What == Floating) ||
         ((A.What == Enum || B.What == Enum) && promotesToInt(A) &&
          promotesToInt(B));
}

/// HIP's only host overload takes int, but std's is right for equal integers.
static bool worksOnHost(const TypeFact &A, const TypeFact &B, bool SeesStd) {
  return (promotesToInt(A) && promotesToInt(B)) ||
         (SeesStd && A.isInteger() && A.Name == B.Name);
}

/// A plain literal beside an unsigned operand, which a `u` makes its equal.
static const Token *literalToSuffix(const Call &C, const TypeFact &A,
                                    const TypeFact &B) {
  if (!(A.Name == "int" && B.Name == "unsigned int") &&
      !(B.Name == "int" && A.Name == "unsigned int"))
    return nullptr;
  TokenRange Signed = C.Arguments[B.Name == "int"];
  return Signed.size() == 1 && Signed[0].What == Token::Kind::Number
             ? &Signed[0]
             : nullptr;
}

static void checkCall(RuleContext &Ctx, const Call &C) {
  const Token &Name = *C.Name;
  bool OnHost = mayRunOnHost(Ctx, Name);
  std::optional<TypeFact> A, B;
  if (C.IsCertain) {
    A = Ctx.facts().type(C.Arguments[0]);
    B = Ctx.facts().type(C.Arguments[1]);
  }
  if ((A && !isNumber(*A)) || (B && !isNumber(*B)))
    return;

  Fix Remedy = callHelper(Name, "hipshift/minmax.h");
  bool HostIsRight = !OnHost;
  if (A && B) {
    HostIsRight = !OnHost || worksOnHost(*A, *B, usesStd(Ctx, Name.Text));
    if (HostIsRight && (!mayRunOnDevice(Ctx, Name) || worksOnDevice(*A, *B)))
      return;
    if (const Token *Literal = OnHost ? nullptr : literalToSuffix(C, *A, *B))
      Remedy = Fix().replace(*Literal, Literal->Text + "u");
  }
  Ctx.rewrite(Name.Range,
              "HIP's '" + Name.Text + "' " +
                  (HostIsRight
                       ? "compares operands of different types as double"
                       : "takes only int on the host"),
              Remedy);
}

static void check(RuleContext &Ctx) {
  for (StringRef Name : {"min", "max"})
    if (!Ctx.file().uses(Name).empty() && hasNvccCode(Ctx))
      for (const Call &C : vendorCalls(Ctx, Name))
        if ((C.Arguments.size() == 2 || !C.IsCertain) &&
            isSeenByNvcc(Ctx, *C.Name))
          checkCall(Ctx, C);
}

extern const Rule MathMinMax{
    .Id = "math-min-max",
    .Summary = "Keeps CUDA's overloads of min and max",
    .Documentation = R"(
nvcc gives host and device code `min` and `max` for every arithmetic type, and
compares a signed with an unsigned operand as unsigned. On the host HIP has only
the `int` overload, which silently truncates. On the device it converts operands
of different types to `double`, so that `min(-1, 1u)` is -1.0 rather than 1.

```cuda
size_t n = min(bytes, limit);            // before, on the host
size_t n = hipshift::min(bytes, limit);  // after
```

In device code a literal takes a suffix instead, as in `min(i, 32u)`. Calls that
are right in HIP stay as they are. Where a type is unknown, the helper is used; it
passes types other than numbers on to the program's own overloads.
)",
    .Check = check,
};

} // namespace hipshift::rules
