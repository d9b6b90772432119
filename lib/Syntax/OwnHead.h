//===- OwnHead.h - A function's head, without what precedes it --*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_OWNHEAD_H
#define HIPSHIFT_SYNTAX_OWNHEAD_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// The head of \p F, less the macros before it that are whole declarations, as
/// `DEFINE_KERNEL(add)` with no semicolon. The outline cannot tell those from
/// specifiers.
TokenRange ownHead(const Function &F, const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_OWNHEAD_H
