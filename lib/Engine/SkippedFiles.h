//===- SkippedFiles.h - Files whose names hide that they are CUDA -*- C++
//-*-===//

#ifndef HIPSHIFT_ENGINE_SKIPPEDFILES_H
#define HIPSHIFT_ENGINE_SKIPPEDFILES_H

#include "Engine/Translation.h"

namespace hipshift {

/// Makes a source of each entry that a source includes, or that holds CUDA and
/// is named in a build file.
void addHiddenSources(Discovery &Found, const SourceTree &Tree,
                      const Mappings &Names);

/// Marks the items that hold CUDA and are not translated, and gives them a
/// finding. \p Texts keeps what the findings point into.
void reportSkipped(llvm::MutableArrayRef<Translation::Item> Items,
                   StringRef Root, const Mappings &Names,
                   const FindingFilter &Filter,
                   std::vector<std::unique_ptr<SourceFile>> &Texts);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_SKIPPEDFILES_H
