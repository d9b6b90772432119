//===- Compiler.cpp - Kernels, compiled for the host ----------------------===//

#include "Sim/Jit/Compiler.h"
#include "Sim/Jit/Lowering.h"
#include "Sim/Machine/Alu.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/ExecutionEngine/SectionMemoryManager.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace hipshift::sim {

/// Roughly what optimising costs. A kernel is optimised after running as long.
constexpr double OptimizeSecondsPerInstruction = 40e-6;

namespace {

/// Keeps all sections of a kernel within reach of 32-bit offsets.
class AdjacentSections : public SectionMemoryManager {
public:
  AdjacentSections() : SectionMemoryManager(nullptr, /*ReserveAlloc=*/true) {}

  /// The loader asks for no room for the addresses of the library functions
  /// that the code calls, so their table could land anywhere.
  void reserveAllocationSpace(uintptr_t CodeSize, Align CodeAlign,
                              uintptr_t RODataSize, Align RODataAlign,
                              uintptr_t RWDataSize,
                              Align RWDataAlign) override {
    constexpr uintptr_t TableSize = 256 * sizeof(void *);
    SectionMemoryManager::reserveAllocationSpace(
        CodeSize, CodeAlign, RODataSize, RODataAlign, RWDataSize + TableSize,
        RWDataAlign);
  }
};

} // namespace

class Compiler::Backend {
public:
  Backend();

  void retarget(Module &M) const {
    M.setTargetTriple(CodeGenerator->getTargetTriple());
    M.setDataLayout(CodeGenerator->createDataLayout());
  }

  /// Code generation modifies M, so M cannot be compiled again.
  Kernel::Code generate(Module &M, CodeGenOptLevel Level);

private:
  std::unique_ptr<TargetMachine> CodeGenerator;
  AdjacentSections Sections;
};

/// Nothing beyond x86-64-v3, so that results are the same on every machine.
static std::string hostFeatures() {
  StringMap<bool> Has = sys::getHostCPUFeatures();
  SmallVector<std::string> Features;
  for (StringRef Name : {"sse4.2", "popcnt", "cx16", "avx", "avx2", "fma",
                         "f16c", "bmi", "bmi2", "lzcnt"})
    if (Has.lookup(Name))
      Features.push_back(("+" + Name).str());
  return join(Features, ",");
}

Compiler::Backend::Backend() {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  sys::DynamicLibrary::LoadLibraryPermanently(nullptr);
  sys::DynamicLibrary::AddSymbol("__truncsfbf2",
                                 reinterpret_cast<void *>(floatToBFloat));
  sys::DynamicLibrary::AddSymbol("__truncdfbf2",
                                 reinterpret_cast<void *>(doubleToBFloat));
  Triple Process(sys::getProcessTriple());
  std::string Failure;
  const llvm::Target *Native = TargetRegistry::lookupTarget(Process, Failure);
  if (!Native)
    stop(Failure);
  CodeGenerator.reset(Native->createTargetMachine(
      Process, "x86-64", hostFeatures(), {}, Reloc::PIC_, CodeModel::Small));
}

Kernel::Code Compiler::Backend::generate(Module &M, CodeGenOptLevel Level) {
  CodeGenerator->setOptLevel(Level);
  CodeGenerator->setFastISel(Level == CodeGenOptLevel::None);
  SmallString<0> Bytes;
  raw_svector_ostream Stream(Bytes);
  legacy::PassManager Passes;
  CodeGenerator->addPassesToEmitFile(Passes, Stream, nullptr,
                                     CodeGenFileType::ObjectFile);
  Passes.run(M);

  auto Object = cantFail(object::ObjectFile::createObjectFile({Bytes, ""}));
  RuntimeDyld Loader(Sections, Sections);
  Loader.loadObject(*Object);
  Loader.finalizeWithMemoryManagerLocking();
  if (Loader.hasError())
    stop("cannot load " + M.getName() + ": " + Loader.getErrorString());
  return reinterpret_cast<Kernel::Code>(
      Loader.getSymbolLocalAddress(EntryName));
}

Compiler::Compiler(Program &Code, bool IsReproducible)
    : Code(Code), IsReproducible(IsReproducible),
      Host(std::make_unique<Backend>()) {}

Compiler::~Compiler() = default;

/// AMD's code generator, which does not run here, would have refused these.
static void checkLimit(const Kernel &K, StringRef What, size_t Size,
                       size_t Limit) {
  if (Size > Limit)
    stop(formatv("kernel {0} needs {1} bytes of {2} memory; the limit is {3}",
                 K.Name, Size, What, Limit));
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
  normalize(E);
  lowerInlineAsm(E);
  lowerArithmetic(E);
  lowerShifts(E);
  insertSites(E, K);
  layOutLds(E, K);
  lowerIntrinsics(E, K);
  lowerAccesses(E, K);
  lowerPointers(E, K, IsReproducible);
  Host->retarget(*M);

  checkLimit(K, "shared", K.StaticLdsBytes, MaxLdsBytes);
  checkLimit(K, "private", K.PrivateBytes, MaxPrivateBytes);
  std::string Faults;
  if (raw_string_ostream Stream(Faults); verifyModule(*M, &Stream))
    stop("cannot lower kernel " + K.Name + ": " +
         StringRef(Faults).split('\n').first);
  Lowered[&K] = std::move(M);
  return K;
}

void Compiler::compile(Kernel &K) {
  if (K.Entry)
    return;
  Module &M = *Lowered[&K];
  K.Entry = Host->generate(*CloneModule(M), CodeGenOptLevel::None);
  K.WarmUpSeconds =
      0.005 + OptimizeSecondsPerInstruction * M.getInstructionCount();
  K.Optimize = [this, &K, &M] {
    std::scoped_lock Lock(Code.Mutex);
    K.Entry = Host->generate(M, CodeGenOptLevel::Less);
  };
}

} // namespace hipshift::sim
