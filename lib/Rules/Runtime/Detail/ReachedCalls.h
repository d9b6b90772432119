//===- ReachedCalls.h - The API calls that some code leads to ---*- C++ -*-===//

#ifndef HIPSHIFT_RULES_RUNTIME_DETAIL_REACHEDCALLS_H
#define HIPSHIFT_RULES_RUNTIME_DETAIL_REACHEDCALLS_H

#include "RuleKit/RuleContext.h"
#include "Syntax/Routines.h"

namespace hipshift {

/// The routines called \p Name in the first file that has any: one of the
/// unit's, or else another input.
SmallVector<Routine, 1> routinesNamed(StringRef Name,
                                      const TranslationUnit &Unit);

/// Like calleesAt(), but it also finds a host function in another source.
SmallVector<Routine, 1> hostCalleesAt(const Token &Name, const SyntaxFile &File,
                                      const TranslationUnit &Unit);

struct ReachedCall {
  /// The token of the code itself: the call, or what leads to it.
  const Token *Start;
  StringRef Name;
};

/// The first call of a function of CUDA's runtime or driver that \p IsWanted,
/// in \p Code of \p File or in the functions and macros that it uses.
std::optional<ReachedCall>
findReachedCall(TokenRange Code, const SyntaxFile &File, const RuleContext &Ctx,
                llvm::function_ref<bool(StringRef)> IsWanted);

} // namespace hipshift

#endif // HIPSHIFT_RULES_RUNTIME_DETAIL_REACHEDCALLS_H
