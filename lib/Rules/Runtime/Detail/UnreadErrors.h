//===- UnreadErrors.h - Failures that a later read may see ------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_RUNTIME_DETAIL_UNREADERRORS_H
#define HIPSHIFT_RULES_RUNTIME_DETAIL_UNREADERRORS_H

#include "Mappings/Mappings.h"
#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// The places in one file whose failure neither ends the program nor is read at
/// once. Each list is in source order.
struct UnreadErrors {
  UnreadErrors(const TranslationUnit &Unit, const Mappings &Names);

  /// Launches, and names of the runtime API.
  SmallVector<const Token *> OfRuntime;
  /// Calls of the driver API whose status the program tests, and goes on.
  SmallVector<const Token *> OfDriver;
};

/// Whether \p Name is a function of the runtime API that returns a status.
bool isRuntimeFunction(StringRef Name, const Mappings &Names);

} // namespace hipshift

#endif // HIPSHIFT_RULES_RUNTIME_DETAIL_UNREADERRORS_H
