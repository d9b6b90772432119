//===- LowerArithmetic.cpp - Integer and float arithmetic -----------------===//

#include "Ptx/Lowering.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift::ptx {

static constexpr StringLiteral Integers = "ptx_integer";

static SmallVector<std::string> readSources(Lowering &L, unsigned Count,
                                            const Type &As) {
  SmallVector<std::string> Sources;
  for (unsigned I = 1; I <= Count; ++I)
    Sources.push_back(L.read(I, As));
  return Sources;
}

static std::string lowerFloat(Lowering &L, unsigned SourceCount) {
  const Type &T = L.typeAt();
  std::string Name = L.opcode() == "mad" ? "fma" : L.opcode().str();
  bool MustApproximate = llvm::is_contained<StringRef>(
      {"rsqrt", "ex2", "lg2", "sin", "cos", "tanh"}, Name);
  bool MayApproximate = Name == "div" || Name == "rcp" || Name == "sqrt";
  if (MustApproximate)
    L.require({"approx"});
  if (MustApproximate || (MayApproximate && L.take("approx")))
    Name += "_approx";
  if (Name == "div")
    L.take("full");

  SmallVector<StringRef> Modifiers = L.takeFloatModifiers();
  bool IsExtreme = Name == "min" || Name == "max";
  if (IsExtreme && L.take("NaN"))
    Modifiers.push_back("keep_nan");
  if (IsExtreme && L.take("xorsign") && L.take("abs"))
    Modifiers.push_back("xorsign_abs");
  auto Call = [&](Lowering::Texts Sources) {
    return L.call("ptx_float", Name, {L.spell(T), L.spell(Modifiers)}, Sources);
  };
  std::string Result = Call(readSources(L, SourceCount, T));
  if (IsExtreme && L.argumentCount() == 4)
    Result = Call({Result, L.read(3, T)});
  return L.assign(Result);
}

/// add.cc, madc.hi and the others that touch the carry flag.
static std::string lowerCarry(Lowering &L, bool Sets) {
  const Type &T = L.typeAt();
  StringRef Operation = L.opcode().take_front(3);
  SmallVector<std::string> Sources = readSources(L, 2, T);
  if (Operation == "mad") {
    Sources = {L.call(Integers, "mul_" + L.require({"lo", "hi"}), {L.spell(T)},
                      Sources),
               L.read(3, T)};
    Operation = "add";
  }
  Sources.push_back(L.carry());
  return L.assign(L.call(
      Integers, Operation + L.opcode().drop_front(3) + (Sets ? "_cc" : ""),
      {L.spell(T)}, Sources));
}

static std::string lowerProduct(Lowering &L) {
  const Type &T = L.typeAt();
  StringRef Suffix = L.opcode().drop_front(3);
  StringRef Half = Suffix.empty() ? L.require({"lo", "hi", "wide"})
                                  : L.require({"lo", "hi"});
  bool Adds = L.opcode().starts_with("mad");
  bool Saturates = Adds && L.take("sat");
  if (!Saturates && (Suffix.empty() || !Adds))
    return L.assign(L.call(Integers, L.opcode() + "_" + Half, {L.spell(T)},
                           readSources(L, Adds ? 3 : 2, T)));
  std::string Product = L.call(Integers, "mul" + Suffix + "_" + Half,
                               {L.spell(T)}, readSources(L, 2, T));
  return L.assign(L.call(Integers, Saturates ? "add_sat" : "add", {L.spell(T)},
                         {Product, L.read(3, T)}));
}

static std::string lowerDotProduct(Lowering &L) {
  bool IsTwoWay = L.opcode() == "dp2a";
  std::string Name =
      IsTwoWay ? "dp2a_" + L.require({"lo", "hi"}).str() : "dp4a";
  const Type &A = integerType(IsTwoWay ? 16 : 8, L.typeAt(0).isSigned());
  const Type &B = integerType(8, L.typeAt(1).isSigned());
  return L.assign(L.call(Integers, Name, {L.spell(A), L.spell(B)},
                         readSources(L, 3, type("u32"))));
}

static std::string lowerInteger(Lowering &L, unsigned SourceCount) {
  const Type &T = L.typeAt();
  StringRef Opcode = L.opcode();
  bool IsSum = Opcode == "add" || Opcode == "sub";
  bool IsExtreme = Opcode == "min" || Opcode == "max";
  auto Call = [&](const Twine &Name, Lowering::Texts Sources) {
    if (!T.isPair())
      return L.call(Integers, Name, {L.spell(T)}, Sources);
    if (!IsSum && !IsExtreme)
      return L.fail("it does not take pairs");
    std::string Element = L.spell(type(T.Element));
    return L.call("ptx_video", "video_simd",
                  {L.qualify(("v" + Name).str()), Element, Element, Element},
                  {Sources[0], Sources[1], "0"});
  };
  bool Saturates = IsSum && !T.isPair() && L.take("sat");
  std::string Result =
      Call(Opcode + (Saturates ? "_sat" : ""), readSources(L, SourceCount, T));
  if (IsExtreme && L.take("relu"))
    Result = Call("max", {Result, "0"});
  return L.assign(Result);
}

std::optional<std::string> lowerArithmetic(Lowering &L) {
  StringRef Opcode = L.opcode();
  if (Opcode == "dp4a" || Opcode == "dp2a")
    return lowerDotProduct(L);
  if (Opcode == "addc" || Opcode == "subc" || Opcode == "madc")
    return lowerCarry(L, L.take("cc"));
  if ((Opcode == "add" || Opcode == "sub" || Opcode == "mad") && L.take("cc"))
    return lowerCarry(L, true);
  if (Opcode == "mul24" || Opcode == "mad24")
    return lowerProduct(L);

  struct Signature {
    unsigned Sources;
    bool TakesIntegers;
    bool TakesFloats;
  };
  Signature Found =
      llvm::StringSwitch<Signature>(Opcode)
          .Cases({"abs", "neg"}, {1, true, true})
          .Cases({"add", "sub", "mul", "div", "min", "max"}, {2, true, true})
          .Case("mad", {3, true, true})
          .Case("rem", {2, true, false})
          .Case("sad", {3, true, false})
          .Cases({"rcp", "sqrt", "rsqrt", "ex2", "lg2", "sin", "cos", "tanh"},
                 {1, false, true})
          .Case("copysign", {2, false, true})
          .Case("fma", {3, false, true})
          .Default({});
  if (Found.Sources == 0)
    return std::nullopt;
  if (L.typeAt().isFloat() && Found.TakesFloats)
    return lowerFloat(L, Found.Sources);
  if (!L.typeAt().isInteger() || !Found.TakesIntegers)
    return L.fail("it does not take the type ." + L.typeAt().Name);
  if (Opcode == "mul" || Opcode == "mad")
    return lowerProduct(L);
  return lowerInteger(L, Found.Sources);
}

} // namespace hipshift::ptx
