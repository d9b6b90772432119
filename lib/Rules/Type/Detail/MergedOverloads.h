//===- MergedOverloads.h - Overloads that HIP cannot tell apart -*- C++ -*-===//

#ifndef HIPSHIFT_RULES_TYPE_DETAIL_MERGEDOVERLOADS_H
#define HIPSHIFT_RULES_TYPE_DETAIL_MERGEDOVERLOADS_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// A function, or an explicit specialisation of a class.
struct Overload {
  const SyntaxFile *File;
  const Token *Name;
  TokenRange Tokens;
  const Token *Body; ///< The `{`, or null for a mere declaration.
  /// The types of the template arguments and parameters, word by word, with a
  /// comma after each.
  SmallVector<StringRef> Signature;
  /// Whether it is a plain function, whose calls can take another name.
  bool IsPlain;
};

/// Those of \p File that have the name \p Name, or any name if that is empty,
/// and one of CUDA's types in their signature or a `void *`.
std::vector<Overload> findOverloads(const SyntaxFile &File,
                                    const Mappings &Names, StringRef Name = {});

/// The first word that differs between the signatures of \p A and \p B.
struct Difference {
  StringRef InA;
  StringRef InB;
  unsigned Parameter;
};

/// Gives nothing unless \p A and \p B differ in CUDA and are the same in HIP.
std::optional<Difference> findMerge(const Overload &A, const Overload &B,
                                    const Mappings &Names);

/// Whether both bodies have the same text once they are translated.
bool haveSameBody(const Overload &A, const Overload &B, const Mappings &Names);

} // namespace hipshift

#endif // HIPSHIFT_RULES_TYPE_DETAIL_MERGEDOVERLOADS_H
