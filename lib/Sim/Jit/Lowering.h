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
#include "llvm/ADT/MapVector.h"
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
    for (Function *F : to_vector(make_pointer_range(IR)))
      forEach<Kind>(*F, Visit);
  }
  template <typename Kind = Instruction, typename Callback>
  void forEach(Function &F, Callback Visit) {
    std::vector<Kind *> Found;
    for (BasicBlock &Block : F)
      for (Instruction &I : Block)
        if (auto *Match = dyn_cast<Kind>(&I))
          Found.push_back(Match);
    for (Kind *I : Found) {
      SetInsertPoint(I);
      Visit(*I);
    }
  }

  /// A new block at the end of the current function.
  BasicBlock *createBlock() {
    return BasicBlock::Create(getContext(), "", GetInsertBlock()->getParent());
  }

  /// Builds at the start of F, as soon as the lane is known.
  void setInsertPointAtEntry(Function &F);

  /// Erases I. With may be null if I has no value.
  static void replace(Instruction &I, Value *With);
  void erase(Function &F);

  /// The address of something in the simulator's library, as a constant.
  Value *hostAddress(void *Address);

  /// Calls a function of the simulator whose arguments and result have 64 bits
  /// each. Narrower values of any type are zero-extended or truncated.
  Value *callHost(void *Address, ArrayRef<Value *> Arguments,
                  Type *Result = nullptr);

  /// What callHost passes for V.
  Value *toBits(Value *V);
  /// As callHost, with the lane as the first argument.
  template <typename Signature>
  Value *callService(Signature *Service, ArrayRef<Value *> Arguments = {},
                     Type *Result = nullptr) {
    SmallVector<Value *> All = {lane()};
    append_range(All, Arguments);
    return callHost(reinterpret_cast<void *>(Service), All, Result);
  }

  /// The line of the code at the insertion point, as an index into Lines.
  ConstantInt *line();
  std::vector<SourceLine> Lines = {{}};

  /// Stops the run if a lane comes here.
  void stopWith(const Twine &Message);
  void stopIf(Value *Condition, const Twine &Message);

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
  Value *message(const Twine &Text);
  Value *fromBits(Value *Bits, Type *Ty);

  DenseMap<Function *, Value *> Lanes;
  StringMap<Value *> Messages;
  DenseMap<std::pair<const DIFile *, unsigned>, unsigned> LineIndices;
};

/// What $HIPSHIFT_SIM_CHECKS asks for.
enum class Checks { None, Memory, All };
Checks requestedChecks();

/// Where each variable lies in LDS.
using LdsLayout = MapVector<GlobalVariable *, LdsRange>;

/// What the search for races on LDS must know of a kernel.
struct Sharing {
  /// The accesses that may race, and what each counts as.
  DenseMap<std::pair<Instruction *, Value *>, AccessKind> Tracked;
  /// Reads by which a wave may learn that another has finished its accesses.
  DenseSet<Instruction *> Acquires;
};

constexpr StringLiteral EntryName = "hipshift.entry";

/// Copies Source and all that it can call into E's module, behind an entry
/// point that unpacks the arguments. Variables become their addresses, except
/// those in LDS. Fills in K's parameters and limits.
void extractKernel(Emitter &E, Program &P, Function &Source, Kernel &K);

/// Brings code that was compiled with -O0 into the form that later steps can
/// reason about: with few calls, and with variables in registers.
void inlineUnoptimized(Emitter &E);

/// Removes what the GPU compiler assumed and the host must not, and expands
/// constant expressions, so that later steps need look only at instructions.
void normalize(Emitter &E);

/// Translates the few statements that ROCm's own headers contain.
void lowerInlineAsm(Emitter &E);

/// Gives arithmetic the GPU's results where the host's differ.
void lowerArithmetic(Emitter &E);

/// Wraps the counts of shifts, and stops the run where that changes a result.
void lowerShifts(Emitter &E, Checks Level);

/// Lets all lanes read before any writes, where a copy stays in one array.
void splitCopies(Emitter &E);

/// Places variables as AMD's code generator does, and sets K's size.
LdsLayout layOutLds(Module &M, Kernel &K);

/// Finds the accesses that no barrier keeps apart, and sets K.MayRace.
Sharing findSharing(Module &M, Kernel &K);

/// Lowers cross-lane operations, and adds the sites that keep lanes together.
void insertSites(Emitter &E, Kernel &K);

/// Checks bounds and alignment before each access, and for races after it.
void insertChecks(Emitter &E, Kernel &K, const LdsLayout &Layout,
                  const Sharing &Shared, Checks Level);

void lowerLdsVariables(Emitter &E, const LdsLayout &Layout);

void lowerIntrinsics(Emitter &E, const Kernel &K);

/// Maps atomics and fences to the host's, and notes the writes that may end a
/// wait.
void lowerAccesses(Emitter &E, const Kernel &K);

/// Makes the module independent of AMDGPU's data layout. With ClearPrivate,
/// local variables start out zeroed.
void lowerPointers(Emitter &E, Kernel &K, bool ClearPrivate);

/// Hands the table of lines to K, and drops all metadata.
void finishLines(Emitter &E, Kernel &K);

/// Zero in place of a denormal float. Other types pass through.
Value *flushDenormal(Emitter &E, Value *X);

/// What a wave does together at I, if I is such an intrinsic.
std::optional<Operation> operationOf(const Instruction &I);

/// Whether I calls a function of the kernel's, directly or not.
bool isDeviceCall(const Instruction &I);
/// The function of the simulator that V calls, or null.
void *hostFunctionOf(const Value &V);
template <typename Signature> bool isCallOf(const Value &V, Signature *Host) {
  return hostFunctionOf(V) == reinterpret_cast<void *>(Host);
}

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_LOWERING_H
