//===- Slice.h - The part of a unit that a question depends on --*- C++ -*-===//
//
// Most of a unit's code, and of the prelude, has no bearing on a question.
// Starting from the statements in question, a slice keeps each declaration
// whose name the kept code uses, and whatever tokens cannot make sense of.
// Clang gets the rest as blanks.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_SLICE_H
#define HIPSHIFT_FACTS_SLICE_H

#include "Facts/CallChains.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift {

class Slice {
public:
  /// Keeps the unit's file and its includers, and enough for every template
  /// instantiation that they make.
  explicit Slice(UnitPieces &Pieces);
  /// Starts from those of \p Sites that lie in these files. A site in a
  /// function's body keeps its statement, without the blocks that this
  /// controls; any other keeps its whole declaration.
  Slice(UnitPieces &Pieces, const SitesByPiece &Sites);

  /// Whether it has all that it would have kept for \p Site.
  bool keeps(const Token &Site) const;
  size_t tokenCount() const { return KeptTokens; }
  /// What is left out of \p File, in source order.
  ArrayRef<Span> gapsIn(const SyntaxFile &File) const;
  /// The identifiers of the kept code, and its arithmetic operators.
  const llvm::DenseSet<StringRef> &names() const { return Names; }

private:
  class Builder;

  UnitPieces &Pieces;
  size_t KeptTokens = 0;
  llvm::DenseSet<StringRef> Names;
  llvm::DenseMap<const SyntaxFile *, std::vector<Span>> Gaps;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_SLICE_H
