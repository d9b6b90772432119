//===- Parser.h - The statements of a PTX template --------------*- C++ -*-===//

#ifndef HIPSHIFT_PTX_PARSER_H
#define HIPSHIFT_PTX_PARSER_H

#include "Ptx/Lexer.h"
#include "Ptx/Types.h"
#include <variant>

namespace hipshift::ptx {

/// A register or a constant expression.
using Value = std::vector<Lexeme>;

struct Argument {
  enum class Shape {
    Single,
    Pair,    ///< `a|b`
    Vector,  ///< `{a, b}`
    Address, ///< `[a + 4]`
  };
  Shape What = Shape::Single;
  SmallVector<Value, 1> Values; ///< At least one, and none empty.
};

struct Instruction {
  std::string Spelling; ///< `mul.hi.u32`
  std::string Opcode;   ///< `mul`
  SmallVector<std::string> Modifiers;
  SmallVector<const Type *> Types;
  Value Guard; ///< The `!p` of `@!p`, or empty.
  std::vector<Argument> Arguments;
};

struct Declaration {
  std::string Name;
  const Type *Of;
  unsigned Count = 0; ///< The 4 of `t<4>`, which declares t0 to t3.
};

struct Label {
  std::string Name;
};
struct OpenScope {};
struct CloseScope {};

using Step =
    std::variant<Instruction, Declaration, Label, OpenScope, CloseScope>;

/// Braces need not balance: a scope may span asm statements.
Expected<std::vector<Step>> parse(StringRef Template);

} // namespace hipshift::ptx

#endif // HIPSHIFT_PTX_PARSER_H
