//===- Lowering.cpp - Turning one instruction into C++ --------------------===//

#include "Ptx/Lowering.h"
#include "Ptx/Literals.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {

std::optional<unsigned> tiedOutput(const Statement &Asm, unsigned Index) {
  unsigned Output;
  if (StringRef(Asm.Operands[Index].Constraint).getAsInteger(10, Output) ||
      Output >= Asm.Operands.size() || !Asm.Operands[Output].isOutput())
    return std::nullopt;
  return Output;
}

std::string identifierFor(StringRef PtxName) {
  std::string Identifier = "ptx_" + PtxName.ltrim("%$_").str();
  std::replace_if(
      Identifier.begin(), Identifier.end(),
      [](char C) { return !llvm::isAlnum(C); }, '_');
  return Identifier;
}

Expected<std::string> Lowering::run() {
  std::string Guard;
  if (!Source.Guard.empty()) {
    Around.IsLate = true;
    Guard = "if (" + read(Source.Guard, type("pred")) + ") ";
  }
  std::optional<std::string> Code;
  for (auto *Lower :
       {lowerArithmetic, lowerBits, lowerComparison, lowerMove, lowerMemory,
        lowerMatrix, lowerBarrier, lowerControl, lowerVideo})
    if (!Code)
      Code = Lower(*this);
  if (!Code)
    fail("it is unknown; write it in C++");
  if (!Pending.empty())
    fail("'." + Pending.front() + "' is not supported");
  if (TypesSeen < typeCount())
    fail("it has too many types");
  if (ArgumentsSeen < argumentCount())
    fail("it has too many operands");
  if (!Problem.empty())
    return llvm::createStringError("cannot translate PTX instruction '" +
                                   Twine(Source.Spelling) + "': " + Problem);
  Around.IsLate = true;
  Around.HadEffect |= HasEffect;
  return Code->empty() ? "" : Guard + *Code;
}

std::string Lowering::fail(const Twine &Reason) {
  if (Problem.empty())
    Problem = Reason.str();
  return "";
}

const Argument &Lowering::argument(unsigned Index) {
  static const Argument Missing{Argument::Shape::Single,
                                {Value{Lexeme{Lexeme::Kind::Word, "_"}}}};
  ArgumentsSeen = std::max(ArgumentsSeen, Index + 1);
  if (Index < argumentCount())
    return Source.Arguments[Index];
  fail("it has too few operands");
  return Missing;
}

const Type &Lowering::typeAt(unsigned Index) {
  TypesSeen = std::max(TypesSeen, Index + 1);
  if (Index < typeCount())
    return *Source.Types[Index];
  fail("its type is missing or not supported");
  return type("u32");
}

bool Lowering::take(StringRef Modifier) {
  auto *Found = llvm::find(Pending, Modifier);
  if (Found == Pending.end())
    return false;
  Pending.erase(Found);
  return true;
}

StringRef Lowering::takeOneOf(ArrayRef<StringRef> Choices) {
  for (StringRef Choice : Choices)
    if (take(Choice))
      return Choice;
  return "";
}

StringRef Lowering::require(ArrayRef<StringRef> Choices) {
  StringRef Choice = takeOneOf(Choices);
  if (Choice.empty())
    fail("it needs one of ." + llvm::join(Choices, ", ."));
  return Choice;
}

void Lowering::takePrefixed(StringRef Prefix) {
  llvm::erase_if(Pending, [&](StringRef M) { return M.starts_with(Prefix); });
}

SmallVector<StringRef> Lowering::takeFloatModifiers() {
  SmallVector<StringRef> Taken;
  take("rn");
  for (StringRef Name : {"rz", "rm", "rp", "ftz", "sat", "relu"})
    if (take(Name))
      Taken.push_back(Name);
  return Taken;
}

void Lowering::ignoreRest() {
  Pending.clear();
  TypesSeen = typeCount();
  ArgumentsSeen = argumentCount();
}

const Value &Lowering::single(unsigned Index) {
  const Argument &Found = argument(Index);
  if (Found.What != Argument::Shape::Single)
    fail("operand " + Twine(Index + 1) + " must be one value");
  return Found.Values.front();
}

std::optional<unsigned> Lowering::operandIndex(const Lexeme &Reference) {
  const std::vector<Operand> &All = Around.Asm.Operands;
  unsigned Index;
  if (StringRef(Reference.Text).getAsInteger(10, Index))
    Index =
        llvm::find_if(
            All, [&](const Operand &O) { return O.Name == Reference.Text; }) -
        All.begin();
  if (Index >= All.size()) {
    fail("the statement has no operand %" + Reference.Text);
    return std::nullopt;
  }
  if (!Reference.Selector.empty())
    fail("it takes no selector '." + Reference.Selector + "'");
  Index = tiedOutput(Around.Asm, Index).value_or(Index);
  Around.Uses[Index].IsLate |= Around.IsLate;
  return Index;
}

const Registers::Register *Lowering::findRegister(StringRef Name) const {
  for (const auto &Scope : llvm::reverse(Around.Declared.Scopes)) {
    for (const Registers::Register &Candidate : Scope) {
      StringRef Number = Name;
      unsigned Index;
      if (Candidate.Count == 0
              ? Name == Candidate.Name
              : Number.consume_front(Candidate.Name) &&
                    !Number.getAsInteger(10, Index) && Index < Candidate.Count)
        return &Candidate;
    }
  }
  return nullptr;
}

std::string Lowering::variable(const Lexeme &Name) {
  const Registers::Register *Found = findRegister(Name.Text);
  if (!Found)
    return fail("'" + Name.Text +
                "' is not a register that this statement, or an earlier one in "
                "its block, declares");
  std::pair Variable(Found->Variable, Found->Of);
  if (Found->Count != 0)
    Variable.first += "_" + Name.Text.substr(Found->Name.size());
  if (Found->VisibleUntil == 0 &&
      !llvm::is_contained(Around.Variables, Variable))
    Around.Variables.push_back(Variable);
  return Variable.first;
}

StringRef Lowering::specialRegister(const Value &From) {
  StringRef Name = From.front().Text;
  bool IsSpecial = From.size() == 1 &&
                   From.front().What == Lexeme::Kind::Word &&
                   Name.starts_with("%") && !findRegister(Name);
  return IsSpecial ? Name : "";
}

bool Lowering::isPredicate(const Value &From) {
  const Registers::Register *Found = findRegister(From.back().Text);
  return Found && Found->Of->isPredicate();
}

std::string Lowering::readOperand(const Lexeme &Reference) {
  std::optional<unsigned> Index = operandIndex(Reference);
  if (!Index)
    return "";
  ++Around.Uses[*Index].Reads;
  Around.Uses[*Index].IsReadAfterEffect |= Around.HadEffect;
  return Around.OperandNames[*Index];
}

std::string Lowering::readExpression(const Value &From) {
  static constexpr StringLiteral Operators[] = {"+",  "-", "*", "/", "<<",
                                                ">>", "&", "|", "^", "~"};
  std::string Text;
  bool FollowsTerm = false;
  for (const Lexeme &Part : From) {
    bool IsTerm = Part.What != Lexeme::Kind::Symbol;
    std::optional<unsigned> Index;
    if (Part.What == Lexeme::Kind::Operand)
      Index = operandIndex(Part);
    if (std::optional<std::string> Term = spellTerm(Part.Text);
        Term && Part.What == Lexeme::Kind::Number)
      Text += *Term;
    else if (Index && Around.Asm.Operands[*Index].isImmediate())
      Text += "int64_t(" + readOperand(Part) + ")";
    else if (Part.Text == "WARP_SZ")
      Text += "32LL";
    else if (Part.is("(") || Part.is(")"))
      Text += Part.Text;
    else if (!IsTerm && llvm::is_contained(Operators, Part.Text))
      Text += FollowsTerm ? " " + Part.Text + " "
                          : (StringRef(Text).ends_with(Part.Text) ? " " : "") +
                                Part.Text;
    else
      return fail("'" + Part.Text + "' cannot stand in a constant expression");
    if (FollowsTerm && (IsTerm || Part.is("(")))
      return fail("an operator or a semicolon is missing before '" + Part.Text +
                  "'");
    FollowsTerm = IsTerm || Part.is(")");
  }
  return FollowsTerm ? Text : fail("an expression is incomplete");
}

std::string Lowering::read(const Value &From, const Type &As) {
  const Lexeme &Last = From.back();
  bool HasPrefix = From.size() == 2;
  if (Last.What == Lexeme::Kind::Number &&
      (From.size() == 1 || (HasPrefix && From.front().is("-")))) {
    if (std::optional<std::string> Literal =
            spellLiteral(Last.Text, HasPrefix, As))
      return *Literal;
    return fail("'" + Last.Text + "' is not a ." + As.Name + " constant");
  }
  if (HasPrefix && From.front().is("!") && As.isPredicate())
    return "!" + variable(Last);
  if (From.size() > 1 || Last.What == Lexeme::Kind::Symbol)
    return As.isFloat() ? fail("floating-point expressions are not supported")
                        : readExpression(From);
  if (Last.What == Lexeme::Kind::Operand)
    return readOperand(Last);
  return Last.Text == "WARP_SZ" ? "32" : variable(Last);
}

std::string Lowering::read(unsigned Index, const Type &As) {
  return read(single(Index), As);
}

std::string Lowering::write(const Value &To) {
  const Lexeme &Name = To.front();
  if (To.size() == 1 && Name.What == Lexeme::Kind::Word)
    return Name.Text == "_" ? qualify("sink()") : variable(Name);
  std::optional<unsigned> Index;
  if (To.size() == 1 && Name.What == Lexeme::Kind::Operand)
    Index = operandIndex(Name);
  if (!Index || Around.Asm.Operands[*Index].isImmediate())
    return fail("its destination is not a register");
  ++Around.Uses[*Index].Writes;
  HasEffect |= Around.Asm.Operands[*Index].isOutput();
  return Around.OperandNames[*Index];
}

std::pair<std::string, std::string> Lowering::writePair() {
  const Argument &To = argument(0);
  if (To.What != Argument::Shape::Pair)
    return {write(single(0)), ""};
  return {write(To.Values[0]), write(To.Values[1])};
}

std::string Lowering::assign(const std::string &Expression) {
  return write(single(0)) + " = " + Expression;
}

std::string Lowering::assignInteger(const std::string &Expression) {
  const Lexeme &To = single(0).front();
  std::optional<unsigned> Index;
  if (To.What == Lexeme::Kind::Operand)
    Index = operandIndex(To);
  // A float would take the number rather than its bits.
  bool IsFloat =
      Index &&
      StringRef(Around.Asm.Operands[*Index].Constraint).find_first_of("fd") !=
          StringRef::npos;
  return assign(IsFloat ? call("ptx", "mov", {spell(typeAt())}, {Expression})
                        : Expression);
}

std::string Lowering::label(unsigned Index) {
  const std::string &Name = single(Index).front().Text;
  if (!Around.Labels.contains(Name))
    return fail("the label '" + Name + "' is in another statement");
  return identifierFor(Name);
}

void Lowering::accessMemory() {
  HasEffect = true;
  for (OperandUse &Use : Around.Uses)
    Use.IsWrittenBeforeAccess |= Use.Writes > 0 || !Around.Labels.empty();
}

std::string Lowering::spell(const Type &T) {
  if (!T.Builtin.empty())
    return T.Builtin.str();
  return qualify(T.Name);
}

std::string Lowering::spell(ArrayRef<StringRef> Modifiers) const {
  return llvm::join(
      llvm::map_range(Modifiers, [&](StringRef M) { return qualify(M); }),
      " | ");
}

static std::string joinPresent(Lowering::Texts Items) {
  SmallVector<StringRef> Present(Items);
  llvm::erase(Present, "");
  return llvm::join(Present, ", ");
}

std::string Lowering::call(StringRef Header, const Twine &Name,
                           Texts Parameters, Texts Arguments) {
  use(Header);
  std::string List = joinPresent(Parameters);
  return qualify(Name.str()) + (List.empty() ? "" : "<" + List + ">") + "(" +
         joinPresent(Arguments) + ")";
}

} // namespace hipshift::ptx
