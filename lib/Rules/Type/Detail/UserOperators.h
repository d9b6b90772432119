//===- UserOperators.h - A project's free operators -------------*- C++ -*-===//
//
// Read from tokens, so those in macros and in branches that are off count too.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULES_TYPE_DETAIL_USEROPERATORS_H
#define HIPSHIFT_RULES_TYPE_DETAIL_USEROPERATORS_H

#include "RuleKit/RuleContext.h"
#include "RuleKit/VectorTypes.h"

namespace hipshift {

struct Operand {
  enum class Kind {
    Vector,
    SmallFloat, ///< half, bfloat16, or a pair of them.
    Arithmetic,
    Stream,
    Generic, ///< A parameter of the template or macro around the operator.
    Other,
  };

  Kind What = Kind::Other;
  TokenRange Type; ///< With any `const` and `&`.
  StringRef Name;
  SmallVector<std::string, 1> Resolved; ///< See resolveType.

  bool mayBe(const Operand &Other) const;
};

struct UserOperator {
  const SyntaxFile *File;
  const Token *Keyword;
  TokenRange Symbol; ///< Several tokens only if a macro pastes them.
  SmallVector<Operand, 2> Operands;
  const Token *First; ///< The first specifier, after any template head.
  const Token *Body;  ///< The `{`, or null for a declaration.
  const Token *Last;
  bool IsTemplate = false;

  StringRef symbol() const { return Symbol.front().Text; }
  bool isInMacro() const { return Keyword->InDirective; }
  bool isCompound() const;
  TokenRange specifiers() const { return {First, Keyword}; }
  /// Whether the body reads or writes a component of \p O.
  bool usesComponent(const Operand &O) const;
};

/// The unary and binary operators of \p File that are not members. Facts
/// resolve the operands' types in the rule's own file only.
std::vector<UserOperator> findOperators(const RuleContext &Ctx,
                                        const SyntaxFile &File);

/// Whether the body is a usual way to write what HIP's operator computes.
bool isComponentWise(const UserOperator &Op);

} // namespace hipshift

#endif // HIPSHIFT_RULES_TYPE_DETAIL_USEROPERATORS_H
