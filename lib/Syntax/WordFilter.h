//===- WordFilter.h - Which words a text cannot hold ------------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_WORDFILTER_H
#define HIPSHIFT_SYNTAX_WORDFILTER_H

#include "Support/LLVM.h"
#include "llvm/ADT/BitVector.h"

namespace hipshift {

/// A Bloom filter over a text's words, those of comments and strings included.
/// It is a sixteenth of the text's size, and far quicker to make than tokens.
class WordFilter {
public:
  /// \p Text must outlive this.
  explicit WordFilter(StringRef Text);

  /// False only if no identifier of the text is \p Name.
  bool mayHold(StringRef Name) const;

private:
  std::array<unsigned, 2> bitsOf(StringRef Word) const;

  StringRef Text;
  llvm::BitVector Bits;
  /// Whether a line splice may run through a word.
  bool IsBlind = false;
};

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_WORDFILTER_H
