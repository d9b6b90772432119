//===- AsmUses.h - A file's inline PTX, translated --------------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_PTX_DETAIL_ASMUSES_H
#define HIPSHIFT_RULES_PTX_DETAIL_ASMUSES_H

#include "Ptx/Translate.h"
#include "RuleKit/RuleContext.h"
#include "Rules/Ptx/Detail/AsmStatement.h"

namespace hipshift::rules {

struct TranslatedAsm {
  TokenRange Tokens; ///< As AsmStatement's.
  /// Why there is no translation, or empty.
  std::string Obstacle;
  ptx::Translation Code;
  std::set<std::string> Includes;
};

/// Leaves out assembly that is not PTX, and what the current rule may not
/// touch.
std::vector<TranslatedAsm> translatePtx(const RuleContext &Ctx);

/// Whether #ifdef may stand around \p Statement and its semicolon.
bool canUseDirectives(TokenRange Statement);

/// Whether \p Statement is one of a block's, rather than the body of an `if`.
bool standsInBlock(TokenRange Statement);

} // namespace hipshift::rules

#endif // HIPSHIFT_RULES_PTX_DETAIL_ASMUSES_H
