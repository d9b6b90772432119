//===- Keywords.h - Kinds of keyword ----------------------------*- C++ -*-===//

#ifndef HIPSHIFT_SYNTAX_KEYWORDS_H
#define HIPSHIFT_SYNTAX_KEYWORDS_H

#include "Core/Token.h"

namespace hipshift {

/// A keyword that is followed by an expression or a statement.
inline bool isStatementKeyword(const Token &T) {
  return T.isOneOf({"return",   "if",     "else",   "for",       "while",
                    "do",       "switch", "case",   "throw",     "new",
                    "delete",   "goto",   "sizeof", "co_return", "co_yield",
                    "co_await", "not",    "and",    "or",        "xor",
                    "not_eq",   "bitand", "bitor",  "compl"});
}

inline bool isBuiltinType(const Token &T) {
  return T.isOneOf({"void", "bool", "char", "short", "int", "long", "float",
                    "double", "signed", "unsigned", "auto"});
}

/// A keyword that can be part of a declaration's type without naming one.
inline bool isSpecifier(const Token &T) {
  return T.isOneOf(
      {"const",        "volatile",     "static",          "extern",
       "inline",       "constexpr",    "typedef",         "typename",
       "mutable",      "friend",       "virtual",         "explicit",
       "register",     "thread_local", "struct",          "class",
       "union",        "enum",         "using",           "operator",
       "__global__",   "__device__",   "__host__",        "__shared__",
       "__constant__", "__managed__",  "__forceinline__", "__inline__",
       "__noinline__"});
}

/// A word whose parentheses are neither a call's nor a parameter list.
inline bool isAttributeKeyword(const Token &T) {
  return T.isOneOf({"__attribute__", "__declspec", "__align__", "alignas",
                    "__launch_bounds__", "__cluster_dims__", "__maxnreg__",
                    "decltype", "noexcept", "throw", "requires",
                    "static_assert", "sizeof", "asm", "__asm__", "_Pragma"});
}

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_KEYWORDS_H
