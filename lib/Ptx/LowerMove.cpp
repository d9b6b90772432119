//===- LowerMove.cpp - Moves, conversions and special registers -----------===//

#include "Ptx/Lowering.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift::ptx {

/// The C++ integer expression for a special register such as %tid.x.
static std::string readSpecial(Lowering &L, StringRef Register) {
  auto [Name, Axis] = Register.drop_front().split('.');
  StringRef Vector = llvm::StringSwitch<StringRef>(Name)
                         .Case("tid", "threadIdx")
                         .Case("ntid", "blockDim")
                         .Case("ctaid", "blockIdx")
                         .Case("nctaid", "gridDim")
                         .Default("");
  if (!Vector.empty() && (Axis == "x" || Axis == "y" || Axis == "z"))
    return (Vector + "." + Axis).str();

  Name = Register.drop_front();
  if (llvm::is_contained<StringRef>({"laneid", "lanemask_eq", "lanemask_lt",
                                     "lanemask_le", "lanemask_gt",
                                     "lanemask_ge"},
                                    Name)) {
    L.use("warp");
    return "hipshift::" + (Name == "laneid" ? "lane_id" : Name.str()) + "()";
  }
  if (Name == "clock" || Name == "clock64")
    return "::clock64()";
  if (Name == "clock_hi")
    return "::clock64() >> 32";
  if (Name == "globaltimer" || Name == "globaltimer_lo" ||
      Name == "globaltimer_hi") {
    L.warn("'" + Register +
           "' becomes wall_clock64(), scaled to nanoseconds as if it ticked at "
           "100 MHz; hipDeviceAttributeWallClockRate has the real rate");
    return Name.ends_with("hi") ? "::wall_clock64() * 10 >> 32"
                                : "::wall_clock64() * 10";
  }
  if (Name == "warpid") {
    L.warn("'%warpid' becomes the warp's number within its block; unlike on "
           "NVIDIA, blocks that share a multiprocessor repeat those numbers");
    return L.call("ptx_warp", "warp_id", {}, {});
  }
  if (Name == "smid") {
    L.warn("'%smid' becomes __smid(), whose values have gaps and may exceed "
           "the number of multiprocessors");
    return "::__smid()";
  }
  if (Name.contains("cluster"))
    return L.fail("AMD has no thread block clusters; exchange the data through "
                  "global memory");
  return L.fail("AMD has no register like '" + Register +
                "'; pass the value as a kernel argument");
}

static std::string lowerMov(Lowering &L) {
  const Type &T = L.typeAt();
  const Argument &To = L.argument(0);
  const Argument &From = L.argument(1);
  if (T.isPredicate())
    return L.assign(L.readPredicate(1));
  if (StringRef Special = L.specialRegister(From.Values.front());
      !Special.empty() && From.What == Argument::Shape::Single)
    return L.assignInteger(readSpecial(L, Special));

  // Any type of the right size will do, so the plainest is named.
  std::string Whole =
      T.Builtin.empty() ? L.spell(integerType(T.Width)) : L.spell(T);
  bool Unpacks = To.What == Argument::Shape::Vector;
  if (!Unpacks && From.What != Argument::Shape::Vector)
    return L.assign(L.call("ptx", "mov", {Whole}, {L.read(1, T)}));

  ArrayRef<Value> Parts = Unpacks ? To.Values : From.Values;
  if ((Parts.size() != 2 && Parts.size() != 4) || T.Width / Parts.size() < 8)
    return L.fail("the vector does not fit the type");
  const Type &Part = type("b" + std::to_string(T.Width / Parts.size()));
  SmallVector<std::string> Arguments;
  if (Unpacks)
    Arguments.push_back(L.read(1, T));
  for (const Value &V : Parts)
    Arguments.push_back(Unpacks ? L.write(V) : L.read(V, Part));
  std::string Call =
      L.call("ptx", Unpacks ? "unpack" : "pack", {Whole}, Arguments);
  return Unpacks ? Call : L.assign(Call);
}

static std::string lowerCvtPack(Lowering &L) {
  L.require({"sat"});
  StringRef Tiny = L.takeOneOf({"u4", "s4", "u2", "s2"});
  StringRef To = Tiny.empty() ? StringRef(L.typeAt().Name) : Tiny;
  SmallVector<std::string> Sources = {L.readWord(1), L.readWord(2)};
  if (!To.ends_with("16"))
    Sources.push_back(L.readWord(3));
  // The sources' types are always .s32 and .b32.
  L.typeAt(Sources.size() - 2 + Tiny.empty());
  return L.assign(
      L.call("ptx_convert", "cvt_pack",
             {To.drop_front().str(), To.starts_with("s") ? "true" : "false"},
             Sources));
}

static std::string lowerCvt(Lowering &L) {
  const Type &To = L.typeAt(0);
  const Type &From = L.typeAt(1);
  SmallVector<StringRef> Modifiers = L.takeFloatModifiers();
  if (StringRef Whole = L.takeOneOf({"rni", "rzi", "rmi", "rpi"});
      !Whole.empty()) {
    if (Whole != "rni")
      Modifiers.push_back(Whole.drop_back());
    if (To.isFloat())
      Modifiers.push_back("integral");
  }
  for (StringRef Name : {"rna", "satfinite"})
    if (L.take(Name))
      Modifiers.push_back(Name);

  StringRef Special = L.specialRegister(L.argument(1).Values.front());
  SmallVector<std::string> Sources = {
      Special.empty() ? L.read(1, From) : readSpecial(L, Special)};
  if (To.isPair() && !From.isPair())
    Sources.push_back(L.read(2, From));
  return L.assign(L.call("ptx_convert", "cvt",
                         {L.spell(To), L.spell(From), L.spell(Modifiers)},
                         Sources));
}

std::optional<std::string> lowerMove(Lowering &L) {
  if (L.opcode() == "mov")
    return lowerMov(L);
  if (L.opcode() == "cvt")
    return L.take("pack") ? lowerCvtPack(L) : lowerCvt(L);
  return std::nullopt;
}

} // namespace hipshift::ptx
