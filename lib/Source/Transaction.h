//===- Transaction.h - Replacing many files as one --------------*- C++ -*-===//
//
// What a rule does to one file can depend on another's original text, so a tree
// that is half translated cannot simply be translated again. All new files are
// first written beside the old ones. A journal then lists them, and they are
// renamed into place. A later run finishes what a journal lists.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SOURCE_TRANSACTION_H
#define HIPSHIFT_SOURCE_TRANSACTION_H

#include "Source/Discovery.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {

class Transaction {
public:
  static constexpr StringLiteral JournalName = ".hipshift-journal";

  /// The journal will lie in \p Root.
  explicit Transaction(StringRef Root) : Root(Root) {}
  Transaction(const Transaction &) = delete;
  /// Discards what was staged, unless a journal lists it.
  ~Transaction();

  /// \p Path will get \p New, and keep its mode and owner, if it still holds \p
  /// Old.
  Error stage(StringRef Path, StringRef Old, StringRef New);
  std::vector<FileProblem> commit();

  /// Finishes the transaction whose journal lies in \p Root.
  static std::vector<FileProblem> resume(StringRef Root);

  struct Replacement {
    std::string Path, Temporary, OldDigest;
  };

private:
  std::string Root;
  std::vector<Replacement> Staged;
};

} // namespace hipshift

#endif // HIPSHIFT_SOURCE_TRANSACTION_H
