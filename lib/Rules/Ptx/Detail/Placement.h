//===- Placement.h - Putting AMD's code beside an asm statement -*- C++ -*-===//

#ifndef HIPSHIFT_RULES_PTX_DETAIL_PLACEMENT_H
#define HIPSHIFT_RULES_PTX_DETAIL_PLACEMENT_H

#include "Core/Finding.h"
#include "Ptx/Translate.h"
#include "Syntax/SyntaxFile.h"

namespace hipshift::rules {

/// \p Code with its exports and its braces.
std::vector<std::string> spellStatements(const ptx::Translation &Code);

/// Makes AMD compile \p Code, and NVIDIA \p Statement as it is.
Fix placeBeside(TokenRange Statement, const ptx::Translation &Code,
                const SyntaxFile &File);

} // namespace hipshift::rules

#endif // HIPSHIFT_RULES_PTX_DETAIL_PLACEMENT_H
