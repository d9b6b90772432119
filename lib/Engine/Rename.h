//===- Rename.h - Giving .cu files the name .hip ----------------*- C++ -*-===//
//
// Headers keep their names: no compiler minds .cuh, and other projects may
// include them.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_ENGINE_RENAME_H
#define HIPSHIFT_ENGINE_RENAME_H

#include "Engine/Translation.h"

namespace hipshift {

/// New paths by old paths.
using Renames = std::map<std::string, std::string, std::less<>>;

/// Fails if a new name is taken, or if a link would break.
Expected<Renames> planRenames(ArrayRef<TreeEntry> Entries);

/// Makes includes follow, and warns of other mentions that may now be wrong.
void followRenames(const Renames &Planned, const SourceTree &Tree,
                   llvm::MutableArrayRef<Translation::Item> Items,
                   unsigned Jobs);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_RENAME_H
