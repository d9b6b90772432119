//===- AddIncludes.h - Placing the #includes that fixes need ----*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_ADDINCLUDES_H
#define HIPSHIFT_ENGINE_ADDINCLUDES_H

#include "Engine/Merge.h"

namespace hipshift {

/// Insertions for the headers that the applied fixes ask for and the file
/// lacks. They go where they always take effect, and ahead of the user's
/// headers, whose macros could disturb them.
std::vector<Edit> addIncludes(const MergedFixes &Merged,
                              const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_ADDINCLUDES_H
