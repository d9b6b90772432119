//===- Program.h - The device code that a process registers -----*- C++ -*-===//
//
// Each translation unit brings AMDGPU bitcode. Function bodies are read when a
// kernel needs them, and variables get their memory when first referred to.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_DEVICE_PROGRAM_H
#define HIPSHIFT_SIM_DEVICE_PROGRAM_H

#include "Sim/Device/Memory.h"
#include "Sim/Device/Target.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include <deque>

namespace hipshift::sim {

/// AMDGPU's address spaces.
enum AddressSpace : unsigned { Flat = 0, Lds = 3, Private = 5 };

struct Unit {
  /// A copy, since the library that brought it may be unloaded.
  std::string Bitcode;
  /// The memory of __managed__ variables, which the host needs before main.
  StringMap<void *> Managed;
  std::unique_ptr<Module> IR;
};

class Program {
public:
  explicit Program(DeviceMemory &Memory) : Memory(Memory) {}

  /// Guards the program, and all IR that is made from it.
  std::recursive_mutex Mutex;

  Unit &addUnit(const char *Bitcode);

  /// What the units were compiled for. A program without device code takes
  /// $HIPSHIFT_SIM_ARCH, or else gfx942.
  const Target &target();

  /// The definition of what U's host code calls Name, or null.
  GlobalObject *find(Unit &U, StringRef Name);

  /// The definition that a reference to G means, in any unit, or null.
  GlobalObject *resolve(GlobalValue &G);

  void readBody(Function &F);

  /// The memory of a defined variable that is not in LDS.
  char *addressOf(GlobalVariable &V);

  /// The value of a pointer to F. It is the same in all kernels, although each
  /// has its own copy of the code.
  uint64_t addressOf(const Function &F);

  /// All that an indirect call may reach.
  std::vector<Function *> addressTakenFunctions();

  /// Gives every variable its memory now.
  void placeVariables();

  /// Puts the initial values back.
  void resetVariables();

private:
  void readUnits();
  void adoptTarget(const Module &M);
  void initialize(GlobalVariable &V, char *Address);
  void write(Constant &C, const DataLayout &Layout, char *Address);

  DeviceMemory &Memory;
  LLVMContext Context;
  std::deque<Unit> Units;
  std::optional<Target> CompiledFor;
  DenseMap<GlobalVariable *, char *> Addresses;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_PROGRAM_H
