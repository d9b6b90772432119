//===- Casts.h - Conversions that give another result on AMD ----*- C++ -*-===//

#ifndef HIPSHIFT_RULES_TYPE_DETAIL_CASTS_H
#define HIPSHIFT_RULES_TYPE_DETAIL_CASTS_H

#include "Facts/Records/Conversions.h"
#include "RuleKit/RuleContext.h"

namespace hipshift {

/// Whether \p C involves half or bfloat16, and HIP lacks it or does it in
/// another way.
bool differsForHalf(const Conversion &C);

/// Sends each conversion through hipshift/cast.h for which \p Differs holds,
/// given all that were seen at its place.
void mendConversions(RuleContext &Ctx, StringRef Message,
                     llvm::function_ref<bool(ArrayRef<Conversion>)> Differs);

} // namespace hipshift

#endif // HIPSHIFT_RULES_TYPE_DETAIL_CASTS_H
