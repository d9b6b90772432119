//===- PortableFixes.h - Turns renames into aliases -------------*- C++ -*-===//

#ifndef HIPSHIFT_PORTABLE_PORTABLEFIXES_H
#define HIPSHIFT_PORTABLE_PORTABLEFIXES_H

#include "Portable/PortableTree.h"

namespace hipshift {

/// Adapts \p Findings to portable style. A rename becomes an alias. A finding
/// is dropped if it needs no edit, no missing #include, and no alias beyond
/// those of \p Tree and \p Added.
///
/// Returns false if an alias has to wait until another fix has been made.
bool keepCudaNames(std::vector<Finding> &Findings, const RuleContext &Ctx,
                   const PortableTree &Tree, const AliasMap &Added);

/// The generated headers that \p Edits make a file include.
std::set<std::string> wrappersIn(ArrayRef<Edit> Edits);

} // namespace hipshift

#endif // HIPSHIFT_PORTABLE_PORTABLEFIXES_H
