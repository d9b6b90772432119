//===- LibraryComputeType.cpp - A data type as GemmEx's compute type ------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/PortableEdits.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift::rules {

static StringRef computeTypeFor(StringRef DataType) {
  return llvm::StringSwitch<StringRef>(DataType)
      .Case("CUDA_R_16F", "HIPBLAS_COMPUTE_16F")
      .Cases({"CUDA_R_32F", "CUDA_C_32F"}, "HIPBLAS_COMPUTE_32F")
      .Cases({"CUDA_R_64F", "CUDA_C_64F"}, "HIPBLAS_COMPUTE_64F")
      .Case("CUDA_R_32I", "HIPBLAS_COMPUTE_32I")
      .Default("");
}

static bool isComputeType(TokenRange Argument, const SyntaxFile &File) {
  return llvm::any_of(
             Argument,
             [](const Token &T) { return T.Text.contains("BLAS_COMPUTE_"); }) ||
         (Argument.size() == 1 &&
          llvm::is_contained(declaredType(Argument[0], File),
                             "cublasComputeType_t"));
}

static Fix convert(TokenRange Argument, const RuleContext &Ctx) {
  const std::string Helper = "hipshift::computeType";
  return Fix()
      .wrap(Argument,
            (Ctx.target().IsPortable ? portable::ifAmd(Helper) : Helper) + "(",
            ")")
      .include("hipshift/blas.h");
}

static Fix replaceConstant(const Token &Old, StringRef New,
                           const RuleContext &Ctx) {
  // With the comma, the edit is longer than api-name's, so that it wins.
  return Fix().replace(
      {Old.Range.Begin, Old.next().Range.End},
      (Ctx.target().IsPortable ? portable::pick(Old.Text, New) : New.str()) +
          ",");
}

static void check(RuleContext &Ctx) {
  if (Ctx.file().source().language() == Language::C)
    return; // Only C++ has the overloads.
  for (const StringRef Name :
       {"cublasGemmEx", "cublasGemmBatchedEx", "cublasGemmStridedBatchedEx"})
    for (const Token *Use : Ctx.vendorUses(Name)) {
      const std::optional<Call> TheCall = parseCall(*Use);
      if (!TheCall || !TheCall->IsCertain || TheCall->Arguments.size() < 3 ||
          isDeclaration(*Use, Ctx.file()))
        continue;
      const TokenRange Argument = TheCall->Arguments.end()[-2];
      if (Argument.empty() || isComputeType(Argument, Ctx.file()) ||
          mentions(Argument, "hipshift"))
        continue;
      const StringRef Constant =
          Argument.size() == 1 ? computeTypeFor(Argument[0].Text) : "";
      Ctx.rewrite(
          spanOf(Argument), "hipBLAS takes only a 'hipblasComputeType_t' here",
          Constant.empty() ? convert(Argument, Ctx)
                           : replaceConstant(Argument[0], Constant, Ctx));
    }
}

extern const Rule LibraryComputeType{
    .Id = "library-compute-type",
    .Summary = "Turns a data type into the compute type of a GemmEx call",
    .Documentation = R"(
cuBLAS still takes a `cudaDataType` as the type to compute in. hipBLAS does not.

```cuda
cublasGemmEx(..., CUDA_R_32F, algorithm);            // before
hipblasGemmEx(..., HIPBLAS_COMPUTE_32F, algorithm);  // after
```

An argument that could be of either type goes through `hipshift::computeType`.
)",
    .Check = check,
};

} // namespace hipshift::rules
