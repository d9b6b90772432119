//===- AccessBuilder.cpp - A wave's loads, stores and atomics -------------===//

#include "Sim/Jit/Loops/AccessBuilder.h"
#include "Sim/Jit/Loops/Widen.h"
#include "Sim/Machine/AccessState.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace hipshift::sim {

template <typename Signature> static void *code(Signature *Service) {
  return reinterpret_cast<void *>(Service);
}

Value *AccessBuilder::field(size_t Offset) {
  return E.CreatePtrAdd(State, E.getInt64(Offset));
}

Value *AccessBuilder::windowField(const Task &T, size_t Offset) {
  if (!Windows) {
    IRBuilderBase::InsertPointGuard Guard(E);
    E.SetInsertPointPastAllocas(E.GetInsertBlock()->getParent());
    Windows = E.CreateLoad(E.getPtrTy(), field(offsetof(AccessState, Windows)));
  }
  return E.CreateLoad(
      E.getInt64Ty(),
      E.CreatePtrAdd(Windows, E.getInt64(T.Number * sizeof(Window) + Offset)));
}

/// A pointer to a WaveAccess.
Constant *AccessBuilder::describe(const Task &T) {
  using enum WaveAccess::IndexType;
  WaveAccess Description = {.Scale = T.At.Scale,
                            .Bytes = uint32_t(T.Bytes),
                            .Check = T.Check.value_or(WaveAccess::Unchecked),
                            .Number = T.Number,
                            .Index = !T.At.Index ? None
                                     : T.At.Index->getType()->isIntegerTy(64)
                                         ? Long
                                     : T.At.IsSigned ? Signed
                                                     : Unsigned,
                            .IsWrite = isa<StoreInst>(T.I)};
  auto Bits =
      std::bit_cast<std::array<uint64_t, sizeof(WaveAccess) / 8>>(Description);
  Constant *Words = ConstantDataArray::get(E.getContext(), Bits);
  return new GlobalVariable(E.IR, Words->getType(), true,
                            GlobalValue::PrivateLinkage, Words);
}

/// Calls a service with State and up to four more arguments, through a function
/// that saves all registers, so that the usual case need not.
Value *AccessBuilder::callRarely(void *Service, ArrayRef<Value *> Arguments) {
  Type *Long = E.getInt64Ty();
  if (!Trampoline) {
    SmallVector<Type *> Words(5, Long);
    FunctionType *ServiceType = FunctionType::get(Long, Words, false);
    Words.push_back(Long);
    Trampoline = Function::Create(FunctionType::get(Long, Words, false),
                                  GlobalValue::InternalLinkage, "rare", E.IR);
    Trampoline->setCallingConv(CallingConv::PreserveAll);
    Trampoline->setDoesNotThrow();
    IRBuilder<> B(BasicBlock::Create(E.getContext(), "", Trampoline));
    SmallVector<Value *> Passed(make_pointer_range(Trampoline->args()));
    Value *Callee = B.CreateIntToPtr(Passed.pop_back_val(), B.getPtrTy());
    B.CreateRet(B.CreateCall(ServiceType, Callee, Passed));
  }
  SmallVector<Value *> Words = {E.toBits(State)};
  for (Value *Argument : Arguments)
    Words.push_back(E.toBits(Argument));
  Words.resize(5, PoisonValue::get(Long));
  Words.push_back(E.toBits(E.hostAddress(Service)));
  CallInst *Call = E.CreateCall(Trampoline, Words);
  Call->setCallingConv(CallingConv::PreserveAll);
  return Call;
}

/// Returns what either side gives, which may be null.
Value *AccessBuilder::branch(Value *IsUsual, function_ref<Value *()> Usual,
                             function_ref<Value *()> Rare) {
  BasicBlock *Sides[] = {E.createBlock(), E.createBlock()};
  BasicBlock *After = E.createBlock();
  E.CreateCondBr(IsUsual, Sides[0], Sides[1],
                 MDBuilder(E.getContext()).createLikelyBranchWeights());
  PHINode *Result = nullptr;
  for (auto [Side, Emit] : zip(Sides, std::array{Usual, Rare})) {
    E.SetInsertPoint(Side);
    if (Value *V = Emit()) {
      if (!Result)
        Result = PHINode::Create(V->getType(), 2, "", After);
      Result->addIncoming(V, E.GetInsertBlock());
    }
    E.CreateBr(After);
  }
  E.SetInsertPoint(After);
  return Result;
}

/// Index includes the bias, and may be a vector.
Value *AccessBuilder::addressOf(const Address &At, Value *Base, Value *Index) {
  Type *Long = Index->getType()->getWithNewBitWidth(64);
  return E.CreatePtrAdd(E.CreateAddrSpaceCast(Base, E.getPtrTy()),
                        E.CreateMul(E.CreateIntCast(Index, Long, At.IsSigned),
                                    ConstantInt::getSigned(Long, At.Scale)));
}

/// Starts is the offset of the Window's field that applies.
Value *AccessBuilder::isInWindow(const Task &T, Value *Address, size_t Starts) {
  auto Field = [&](size_t Offset) {
    Value *Scalar = windowField(T, Offset);
    return Address->getType()->isVectorTy() ? broadcast(E, Scalar) : Scalar;
  };
  Type *Long = Address->getType()->getWithNewType(E.getInt64Ty());
  Value *Offset = E.CreatePtrToInt(Address, Long);
  Offset = E.CreateSub(Offset, Field(offsetof(Window, Begin)));
  // The rotation makes a misaligned offset too large.
  Offset = E.CreateIntrinsic(
      Intrinsic::fshr, {Long},
      {Offset, Offset,
       ConstantInt::get(Long, Log2_32(K.Accesses[*T.Check].Alignment))});
  return E.CreateICmpULT(Offset, Field(Starts));
}

void AccessBuilder::emitForLane(const Task &T) {
  Value *Pointer = Values.uniform(T.At.Base);
  if (T.At.Index) {
    Value *Index = Values.get(T.At.Index);
    Pointer =
        addressOf(T.At, Pointer, E.CreateAdd(Index, Values.uniform(T.At.Bias)));
  }
  Pointer = E.CreateAddrSpaceCast(Pointer, E.getPtrTy());
  if (T.Check)
    branch(
        isInWindow(T, Pointer, offsetof(Window, LaneStarts)),
        [] { return nullptr; },
        [&] {
          callRarely(code(service::admit),
                     {describe(T), Pointer, Values.lane()});
          return nullptr;
        });
  // The host's atomics are slow, and no other thread can reach this memory.
  if (auto *Update = dyn_cast<AtomicRMWInst>(T.I);
      Update && Update->getSyncScopeID() == SyncScope::SingleThread) {
    Value *Operand = Values.get(Update->getValOperand());
    Value *Old = E.CreateAlignedLoad(T.I->getType(), Pointer, Align(1));
    E.CreateAlignedStore(
        buildAtomicRMWValue(Update->getOperation(), E, Old, Operand), Pointer,
        Align(1));
    return Values.set(*T.I, Old);
  }
  Instruction *Copy = T.I->clone();
  for (Use &Operand : Copy->operands())
    Operand = Operand.getOperandNo() == unsigned(isa<StoreInst>(Copy))
                  ? Pointer
                  : Values.get(Operand);
  Values.set(*T.I, E.Insert(Copy));
}

static Value *isAllSet(Emitter &E, Value *Flags) {
  return E.CreateICmpEQ(E.CreateBitCast(Flags, E.getInt8Ty()), E.getInt8(0xff));
}

Value *AccessBuilder::hasStride(Value *Index, int64_t Stride) {
  Value *&Test = StrideTests[{Index, Stride}];
  if (!Test) {
    SmallVector<Constant *> Steps;
    for (unsigned Lane = 0; Lane < ChunkLanes; ++Lane)
      Steps.push_back(
          ConstantInt::get(Index->getType()->getScalarType(), Lane * Stride));
    Value *First = broadcast(E, E.CreateExtractElement(Index, uint64_t(0)));
    Test = isAllSet(
        E,
        E.CreateICmpEQ(Index, E.CreateAdd(First, ConstantVector::get(Steps))));
  }
  return Test;
}

/// The host can leave lanes out only if their elements are large enough.
static bool canMask(const Task &T) {
  Type *Ty = getLoadStoreType(T.I);
  return Ty->isPointerTy() || Ty->getScalarSizeInBits() >= 32;
}

/// Whether inactive lanes can do as the others. A window is safe to read.
static bool ignoresMask(const Task &T) { return T.Check && isa<LoadInst>(T.I); }

Value *AccessBuilder::moveAdjacent(const Task &T, Value *Pointer,
                                   Value *Stored) {
  Type *Ty = getLoadStoreType(T.I);
  auto MoveAll = [&]() -> Value * {
    if (!Stored)
      return E.CreateAlignedLoad(widen(Ty), Pointer, Align(1));
    E.CreateAlignedStore(Stored, Pointer, Align(1));
    return nullptr;
  };
  if (ignoresMask(T) || !canMask(T))
    return MoveAll();
  // Some processors take long over a masked move.
  return branch(isAllSet(E, Values.activeInChunk()), MoveAll, [&]() -> Value * {
    if (!Stored)
      return E.CreateMaskedLoad(widen(Ty), Pointer, Align(1),
                                Values.activeFlags(Ty),
                                Constant::getNullValue(widen(Ty)));
    E.CreateMaskedStore(Stored, Pointer, Align(1), Values.activeFlags(Ty));
    return nullptr;
  });
}

Value *AccessBuilder::moveRarely(const Task &T, Value *Base, Value *Index,
                                 Value *Stored) {
  E.CreateAlignedStore(Index, field(offsetof(AccessState, Indices)), Align(1));
  Value *Data = field(offsetof(AccessState, Data));
  if (Stored)
    E.CreateAlignedStore(Stored, Data, Align(1));
  callRarely(code(service::moveChunk),
             {describe(T), Base, Values.lane(), Values.activeInChunk()});
  return Stored ? nullptr
                : E.CreateAlignedLoad(widen(T.I->getType()), Data, Align(1));
}

/// For lanes whose addresses are expected to be adjacent or the same.
Value *AccessBuilder::moveRegular(const Task &T, Value *Stored) {
  Value *Base = Values.uniform(T.At.Base), *Bias = Values.uniform(T.At.Bias);
  Value *Index = Values.get(T.At.Index);
  Value *First = E.CreateAdd(E.CreateExtractElement(Index, uint64_t(0)), Bias);
  Value *Pointer = addressOf(T.At, Base, First);
  bool IsAdjacent = T.Expected == Task::Adjacent;

  Value *IsUsual = hasStride(Index, *T.At.Stride);
  auto Require = [&](Value *Holds) { IsUsual = E.CreateAnd(IsUsual, Holds); };
  if (T.Check)
    Require(isInWindow(T, Pointer,
                       IsAdjacent ? offsetof(Window, ChunkStarts)
                                  : offsetof(Window, LaneStarts)));
  // The index must not wrap within the chunk. In LDS it is too small to.
  if (IsAdjacent && First->getType()->isIntegerTy(32) &&
      !(T.Check && K.Accesses[*T.Check].Shared)) {
    uint32_t Span = (ChunkLanes - 1) * *T.At.Stride;
    Require(T.At.IsSigned
                ? E.CreateICmpSLE(First, E.getInt32(INT32_MAX - Span))
                : E.CreateICmpULE(First, E.getInt32(UINT32_MAX - Span)));
  }
  if (!ignoresMask(T) && !IsAdjacent)
    Require(E.CreateIsNotNull(Values.activeInChunk()));
  else if (!ignoresMask(T) && !canMask(T))
    Require(isAllSet(E, Values.activeInChunk()));

  return branch(
      IsUsual,
      [&] {
        return IsAdjacent
                   ? moveAdjacent(T, Pointer, Stored)
                   : broadcast(E, E.CreateAlignedLoad(T.I->getType(), Pointer,
                                                      Align(1)));
      },
      [&] {
        return moveRarely(T, Base, E.CreateAdd(Index, broadcast(E, Bias)),
                          Stored);
      });
}

Value *AccessBuilder::gather(const Task &T) {
  Value *Base = Values.uniform(T.At.Base), *Index = Values.get(T.At.Index);
  Index = E.CreateAdd(Index, Values.get(T.At.Bias));
  Value *Pointers = addressOf(T.At, Base, Index);
  auto Load = [&] {
    Type *Element = E.getIntNTy(8 * T.Bytes);
    return E.CreateBitOrPointerCast(
        E.CreateMaskedGather(widen(Element), Pointers, Align(1),
                             Values.activeFlags(Element),
                             Constant::getNullValue(widen(Element))),
        widen(T.I->getType()));
  };
  if (!T.Check)
    return Load();
  Value *AreInside = E.CreateBitCast(
      isInWindow(T, Pointers, offsetof(Window, LaneStarts)), E.getInt8Ty());
  return branch(
      isAllSet(E, E.CreateOr(AreInside, E.CreateNot(Values.activeInChunk()))),
      Load, [&] { return moveRarely(T, Base, Index, nullptr); });
}

void AccessBuilder::emitAccess(const Task &T) {
  if (T.Over != Scope::Chunk)
    emitForLane(T);
  else if (isa<StoreInst>(T.I))
    moveRegular(T, Values.get(T.I->getOperand(0)));
  else
    Values.set(*T.I, T.Expected == Task::Scattered ? gather(T)
                                                   : moveRegular(T, nullptr));
}

void AccessBuilder::emitTracking(const Task &T) {
  Value *None = E.getInt64(0);
  E.callHost(code(service::trackWave),
             {State, describe(T), Values.uniform(T.At.Base),
              T.At.Index ? Values.slotOf(T.At.Index) : None,
              T.At.Index ? Values.uniform(T.At.Bias) : None, Values.active()});
}

} // namespace hipshift::sim
