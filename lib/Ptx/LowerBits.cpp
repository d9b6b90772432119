//===- LowerBits.cpp - Logic, shifts and bit fields -----------------------===//

#include "Ptx/Lowering.h"

namespace hipshift::ptx {
namespace {

struct BitInstruction {
  StringLiteral Opcode;
  StringLiteral Function;
  unsigned Sources;
  /// Whether the function takes the instruction's type.
  bool IsTemplate;
};

constexpr BitInstruction BitInstructions[] = {
    {"and", "bit_and", 2, true}, {"or", "bit_or", 2, true},
    {"xor", "bit_xor", 2, true}, {"not", "bit_not", 1, true},
    {"cnot", "cnot", 1, true},   {"lop3", "lop3", 4, false},
    {"shl", "shl", 2, true},     {"shr", "shr", 2, true},
    {"shf", "shf", 3, false},    {"popc", "popc", 1, true},
    {"clz", "clz", 1, true},     {"brev", "brev", 1, true},
    {"bfind", "bfind", 1, true}, {"fns", "fns", 3, false},
    {"bfe", "bfe", 3, true},     {"bfi", "bfi", 4, true},
    {"bmsk", "bmsk", 2, false},  {"szext", "szext", 2, true},
    {"prmt", "prmt", 3, false},
};

} // namespace

static std::string lowerPredicateLogic(Lowering &L) {
  StringRef Opcode = L.opcode();
  if (Opcode == "not")
    return L.assign("!" + L.readPredicate(1));
  if (Opcode != "and" && Opcode != "or" && Opcode != "xor")
    return L.fail("it does not take predicates");
  const char *Operator = Opcode == "and"  ? " && "
                         : Opcode == "or" ? " || "
                                          : " != ";
  return L.assign(L.readPredicate(1) + Operator + L.readPredicate(2));
}

std::optional<std::string> lowerBits(Lowering &L) {
  StringRef Opcode = L.opcode();
  const BitInstruction *Found =
      llvm::find_if(BitInstructions, [&](const BitInstruction &I) {
        return I.Opcode == Opcode;
      });
  if (Found == std::end(BitInstructions))
    return std::nullopt;
  const Type &T = L.typeAt();
  if (T.isPredicate())
    return lowerPredicateLogic(L);
  if (T.isFloat() || (!Found->IsTemplate && T.Width != 32))
    return L.fail("it does not take the type ." + T.Name);

  std::string Name = Found->Function.str();
  std::string Parameter = Found->IsTemplate ? L.spell(T) : "";
  if (Opcode == "shf")
    Name += "_" + L.require({"l", "r"}).str();
  if (Opcode == "shf" || Opcode == "bmsk" || Opcode == "szext")
    Name += "_" + L.require({"clamp", "wrap"}).str();
  if (Opcode == "bfind" && L.take("shiftamt"))
    Name += "_shiftamt";
  if (Opcode == "prmt")
    if (StringRef Mode =
            L.takeOneOf({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
        !Mode.empty())
      Parameter = L.qualify(Mode);

  SmallVector<std::string> Sources;
  for (unsigned I = 1; I <= Found->Sources; ++I)
    Sources.push_back(L.read(I, T));
  return L.assign(L.call("ptx_bits", Name, {Parameter}, Sources));
}

} // namespace hipshift::ptx
