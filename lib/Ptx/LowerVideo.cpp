//===- LowerVideo.cpp - Scalar and SIMD video instructions ----------------===//

#include "Ptx/Lowering.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {
namespace {

constexpr StringLiteral Header = "ptx_video";

/// An argument such as `-%1.b2`, taken apart.
struct Selected {
  Value Register;
  std::string Selector;
  bool IsNegated = false;
};

/// A byte, a half or the whole of a word.
struct Field {
  unsigned Width = 32;
  unsigned Index = 0;
};

} // namespace

static Selected takeApart(Lowering &L, unsigned Index) {
  const Argument &Whole = L.argument(Index);
  if (Whole.What != Argument::Shape::Single)
    L.fail("operand " + Twine(Index + 1) + " must be one value");
  Selected Parts{Whole.Values.front()};
  Lexeme &Name = Parts.Register.back();
  if (Name.What == Lexeme::Kind::Word || Name.What == Lexeme::Kind::Number) {
    auto [Register, Selector] = StringRef(Name.Text).split('.');
    Parts.Selector = Selector;
    Name.Text = Register.str();
  } else {
    Parts.Selector = std::exchange(Name.Selector, "");
  }
  Parts.IsNegated = L.opcode() == "vmad" && Parts.Register.size() == 2 &&
                    Parts.Register.front().is("-") &&
                    Name.What != Lexeme::Kind::Number;
  if (Parts.IsNegated)
    Parts.Register.erase(Parts.Register.begin());
  return Parts;
}

static Field parseField(Lowering &L, StringRef Selector) {
  if (Selector.empty())
    return {};
  if (llvm::is_contained<StringRef>({"b0", "b1", "b2", "b3", "h0", "h1"},
                                    Selector))
    return {Selector[0] == 'b' ? 8U : 16U, unsigned(Selector[1] - '0')};
  L.fail("'." + Selector + "' selects no byte or half");
  return {};
}

/// The type and the value of a scalar instruction's source.
static std::pair<std::string, std::string>
readField(Lowering &L, const Selected &From, const Type &Sign) {
  Field Part = parseField(L, From.Selector);
  std::string Of = L.spell(integerType(Part.Width, Sign.isSigned()));
  std::string Whole = L.read(From.Register, type("u32"));
  if (Part.Index == 0)
    return {Of, Whole};
  return {Of, L.call("ptx", "part", {Of}, {Whole, std::to_string(Part.Index)})};
}

static std::string takeOperation(Lowering &L, StringRef Name) {
  if (Name == "vset")
    return L.qualify("v" +
                     L.require({"eq", "ne", "lt", "le", "gt", "ge"}).str());
  if (Name == "vshl" || Name == "vshr")
    return L.qualify((Name + "_" + L.require({"clamp", "wrap"})).str());
  return L.qualify(Name);
}

/// For forms that gave other results on an H100 than the PTX ISA describes.
static std::string refuseDisputed(Lowering &L) {
  return L.fail("NVIDIA's GPUs do not compute this form as PTX defines it; "
                "write the intended arithmetic in C++");
}

static std::string lowerVmad(Lowering &L) {
  Selected A = takeApart(L, 1), B = takeApart(L, 2), C = takeApart(L, 3);
  auto [TypeA, ValueA] = readField(L, A, L.typeAt(1));
  auto [TypeB, ValueB] = readField(L, B, L.typeAt(2));
  StringRef Form = L.take("po")                 ? "plus_one"
                   : A.IsNegated != B.IsNegated ? "negated_product"
                   : C.IsNegated                ? "minus"
                                                : "plus";
  StringRef Scale = L.takeOneOf({"shr7", "shr15"});
  bool Saturates = L.take("sat");
  bool IsUnsigned = !L.typeAt(1).isSigned() && !L.typeAt(2).isSigned() &&
                    Form.starts_with("plus");
  if ((Saturates || !Scale.empty()) &&
      (IsUnsigned || TypeA == "uint32_t" || TypeB == "uint32_t"))
    return refuseDisputed(L);
  return L.assign(L.call(Header, "vmad",
                         {TypeA, TypeB, L.qualify(Form),
                          Scale.empty() ? "0" : Scale.drop_front(3).str(),
                          Saturates ? L.qualify("sat") : ""},
                         {ValueA, ValueB, L.read(C.Register, type("u32"))}));
}

static std::string lowerScalar(Lowering &L) {
  // vset has no destination type.
  unsigned FirstSource = L.opcode() == "vset" ? 0 : 1;
  bool IsSigned = FirstSource == 1 && L.typeAt(0).isSigned();
  Selected To = takeApart(L, 0);
  Field Merge = parseField(L, To.Selector);
  auto [TypeA, ValueA] = readField(L, takeApart(L, 1), L.typeAt(FirstSource));
  auto [TypeB, ValueB] =
      readField(L, takeApart(L, 2), L.typeAt(FirstSource + 1));
  std::string Destination = L.spell(integerType(Merge.Width, IsSigned));
  bool Saturates = L.take("sat");
  StringRef Extreme = L.takeOneOf({"min", "max"});
  bool MayOverflow =
      llvm::is_contained<StringRef>({"vadd", "vsub", "vshl"}, L.opcode());
  if (To.Selector == "h1" || (Saturates && Merge.Width < 32) ||
      (!Extreme.empty() && !Saturates && (MayOverflow || FirstSource == 0)))
    return refuseDisputed(L);
  std::string Result = L.call(Header, "video",
                              {takeOperation(L, L.opcode()), Destination, TypeA,
                               TypeB, Saturates ? L.qualify("sat") : ""},
                              {ValueA, ValueB});

  if (Merge.Width < 32)
    Result = L.call(Header, "bfi", {"uint32_t"},
                    {Result, L.readWord(3),
                     std::to_string(Merge.Index * Merge.Width),
                     std::to_string(Merge.Width)});
  else if (L.take("add"))
    Result = L.call(Header, "add", {Destination}, {Result, L.readWord(3)});
  else if (!Extreme.empty())
    Result =
        L.call(Header, Extreme, {"int64_t"},
               {Result, L.call("ptx", "mov", {Destination}, {L.readWord(3)})});
  return L.write(To.Register) + " = " + Result;
}

/// The digits of a selector such as `b3210`, each below \p Limit.
static SmallVector<unsigned> parseDigits(Lowering &L, StringRef Selector,
                                         unsigned Lanes, unsigned Limit) {
  StringRef Digits = Selector;
  SmallVector<unsigned> Values;
  if (Digits.consume_front(Lanes == 4 ? "b" : "h"))
    for (char Digit : Digits)
      Values.push_back(llvm::hexDigitValue(Digit));
  if (Values.empty() || *llvm::max_element(Values) >= Limit) {
    L.fail("'." + Selector + "' is not a selector");
    return {};
  }
  return Values;
}

/// Source \p Index, whose selector may pick elements from both sources.
static std::string readElements(Lowering &L, unsigned Index, unsigned Lanes) {
  auto Read = [&](unsigned I) {
    return L.read(takeApart(L, I).Register, type("u32"));
  };
  std::string Selector = takeApart(L, Index).Selector;
  if (Selector.empty())
    return Read(Index);
  SmallVector<unsigned> Picks = parseDigits(L, Selector, Lanes, 2 * Lanes);
  if (Picks.size() != Lanes)
    return L.fail("'." + Selector + "' must select " + Twine(Lanes) +
                  " elements");
  std::string Control = "0x";
  for (unsigned Pick : Picks)
    Control += Lanes == 4
                   ? std::to_string(Pick)
                   : std::to_string(2 * Pick + 1) + std::to_string(2 * Pick);
  return L.call(Header, "prmt", {}, {Read(1), Read(2), Control});
}

static std::string lowerSimd(Lowering &L, StringRef Name, unsigned Lanes) {
  unsigned FirstSource = Name == "vset" ? 0 : 1;
  auto Element = [&](unsigned Index) {
    return L.spell(integerType(32 / Lanes, L.typeAt(Index).isSigned()));
  };
  Selected To = takeApart(L, 0);
  unsigned Mask = 0;
  if (!To.Selector.empty())
    for (unsigned Lane : parseDigits(L, To.Selector, Lanes, Lanes))
      Mask |= 1U << Lane;
  std::string Modifier = L.take("sat")   ? L.qualify("sat")
                         : L.take("add") ? L.qualify("accumulate")
                                         : "";
  std::string Result = L.call(
      Header, "video_simd",
      {takeOperation(L, Name), Element(0), Element(FirstSource),
       Element(FirstSource + 1), Modifier},
      {readElements(L, 1, Lanes), readElements(L, 2, Lanes), L.readWord(3),
       Mask == 0 ? "" : "0x" + llvm::utohexstr(Mask, /*LowerCase=*/true)});
  return L.write(To.Register) + " = " + Result;
}

std::optional<std::string> lowerVideo(Lowering &L) {
  StringRef Name = L.opcode();
  if (Name == "vmad")
    return lowerVmad(L);
  if (Name == "vshl" || Name == "vshr")
    return lowerScalar(L);
  unsigned Lanes = Name.consume_back("2") ? 2 : Name.consume_back("4") ? 4 : 1;
  if (!llvm::is_contained<StringRef>(
          {"vadd", "vsub", "vavrg", "vabsdiff", "vmin", "vmax", "vset"}, Name))
    return std::nullopt;
  return Lanes == 1 ? lowerScalar(L) : lowerSimd(L, Name, Lanes);
}

} // namespace hipshift::ptx
