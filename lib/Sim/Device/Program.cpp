//===- Program.cpp - The device code that a process registers -------------===//

#include "Sim/Device/Program.h"
#include "Sim/Device/Settings.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

namespace hipshift::sim {

static void check(Error E) {
  if (E)
    stop("cannot read the device code: " + toString(std::move(E)));
}

/// The bitcode that the linker left beside a GPU's machine code, if it did.
static const char *findEmbeddedBitcode(StringRef CodeObject) {
  if (CodeObject.starts_with("BC"))
    return CodeObject.data();
  auto File = object::ELF64LEFile::create(CodeObject);
  check(File.takeError());
  auto Sections = File->sections();
  check(Sections.takeError());
  for (const auto &Section : *Sections)
    if (expectedToOptional(File->getSectionName(Section)) == ".llvmbc")
      return CodeObject.data() + Section.sh_offset;
  return CodeObject.data();
}

/// An ordinary build wraps the code for each target in an offload bundle: after
/// a count come each entry's offset, size and name. The first GPU's is taken.
static const char *unwrapBundle(const char *Begin) {
  using support::endian::read64le;
  constexpr StringLiteral Magic = "__CLANG_OFFLOAD_BUNDLE__";
  if (std::strncmp(Begin, Magic.data(), Magic.size()) != 0)
    return Begin;
  const char *Entry = Begin + Magic.size() + 8;
  for (uint64_t Left = read64le(Entry - 8); Left; --Left) {
    StringRef Name(Entry + 24, read64le(Entry + 16));
    if (Name.contains("amdgcn"))
      return findEmbeddedBitcode(
          {Begin + read64le(Entry), read64le(Entry + 8)});
    Entry = Name.end();
  }
  return Begin;
}

/// Registration gives no size. Bitcode is a magic number and a series of blocks
/// that state their lengths, of which the string table is the last.
static StringRef delimitBitcode(const char *Begin) {
  using support::endian::read32le;
  if (std::strncmp(Begin, "BC\xC0\xDE", 4) != 0)
    stop("the device code holds no LLVM bitcode; compile it with -foffload-lto "
         "-Xoffload-linker --plugin-opt=-lto-embed-bitcode=post-merge-pre-opt");
  const char *End = Begin + 4;
  for (unsigned Block = 0; Block != bitc::STRTAB_BLOCK_ID;) {
    if ((read32le(End) & 3) != bitc::ENTER_SUBBLOCK)
      stop("cannot read the device code: the bitcode is cut short");
    Block = read32le(End) >> 2 & 0xff;
    End += 8 + size_t(4) * read32le(End + 4);
  }
  return {Begin, size_t(End - Begin)};
}

/// With -fgpu-rdc, static kernels and variables get a suffix, which differs
/// between two runs of the compiler.
static StringRef withoutUnitSuffix(StringRef Name) {
  return Name.split(".static.").first.split(".intern.").first;
}

static GlobalObject *findDefinition(Module &M, StringRef Name) {
  if (GlobalValue *G = M.getNamedValue(Name); G && !G->isDeclaration())
    return G->getAliaseeObject();
  for (GlobalObject &G : M.global_objects())
    if (!G.isDeclaration() &&
        withoutUnitSuffix(G.getName()) == withoutUnitSuffix(Name))
      return &G;
  return nullptr;
}

Unit &Program::addUnit(const char *Bitcode) {
  return Units.emplace_back(delimitBitcode(unwrapBundle(Bitcode)).str(),
                            StringMap<void *>(), nullptr);
}

void Program::readUnits() {
  for (Unit &U : Units) {
    if (U.IR)
      continue;
    auto IR = getLazyBitcodeModule({U.Bitcode, ""}, Context);
    check(IR.takeError());
    U.IR = std::move(*IR);
    adoptTarget(*U.IR);
  }
}

static Target resized(Target T) {
  T.ComputeUnits = numberSetting("HIPSHIFT_SIM_COMPUTE_UNITS", UINT16_MAX)
                       .value_or(T.ComputeUnits);
  T.MemoryBytes =
      numberSetting("HIPSHIFT_SIM_MEMORY", INT64_MAX).value_or(T.MemoryBytes);
  return T;
}

void Program::adoptTarget(const Module &M) {
  if (!M.getTargetTriple().isAMDGCN())
    stop("the device code is for " + M.getTargetTriple().str() +
         ", not for an AMD GPU");
  for (const Function &F : M) {
    if (F.isDeclaration() || !F.hasFnAttribute("target-cpu"))
      continue;
    Target T =
        getTarget(F.getFnAttribute("target-cpu").getValueAsString(),
                  F.getFnAttribute("target-features").getValueAsString());
    if (!CompiledFor)
      CompiledFor = resized(T);
    if (CompiledFor->Name != T.Name || CompiledFor->Lanes != T.Lanes)
      stop("the program mixes device code for " + CompiledFor->Name + " with " +
           Twine(CompiledFor->Lanes) + " lanes and for " + T.Name + " with " +
           Twine(T.Lanes));
    return;
  }
}

const Target &Program::target() {
  if (!CompiledFor)
    readUnits();
  if (!CompiledFor)
    CompiledFor =
        resized(getTarget(textSetting("HIPSHIFT_SIM_ARCH").value_or("gfx942")));
  return *CompiledFor;
}

GlobalObject *Program::find(Unit &U, StringRef Name) {
  readUnits();
  GlobalObject *Own = findDefinition(*U.IR, Name);
  return Own ? resolve(*Own) : nullptr;
}

GlobalObject *Program::resolve(GlobalValue &G) {
  // All units must agree on one copy of an inline variable.
  bool IsMerged = isa<GlobalVariable>(G) && G.isWeakForLinker();
  if (G.isDeclaration()) {
    // This is dynamic LDS, whatever else has the name.
    if (G.getAddressSpace() == Lds)
      return nullptr;
    if (GlobalObject *Own = findDefinition(*G.getParent(), G.getName()))
      return Own;
  } else if (!IsMerged) {
    return G.getAliaseeObject();
  }
  for (Unit &U : Units) {
    GlobalValue *Other = U.IR->getNamedValue(G.getName());
    if (Other && !Other->isDeclaration() && !Other->hasLocalLinkage())
      return Other->getAliaseeObject();
  }
  return nullptr;
}

void Program::readBody(Function &F) {
  check(F.materialize());
  stripDebugInfo(F);
}

uint64_t Program::addressOf(const Function &F) {
  std::string Name = F.getName().str();
  if (F.hasLocalLinkage())
    Name += utostr(
        find_if(Units, [&](Unit &U) { return &*U.IR == F.getParent(); }) -
        Units.begin());
  // No such address can be mapped. A member pointer needs the low bit clear.
  return (xxh3_64bits(Name) | uint64_t(3) << 62) >> 4 << 3;
}

char *Program::addressOf(GlobalVariable &V) {
  if (char *Known = Addresses.lookup(&V))
    return Known;
  char *Address = Memory.allocate(
      V.getDataLayout().getTypeAllocSize(V.getValueType()),
      V.isConstant() && !V.isExternallyInitialized() ? MemoryKind::ReadOnly
                                                     : MemoryKind::Variable,
      0, ("@" + withoutUnitSuffix(V.getName())).str());
  if (!Address)
    stop("variable '" + demangle(V.getName()) + "' is too large");
  Addresses[&V] = Address;
  initialize(V, Address);
  return Address;
}

void Program::initialize(GlobalVariable &V, char *Address) {
  write(*V.getInitializer(), V.getDataLayout(), Address);
  // Device code reaches a managed variable through a pointer of the same name.
  for (Unit &U : Units)
    if (&*U.IR == V.getParent())
      if (void *Managed = U.Managed.lookup(withoutUnitSuffix(V.getName())))
        std::memcpy(Address, static_cast<void *>(&Managed), sizeof(Managed));
}

/// Writes C into zeroed memory.
void Program::write(Constant &C, const DataLayout &Layout, char *Address) {
  if (C.isNullValue() || isa<UndefValue>(C))
    return;
  Type *Ty = C.getType();
  auto WriteBits = [&](const APInt &Bits) {
    std::memcpy(Address, Bits.getRawData(), Layout.getTypeStoreSize(Ty));
  };
  if (auto *Data = dyn_cast<ConstantDataSequential>(&C)) {
    copy(Data->getRawDataValues(), Address);
    return;
  }
  if (Ty->isAggregateType() || Ty->isVectorTy()) {
    auto *Struct = dyn_cast<StructType>(Ty);
    for (unsigned I = 0; Constant *Element = C.getAggregateElement(I); ++I)
      write(*Element, Layout,
            Address + (Struct
                           ? Layout.getStructLayout(Struct)->getElementOffset(I)
                           : Layout.getTypeAllocSize(Element->getType()) * I));
    return;
  }
  if (auto *Integer = dyn_cast<ConstantInt>(&C))
    return WriteBits(Integer->getValue());
  if (auto *Real = dyn_cast<ConstantFP>(&C))
    return WriteBits(Real->getValue().bitcastToAPInt());

  auto *Expression = dyn_cast<ConstantExpr>(&C);
  if (Expression && Expression->isCast())
    return write(*Expression->getOperand(0), Layout, Address);
  APInt Offset(Layout.getIndexTypeSizeInBits(Ty), 0);
  auto *Named = dyn_cast<GlobalValue>(
      C.stripAndAccumulateConstantOffsets(Layout, Offset, true));
  if (!Named || Named->getAddressSpace() == Lds)
    stop("a device variable has an initial value that is not simulated");
  GlobalObject *Definition = resolve(*Named);
  if (auto *V = dyn_cast_or_null<GlobalVariable>(Definition))
    return WriteBits(Offset + reinterpret_cast<uintptr_t>(addressOf(*V)));
  // Vtables name functions that nothing defines or calls.
  if (auto *F = dyn_cast<Function>(Definition ? Definition : Named))
    return WriteBits(Offset + addressOf(*F));
  stop("undefined device variable '" + demangle(Named->getName()) + "'");
}

std::vector<Function *> Program::addressTakenFunctions() {
  std::vector<Function *> Functions;
  for (Unit &U : Units) {
    check(U.IR->materializeAll());
    for (Function &F : *U.IR)
      if (!F.isIntrinsic() && F.hasAddressTaken())
        if (auto *Definition = dyn_cast_or_null<Function>(resolve(F)))
          if (Definition->getCallingConv() != CallingConv::AMDGPU_KERNEL)
            Functions.push_back(Definition);
  }
  return Functions;
}

void Program::placeVariables() {
  readUnits();
  for (Unit &U : Units)
    for (GlobalVariable &V : U.IR->globals())
      if (V.isExternallyInitialized() && !V.isDeclaration())
        addressOf(V);
}

void Program::resetVariables() {
  for (auto [V, Address] : to_vector(Addresses)) {
    std::memset(Address, 0, Memory.find(Address)->Size);
    initialize(*V, Address);
  }
}

} // namespace hipshift::sim
