//===- LowerComparison.cpp - Comparisons and selection --------------------===//

#include "Ptx/Lowering.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift::ptx {
namespace {

constexpr StringLiteral Header = "ptx_compare";

struct Relation {
  StringLiteral Modifier;
  StringLiteral Ordered;
  bool IsNegated = false;
};

constexpr Relation Relations[] = {
    {"eq", "eq"},        {"ne", "ne"},        {"lt", "lt"},
    {"le", "le"},        {"gt", "gt"},        {"ge", "ge"},
    {"lo", "lt"},        {"ls", "le"},        {"hi", "gt"},
    {"hs", "ge"},        {"num", "num"},      {"nan", "num", true},
    {"equ", "ne", true}, {"neu", "eq", true}, {"ltu", "ge", true},
    {"leu", "gt", true}, {"gtu", "le", true}, {"geu", "lt", true},
};

/// The test of a set or a setp.
class Comparison {
public:
  Comparison(Lowering &L, const Type &Of)
      : L(L), Of(Of), Flushes(L.take("ftz")),
        Combination(L.takeOneOf({"and", "or", "xor"})) {
    const Relation *Found = llvm::find_if(
        Relations, [&](const Relation &R) { return L.take(R.Modifier); });
    if (Found == std::end(Relations))
      L.fail("it names no comparison");
    else
      Test = Found;
  }

  /// The second result is the complement, or for pairs the upper element's.
  std::string result(bool Second) {
    const Type &Element = Of.isPair() ? type(Of.Element) : Of;
    auto Source = [&](unsigned Index) {
      std::string Whole = L.read(Index, Of);
      return Of.isPair() ? L.call("ptx", "part", {"uint16_t"},
                                  {Whole, Second ? "1" : "0"})
                         : Whole;
    };
    bool Negates = Test->IsNegated != (Second && !Of.isPair());
    std::string Text =
        (Negates ? "!" : "") +
        L.call(Header, "setp_" + Test->Ordered,
               {L.spell(Element), Flushes ? L.qualify("ftz") : ""},
               {Source(1), Source(2)});
    if (Combination.empty())
      return Text;
    const char *Operator = Combination == "and"  ? " && "
                           : Combination == "or" ? " || "
                                                 : " != ";
    return Text + Operator + L.readPredicate(3);
  }

private:
  Lowering &L;
  const Type &Of;
  bool Flushes;
  StringRef Combination;
  const Relation *Test = Relations;
};

} // namespace

static std::string lowerSetp(Lowering &L) {
  Comparison Test(L, L.typeAt());
  auto [First, Second] = L.writePair();
  if (Second.empty())
    return First + " = " + Test.result(false);
  return L.call(Header, "set_both", {},
                {First, Second, Test.result(false), Test.result(true)});
}

static std::string lowerSet(Lowering &L) {
  const Type &To = L.typeAt(0);
  const Type &From = L.typeAt(1);
  Comparison Test(L, From);
  const char *True = llvm::StringSwitch<const char *>(To.Name)
                         .Case("f32", "0x3f800000")
                         .StartsWith("f16", "0x3c00")
                         .StartsWith("bf16", "0x3f80")
                         .Default("-1");
  auto Select = [&](unsigned Width, bool Second) {
    return L.call("ptx", "selp", {L.spell(integerType(Width))},
                  {True, "0", Test.result(Second)});
  };
  if (From.isPair())
    return L.assign(L.call("ptx", "pack", {"uint32_t"},
                           {Select(16, false), Select(16, true)}));
  return L.assign(Select(To.Width == 16 ? 16 : 32, false));
}

static std::string select(Lowering &L, const std::string &Condition) {
  const Type &T = L.typeAt();
  return L.assign(L.call("ptx", "selp", {L.spell(T)},
                         {L.read(1, T), L.read(2, T), Condition}));
}

std::optional<std::string> lowerComparison(Lowering &L) {
  StringRef Opcode = L.opcode();
  if (Opcode == "setp")
    return lowerSetp(L);
  if (Opcode == "set")
    return lowerSet(L);
  if (Opcode == "selp")
    return select(L, L.readPredicate(3));
  if (Opcode == "slct") {
    const Type &Tested = L.typeAt(1);
    return select(
        L, L.call(Header, "setp_ge",
                  {L.spell(Tested), L.take("ftz") ? L.qualify("ftz") : ""},
                  {L.read(3, Tested), "0"}));
  }
  if (Opcode == "testp") {
    StringRef Class = L.require(
        {"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
    return L.assign(L.call(Header, "testp_" + Class, {L.spell(L.typeAt())},
                           {L.read(1, L.typeAt())}));
  }
  return std::nullopt;
}

} // namespace hipshift::ptx
