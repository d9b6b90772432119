//===- Backend.h - From the host's IR to code that runs ---------*- C++ -*-===//
//
// Object code holds no address of the simulator's, only offsets from
// SimulatorSymbol, so that another process can load it.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_JIT_BACKEND_H
#define HIPSHIFT_SIM_JIT_BACKEND_H

#include "Sim/Device/Stop.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CodeGen.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace hipshift::sim {

/// Where this library is loaded, and the name by which kernels know that.
char *simulatorBase();
constexpr StringLiteral SimulatorSymbol = "hipshift.simulator";

class Backend {
public:
  Backend();
  ~Backend();

  void retarget(Module &M) const;

  /// All that object code depends on besides its module: the builds of the
  /// simulator and of LLVM, and the processor's features.
  std::string identity() const;

  /// Returns an object file. M is modified, and cannot be compiled again.
  std::string generate(Module &M, CodeGenOptLevel Level);

  /// Returns the addresses of the object's symbols, which stay valid as long as
  /// this backend.
  StringMap<void *> load(StringRef Object);

private:
  class Sections;

  std::unique_ptr<TargetMachine> CodeGenerator;
  std::unique_ptr<Sections> Memory;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_BACKEND_H
