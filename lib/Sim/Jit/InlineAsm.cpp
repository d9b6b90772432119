//===- InlineAsm.cpp - The assembly in ROCm's own headers -----------------===//
//
// rocPRIM, hipCUB and the device library use inline assembly for loads and
// stores with cache hints, for waits, and as a barrier to optimisation.
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/InlineAsm.h"
#include "Sim/Jit/Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift::sim {

/// The instructions in the statement that do more than wait.
static SmallVector<StringRef> effectiveLines(StringRef Text) {
  SmallVector<StringRef> Lines;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.split(';').first.trim();
    if (!Line.empty() && !Line.starts_with("s_wait") &&
        !Line.starts_with("s_nop"))
      Lines.push_back(Line);
  }
  return Lines;
}

static unsigned accessBits(StringRef Suffix) {
  return StringSwitch<unsigned>(Suffix)
      .Cases({"byte", "ubyte", "sbyte", "b8", "u8", "i8"}, 8)
      .Cases({"short", "ushort", "sshort", "b16", "u16", "i16"}, 16)
      .Cases({"dword", "b32"}, 32)
      .Cases({"dwordx2", "b64"}, 64)
      .Cases({"dwordx4", "b128"}, 128)
      .Default(0);
}

/// Lowers "flat_load_dword $0, $1 glc" and its kin.
static bool lowerAccess(Emitter &E, CallInst &Call, StringRef Line) {
  auto [Mnemonic, Operands] = Line.split(' ');
  auto [Space, Rest] = Mnemonic.split('_');
  auto [Verb, Suffix] = Rest.split('_');
  unsigned Width = accessBits(Suffix);
  if (!is_contained({"flat", "global", "ds"}, Space) || !Width ||
      !Operands.starts_with("$0, $1") || Operands.contains("offset") ||
      Call.arg_empty() || !Call.getArgOperand(0)->getType()->isPointerTy())
    return false;

  Value *Address = Call.getArgOperand(0);
  Type *Integer = E.getIntNTy(Width);
  // As a vector, 128 bits move in one piece.
  Type *Moved =
      Width == 128 ? FixedVectorType::get(E.getInt64Ty(), 2) : Integer;
  auto AsInteger = [&](Type *Ty) {
    return E.getIntNTy(Ty->getPrimitiveSizeInBits());
  };
  if (is_contained({"load", "read"}, Verb) &&
      Call.getType()->getPrimitiveSizeInBits() != 0) {
    Value *Loaded =
        E.CreateBitCast(E.CreateLoad(Moved, Address, true), Integer);
    bool IsSigned = is_contained({"sbyte", "sshort", "i8", "i16"}, Suffix);
    Loaded = E.CreateIntCast(Loaded, AsInteger(Call.getType()), IsSigned);
    E.replace(Call, E.CreateBitCast(Loaded, Call.getType()));
    return true;
  }
  if (is_contained({"store", "write"}, Verb) && Call.arg_size() > 1 &&
      Call.getType()->isVoidTy() &&
      Call.getArgOperand(1)->getType()->getPrimitiveSizeInBits() != 0) {
    Value *Data = Call.getArgOperand(1);
    Data = E.CreateZExtOrTrunc(
        E.CreateBitCast(Data, AsInteger(Data->getType())), Integer);
    E.CreateStore(E.CreateBitCast(Data, Moved), Address, true);
    E.replace(Call, nullptr);
    return true;
  }
  return false;
}

/// An empty statement passes each input that is tied to an output through.
static Value *passThrough(Emitter &E, CallInst &Call, InlineAsm &Asm) {
  if (Call.getType()->isVoidTy())
    return nullptr;
  Value *Result = Constant::getNullValue(Call.getType());
  unsigned Argument = 0;
  for (const InlineAsm::ConstraintInfo &Info : Asm.ParseConstraints()) {
    if (!Info.hasArg())
      continue;
    Value *Input = Call.getArgOperand(Argument++);
    unsigned Output;
    if (StringRef(Info.Codes.front()).getAsInteger(10, Output))
      continue;
    Result = Call.getType()->isStructTy()
                 ? E.CreateInsertValue(Result, Input, Output)
                 : Input;
  }
  return Result;
}

void lowerInlineAsm(Emitter &E) {
  E.forEach<CallInst>([&](CallInst &Call) {
    auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand());
    if (!Asm)
      return;
    SmallVector<StringRef> Lines = effectiveLines(Asm->getAsmString());
    if (Lines.empty())
      E.replace(Call, passThrough(E, Call, *Asm));
    else if (Lines.size() > 1 || !lowerAccess(E, Call, Lines.front()))
      E.replaceWithStop(Call, "not simulated: inline assembly '" +
                                  join(Lines, "; ") + "'");
  });
}

} // namespace hipshift::sim
