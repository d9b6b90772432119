//===- FunctionEdits.h - Edits of a function's head and body ----*- C++ -*-===//

#ifndef HIPSHIFT_RULES_DIALECT_DETAIL_FUNCTIONEDITS_H
#define HIPSHIFT_RULES_DIALECT_DETAIL_FUNCTIONEDITS_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// Adds \p Words, which end with a blank, to the specifiers of \p F. Where a
/// host compiler may read the file, macros take the place of CUDA's words.
Fix addQualifiers(const Function &F, StringRef Words, const RuleContext &Ctx);

/// Gives \p F the body \p Statement wherever \p Macro is defined.
Fix replaceBodyIf(StringRef Macro, StringRef Statement, const Function &F,
                  const SourceFile &Source);

} // namespace hipshift

#endif // HIPSHIFT_RULES_DIALECT_DETAIL_FUNCTIONEDITS_H
