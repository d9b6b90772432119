//===- LibcudacxxUnsupported.cpp - The parts of libcu++ that AMD lacks ----===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/Libcudacxx.h"
#include "Syntax/Namespaces.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::rules {

/// In C++17 these, or their main members, are not constexpr.
static bool isHostOnly(const Token &Name) {
  return Name.isOneOf({"bitset", "chrono",      "copy",          "copy_n",
                       "cref",   "equal",       "fill",          "fill_n",
                       "find",   "find_if",     "inner_product", "invoke",
                       "iota",   "lower_bound", "partial_sum",   "reduce",
                       "ref",    "reverse",     "transform",     "upper_bound",
                       "variant"});
}

static bool asksForHalfLimits(const Token &Name) {
  StringRef Type = Name.next(2).Text;
  return Name.is("numeric_limits") &&
         (Type.ltrim('_') == "half" || Type.contains("bfloat16"));
}

static void reportHalfLimits(const Token &Name, RuleContext &Ctx) {
  Ctx.error(Name.Range, "ROCm has no 'cuda::std::numeric_limits' for 16-bit "
                        "floats; write the constant");
}

/// CUDA 11.0 had the forerunners of libcu++'s classes in this namespace.
static void checkForerunners(RuleContext &Ctx) {
  SmallVector<const Token *> Uses;
  for (const Token *Use : Ctx.file().uses("experimental"))
    if (Use->previous(2).is("nvcuda") || Use->next(2).is("awbarrier"))
      Uses.push_back(Use);
  reportObstacleOnce(Ctx, Uses,
                     "ROCm has no 'nvcuda::experimental'; use cuda::barrier "
                     "and cuda::pipeline, which are translated");
}

static void check(RuleContext &Ctx) {
  checkForerunners(Ctx);
  for (const Token *Name :
       findQualifiedNames("hipshift::cuda::std", Ctx.unit()))
    if (asksForHalfLimits(*Name))
      reportHalfLimits(*Name, Ctx);

  llvm::StringSet<> Reported;
  for (const libcudacxx::Reference &R : libcudacxx::findReferences(Ctx)) {
    const Token &Name = *R.Name;
    std::string Quoted =
        ((R.IsInStd ? "'cuda::std::" : "'cuda::") + Name.Text + "'").str();
    if (R.Becomes.Header.empty()) {
      if (Reported.insert(R.Becomes.Advice).second)
        Ctx.error(Name.Range, "ROCm has no counterpart of " + Quoted + "; " +
                                  R.Becomes.Advice);
    } else if (R.IsInStd && asksForHalfLimits(Name)) {
      reportHalfLimits(Name, Ctx);
    } else if (R.IsInStd && isHostOnly(Name) &&
               Ctx.unit().spaceOf(Name) != ExecutionSpace::Host) {
      if (Reported.insert(Name.Text).second)
        Ctx.warn(Name.Range,
                 Quoted +
                     " becomes the standard library's, which device code can "
                     "use only where it "
                     "is constexpr; build as C++20 or later, or write it out");
    } else if (Name.is("std") && R.Namespace &&
               R.Namespace->previous(2).is("using")) {
      Ctx.warn(Name.Range, "after this directive 'pair', 'tuple', 'array' and "
                           "'atomic' are ambiguous on AMD; qualify them");
    }
  }
}

extern const Rule LibcudacxxUnsupported{
    .Id = "libcudacxx-unsupported",
    .Summary = "Reports the parts of libcu++ that have no counterpart on AMD",
    .Documentation = R"(
Bulk copies, semaphores, annotated pointers,
`cuda::ptx` and the containers from later C++ standards are not translated. Each
family gives one error for a file, at its first use, with an alternative.

```cuda
__shared__ cuda::binary_semaphore<cuda::thread_scope_block> turn;  // error
```

A `cuda::std` function that is not constexpr in C++17's standard library gets a
warning in device code.
)",
    .Check = check,
};

} // namespace hipshift::rules
