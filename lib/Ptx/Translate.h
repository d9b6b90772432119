//===- Translate.h - From an asm statement to C++ ---------------*- C++ -*-===//
//
// The library's entry point. It knows nothing of files or C++ tokens: the
// caller describes the statement, and places the result. The C++ calls the
// functions of the hipshift/ptx*.h support headers.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_PTX_TRANSLATE_H
#define HIPSHIFT_PTX_TRANSLATE_H

#include "Ptx/Parser.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace hipshift::ptx {

struct Operand {
  std::string Name; ///< The `x` of `[x] "r"(a)`.
  std::string Constraint;
  /// Fit to be an argument and, for an output, the left side of `=`.
  std::string Expression;
  bool MayHaveSideEffects = true;
  bool IsLiteral = false;
  /// For an output: whether writing another one may change where it lies.
  bool MayMove = true;

  bool isOutput() const {
    return StringRef(Constraint).find_first_of("=+") != StringRef::npos;
  }
  bool isImmediate() const { return Constraint == "n" || Constraint == "i"; }
};

/// Registers outlive their statement if no brace closes their scope.
struct Registers {
  struct Register : Declaration {
    std::string Variable;
    /// Statement::ExportUntil if the register is exported, else 0.
    unsigned VisibleUntil = 0;
  };
  /// Innermost last.
  std::vector<std::vector<Register>> Scopes{1};
  /// The variables that earlier statements of the function have exported.
  llvm::StringSet<> Exported;
};

struct Statement {
  std::string Template;
  std::vector<Operand> Operands;
  /// Whether another statement may read the carry flag that this one sets.
  bool CarryIsShared = false;
  /// Whether the code may call the support headers' namespace `ptx`.
  bool MayAbbreviate = true;
  /// If not zero, registers that outlive the statement are exported, and
  /// marked with this number.
  unsigned ExportUntil = 0;
};

struct Translation {
  /// Declarations for the block around the statement.
  std::vector<std::string> Exports;
  /// Each ends in `;`. There are none if the statement has no effect on AMD.
  std::vector<std::string> Lines;
  bool NeedsBlock = false;
  /// As `ptx_bits`, for hipshift/ptx_bits.h.
  std::set<std::string> Headers;
  /// Ways in which results may differ.
  std::vector<std::string> Caveats;
};

/// Any input gives a translation or an error that names the obstacle. \p Outer
/// holds what the function's earlier statements declared, and is updated.
Expected<Translation> translate(const Statement &Asm, Registers &Outer);

/// Whether \p Template reads the carry flag before it has set it.
bool readsIncomingCarry(StringRef Template);

} // namespace hipshift::ptx

#endif // HIPSHIFT_PTX_TRANSLATE_H
