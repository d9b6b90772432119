//===- Variables.h - Values and widths, on tokens ---------------*- C++ -*-===//
//
// The parse knows CUDA's declarations and not HIP's, so the lints for HIP read
// these from tokens.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULEKIT_VARIABLES_H
#define HIPSHIFT_RULEKIT_VARIABLES_H

#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// The function or the macro body that holds \p T, or nothing.
TokenRange routineOf(const Token &T, const SyntaxFile &File);

/// The operand that ends just before \p Operator, or starts just after it.
TokenRange operandBefore(const Token &Operator);
TokenRange operandAfter(const Token &Operator);

/// The specifiers of the declaration whose name is \p Name, or nothing.
TokenRange typeOf(const Token &Name, const SyntaxFile &File);

/// What the variable \p Name is given where it is declared, if that is one
/// place.
TokenRange initializerOf(const Token &Name, const TranslationUnit &Unit);

enum class IntegerWidth { Unknown, UpTo32, Is64 };

/// Looks through pointers, and through aliases whose definitions agree.
IntegerWidth widthOfType(TokenRange Type, const TranslationUnit &Unit);
IntegerWidth widthOfVariable(const Token &Name, const TranslationUnit &Unit);

/// Like TranslationUnit::evaluate(), but it knows constant variables too.
std::optional<Integer> constantOf(TokenRange Expression,
                                  const TranslationUnit &Unit);

/// Whether \p Test holds for one of \p Tokens, or for one in the initializer of
/// a variable or the body of a macro among them.
bool derivesFrom(TokenRange Tokens, const TranslationUnit &Unit,
                 llvm::function_ref<bool(const Token &)> Test);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_VARIABLES_H
