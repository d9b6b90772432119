//===- PortableFixes.h - Turns renames into aliases -------------*- C++ -*-===//

#ifndef HIPSHIFT_PORTABLE_PORTABLEFIXES_H
#define HIPSHIFT_PORTABLE_PORTABLEFIXES_H

#include "Portable/PortableTree.h"

namespace hipshift {

/// Makes the rules' findings those of portable style: a rename becomes an
/// alias, and a site is no finding if it needs no edit, no alias beyond those
/// of \p Tree and \p Added, and no #include that is missing.
///
/// Returns false if an alias has to wait until another fix has been made.
bool keepCudaNames(std::vector<Finding> &Findings, const RuleContext &Ctx,
                   const PortableTree &Tree, const AliasMap &Added);

/// The generated headers that \p Edits make a file include.
std::set<std::string> wrappersIn(ArrayRef<Edit> Edits);

} // namespace hipshift

#endif // HIPSHIFT_PORTABLE_PORTABLEFIXES_H
