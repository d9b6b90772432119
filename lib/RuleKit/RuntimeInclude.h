//===- RuntimeInclude.h - Who needs hip_runtime.h, and when -----*- C++ -*-===//
//
// nvcc includes cuda_runtime.h before the first line of every file. Clang does
// not do the same for HIP.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULEKIT_RUNTIMEINCLUDE_H
#define HIPSHIFT_RULEKIT_RUNTIMEINCLUDE_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

constexpr StringLiteral RuntimeHeader = "hip/hip_runtime.h";

/// The mapping of \p I in \p File, unless it names a header of the project's.
std::optional<HeaderMapping>
toolkitHeader(const RuleContext &Ctx, const SyntaxFile &File, const Include &I);

/// Whether portable style makes \p I in \p File include a wrapper in this run.
bool willBeWrapped(const RuleContext &Ctx, const SyntaxFile &File,
                   const Include &I);

/// Whether the HIP header \p Name compiles only after the runtime's.
inline bool needsRuntimeFirst(StringRef Name) {
  return Name == "hip/hip_gl_interop.h" ||
         Name == "hiprand/hiprand_mtgp32_host.h";
}

/// Whether the file relies on nvcc's implicit include: it, or a header that it
/// includes, uses the runtime before an #include that always provides it.
bool reliesOnImplicitRuntime(RuleContext &Ctx);

/// Whether \p M could replace a name in a header, as `T` or `size` can. A
/// switch for a header, such as `NOMINMAX` or `_GNU_SOURCE`, cannot.
bool isPlainMacro(const Macro &M);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_RUNTIMEINCLUDE_H
