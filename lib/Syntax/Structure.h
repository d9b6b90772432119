//===- Structure.h - Whether a file is fit for the rules --------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_STRUCTURE_H
#define HIPSHIFT_SYNTAX_STRUCTURE_H

#include "Syntax/SyntaxFile.h"

namespace hipshift {

constexpr unsigned DeepestNesting = 1000;

/// Fails if the conditionals do not balance, or if they or the brackets nest
/// deeper than any real code does.
Error checkStructure(const SyntaxFile &File);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_STRUCTURE_H
