//===- Frame.cpp - Where a wave's values are ------------------------------===//

#include "Sim/Jit/Loops/Frame.h"
#include "Sim/Jit/Loops/Flatten.h"
#include "Sim/Jit/Loops/Widen.h"
#include "Sim/Machine/WaveCode.h"
#include "llvm/Support/SaveAndRestore.h"

namespace hipshift::sim {

static bool isFlag(const Value *V) { return V->getType()->isIntegerTy(1); }

size_t Frame::allocate(size_t Bytes) {
  size_t Offset =
      alignTo(Size, std::min<size_t>(PowerOf2Ceil(Bytes + !Bytes), 32));
  Size = Offset + Bytes;
  return Offset;
}

static size_t offsetOf(Input Which) {
  switch (Which) {
  case Input::Arguments:
    return offsetof(WaveRegisters, Arguments);
  case Input::Group:
    return offsetof(WaveRegisters, Group);
  case Input::Private:
    return offsetof(WaveRegisters, Private);
  case Input::Lane:
    return offsetof(WaveRegisters, Lanes);
  case Input::X:
    return offsetof(WaveRegisters, X);
  case Input::Y:
    return offsetof(WaveRegisters, Y);
  case Input::Z:
    return offsetof(WaveRegisters, Z);
  case Input::Index:
    return offsetof(WaveRegisters, Index);
  }
  llvm_unreachable("all inputs are listed");
}

Value *Frame::slotOf(Value *V) {
  if (auto *A = dyn_cast<Argument>(V))
    return E.CreatePtrAdd(Registers, E.getInt64(offsetOf(inputOf(*A))));
  auto [Offset, IsNew] = Offsets.try_emplace(V);
  if (IsNew) {
    size_t Bytes = E.IR.getDataLayout().getTypeStoreSize(V->getType());
    Offset->second = allocate(!varies(V)  ? Bytes
                              : isFlag(V) ? sizeof(LaneMask)
                                          : Bytes * E.Gpu.Lanes);
  }
  return at(Offset->second);
}

/// The part of a varying value's slot that is the lane's or the chunk's.
Value *Frame::placeOf(Value *V) {
  if (isFlag(V))
    return E.CreatePtrAdd(slotOf(V), E.CreateLShr(Lane, 3));
  size_t Bytes = E.IR.getDataLayout().getTypeStoreSize(V->getType());
  return E.CreatePtrAdd(slotOf(V), E.CreateMul(Lane, E.getInt64(Bytes)));
}

void Frame::activate(Value *Lanes) {
  Active = Lanes;
  Lane = E.CreateBinaryIntrinsic(Intrinsic::cttz, Active, E.getTrue());
  Uniforms.clear();
  InIteration.clear();
}

void Frame::emitLoop(function_ref<void()> Body) {
  // Chunks go from the first active lane to the last, whatever lies between.
  Value *Start = Active, *Last = nullptr;
  if (Over == Scope::Chunk) {
    Start = E.CreateAnd(Lane, -uint64_t(ChunkLanes));
    Last = E.CreateXor(
        E.CreateBinaryIntrinsic(Intrinsic::ctlz, Active, E.getTrue()), 63);
  }
  BasicBlock *Header = E.createBlock();
  BeforeLoop = E.CreateBr(Header);
  E.SetInsertPoint(Header);
  PHINode *Counter = E.CreatePHI(E.getInt64Ty(), 2);
  Counter->addIncoming(Start, BeforeLoop->getParent());
  Lane = Last ? Counter
              : E.CreateBinaryIntrinsic(Intrinsic::cttz, Counter, E.getTrue());
  Body();

  Value *Next = Last
                    ? E.CreateAdd(Counter, E.getInt64(ChunkLanes))
                    : E.CreateAnd(Counter, E.CreateSub(Counter, E.getInt64(1)));
  Counter->addIncoming(Next, E.GetInsertBlock());
  BasicBlock *After = E.createBlock();
  E.CreateCondBr(Last ? E.CreateICmpULE(Next, Last) : E.CreateIsNotNull(Next),
                 Header, After);
  E.SetInsertPoint(After);
}

void Frame::forEach(Scope Each, function_ref<void()> Body) {
  InIteration.clear();
  if (Each == Scope::Wave)
    return Body();
  SaveAndRestore KeepScope(Over, Each);
  SaveAndRestore KeepLane(Lane);
  SaveAndRestore KeepBranch(BeforeLoop);
  emitLoop(Body);
}

Value *Frame::activeInChunk() {
  return E.CreateTrunc(E.CreateLShr(Active, Lane), E.getInt8Ty());
}

Value *Frame::activeFlags(Type *Ty) {
  return spread(E, E.CreateBitCast(activeInChunk(), widen(E.getInt1Ty())), Ty);
}

Value *Frame::uniform(Value *V) {
  if (isa<Constant>(V))
    return V;
  Value *&Known = Uniforms[V];
  if (!Known) {
    IRBuilderBase::InsertPointGuard Guard(E);
    if (BeforeLoop)
      E.SetInsertPoint(BeforeLoop);
    Known = E.CreateAlignedLoad(V->getType(), slotOf(V), Align(1));
  }
  return Known;
}

Value *Frame::load(Value *V) {
  Type *Ty = Over == Scope::Chunk ? widen(V->getType()) : V->getType();
  if (!isFlag(V))
    return E.CreateAlignedLoad(Ty, placeOf(V), Align(1));
  Value *Byte = E.CreateLoad(E.getInt8Ty(), placeOf(V));
  if (Over == Scope::Chunk)
    return E.CreateBitCast(Byte, Ty);
  return E.CreateTrunc(
      E.CreateLShr(Byte, E.CreateTrunc(E.CreateAnd(Lane, 7), E.getInt8Ty())),
      Ty);
}

Value *Frame::get(Value *V) {
  if (!varies(V) && Over != Scope::Chunk)
    return uniform(V);
  if (Value *Known = InIteration.lookup(V))
    return Known;
  if (varies(V))
    return InIteration[V] = load(V);
  Value *Scalar = uniform(V);
  IRBuilderBase::InsertPointGuard Guard(E);
  E.SetInsertPoint(BeforeLoop);
  return InIteration[V] = broadcast(E, Scalar);
}

Value *Frame::lanesWith(Value *Flag) {
  return varies(Flag) ? E.CreateLoad(E.getInt64Ty(), slotOf(Flag))
                      : E.CreateSExt(uniform(Flag), E.getInt64Ty());
}

void Frame::set(Instruction &I, Value *To) {
  (varies(&I) ? InIteration : Uniforms)[&I] = To;
  if (P.Kept.contains(&I))
    store(I, To, /*Blends=*/false);
}

void Frame::store(Instruction &I, Value *To, bool Blends) {
  Value *Place = varies(&I) ? placeOf(&I) : slotOf(&I);
  if (varies(&I) && isFlag(&I)) {
    Type *Byte = E.getInt8Ty();
    Value *Own = nullptr;
    if (Over == Scope::Chunk) {
      To = E.CreateBitCast(To, Byte);
      Own = Blends ? activeInChunk() : nullptr;
    } else {
      To = E.CreateSExt(To, Byte);
      Own =
          E.CreateShl(E.getInt8(1), E.CreateTrunc(E.CreateAnd(Lane, 7), Byte));
    }
    if (Own)
      To = E.CreateOr(E.CreateAnd(To, Own),
                      E.CreateAnd(E.CreateLoad(Byte, Place), E.CreateNot(Own)));
  } else if (Blends && Over == Scope::Chunk) {
    To = E.CreateSelect(activeFlags(I.getType()), To, load(&I));
  }
  E.CreateAlignedStore(To, Place, Align(1));
}

} // namespace hipshift::sim
