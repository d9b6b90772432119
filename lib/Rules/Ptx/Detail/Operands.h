//===- Operands.h - An asm statement's C++ operands -------------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_PTX_DETAIL_OPERANDS_H
#define HIPSHIFT_RULES_PTX_DETAIL_OPERANDS_H

#include "Ptx/Translate.h"
#include "RuleKit/RuleContext.h"
#include "Rules/Ptx/Detail/AsmStatement.h"

namespace hipshift::rules {

/// Describes the operands to the PTX translator. No rule will visit the copies
/// of their expressions, so these take on the fixes found so far, whose headers
/// are added to \p Includes.
Expected<std::vector<ptx::Operand>>
describeOperands(const AsmStatement &Asm, const RuleContext &Ctx,
                 std::set<std::string> &Includes);

} // namespace hipshift::rules

#endif // HIPSHIFT_RULES_PTX_DETAIL_OPERANDS_H
