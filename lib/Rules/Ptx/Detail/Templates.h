//===- Templates.h - What an asm statement's template may say ---*- C++ -*-===//
//
// Macro arguments, and macros with several definitions, give one statement
// several templates.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULES_PTX_DETAIL_TEMPLATES_H
#define HIPSHIFT_RULES_PTX_DETAIL_TEMPLATES_H

#include "Rules/Ptx/Detail/AsmStatement.h"

namespace hipshift::rules {

struct TemplateVariant {
  std::string Text;
  /// A C++ constant that is true where this is the template. Empty if it
  /// always is.
  std::string Condition;
  /// Whether the program may never use it, so that it need not be valid.
  bool IsGuess = false;
};

struct Templates {
  std::vector<TemplateVariant> Variants;
  /// Macro parameters that are stringified where a number stands. In the
  /// texts, they are numbered after the statement's own operands.
  SmallVector<StringRef> Immediates;
  /// A part whose value is not known, and is missing from the texts.
  TokenRange Unknown;
};

/// There is at least one variant.
Templates findTemplates(const AsmStatement &Asm, const TranslationUnit &Unit);

} // namespace hipshift::rules

#endif // HIPSHIFT_RULES_PTX_DETAIL_TEMPLATES_H
