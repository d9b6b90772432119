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

/// The open uses of the tables' names, in source order. The user's own names
/// and the operands of `##` are none.
std::vector<ApiUse>
findApiUses(RuleContext &Ctx,
            llvm::function_ref<bool(const NameMapping &)> IsWanted);

/// Whether no namespace or class qualifies \p Name.
bool isGlobalName(const Token &Name);

/// Whether the target's ROCm has a counterpart that this file can use. C cannot
/// use those in namespace hipshift.
bool isTranslatable(const NameMapping &Mapping, const RuleContext &Ctx);

/// A table's advice, worded to end a message.
std::string asClause(StringRef Advice);

/// Whether a build on Linux with no further -D may well compile \p T.
bool isBuiltByDefault(const Token &T, const RuleContext &Ctx);

/// An error, or a warning if no default build meets \p Site.
void reportObstacle(RuleContext &Ctx, const Token &Site, const Twine &Message);

/// Reports one of \p Sites for all: the first that is built by default, if any.
void reportObstacleOnce(RuleContext &Ctx, SmallVector<const Token *> Sites,
                        const Twine &Message);

/// The tokens before a variable's name in the declaration that \p Use finds in
/// its own file, with a `*` for an array and without storage classes. Empty if
/// tokens cannot tell.
SmallVector<StringRef> declaredType(const Token &Use, const SyntaxFile &File);

/// \p Range with its lines' blanks and end, if nothing else is on those lines.
Span withOwnLines(Span Range, const SourceFile &Source);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_APIUSES_H
