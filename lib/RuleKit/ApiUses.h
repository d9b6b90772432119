//===- ApiUses.h - Where a file uses the names in the tables ----*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_APIUSES_H
#define HIPSHIFT_RULEKIT_APIUSES_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

struct ApiUse {
  /// Of `cub::DeviceFor`, the last name.
  const Token *Name;
  const NameMapping *Mapping;
};

/// The uses of the tables' names that the current rule may report, in source
/// order. Leaves out the user's own names and the operands of `##`.
std::vector<ApiUse>
findApiUses(RuleContext &Ctx,
            llvm::function_ref<bool(const NameMapping &)> IsWanted);

/// Whether the target's ROCm has a counterpart that this file can use. C cannot
/// use those in namespace hipshift.
bool isTranslatable(const NameMapping &Mapping, const RuleContext &Ctx);

/// A table's advice, worded to end a message.
std::string asClause(StringRef Advice);

/// Whether a build on Linux with no further -D may well compile \p T.
bool isBuiltByDefault(const Token &T, const RuleContext &Ctx);

/// Reports an error, or a warning if no default build compiles \p At.
void reportObstacle(RuleContext &Ctx, const Token &At, const Twine &Message);

/// Reports only one of \p Uses: the first that is built by default, if any.
void reportObstacleOnce(RuleContext &Ctx, SmallVector<const Token *> Uses,
                        const Twine &Message);

/// \p Range with its lines' blanks and end, if nothing else is on those lines.
Span withOwnLines(Span Range, const SourceFile &Source);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_APIUSES_H
