//===- LinkedSources.h - Sources that links lead to -------------*- C++ -*-===//
//
// A compiler that is given a symbolic link looks for the file's includes from
// the link's folder, so the support headers must be found from there too.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_ENGINE_LINKEDSOURCES_H
#define HIPSHIFT_ENGINE_LINKEDSOURCES_H

#include "Engine/Translation.h"

namespace hipshift {

/// Makes the sources among \p Items compile through the links among \p Entries.
/// Returns the headers that this takes, by their paths below \p Root.
std::map<std::string, std::string>
serveLinks(ArrayRef<TreeEntry> Entries,
           llvm::MutableArrayRef<Translation::Item> Items, StringRef Root,
           const TranslationOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_LINKEDSOURCES_H
