//===- Expander.h - Macro expansion on tokens -------------------*- C++ -*-===//
//
// Expands the project's macros in any branch, and remembers which written
// tokens each result was made from.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SYNTAX_EXPANDER_H
#define HIPSHIFT_SYNTAX_EXPANDER_H

#include "Syntax/TranslationUnit.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

/// A token that may exist only after expansion.
struct Word {
  std::string Text;
  /// The written tokens that it was copied, pasted or stringified from. Never
  /// empty.
  SmallVector<const Token *, 1> Pieces;
  bool FollowsBlank = false;
  bool IsPasted = false;

  bool operator==(const Word &Other) const { return Text == Other.Text; }
};
using Words = std::vector<Word>;

Words toWords(TokenRange Tokens);
/// Source text that lexes to \p Text again.
std::string spell(ArrayRef<Word> Text);
/// \p Text as a C++ string literal.
std::string quote(StringRef Text);

/// The arguments of one use of a macro, by parameter.
using MacroArguments = llvm::StringMap<Words>;

class Expander {
public:
  /// Of a macro's several definitions, it takes number \p Choice or the last.
  /// It leaves the macros in \p Kept as they are written.
  explicit Expander(const TranslationUnit &Unit, unsigned Choice = 0,
                    ArrayRef<StringRef> Kept = {})
      : Unit(Unit), Choice(Choice), Kept(Kept) {}

  Words expand(ArrayRef<Word> Input, const MacroArguments &Arguments = {});

  /// The value of \p Tokens, if they expand to string literals.
  std::optional<std::string> string(TokenRange Tokens,
                                    const MacroArguments &Arguments);

  /// The arguments of each use of \p M in the project, by way of other macros
  /// too.
  std::vector<MacroArguments> findUses(const Macro &M, unsigned Depth = 0);

  /// The macros that the last expansion replaced.
  ArrayRef<StringRef> macros() const { return Replaced.getArrayRef(); }
  /// Their names, where those were pasted.
  ArrayRef<Word> pastedMacros() const { return PastedMacros; }
  /// The most definitions that one of them has, and at least 1.
  unsigned mostDefinitions() const;

private:
  Words substitute(ArrayRef<Word> Body, const MacroArguments &Arguments);
  Words rescan(ArrayRef<Word> Input);
  const Macro *invokedBy(const Word &Name, ArrayRef<Word> Rest) const;

  const TranslationUnit &Unit;
  unsigned Choice;
  ArrayRef<StringRef> Kept;
  SmallVector<const Macro *> Active;
  llvm::SmallSetVector<StringRef, 8> Replaced;
  Words PastedMacros;
  /// Bounds the work on macros that grow exponentially.
  unsigned Expansions = 0;
};

/// If \p Argument is a whole argument of a macro, the places in the macro's
/// definitions where it is substituted.
SmallVector<const Token *> parameterUses(const Token &Argument,
                                         const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_EXPANDER_H
