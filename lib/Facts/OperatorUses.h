//===- OperatorUses.h - Every use of a project's operators ------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_OPERATORUSES_H
#define HIPSHIFT_FACTS_OPERATORUSES_H

#include "Facts/Facts.h"

namespace hipshift {

struct OperatorUse {
  const Token *Keyword; ///< The `operator` of the function that it calls.
  const Token *Symbol;
  SmallVector<Span, 2> Operands;
};

/// The uses of the operators that the unit's file defines at \p Keywords,
/// outermost first. Gives nothing unless these are all that the parse's own
/// code has, and each is plain text: none is in a macro or a template, and none
/// can hide in a branch that is off or in code that did not parse.
std::optional<std::vector<OperatorUse>>
findOperatorUses(Facts &F, ArrayRef<const Token *> Keywords);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_OPERATORUSES_H
