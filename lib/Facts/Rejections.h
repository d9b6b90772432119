//===- Rejections.h - Code that nvcc accepts and Clang does not -*- C++ -*-===//
//
// Clang's own diagnostics find these, in instantiations too.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_REJECTIONS_H
#define HIPSHIFT_FACTS_REJECTIONS_H

#include "Facts/Facts.h"

namespace hipshift {

struct Narrowing {
  /// The initialiser; empty if it is in a macro's body or in another file.
  TokenRange Value;
  /// The target type, as Clang would spell it in a cast.
  std::string Type;
  /// The nearest place in the unit's file, if it is in that file at all.
  const Token *Near;
};

/// At least those in the statements around \p Sites.
std::vector<Narrowing> findNarrowings(Facts &F, ArrayRef<const Token *> Sites);

struct MissingKeyword {
  const Token *Before;
  StringRef Keyword; ///< "typename" or "template".

  auto operator<=>(const MissingKeyword &Other) const {
    return Before <=> Other.Before;
  }
  bool operator==(const MissingKeyword &) const = default;
};

/// Dependent names of the unit's file that lack their keyword.
std::vector<MissingKeyword> findMissingKeywords(Facts &F);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_REJECTIONS_H
