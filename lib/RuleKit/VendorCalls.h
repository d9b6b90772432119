//===- VendorCalls.h - Calls of CUDA's built-in functions -------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_VENDORCALLS_H
#define HIPSHIFT_RULEKIT_VENDORCALLS_H

#include "Mappings/Intrinsics.h"
#include "RuleKit/RuleContext.h"

namespace hipshift {

/// CUDA's additions to <cmath> that the host's C library lacks.
constexpr StringLiteral CudaOnlyMath[] = {
    "rsqrt",  "rcbrt",   "sinpi", "cospi",   "sincospi",
    "erfinv", "erfcinv", "erfcx", "normcdf", "normcdfinv"};
/// The other functions whose overload for float HIP lacks.
constexpr StringLiteral DoubleOnlyMath[] = {
    "exp10", "sincos",        "j0",           "j1", "jn", "y0", "y1",
    "yn",    "cyl_bessel_i0", "cyl_bessel_i1"};
/// These saturate on NVIDIA's devices only.
constexpr StringLiteral RoundingToInteger[] = {"lrint",   "lrintf",  "llrint",
                                               "llrintf", "lround",  "lroundf",
                                               "llround", "llroundf"};

/// Whether a macro hands \p Name to a qualifier, as in `std::MAX`.
bool getsQualifier(const Token &Name, const TranslationUnit &Unit,
                   unsigned Depth = 0);

/// Whether \p Name means CUDA's function, or may, in a call that the project's
/// overloads of that name compete for.
bool mayCallVendor(RuleContext &Ctx, const Token &Name);

/// Whether a macro before \p Name may have opened a namespace around it.
bool followsNamespaceMacro(const Token &Name, const SyntaxFile &File,
                           const TranslationUnit &Unit);

/// The call of \p Name. Where a macro supplies the arguments, as to the `max`
/// of `FOLD(max, v)`, it has none, is not certain, and spans only the name.
std::optional<Call> callAt(const RuleContext &Ctx, const Token &Name);

/// The open calls of \p Name for which mayCallVendor holds.
SmallVector<Call, 0> vendorCalls(RuleContext &Ctx, StringRef Name);

/// The open uses of the table's intrinsics of one kind.
SmallVector<std::pair<const Token *, const Intrinsic *>>
intrinsicUses(RuleContext &Ctx, Intrinsic::Kind What);

/// Replaces \p Name with the helper of that name in \p Header.
Fix callHelper(const Token &Name, StringRef Header);

/// Whether \p Test holds for a file that is compiled together with this one,
/// and so could hand a type to its templates and macros.
bool isCompiledWith(const RuleContext &Ctx,
                    llvm::function_ref<bool(const SyntaxFile &)> Test);

bool mayRunOnHost(const RuleContext &Ctx, const Token &T);
bool mayRunOnDevice(const RuleContext &Ctx, const Token &T);

/// Whether isSeenByNvcc can hold anywhere in the file.
bool hasNvccCode(const RuleContext &Ctx);

/// Whether the file reaches one of these headers outside every `#if`.
bool alwaysIncludes(const RuleContext &Ctx, ArrayRef<StringRef> Headers);

/// Whether nvcc compiles the code at \p T, which then has CUDA's functions
/// without any #include.
bool isSeenByNvcc(const RuleContext &Ctx, const Token &T);

/// Whether `using namespace std` or `using std::Name` lets all of the file call
/// the standard library's \p Name.
bool usesStd(const RuleContext &Ctx, StringRef Name);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_VENDORCALLS_H
