//===- Intrinsics.cpp - AMDGPU intrinsics that concern one lane -----------===//

#include "Sim/Jit/Lowering.h"
#include "Sim/Machine/Alu.h"
#include "Sim/Machine/Services.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

namespace hipshift::sim {

static Value *callAlu(Emitter &E, IntrinsicInst &I, const AluInstruction &Alu) {
  SmallVector<Value *> Operands(I.args());
  if (Alu.Operands == AluInstruction::Exact)
    return E.callHost(Alu.Function, Operands, I.getType());
  auto Flush = [&](Value *X) {
    return Alu.Operands == AluInstruction::WidenedFlushing ? flushDenormal(E, X)
                                                           : X;
  };
  for (Value *&X : Operands)
    if (X->getType()->isFloatingPointTy())
      X = E.CreateFPExt(Flush(X), E.getDoubleTy());
  return Flush(E.CreateFPTrunc(
      E.callHost(Alu.Function, Operands, E.getDoubleTy()), I.getType()));
}

/// v_rcp, v_rsq and v_sqrt, correctly rounded.
static Value *rootOrReciprocal(Emitter &E, Value *X, bool TakesRoot,
                               bool Inverts) {
  Value *Result = flushDenormal(E, X);
  if (TakesRoot && Inverts)
    Result = E.CreateFPExt(Result, E.getDoubleTy());
  if (TakesRoot)
    Result = E.CreateUnaryIntrinsic(Intrinsic::sqrt, Result);
  if (Inverts)
    Result = E.CreateFDiv(ConstantFP::get(Result->getType(), 1), Result);
  return flushDenormal(E, E.CreateFPTrunc(Result, X->getType()));
}

static Value *laneIndex(Emitter &E) {
  return E.laneRegister(offsetof(LaneRegisters, Index), E.getInt32Ty());
}

/// v_mbcnt: adds the bits of one half of a mask that lie below this lane.
static Value *countBelow(Emitter &E, IntrinsicInst &I, unsigned FirstLane) {
  Value *Below = E.CreateSub(
      E.CreateShl(E.getInt64(1), E.CreateZExt(laneIndex(E), E.getInt64Ty())),
      E.getInt64(1));
  Below = E.CreateTrunc(E.CreateLShr(Below, FirstLane), E.getInt32Ty());
  return E.CreateAdd(E.CreateUnaryIntrinsic(
                         Intrinsic::ctpop, E.CreateAnd(Below, I.getOperand(0))),
                     I.getOperand(1));
}

/// v_cmp_class: Mask selects classes in the order of llvm.is.fpclass.
static Value *isOfClass(Emitter &E, Value *X, Value *Mask) {
  Value *Result = E.getFalse();
  for (unsigned Class = 1; Class & fcAllFlags; Class <<= 1)
    Result = E.CreateOr(
        Result, E.CreateAnd(E.createIsFPClass(X, Class),
                            E.CreateIsNotNull(E.CreateAnd(Mask, Class))));
  return Result;
}

static Value *fraction(Emitter &E, Value *X) {
  APFloat BelowOne(X->getType()->getFltSemantics(), 1);
  BelowOne.next(/*nextDown=*/true);
  return E.CreateMinimum(
      E.CreateFSub(X, E.CreateUnaryIntrinsic(Intrinsic::floor, X)),
      ConstantFP::get(X->getType(), BelowOne));
}

static Value *frexpPart(Emitter &E, Value *X, unsigned Part) {
  return E.CreateExtractValue(
      E.CreateIntrinsic(Intrinsic::frexp, {X->getType(), E.getInt32Ty()}, {X}),
      Part);
}

/// The intrinsic's value, null if it has none, and nothing if it is unknown.
static std::optional<Value *> lower(Emitter &E, IntrinsicInst &I,
                                    const Kernel &K) {
  constexpr uint64_t GetRealTime = 131;
  Type *Ty = I.getType();
  auto Thread = [&](size_t Axis) {
    return E.laneRegister(offsetof(LaneRegisters, Id) + Axis, Ty);
  };
  auto Block = [&](size_t Axis) {
    return E.groupRegister(offsetof(GroupRegisters, Id) + Axis, Ty);
  };
  auto Service = [&](auto *Function) {
    return E.callService(Function, SmallVector<Value *>(I.args()), Ty);
  };

  switch (I.getIntrinsicID()) {
  case Intrinsic::amdgcn_workitem_id_x:
    return Thread(offsetof(Dim3, X));
  case Intrinsic::amdgcn_workitem_id_y:
    return Thread(offsetof(Dim3, Y));
  case Intrinsic::amdgcn_workitem_id_z:
    return Thread(offsetof(Dim3, Z));
  case Intrinsic::amdgcn_workgroup_id_x:
    return Block(offsetof(Dim3, X));
  case Intrinsic::amdgcn_workgroup_id_y:
    return Block(offsetof(Dim3, Y));
  case Intrinsic::amdgcn_workgroup_id_z:
    return Block(offsetof(Dim3, Z));
  case Intrinsic::amdgcn_implicitarg_ptr:
    return E.groupRegister(offsetof(GroupRegisters, ImplicitArguments), Ty);
  case Intrinsic::amdgcn_dispatch_ptr:
    return E.groupRegister(offsetof(GroupRegisters, DispatchPacket), Ty);
  case Intrinsic::amdgcn_dispatch_id:
    return E.getInt64(0); // No launch here sees what another left in LDS.
  case Intrinsic::amdgcn_kernarg_segment_ptr:
    return E.groupRegister(offsetof(GroupRegisters, Arguments), Ty);
  case Intrinsic::amdgcn_wavefrontsize:
    return E.getInt32(E.Gpu.Lanes);
  case Intrinsic::amdgcn_groupstaticsize:
    return E.getInt32(K.StaticLdsBytes);

  case Intrinsic::amdgcn_mbcnt_lo:
    return countBelow(E, I, 0);
  case Intrinsic::amdgcn_mbcnt_hi:
    return countBelow(E, I, 32);
  case Intrinsic::amdgcn_inverse_ballot:
    return E.CreateTrunc(
        E.CreateLShr(I.getOperand(0),
                     E.CreateZExt(laneIndex(E), I.getOperand(0)->getType())),
        Ty);
  case Intrinsic::amdgcn_writelane:
    return E.CreateSelect(
        E.CreateICmpEQ(laneIndex(E),
                       E.CreateAnd(I.getOperand(1), E.Gpu.Lanes - 1)),
        I.getOperand(0), I.getOperand(2));

  case Intrinsic::amdgcn_rcp:
    return rootOrReciprocal(E, I.getOperand(0), false, true);
  case Intrinsic::amdgcn_rsq:
    return rootOrReciprocal(E, I.getOperand(0), true, true);
  case Intrinsic::amdgcn_sqrt:
    return rootOrReciprocal(E, I.getOperand(0), true, false);
  case Intrinsic::amdgcn_class:
    return isOfClass(E, I.getOperand(0), I.getOperand(1));
  case Intrinsic::amdgcn_fract:
    return fraction(E, I.getOperand(0));
  case Intrinsic::amdgcn_frexp_mant:
    return frexpPart(E, I.getOperand(0), 0);
  case Intrinsic::amdgcn_frexp_exp:
    return E.CreateTrunc(frexpPart(E, I.getOperand(0), 1), Ty);

  case Intrinsic::amdgcn_is_shared:
    return Service(service::isShared);
  case Intrinsic::amdgcn_is_private:
    return Service(service::isPrivate);
  case Intrinsic::amdgcn_s_getreg:
    return Service(service::getRegister);
  case Intrinsic::amdgcn_s_setreg:
    return Service(service::setRegister);
  case Intrinsic::readcyclecounter:
  case Intrinsic::amdgcn_s_memtime:
    return Service(service::readClock);
  case Intrinsic::amdgcn_s_sendmsg_rtn:
    if (!cast<ConstantInt>(I.getOperand(0))->equalsInt(GetRealTime))
      return std::nullopt;
    [[fallthrough]];
  case Intrinsic::readsteadycounter:
  case Intrinsic::amdgcn_s_memrealtime:
    return E.callService(service::readWallClock, {}, Ty);

  case Intrinsic::trap:
  case Intrinsic::ubsantrap:
    E.stopWith("trap (a failed assertion, or abort)");
    return nullptr;

  // These affect only timing, or have done their work as sites.
  case Intrinsic::debugtrap:
  case Intrinsic::prefetch:
  case Intrinsic::amdgcn_iglp_opt:
  case Intrinsic::amdgcn_s_nop:
  case Intrinsic::amdgcn_s_setprio:
  case Intrinsic::amdgcn_s_sleep:
  case Intrinsic::amdgcn_s_waitcnt:
  case Intrinsic::amdgcn_sched_barrier:
  case Intrinsic::amdgcn_sched_group_barrier:
  case Intrinsic::amdgcn_wave_barrier:
    return nullptr;

  default:
    StringRef Name = Intrinsic::getBaseName(I.getIntrinsicID());
    if (Name.consume_front("llvm.amdgcn."))
      if (const AluInstruction *Alu = findAluInstruction(Name, E.Gpu))
        return callAlu(E, I, *Alu);
    return std::nullopt;
  }
}

void lowerIntrinsics(Emitter &E, const Kernel &K) {
  E.forEach<IntrinsicInst>([&](IntrinsicInst &I) {
    Function &Callee = *I.getCalledFunction();
    if (std::optional<Value *> Result = lower(E, I, K))
      E.replace(I, *Result);
    else if (Callee.getName().starts_with("llvm.amdgcn.") ||
             is_contained({Intrinsic::not_intrinsic, Intrinsic::read_register},
                          I.getIntrinsicID()))
      E.replaceWithStop(I, "not simulated: " + Callee.getName());
  });
  E.forEach<UnreachableInst>([&](UnreachableInst &) {
    E.stopWith("reached code that the compiler took to be unreachable");
  });
  for (Function &F : make_early_inc_range(E.IR))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
}

} // namespace hipshift::sim
