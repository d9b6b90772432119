//===- RuntimeInclude.h - Who needs hip_runtime.h, and when -----*- C++ -*-===//
//
// nvcc includes cuda_runtime.h before the first line of every file. Clang does
// not do the same for HIP.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULES_COMMON_RUNTIMEINCLUDE_H
#define HIPSHIFT_RULES_COMMON_RUNTIMEINCLUDE_H

#include "Rules/RuleContext.h"

namespace hipshift {

constexpr StringLiteral RuntimeHeader = "hip/hip_runtime.h";

/// The mapping of \p I in \p File, unless it names a header of the project's.
std::optional<HeaderMapping>
toolkitHeader(const RuleContext &Ctx, const SyntaxFile &File, const Include &I);

/// Whether the file relies on nvcc's implicit include: it, or a header that it
/// includes, uses the runtime before an #include that always provides it.
bool reliesOnImplicitRuntime(RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULES_COMMON_RUNTIMEINCLUDE_H
