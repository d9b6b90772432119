//===- Pastes.h - Names that macros put together with ## --------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_PASTES_H
#define HIPSHIFT_SYNTAX_PASTES_H

#include "Syntax/Expander.h"

namespace hipshift {

/// A use of a macro whose expansion may paste. A use that involves macros with
/// several definitions appears once for each.
struct PastingUse {
  /// The macro's name and the parenthesised lists that follow it.
  TokenRange Tokens;
  unsigned Choice; ///< See Expander.
  /// The expansion, followed by the pasted names that were macros themselves.
  /// In a macro's body, it lacks the words that are pasted from a parameter.
  Words Result;
};

/// Those in the unit's file, in code and in the bodies of macros. \p IsWanted
/// can limit the search to pastes with certain left operands.
std::vector<PastingUse>
findPastingUses(const TranslationUnit &Unit,
                llvm::function_ref<bool(const Token &)> IsWanted = {});

/// Whether another use, in the arguments of \p Use or in the body of a macro
/// that it invokes, makes \p Name without \p Use.
bool isMadeByInnerUse(const Word &Name, const PastingUse &Use,
                      const TranslationUnit &Unit);

/// The uses throughout the project that make a word from \p Piece, which is a
/// token of one of the unit's files.
std::vector<PastingUse> findUsesOfPiece(const Token &Piece,
                                        const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_PASTES_H
