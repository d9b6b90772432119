//===- Passes.h - Which of the compiler's passes read code ------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_DIALECT_DETAIL_PASSES_H
#define HIPSHIFT_RULES_DIALECT_DETAIL_PASSES_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// A GPU source is compiled once for the host and once for the device.
enum class Pass { Host, Device };

/// The innermost branch around \p T that a test of `__CUDA_ARCH__` keeps \p In
/// out of, or null.
const Branch *branchSkippedBy(Pass In, const Token &T, const SyntaxFile &File,
                              const RuleContext &Ctx);

/// The one pass that reads \p T, if there is just one.
std::optional<Pass> onlyPassOf(const Token &T, const SyntaxFile &File,
                               const RuleContext &Ctx);

/// Whether \p Name is a function of the C library that no device has.
bool isHostLibraryCall(const Token &Name);

} // namespace hipshift

#endif // HIPSHIFT_RULES_DIALECT_DETAIL_PASSES_H
