//===- TemplateGroups.h - Templates that tell types apart -------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_TYPE_DETAIL_TEMPLATEGROUPS_H
#define HIPSHIFT_RULES_TYPE_DETAIL_TEMPLATEGROUPS_H

#include "Syntax/TranslationUnit.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

/// A type of CUDA's that HIP does not keep apart from another.
struct MergedType {
  StringRef Name;
  /// The runtime's type that it merges with. Empty for a handle, which is an
  /// integer in CUDA and a pointer in HIP.
  StringRef Twin;

  bool isHandle() const { return Twin.empty(); }
};

/// Templates that pass their parameters to each other.
struct TemplateGroup {
  llvm::SmallSetVector<StringRef, 4> Names;
  /// Whether a specialisation, overload or trait can tell the type from the one
  /// that it merges with.
  bool TestsType = false;
  /// Whether every argument is written out and only selects code: none is
  /// deduced, and none is the type of a value.
  bool TakesOnlyTags = true;
};

/// The group of the template, function or standard trait at \p Name.
TemplateGroup findTemplateGroup(const Token &Name, const MergedType &Type,
                                const TranslationUnit &Unit);

/// The name before the innermost `<...>` around \p T, or null.
const Token *templateIdAround(const Token &T);

/// Whether \p T is the name \p Type or an alias of it.
bool namesType(const Token &T, StringRef Type, const TranslationUnit &Unit);

} // namespace hipshift

#endif // HIPSHIFT_RULES_TYPE_DETAIL_TEMPLATEGROUPS_H
