//===- Lowering.h - From AMDGPU's IR to the host's --------------*- C++ -*-===//
//
// The steps that turn one kernel into a module that the host can compile. They
// run in the order in which they are declared, under AMDGPU's data layout.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_JIT_LOWERING_H
#define HIPSHIFT_SIM_JIT_LOWERING_H

#include "Sim/Device/Program.h"
#include "Sim/Machine/Kernel.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace hipshift::sim {

/// Builds instructions in a kernel's module, and calls into the simulator.
class Emitter : public IRBuilder<> {
public:
  Emitter(Module &M, const Target &Gpu)
      : IRBuilder<>(M.getContext()), IR(M), Gpu(Gpu) {}

  Module &IR;
  const Target &Gpu;

  /// Visits each instruction of this kind that exists now, building before it.
  /// Visit may erase that instruction, but no other.
  template <typename Kind = Instruction, typename Callback>
  void forEach(Callback Visit) {
    std::vector<Kind *> Found;
    for (Function &F : IR)
      for (BasicBlock &Block : F)
        for (Instruction &I : Block)
          if (auto *Match = dyn_cast<Kind>(&I))
            Found.push_back(Match);
    for (Kind *I : Found) {
      SetInsertPoint(I);
      Visit(*I);
    }
  }

  /// Builds at the start of F, as soon as the lane is known.
  void setInsertPointAtEntry(Function &F);

  /// Erases I. With may be null if I has no value.
  static void replace(Instruction &I, Value *With);

  /// The address of something in the simulator's library, as a constant.
  Value *hostAddress(void *Address);

  /// Calls a function of the simulator whose arguments and result have 64 bits
  /// each. Narrower values of any type are zero-extended or truncated.
  Value *callHost(void *Address, ArrayRef<Value *> Arguments,
                  Type *Result = nullptr);

  /// Likewise, with the lane as the first argument.
  template <typename Signature>
  Value *callService(Signature *Service, ArrayRef<Value *> Arguments = {},
                     Type *Result = nullptr) {
    SmallVector<Value *> All = {lane()};
    append_range(All, Arguments);
    return callHost(reinterpret_cast<void *>(Service), All, Result);
  }

  /// Stops the run if a lane comes here.
  void stopWith(const Twine &Message);

  /// Replaces a call with a stop that names what the simulator lacks.
  void replaceWithStop(Instruction &I, const Twine &Message);

  /// Fields of LaneRegisters and of GroupRegisters, by offset.
  Value *laneRegister(size_t Offset, Type *Ty);
  Value *groupRegister(size_t Offset, Type *Ty);
  Value *ldsBase();

  /// Computes a vector one element at a time, or a scalar at once.
  Value *perElement(Type *Result, ArrayRef<Value *> Operands,
                    function_ref<Value *(ArrayRef<Value *>)> Compute);

private:
  Value *lane();
  Value *toBits(Value *V);
  Value *fromBits(Value *Bits, Type *Ty);

  DenseMap<Function *, Value *> Lanes;
};

constexpr StringLiteral EntryName = "hipshift.entry";

/// Copies Source and all that it can call into E's module, behind an entry
/// point that unpacks the arguments. Variables become their addresses, except
/// those in LDS. Fills in K's parameters and limits.
void extractKernel(Emitter &E, Program &P, Function &Source, Kernel &K);

/// Removes what the GPU compiler assumed and the host must not, and expands
/// constant expressions, so that later steps need look only at instructions.
void normalize(Emitter &E);

/// Translates the few statements that ROCm's own headers contain.
void lowerInlineAsm(Emitter &E);

/// Gives arithmetic the GPU's results where the host's differ.
void lowerArithmetic(Emitter &E);

/// Wraps the counts of shifts, and stops the run where that changes a result.
void lowerShifts(Emitter &E);

/// Lowers cross-lane operations, and adds the sites that keep lanes together.
void insertSites(Emitter &E, Kernel &K);

/// Gives variables their places in LDS, and sets K's size.
void layOutLds(Emitter &E, Kernel &K);

void lowerIntrinsics(Emitter &E, const Kernel &K);

/// Checks writes, and maps atomics and fences to the host's.
void lowerAccesses(Emitter &E, const Kernel &K);

/// Makes the module independent of AMDGPU's data layout. With ClearPrivate,
/// local variables start out zeroed.
void lowerPointers(Emitter &E, Kernel &K, bool ClearPrivate);

/// Zero in place of a denormal float. Other types pass through.
Value *flushDenormal(Emitter &E, Value *X);

/// Whether Pointer is known to point into the lane's own memory.
bool isPrivatePointer(const Value *Pointer);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_LOWERING_H
