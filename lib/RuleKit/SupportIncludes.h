//===- SupportIncludes.h - A file's support headers -------------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_SUPPORTINCLUDES_H
#define HIPSHIFT_RULEKIT_SUPPORTINCLUDES_H

#include "Syntax/SyntaxFile.h"

namespace hipshift {

/// Whether \p File has an #include of the support header \p Header. A fix that
/// only adds one is then done.
inline bool includesDirectly(const SyntaxFile &File, StringRef Header) {
  return llvm::any_of(File.directives().Includes, [&](const Include &I) {
    return I.path().ends_with(Header);
  });
}

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_SUPPORTINCLUDES_H
