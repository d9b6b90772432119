//===- Certainty.h - Whether a fact holds in every build --------*- C++ -*-===//
//
// A parse sees one configuration, and recovers from errors by guessing. Output
// must be right for all configurations.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_CERTAINTY_H
#define HIPSHIFT_FACTS_CERTAINTY_H

#include "Facts/Parse.h"

namespace hipshift {

/// Whether \p E parsed without errors, and its type depends on nothing that is
/// declared or defined differently in another #if branch.
bool isCertain(const Parse &P, const clang::Expr &E);

/// The same for the value of the constant \p E.
bool isCertainValue(const Parse &P, const clang::Expr &E);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_CERTAINTY_H
