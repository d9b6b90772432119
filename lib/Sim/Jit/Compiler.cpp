//===- Compiler.cpp - Kernels, compiled for the host ----------------------===//

#include "Sim/Jit/Compiler.h"
#include "Sim/Device/Settings.h"
#include "Sim/Jit/Loops/Loops.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace hipshift::sim {

/// Roughly what optimising costs. A kernel is optimised after running as long.
constexpr double OptimizeSecondsPerInstruction = 40e-6;

Compiler::Compiler(Program &Code, bool IsReproducible)
    : Code(Code), IsReproducible(IsReproducible) {}

/// AMD's code generator, which does not run here, would have refused these.
static void checkLimit(const Kernel &K, StringRef What, size_t Size,
                       size_t Limit) {
  if (Size > Limit)
    stop(formatv("kernel {0} needs {1} bytes of {2} memory; the limit is {3}",
                 K.Name, Size, What, Limit));
}

static void verify(Module &M, const Kernel &K) {
  std::string Faults;
  if (raw_string_ostream Stream(Faults); verifyModule(M, &Stream))
    stop("cannot lower kernel " + K.Name + ": " + StringRef(Faults).trim());
}

Kernel &Compiler::lower(Function &Source) {
  std::unique_ptr<Kernel> &Known = Kernels[&Source];
  if (Known)
    return *Known;
  Known = std::make_unique<Kernel>();
  Kernel &K = *Known;
  K.Name = demangle(Source.getName().split('.').first);

  auto M = std::make_unique<Module>(K.Name, Source.getContext());
  M->setDataLayout(Source.getDataLayout());
  Emitter E(*M, Code.target());
  extractKernel(E, Code, Source, K);
  inlineUnoptimized(E);
  normalize(E);
  lowerInlineAsm(E);
  lowerArithmetic(E);
  Checks Level = requestedChecks();
  lowerShifts(E, Level);
  splitCopies(E);
  LdsLayout Layout = layOutLds(*M, K);
  Sharing Shared = findSharing(*M, K);
  insertSites(E, K);
  insertChecks(E, K, Layout, Shared, Level);
  lowerLdsVariables(E, Layout);
  lowerIntrinsics(E, K);
  lowerAccesses(E, K);
  lowerPointers(E, K, IsReproducible);
  finishLines(E, K);
  Host.retarget(*M);

  checkLimit(K, "shared", K.StaticLdsBytes, Code.target().SharedMemoryBytes);
  checkLimit(K, "private", K.PrivateBytes, MaxPrivateBytes);
  verify(*M, K);
  Lowered[&K] = std::move(M);
  return K;
}

/// Makes Object the code of K.
void Compiler::install(Kernel &K, StringRef Object) {
  StringMap<void *> Symbols = Host.load(Object);
  if (void *Loops = Symbols.lookup(WaveCodeName))
    K.Loops = static_cast<const WaveCode *>(Loops);
  else
    K.Entry = reinterpret_cast<Kernel::Code>(Symbols[EntryName]);
}

std::string Compiler::keyOf(const Module &M) const {
  std::string Inputs = Host.identity();
  raw_string_ostream Stream(Inputs);
  WriteBitcodeToFile(M, Stream);
  return KernelCache::keyOf(Inputs);
}

void Compiler::optimize(Kernel &K, StringRef Key) {
  std::scoped_lock Lock(Code.Mutex);
  std::unique_ptr<Module> M = std::move(Lowered[&K]);
  Emitter E(*M, Code.target());
  convertToLoops(E, K);
  verify(*M, K);
  std::string Object = Host.generate(*M, CodeGenOptLevel::Less);
  Cache.store(Key, Object);
  install(K, Object);
}

void Compiler::compile(Kernel &K) {
  if (K.Entry || K.Loops)
    return;
  Module &M = *Lowered[&K];
  std::string Key = keyOf(M);
  std::optional<std::string> When = textSetting("HIPSHIFT_SIM_OPTIMIZE");
  if (When && When != "always" && When != "never")
    stop("HIPSHIFT_SIM_OPTIMIZE is '" + *When + "', not always or never");
  if (When != "never")
    if (std::optional<std::string> Optimized = Cache.find(Key))
      return install(K, *Optimized);
  if (When == "always")
    return optimize(K, Key);

  std::optional<std::string> Quick = Cache.find(Key + "-quick");
  if (!Quick) {
    Quick = Host.generate(*CloneModule(M), CodeGenOptLevel::None);
    Cache.store(Key + "-quick", *Quick);
  }
  install(K, *Quick);
  K.WarmUpSeconds =
      0.005 + OptimizeSecondsPerInstruction *
                  flatSize(M, K).value_or(M.getInstructionCount());
  if (!When)
    K.Optimize = [this, &K, Key] { optimize(K, Key); };
}

} // namespace hipshift::sim
