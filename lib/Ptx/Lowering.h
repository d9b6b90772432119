//===- Lowering.h - Turning one instruction into C++ ------------*- C++ -*-===//

#ifndef HIPSHIFT_PTX_LOWERING_H
#define HIPSHIFT_PTX_LOWERING_H

#include "Ptx/Translate.h"
#include "llvm/ADT/StringMap.h"

namespace hipshift::ptx {

/// How a statement uses one of its C++ operands.
struct OperandUse {
  unsigned Reads = 0;
  unsigned Writes = 0;
  /// In a guarded instruction, or in any but the first.
  bool IsLate = false;
  /// After an output or memory may have changed.
  bool IsReadAfterEffect = false;
  bool IsWrittenBeforeAccess = false;
};

/// What the instructions of one statement share.
struct Block {
  const Statement &Asm;
  Registers Declared;
  std::string Namespace;
  /// What stands for each operand, and for the carry flag.
  std::vector<std::string> OperandNames;
  std::string Carry;

  std::vector<OperandUse> Uses;
  /// The registers' variables that were mentioned, in order.
  std::vector<std::pair<std::string, const Type *>> Variables;
  llvm::StringSet<> Labels;
  bool IsLate = false;
  bool HadEffect = false;
  Translation Result;
};

/// The index of the output that an input such as `"0"(x)` initialises, if any.
std::optional<unsigned> tiedOutput(const Statement &Asm, unsigned Index);

/// A C++ name for a register or a label.
std::string identifierFor(StringRef PtxName);

/// Helpers for lowering one instruction. After a failure its members still
/// return some text, so that callers need not check each one.
class Lowering {
public:
  using Texts = ArrayRef<std::string>;

  Lowering(Block &Around, const Instruction &Source)
      : Around(Around), Source(Source), Pending(Source.Modifiers) {}

  /// One C++ statement without its semicolon. Empty if there is nothing to do.
  Expected<std::string> run();

  StringRef opcode() const { return Source.Opcode; }
  StringRef spelling() const { return Source.Spelling; }
  size_t argumentCount() const { return Source.Arguments.size(); }
  size_t typeCount() const { return Source.Types.size(); }
  const Argument &argument(unsigned Index);
  const Type &typeAt(unsigned Index = 0);

  // Every modifier, type and argument must be asked for, or lowering fails.
  bool take(StringRef Modifier);
  /// The first of \p Choices that is present, or empty.
  StringRef takeOneOf(ArrayRef<StringRef> Choices);
  /// As takeOneOf, but fails if none is.
  StringRef require(ArrayRef<StringRef> Choices);
  void takePrefixed(StringRef Prefix);
  /// Takes rounding, .ftz, .sat and their kin.
  SmallVector<StringRef> takeFloatModifiers();
  /// For an instruction that has no effect on AMD.
  void ignoreRest();

  /// \p As decides what a literal means.
  std::string read(const Value &From, const Type &As);
  std::string read(unsigned Index, const Type &As);
  std::string readWord(unsigned Index) { return read(Index, type("u32")); }
  std::string readPredicate(unsigned Index) {
    return read(Index, type("pred"));
  }
  std::string write(const Value &To);
  /// The two destinations of `a|b`; the second is empty if there is only one.
  std::pair<std::string, std::string> writePair();
  /// `first argument = Expression`, where the expression is a register.
  std::string assign(const std::string &Expression);
  /// The same for a plain C++ integer.
  std::string assignInteger(const std::string &Expression);
  /// The name of a register if it is not declared, as `%laneid`, else empty.
  StringRef specialRegister(const Value &From);
  bool isPredicate(const Value &From);
  std::string label(unsigned Index);
  std::string carry() const { return Around.Carry; }
  /// Notes that memory is touched, or that other threads may touch it.
  void accessMemory();

  std::string qualify(StringRef Name) const {
    return Around.Namespace + Name.str();
  }
  std::string spell(const Type &T);
  /// `ptx::rz | ptx::ftz`, or empty.
  std::string spell(ArrayRef<StringRef> Modifiers) const;
  /// Calls a function of a support header. Empty parameters and arguments are
  /// left out.
  std::string call(StringRef Header, const Twine &Name, Texts Parameters,
                   Texts Arguments);
  void use(StringRef Header) { Around.Result.Headers.insert(Header.str()); }

  void warn(const Twine &Caveat) {
    Around.Result.Caveats.push_back(Caveat.str());
  }
  /// Returns an empty text. Only the first failure is kept.
  std::string fail(const Twine &Reason);

private:
  const Value &single(unsigned Index);
  std::optional<unsigned> operandIndex(const Lexeme &Reference);
  const Registers::Register *findRegister(StringRef Name) const;
  std::string variable(const Lexeme &Name);
  std::string readOperand(const Lexeme &Reference);
  std::string readExpression(const Value &From);

  Block &Around;
  const Instruction &Source;
  SmallVector<std::string> Pending;
  unsigned ArgumentsSeen = 0;
  unsigned TypesSeen = 0;
  bool HasEffect = false;
  std::string Problem;
};

/// `shared`, `local`, or empty where AMD uses generic addresses.
StringRef takeSpace(Lowering &L);
/// The generic address of argument \p Index, plus \p Extra bytes.
std::string readAddress(Lowering &L, unsigned Index, StringRef Space,
                        unsigned Extra = 0);

/// Each returns nothing if the opcode is not of its family.
std::optional<std::string> lowerArithmetic(Lowering &L);
std::optional<std::string> lowerBits(Lowering &L);
std::optional<std::string> lowerComparison(Lowering &L);
std::optional<std::string> lowerMove(Lowering &L);
std::optional<std::string> lowerMemory(Lowering &L);
std::optional<std::string> lowerMatrix(Lowering &L);
std::optional<std::string> lowerBarrier(Lowering &L);
std::optional<std::string> lowerControl(Lowering &L);
std::optional<std::string> lowerVideo(Lowering &L);

} // namespace hipshift::ptx

#endif // HIPSHIFT_PTX_LOWERING_H
