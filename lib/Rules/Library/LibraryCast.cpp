//===- LibraryCast.cpp - Casts that compile but mean something else -------===//

#include "RuleKit/ApiUses.h"
#include "Syntax/Keywords.h"

namespace hipshift::rules {

/// The enums of arguments whose members have other numbers in HIP.
constexpr StringLiteral RenumberedEnums[] = {
    "CUdevice_attribute", "cublasComputeType_t", "cublasDiagType_t",
    "cublasFillMode_t",   "cublasGemmAlgo_t",    "cublasMath_t",
    "cublasOperation_t",  "cublasSideMode_t",    "cudaDeviceAttr",
    "cudaDeviceP2PAttr",  "curandRngType",       "curandRngType_t",
    "cusolverEigMode_t",  "cusolverEigRange_t",  "cusolverEigType_t",
};

/// The operand of `(T)x`, `T(x)` or `static_cast<T>(x)`, or no tokens.
static TokenRange castOperand(const Token &Type) {
  const Token *First = nullptr;
  if (Type.previous().is("(") && Type.next().is(")")) {
    const Token &Before = Type.previous(2);
    if (!Before.isIdentifier() ||
        (isStatementKeyword(Before) && !Before.is("sizeof")))
      First = &Type.next(2);
  } else if (Type.previous(2).Text.ends_with("_cast") && Type.next().is(">")) {
    First = &Type.next(2);
  } else if (Type.next().is("(") && !Type.next(2).is("*")) {
    First = &Type.next();
  }
  if (First && First->is("(") && First->partner())
    return contentsOf(*First);
  const bool IsValue =
      First && (First->isIdentifier() || First->What == Token::Kind::Number ||
                First->is("-"));
  return IsValue ? TokenRange(*First) : TokenRange();
}

static void check(RuleContext &Ctx) {
  const auto IsNamedValue = [&](const Token &T) {
    return Ctx.mappings().findName(T.Text) != nullptr;
  };
  for (const StringRef Enum : RenumberedEnums)
    for (const Token *Use : Ctx.vendorUses(Enum)) {
      const TokenRange Operand = castOperand(*Use);
      if (!Operand.empty() && llvm::none_of(Operand, IsNamedValue))
        Ctx.warn(Use->Range, "the members of '" + Enum +
                                 "' have other numbers in HIP; make sure that "
                                 "this value came from "
                                 "one of their names");
    }
  for (const Token *Use : Ctx.vendorUses("cublasLtHandle_t"))
    if (const TokenRange Operand = castOperand(*Use);
        !Operand.empty() && !Operand[0].isOneOf({"0", "nullptr"}))
      Ctx.warn(Use->Range, "a hipBLAS handle cannot serve as a hipBLASLt "
                           "handle; make sure that this "
                           "one came from 'hipblasLtCreate'");
}

extern const Rule LibraryCast{
    .Id = "library-cast",
    .Summary = "Warns of casts to enums and handles that differ in HIP",
    .Documentation = R"(
`CUBLAS_OP_T` is 1, but `HIPBLAS_OP_T` is 112. Code that makes such a value from
a number still compiles, and then fails or does something else.

```cuda
auto op = (cublasOperation_t)transposed;           // warning
auto op = transposed ? CUBLAS_OP_T : CUBLAS_OP_N;  // translates exactly
```

The same goes for a cuBLAS handle that is cast to a cuBLASLt handle.
)",
    .Check = check,
};

} // namespace hipshift::rules
