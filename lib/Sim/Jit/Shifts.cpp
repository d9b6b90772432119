//===- Shifts.cpp - Shifts by the width or more ---------------------------===//
//
// AMD's GPUs use the low bits of a shift's count, and NVIDIA's shift every bit
// out. A count that is out of range is often harmless: in a rotation, or where
// a test discards the result. So each value that such a shift may affect gets a
// twin, which holds what NVIDIA would compute. The run stops where the two
// differ and the value has an effect: in a store, an address, a branch or a
// call.
//
//===----------------------------------------------------------------------===//

#include "Sim/Jit/Accesses.h"
#include "Sim/Jit/Lowering.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

namespace hipshift::sim {

/// Carries a twin from a `ret` to its call. No lane waits between the two.
static uint64_t exchangeReturned(uint64_t Twin) {
  static thread_local uint64_t Returned;
  return std::exchange(Returned, Twin);
}

static bool mayOverflow(const BinaryOperator &Shift) {
  return computeKnownBits(Shift.getOperand(1), Shift.getDataLayout())
      .getMaxValue()
      .uge(Shift.getType()->getScalarSizeInBits());
}

/// The loads and stores of a local variable, if nothing else uses its address.
static std::optional<SmallVector<Instruction *>> accessesOfLocal(Value &Pointer,
                                                                 Type *Ty) {
  auto *Slot = dyn_cast<AllocaInst>(Pointer.stripPointerCasts());
  if (!Slot)
    return std::nullopt;
  SmallVector<Instruction *> Accesses;
  SmallVector<Value *> Addresses{Slot};
  while (!Addresses.empty())
    for (Use &U : Addresses.pop_back_val()->uses()) {
      auto *I = cast<Instruction>(U.getUser());
      if (isa<AddrSpaceCastInst>(I))
        Addresses.push_back(I);
      else if (getLoadStorePointerOperand(I) == U && getLoadStoreType(I) == Ty)
        Accesses.push_back(I);
      else
        return std::nullopt;
    }
  return Accesses;
}

/// The calls of \p F, if all are direct and its result fits in a word.
static std::optional<SmallVector<Instruction *>> callsOf(Function &F) {
  Type *Ty = F.getReturnType();
  if (F.hasAddressTaken() || (!Ty->isIntegerTy() && !Ty->isFloatingPointTy()) ||
      Ty->getPrimitiveSizeInBits() > 64)
    return std::nullopt;
  return to_vector(
      map_range(F.users(), [](User *U) { return cast<Instruction>(U); }));
}

/// Whether \p I only computes, so that the optimiser may have moved it out from
/// under its guard.
static bool isPure(const Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  return isa<PHINode>(I) ||
         (isSafeToSpeculativelyExecute(&I) && !I.mayReadFromMemory() &&
          !(Call && (Call->isConvergent() || !isa<IntrinsicInst>(Call))));
}

namespace {

class TwinBuilder {
public:
  explicit TwinBuilder(Emitter &E) : E(E) {}

  void run(ArrayRef<BinaryOperator *> Shifts);

private:
  void follow(Use &U);
  Instruction *copy(Instruction &I);
  Value *twinOf(Value *V) const { return Twins.lookup_or(V, V); }
  void clamp(BinaryOperator &Twin);
  void check(Use &U);

  Emitter &E;
  /// All that needs a twin: values, and stores and returns that pass one on.
  SetVector<Instruction *> Affected;
  SmallVector<Use *> Effects;
  DenseMap<Value *, Value *> Twins;
  DenseMap<Value *, AllocaInst *> Slots;
};

} // namespace

void TwinBuilder::follow(Use &U) {
  auto &I = *cast<Instruction>(U.getUser());
  // The optimiser freezes a condition where either way leads to the same
  // result.
  if (isa<FreezeInst>(I) && I.getType()->isIntegerTy(1))
    return;
  if (isPure(I)) {
    Affected.insert(&I);
  } else if (auto *Store = dyn_cast<StoreInst>(&I);
             Store && U.getOperandNo() == 0 &&
             isPrivatePointer(Store->getPointerOperand())) {
    // Without optimisation every variable lies in memory. Arrays are not
    // followed.
    if (auto Accesses =
            accessesOfLocal(*Store->getPointerOperand(), U->getType()))
      Affected.insert_range(*Accesses);
  } else if (!isa<ReturnInst>(I)) {
    Effects.push_back(&U);
  } else if (auto Calls = callsOf(*I.getFunction())) {
    Affected.insert_range(*Calls);
    for (BasicBlock &Block : *I.getFunction())
      if (isa<ReturnInst>(Block.getTerminator()))
        Affected.insert(Block.getTerminator());
  }
}

/// The copy still has the operands of \p I.
Instruction *TwinBuilder::copy(Instruction &I) {
  void *Exchange = reinterpret_cast<void *>(exchangeReturned);
  if (isa<ReturnInst>(I))
    return nullptr;
  E.SetInsertPoint(I.getNextNode());
  if (isa<CallInst>(I) && !isa<IntrinsicInst>(I)) {
    Twins[&I] = E.callHost(Exchange, {E.getInt64(0)}, I.getType());
    return nullptr;
  }
  Instruction *Twin = E.Insert(I.clone());
  Twins[&I] = Twin;
  if (Value *Pointer = getLoadStorePointerOperand(&I)) {
    auto *Original = cast<AllocaInst>(Pointer->stripPointerCasts());
    AllocaInst *&Slot = Slots[Original];
    if (!Slot) {
      E.SetInsertPoint(Original);
      Slot = E.Insert(cast<AllocaInst>(Original->clone()));
      // The two must agree even before the variable is set.
      E.SetInsertPoint(Original->getNextNode());
      E.CreateStore(E.CreateLoad(getLoadStoreType(&I), Original), Slot);
    }
    Twin->replaceUsesOfWith(Pointer, Slot);
  }
  return Twin;
}

void TwinBuilder::clamp(BinaryOperator &Twin) {
  Type *Ty = Twin.getType();
  Constant *Last = ConstantInt::get(Ty, Ty->getScalarSizeInBits() - 1);
  E.SetInsertPoint(&Twin);
  Value *IsWide = E.CreateICmpUGT(Twin.getOperand(1), Last);
  Twin.setOperand(1, E.CreateSelect(IsWide, Last, Twin.getOperand(1)));
  if (Twin.getOpcode() != Instruction::AShr)
    Twin.setOperand(0, E.CreateSelect(IsWide, Constant::getNullValue(Ty),
                                      Twin.getOperand(0)));
}

void TwinBuilder::check(Use &U) {
  Type *Ty = U->getType();
  if (!Ty->isPointerTy() && !Ty->getPrimitiveSizeInBits())
    return;
  E.SetInsertPoint(cast<Instruction>(U.getUser()));
  const auto Bits = [&](Value *V) {
    return Ty->isPointerTy()
               ? V
               : E.CreateBitCast(V, E.getIntNTy(Ty->getPrimitiveSizeInBits()));
  };
  E.stopIf(E.CreateICmpNE(Bits(U), Bits(twinOf(U))),
           "a shift's count is out of range and its result is used, which "
           "differs on NVIDIA; test the count, or call 'hipshift::shift_left' "
           "or 'shift_right'");
}

void TwinBuilder::run(ArrayRef<BinaryOperator *> Shifts) {
  Affected.insert_range(Shifts);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t Next = 0; Next < Affected.size(); ++Next)
    for (Use &U : Affected[Next]->uses())
      follow(U);

  SmallVector<Instruction *> Copies;
  for (Instruction *I : Affected)
    if (Instruction *Twin = copy(*I))
      Copies.push_back(Twin);
  for (Instruction *Twin : Copies)
    for (Use &Operand : Twin->operands())
      Operand = twinOf(Operand);
  for (Instruction *I : Affected)
    if (isa<ReturnInst>(I)) {
      E.SetInsertPoint(I);
      E.callHost(reinterpret_cast<void *>(exchangeReturned),
                 {twinOf(I->getOperand(0))});
    }
  for (BinaryOperator *Shift : Shifts)
    clamp(*cast<BinaryOperator>(Twins[Shift]));
  for (Use *U : Effects)
    check(*U);
}

void lowerShifts(Emitter &E, Checks Level) {
  SmallVector<BinaryOperator *> Shifts;
  E.forEach<BinaryOperator>([&](BinaryOperator &I) {
    if (I.isShift() && isPowerOf2_32(I.getType()->getScalarSizeInBits()) &&
        mayOverflow(I))
      Shifts.push_back(&I);
  });
  if (Level != Checks::None)
    TwinBuilder(E).run(Shifts);
  for (BinaryOperator *Shift : Shifts) {
    E.SetInsertPoint(Shift);
    Shift->setOperand(1,
                      E.CreateAnd(Shift->getOperand(1),
                                  Shift->getType()->getScalarSizeInBits() - 1));
  }
}

} // namespace hipshift::sim
