//===- Programs.h - Which files may be linked together ----------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_RUNTIME_DETAIL_PROGRAMS_H
#define HIPSHIFT_RULES_RUNTIME_DETAIL_PROGRAMS_H

#include "Syntax/SourceTree.h"

namespace hipshift {

/// Groups the inputs without a build system. A source with a `main` that needs
/// nothing from another source is a program, with its headers. All other
/// sources count as one more.
std::vector<std::vector<const SyntaxFile *>>
findPrograms(const SourceTree &Tree);

} // namespace hipshift

#endif // HIPSHIFT_RULES_RUNTIME_DETAIL_PROGRAMS_H
