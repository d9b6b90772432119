//===- IncludeSpelling.h - Includes as Windows takes them -------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_INCLUDESPELLING_H
#define HIPSHIFT_SYNTAX_INCLUDESPELLING_H

#include "Syntax/SourceTree.h"

namespace hipshift {

/// \p Path with one slash for each run of backslashes.
std::string withSlashes(StringRef Path);

/// The path that Linux needs for the project's header that \p What names, if it
/// is not the one written.
std::optional<std::string> spellingOnLinux(const Include &What,
                                           const SyntaxFile &From,
                                           const SourceTree &Tree);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_INCLUDESPELLING_H
