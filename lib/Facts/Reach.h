//===- Reach.h - The code that can meet a type ------------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_REACH_H
#define HIPSHIFT_FACTS_REACH_H

#include "Facts/Facts.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

struct Reach {
  /// The names that were given, the macros, types, variables and functions
  /// whose declarations use one, and so on.
  llvm::SetVector<StringRef> Names;
  /// Those of the unit's file that use any of these, in source order. Only
  /// they, and templates, can hold a value of a type so named.
  std::vector<TokenRange> Declarations;
};

Reach findReach(Facts &F, ArrayRef<StringRef> Names);
/// Narrower: a member gives its own name, not its class's. So these are the
/// names that can be such a value, rather than merely hold one. In a unit
/// with structured bindings, it gives both.
Reach findReachByMember(Facts &F, ArrayRef<StringRef> Names);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_REACH_H
