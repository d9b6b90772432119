//===- Emitter.cpp - Calls from kernels into the simulator ----------------===//

#include "Sim/Jit/Backend.h"
#include "Sim/Jit/Lowering.h"
#include "Sim/Machine/Services.h"
#include "llvm/Analysis/ValueTracking.h"

namespace hipshift::sim {

void Emitter::replace(Instruction &I, Value *With) {
  if (!I.getType()->isVoidTy())
    I.replaceAllUsesWith(With);
  I.eraseFromParent();
}

void Emitter::erase(Function &F) {
  Lanes.erase(&F);
  F.eraseFromParent();
}

Value *Emitter::toBits(Value *V) {
  Type *Ty = V->getType();
  if (Ty->isPointerTy())
    return CreatePtrToInt(CreateAddrSpaceCast(V, getPtrTy()), getInt64Ty());
  return CreateZExt(CreateBitCast(V, getIntNTy(Ty->getPrimitiveSizeInBits())),
                    getInt64Ty());
}

Value *Emitter::fromBits(Value *Bits, Type *Ty) {
  if (Ty->isPointerTy())
    return CreateAddrSpaceCast(CreateIntToPtr(Bits, getPtrTy()), Ty);
  return CreateBitCast(
      CreateTrunc(Bits, getIntNTy(Ty->getPrimitiveSizeInBits())), Ty);
}

Value *Emitter::hostAddress(void *Address) {
  return CreatePtrAdd(
      IR.getOrInsertFunction(SimulatorSymbol, getVoidTy()).getCallee(),
      getInt64(static_cast<char *>(Address) - simulatorBase()));
}

void *hostFunctionOf(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  if (!Call || !isa<ConstantExpr>(Call->getCalledOperand()))
    return nullptr;
  int64_t Offset;
  const Value *Base = GetPointerBaseWithConstantOffset(
      Call->getCalledOperand(), Offset, Call->getDataLayout());
  return Base->getName() == SimulatorSymbol ? simulatorBase() + Offset
                                            : nullptr;
}

Value *Emitter::callHost(void *Address, ArrayRef<Value *> Arguments,
                         Type *Result) {
  SmallVector<Value *> Words;
  for (Value *Argument : Arguments)
    Words.push_back(toBits(Argument));
  Value *Call = CreateCall(
      FunctionType::get(getInt64Ty(),
                        SmallVector<Type *>(Words.size(), getInt64Ty()), false),
      hostAddress(Address), Words);
  return Result && !Result->isVoidTy() ? fromBits(Call, Result) : nullptr;
}

Value *Emitter::lane() {
  Function *F = GetInsertBlock()->getParent();
  Value *&Lane = Lanes[F];
  if (!Lane) {
    InsertPointGuard Guard(*this);
    SetInsertPoint(&F->getEntryBlock(), F->getEntryBlock().begin());
    Lane = callHost(reinterpret_cast<void *>(service::currentLane), {},
                    getInt64Ty());
  }
  return Lane;
}

void Emitter::setInsertPointAtEntry(Function &F) {
  SetInsertPoint(&F.getEntryBlock());
  SetInsertPoint(cast<Instruction>(lane())->getNextNode());
}

Value *Emitter::laneRegister(size_t Offset, Type *Ty) {
  return CreateLoad(
      Ty, CreatePtrAdd(CreateIntToPtr(lane(), getPtrTy()), getInt64(Offset)));
}

Value *Emitter::groupRegister(size_t Offset, Type *Ty) {
  Value *Group = laneRegister(offsetof(LaneRegisters, Group), getPtrTy());
  return CreateLoad(Ty, CreatePtrAdd(Group, getInt64(Offset)));
}

Value *Emitter::ldsBase() {
  return groupRegister(offsetof(GroupRegisters, Lds), getPtrTy());
}

Value *Emitter::message(const Twine &Text) {
  Value *&Known = Messages[Text.str()];
  if (!Known)
    Known = CreateGlobalString(Text.str(), "message", Flat, &IR);
  return Known;
}

void Emitter::stopWith(const Twine &Message) {
  callService(service::stopKernel, {message(Message), line()});
}

void Emitter::stopIf(Value *Condition, const Twine &Message) {
  callService(service::stopIf, {Condition, message(Message), line()});
}

void Emitter::replaceWithStop(Instruction &I, const Twine &Message) {
  stopWith(Message);
  replace(I, I.getType()->isVoidTy() ? nullptr : PoisonValue::get(I.getType()));
}

Value *Emitter::perElement(Type *Result, ArrayRef<Value *> Operands,
                           function_ref<Value *(ArrayRef<Value *>)> Compute) {
  auto *Vector = dyn_cast<FixedVectorType>(Result);
  if (!Vector)
    return Compute(Operands);
  Value *All = Constant::getNullValue(Result);
  for (uint64_t I = 0; I < Vector->getNumElements(); ++I) {
    SmallVector<Value *> Elements;
    for (Value *Operand : Operands)
      Elements.push_back(CreateExtractElement(Operand, I));
    All = CreateInsertElement(All, Compute(Elements), I);
  }
  return All;
}

} // namespace hipshift::sim
