//===- ApiHint.cpp - Calls that only tune NVIDIA's hardware ---------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/LastError.h"
#include "RuleKit/PortableEdits.h"

namespace hipshift::rules {

constexpr StringLiteral HintFunctions[] = {
    "cuCtxResetPersistingL2Cache",
    "cuGraphicsResourceSetMapFlags",
    "cuGraphicsResourceSetMapFlags_v2",
    "cublasSetSmCountTarget",
    "cublasSetWorkspace",
    "cublasSetWorkspace_v2",
    "cudaCtxResetPersistingL2Cache",
    "cudaGraphicsResourceSetMapFlags",
    "cudaSetDoubleForDevice",
    "cudaSetDoubleForHost",
};

/// HIP has these, and always fails them.
constexpr StringLiteral ProfilerSwitches[] = {
    "cuProfilerStart", "cuProfilerStop", "cudaProfilerStart",
    "cudaProfilerStop"};

constexpr StringLiteral Setters[] = {
    "cuCtxSetLimit",
    "cublasLtMatmulDescSetAttribute",
    "cublasLtMatmulPreferenceSetAttribute",
    "cudaDeviceSetLimit",
    "cudaThreadSetLimit",
};

constexpr StringLiteral HintSettings[] = {
    "CUBLASLT_MATMUL_DESC_FAST_ACCUM",
    "CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET",
    "CUBLASLT_MATMUL_PREF_IMPL_MASK",
    "CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT",
    "CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES",
    "CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES",
    "CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES",
    "CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES",
    "CU_LIMIT_MAX_L2_FETCH_GRANULARITY",
    "CU_LIMIT_PERSISTING_L2_CACHE_SIZE",
    "CU_LIMIT_PRINTF_FIFO_SIZE",
    "cudaLimitMaxL2FetchGranularity",
    "cudaLimitPersistingL2CacheSize",
    "cudaLimitPrintfFifoSize",
};

/// hipBLASLt takes this one only when the descriptor is created.
constexpr StringLiteral ScaleType = "CUBLASLT_MATMUL_DESC_SCALE_TYPE";

static bool mayHaveSideEffects(const Call &TheCall) {
  return llvm::any_of(contentsOf(*TheCall.Open), [](const Token &T) {
    const bool Assigns =
        T.Text.ends_with("=") && !T.isOneOf({"==", "!=", "<=", ">="});
    const bool Calls = T.isIdentifier() && T.next().is("(") &&
                       !T.isOneOf({"sizeof", "size_t"});
    return Assigns || Calls || T.isOneOf({"++", "--"}) ||
           T.InDirective != T.previous().InDirective;
  });
}

static Fix deletion(const Call &TheCall, const RuleContext &Ctx) {
  const Token &Before = TheCall.Name->previous(),
              &After = TheCall.Close->next();
  if (Before.isOneOf({";", "{", "}"}) && After.is(";") &&
      !(After.enclosing() && After.enclosing()->is("(")))
    return Ctx.target().IsPortable
               ? hideFromAmd(TheCall.span(), Ctx)
               : Fix().remove(
                     withOwnLines({TheCall.span().Begin, After.Range.End},
                                  Ctx.file().source()));
  const StringRef Success = TheCall.Name->Text.starts_with("cublas")
                                ? "HIPBLAS_STATUS_SUCCESS"
                                : "hipSuccess";
  return replaceOnAmd(TheCall.span(), Success + " /* AMD takes no such hint */",
                      Ctx);
}

static void check(RuleContext &Ctx) {
  const auto IsCandidate = [&](const NameMapping &Mapping) {
    return llvm::is_contained(Setters, Mapping.Cuda) ||
           llvm::is_contained(ProfilerSwitches, Mapping.Cuda) ||
           (llvm::is_contained(HintFunctions, Mapping.Cuda) &&
            !isTranslatable(Mapping, Ctx));
  };
  for (const ApiUse Use : findApiUses(Ctx, IsCandidate)) {
    const std::optional<Call> TheCall = parseCall(*Use.Name);
    if (!TheCall || isDeclaration(*Use.Name, Ctx.file()) ||
        Use.Name->previous().is("::") || mayHaveSideEffects(*TheCall))
      continue;
    if (llvm::is_contained(ProfilerSwitches, Use.Name->Text) &&
        TheCall->Close->next().is(";") &&
        !Use.Name->previous().isOneOf({"=", "return"}) &&
        llvm::none_of(Ctx.unit().filesAndInputs(), findLastErrorRead))
      continue; // Nothing sees it fail.
    const auto Sets = [&](StringRef Setting) {
      return llvm::any_of(TheCall->Arguments, [&](TokenRange A) {
        return A.size() == 1 && A[0].is(Setting);
      });
    };
    if (Sets(ScaleType))
      Ctx.warn(Use.Name->Range,
               "hipBLASLt cannot change a scale type, so this call is deleted; "
               "make sure that "
               "'hipblasLtMatmulDescCreate' is given the same type",
               deletion(*TheCall, Ctx));
    else if (!llvm::is_contained(Setters, Use.Name->Text) ||
             llvm::any_of(HintSettings, Sets))
      Ctx.rewrite(Use.Name->Range,
                  "this call of '" + Use.Name->Text +
                      "' only tunes NVIDIA's hardware",
                  deletion(*TheCall, Ctx));
  }
}

extern const Rule ApiHint{
    .Id = "api-hint",
    .Summary = "Deletes calls that only tune NVIDIA's hardware",
    .Documentation = R"(
Some calls change no result, and HIP either lacks them or fails them: L2 cache
limits, the size of the `printf` buffer, flags for mapping graphics resources,
cuBLAS's workspace and cuBLASLt's preferences. Such a statement is deleted. Where
its status is used, it becomes success. So does a call that starts or stops the
profiler.

```cuda
check(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, n));  // before
check(hipSuccess /* AMD takes no such hint */);         // after
```

A call whose arguments may have side effects stays, and is reported.
)",
    .Check = check,
};

} // namespace hipshift::rules
