//===- SplicedOperands.h - Operands that are part of the text ---*- C++ -*-===//

#ifndef HIPSHIFT_RULES_PTX_DETAIL_SPLICEDOPERANDS_H
#define HIPSHIFT_RULES_PTX_DETAIL_SPLICEDOPERANDS_H

#include "Rules/Ptx/Detail/Templates.h"

namespace hipshift::rules {

/// C++ templates build an instruction's name from constants: a string that a
/// `"C"` operand gives, or a number within a word, as in `.x%5`. This replaces
/// the variants by guesses, one for each value that those operands may have.
void spliceOperands(Templates &Found, const AsmStatement &Asm,
                    const TranslationUnit &Unit);

} // namespace hipshift::rules

#endif // HIPSHIFT_RULES_PTX_DETAIL_SPLICEDOPERANDS_H
