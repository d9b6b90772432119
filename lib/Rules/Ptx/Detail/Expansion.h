//===- Expansion.h - Just enough preprocessing to build a string ----------===//

#ifndef HIPSHIFT_RULES_PTX_DETAIL_EXPANSION_H
#define HIPSHIFT_RULES_PTX_DETAIL_EXPANSION_H

#include "Syntax/TranslationUnit.h"
#include "llvm/ADT/StringMap.h"

namespace hipshift::rules {

/// A token that may exist only after expansion.
struct Word {
  std::string Text;
  bool FollowsBlank = false;
};
using Words = std::vector<Word>;

/// The arguments of one use of a macro, by parameter.
using MacroArguments = llvm::StringMap<Words>;

class Expander {
public:
  /// Of a macro's several definitions, it takes number \p Choice or the last.
  Expander(const TranslationUnit &Unit, unsigned Choice)
      : Unit(Unit), Choice(Choice) {}

  /// The arguments of each use of \p M in the project, by way of other macros
  /// too.
  std::vector<MacroArguments> findUses(const Macro &M, unsigned Depth = 0);

  /// The value of \p Tokens, if they expand to string literals.
  std::optional<std::string> string(TokenRange Tokens,
                                    const MacroArguments &Arguments);

  /// The most definitions that an expanded macro had, since the last call.
  unsigned takeMostDefinitions() { return std::exchange(MostDefinitions, 1); }

private:
  Words substitute(ArrayRef<Word> Body, const MacroArguments &Arguments);
  Words expand(ArrayRef<Word> Input);

  const TranslationUnit &Unit;
  unsigned Choice;
  unsigned MostDefinitions = 1;
  SmallVector<const Macro *> Active;
  /// Bounds the work on macros that grow exponentially.
  unsigned Expansions = 0;
};

/// As TranslationUnit::macros, for a name that need not outlive the call.
SmallVector<TranslationUnit::VisibleMacro, 1>
findDefinitions(const TranslationUnit &Unit, StringRef Name);

/// \p Text as a C++ string literal.
std::string quote(StringRef Text);

} // namespace hipshift::rules

#endif // HIPSHIFT_RULES_PTX_DETAIL_EXPANSION_H
