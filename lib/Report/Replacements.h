//===- Replacements.h - Fixes for clang-apply-replacements ------*- C++ -*-===//

#ifndef HIPSHIFT_REPORT_REPLACEMENTS_H
#define HIPSHIFT_REPORT_REPLACEMENTS_H

#include "Engine/Translation.h"

namespace hipshift {

/// The edits of \p T in the YAML of clang-tidy's --export-fixes. They are those
/// of all passes, so applying them once gives the translation.
Expected<std::string> replacementsYaml(const Translation &T);

/// The support files that the edits need and the tree lacks, or has in another
/// form. A replacement cannot create a file.
std::vector<EmbeddedFile> missingSupportFiles(const Translation &T);

} // namespace hipshift

#endif // HIPSHIFT_REPORT_REPLACEMENTS_H
