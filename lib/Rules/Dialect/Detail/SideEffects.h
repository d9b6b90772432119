//===- SideEffects.h - What an expression changes and reads -----*- C++ -*-===//
//
// Works on tokens, since host code leans on streams and generators that no
// parse has headers for. It finds likely effects, and proves nothing.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULES_DIALECT_DETAIL_SIDEEFFECTS_H
#define HIPSHIFT_RULES_DIALECT_DETAIL_SIDEEFFECTS_H

#include "Syntax/Routines.h"
#include <map>
#include <set>

namespace hipshift::rules {

/// An object's name, with `.member` for its parts and `*` for what it points
/// to.
using Objects = std::set<std::string>;

class SideEffects {
public:
  explicit SideEffects(const TranslationUnit &Unit) : Unit(Unit) {}

  /// The objects whose state \p Tokens advance, directly or through calls.
  Objects changedBy(TokenRange Tokens) { return find(Tokens, Kind::Change); }
  Objects readBy(TokenRange Tokens) { return find(Tokens, Kind::Read); }

private:
  enum class Kind { Change, Read };

  struct Effect {
    const Token *Root; ///< Null if the name is not among the tokens.
    std::string Object;
  };

  Objects find(TokenRange Tokens, Kind What);
  std::vector<Effect> effectsOf(TokenRange Tokens, const SyntaxFile &File,
                                Kind What, unsigned Depth);
  void addCall(const Token &Name, const SyntaxFile &File, Kind What,
               unsigned Depth, std::vector<Effect> &Into);
  const Objects &summaryOf(const Routine &Callee, Kind What, unsigned Depth);
  SmallVector<Routine, 1> calleesOf(const Token &Name, const SyntaxFile &File);

  const TranslationUnit &Unit;
  std::map<std::pair<StringRef, bool>, SmallVector<Routine, 1>> CalleesByName;
  std::map<std::pair<const Token *, Kind>, Objects> Summaries;
};

} // namespace hipshift::rules

#endif // HIPSHIFT_RULES_DIALECT_DETAIL_SIDEEFFECTS_H
