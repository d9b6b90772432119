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
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/VersionTuple.h"
#include <deque>

namespace hipshift::sim {

/// AMDGPU's address spaces.
enum AddressSpace : unsigned { Flat = 0, Lds = 3, ReadOnly = 4, Private = 5 };

struct Unit {
  /// A copy, since the library that brought it may be unloaded.
  std::string Bitcode;
  /// Whether a linker made it, so that it shares no symbol with other units.
  bool IsLinked;
  /// The memory of __managed__ variables, which the host needs before main.
  StringMap<void *> Managed;
  bool IsUnloaded = false;
};

/// Device code reaches a managed variable through a pointer of the same name.
/// The variable with this suffix has the initial value.
constexpr StringLiteral ManagedSuffix = ".managed";

/// The units as one device sees them.
class Program {
public:
  /// Units may grow.
  Program(DeviceMemory &Memory, const std::deque<Unit> &Units, int Device)
      : Memory(Memory), Units(Units), Device(Device) {}

  /// Guards the program, and all IR that is made from it.
  std::recursive_mutex Mutex;

  /// What the units were compiled for. A program without device code takes
  /// $HIPSHIFT_SIM_ARCH, or else gfx942.
  const Target &target();
  /// The ROCm that they were compiled with.
  VersionTuple release();

  /// The definition of what U's host code calls Name, or null.
  GlobalObject *find(const Unit &U, StringRef Name);

  std::vector<const Function *> kernelsOf(const Unit &U);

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
  const Unit &unitOf(const GlobalValue &G) const;
  void adoptTarget(const Module &M);
  void initialize(GlobalVariable &V, char *Address);
  void write(Constant &C, const DataLayout &Layout, char *Address);

  DeviceMemory &Memory;
  const std::deque<Unit> &Units;
  const int Device;
  LLVMContext Context;
  MapVector<const Unit *, std::unique_ptr<Module>> Modules;
  std::optional<Target> CompiledFor;
  std::optional<VersionTuple> BuiltFor;
  DenseMap<GlobalVariable *, char *> Addresses;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_PROGRAM_H
