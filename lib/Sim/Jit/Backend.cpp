//===- Backend.cpp - From the host's IR to code that runs -----------------===//

#include "Sim/Jit/Backend.h"
#include "Sim/Machine/Alu.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/ExecutionEngine/SectionMemoryManager.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include <dlfcn.h>

namespace hipshift::sim {

/// The linker defines this at the library's first byte.
[[gnu::visibility("hidden")]] extern char ElfHeader[] asm("__ehdr_start");

char *simulatorBase() { return ElfHeader; }

/// The library's notes, among them the linker's hash of its contents. The file
/// may have been replaced since it was loaded.
static std::string buildNotes() {
  const auto &Header = *reinterpret_cast<ELF::Elf64_Ehdr *>(ElfHeader);
  std::string Notes;
  for (const ELF::Elf64_Phdr &Segment :
       ArrayRef(reinterpret_cast<ELF::Elf64_Phdr *>(ElfHeader + Header.e_phoff),
                Header.e_phnum))
    if (Segment.p_type == ELF::PT_NOTE)
      Notes.append(ElfHeader + Segment.p_vaddr, Segment.p_memsz);
  return Notes;
}

/// Keeps all sections of a kernel within reach of 32-bit offsets.
class Backend::Sections : public SectionMemoryManager {
public:
  Sections() : SectionMemoryManager(nullptr, /*ReserveAlloc=*/true) {}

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

  /// dlsym searches this library's dependencies even where they were loaded
  /// with RTLD_LOCAL, as Python does.
  uint64_t getSymbolAddress(const std::string &Name) override {
    return reinterpret_cast<uintptr_t>(
        StringSwitch<void *>(Name)
            .Case(SimulatorSymbol, simulatorBase())
            .Case("__extendhfsf2", reinterpret_cast<void *>(halfToFloat))
            .Case("__truncsfhf2", reinterpret_cast<void *>(floatToHalf))
            .Case("__truncdfhf2", reinterpret_cast<void *>(doubleToHalf))
            .Case("__truncsfbf2", reinterpret_cast<void *>(floatToBFloat))
            .Case("__truncdfbf2", reinterpret_cast<void *>(doubleToBFloat))
            .Default(dlsym(RTLD_DEFAULT, Name.c_str())));
  }
};

/// Nothing beyond x86-64-v3, so that results are the same on every machine.
static std::string hostFeatures() {
  StringMap<bool> Has = sys::getHostCPUFeatures();
  SmallVector<std::string> Features;
  for (StringRef Name : {"sse4.2", "popcnt", "cx16", "avx", "avx2", "fma",
                         "f16c", "bmi", "bmi2", "lzcnt"})
    if (Has.lookup(Name))
      Features.push_back(("+" + Name).str());
  // Without this, a gather becomes a branch for each lane.
  Features.emplace_back("+fast-gather");
  return join(Features, ",");
}

Backend::Backend() : Memory(std::make_unique<Sections>()) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  Triple Process(sys::getProcessTriple());
  std::string Failure;
  const llvm::Target *Native = TargetRegistry::lookupTarget(Process, Failure);
  if (!Native)
    stop(Failure);
  CodeGenerator.reset(Native->createTargetMachine(
      Process, "x86-64", hostFeatures(), {}, Reloc::PIC_, CodeModel::Small));
}

Backend::~Backend() = default;

void Backend::retarget(Module &M) const {
  M.setTargetTriple(CodeGenerator->getTargetTriple());
  M.setDataLayout(CodeGenerator->createDataLayout());
}

std::string Backend::identity() const {
  return buildNotes() + LLVM_VERSION_STRING +
         CodeGenerator->getTargetFeatureString().str();
}

std::string Backend::generate(Module &M, CodeGenOptLevel Level) {
  // LLVM would clear the halves of the registers that it has just restored.
  for (Function &F : M)
    if (F.getCallingConv() == CallingConv::PreserveAll)
      F.addFnAttr("target-features", hostFeatures() + ",-vzeroupper");
  CodeGenerator->setOptLevel(Level);
  CodeGenerator->setFastISel(Level == CodeGenOptLevel::None);
  SmallString<0> Bytes;
  raw_svector_ostream Stream(Bytes);
  legacy::PassManager Passes;
  CodeGenerator->addPassesToEmitFile(Passes, Stream, nullptr,
                                     CodeGenFileType::ObjectFile);
  Passes.run(M);
  return std::string(Bytes);
}

StringMap<void *> Backend::load(StringRef Object) {
  auto File = cantFail(object::ObjectFile::createObjectFile({Object, ""}));
  RuntimeDyld Loader(*Memory, *Memory);
  Loader.loadObject(*File);
  Loader.finalizeWithMemoryManagerLocking();
  if (Loader.hasError())
    stop("cannot load a compiled kernel: " + Loader.getErrorString());
  StringMap<void *> Symbols;
  for (const auto &[Name, Symbol] : Loader.getSymbolTable())
    Symbols[Name] = Loader.getSymbolLocalAddress(Name);
  return Symbols;
}

} // namespace hipshift::sim
