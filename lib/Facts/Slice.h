//===- Slice.h - The part of a unit that a question depends on --*- C++ -*-===//
//
// Most of a unit's headers, and of the prelude, has no bearing on a question.
// Starting from the code in question, a slice keeps each declaration whose name
// the kept code uses, and whatever tokens cannot make sense of. Clang gets the
// rest as blanks.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_SLICE_H
#define HIPSHIFT_FACTS_SLICE_H

#include "Syntax/TranslationUnit.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift {

class Slice {
public:
  /// Keeps the declarations around \p Sites, which are tokens of the unit's
  /// file. With no sites it keeps that whole file and its includers, and
  /// enough for every template instantiation that they make.
  Slice(const TranslationUnit &Unit, ArrayRef<const Token *> Sites);

  /// Whether \p T, of the unit's file, is kept.
  bool keeps(const Token &T) const;
  /// Whether it keeps so much more than the unit's file holds that all of that
  /// file would add little.
  bool isMostlyHeaders() const {
    return KeptTokens > 8 * Subject.tokens().size() + 10'000;
  }
  /// What is left out of \p File, in source order.
  ArrayRef<Span> gapsIn(const SyntaxFile &File) const;
  /// The identifiers of the kept code.
  const llvm::DenseSet<StringRef> &names() const { return Names; }

private:
  class Builder;

  const SyntaxFile &Subject;
  size_t KeptTokens = 0;
  llvm::DenseSet<StringRef> Names;
  llvm::DenseMap<const SyntaxFile *, std::vector<Span>> Gaps;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_SLICE_H
