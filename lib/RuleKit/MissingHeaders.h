//===- MissingHeaders.h - Types that the tree does not declare --*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_MISSINGHEADERS_H
#define HIPSHIFT_RULEKIT_MISSINGHEADERS_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// Whether \p I of \p File names a header that was not found, and is neither
/// the system's nor a GPU vendor's.
bool isMissingHeader(const Include &I, const SyntaxFile &File,
                     const RuleContext &Ctx);

/// Whether the type \p Name may come from such a header, and so be an alias of
/// any of CUDA's types.
bool isFromMissingHeader(const Token &Name, const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_MISSINGHEADERS_H
