//===- Program.cpp - The device code that a process registers -------------===//

#include "Sim/Device/Program.h"
#include "Sim/Device/Release.h"
#include "Sim/Device/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/xxhash.h"

namespace hipshift::sim {

static void check(Error E) {
  if (E)
    stop("cannot read the device code: " + toString(std::move(E)));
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

void Program::readUnits() {
  for (const Unit &U : drop_begin(Units, Modules.size())) {
    auto IR = getLazyBitcodeModule({U.Bitcode, ""}, Context);
    check(IR.takeError());
    adoptTarget(**IR);
    Modules[&U] = std::move(*IR);
  }
}

const Unit &Program::unitOf(const GlobalValue &G) const {
  return *find_if(Modules, [&](const auto &Entry) {
            return Entry.second.get() == G.getParent();
          })->first;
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

VersionTuple Program::release() {
  if (!BuiltFor) {
    readUnits();
    BuiltFor =
        releaseOf(Modules.empty() ? nullptr : Modules.front().second.get());
  }
  return *BuiltFor;
}

GlobalObject *Program::find(const Unit &U, StringRef Name) {
  readUnits();
  GlobalObject *Own = findDefinition(*Modules[&U], Name);
  return Own ? resolve(*Own) : nullptr;
}

std::vector<const Function *> Program::kernelsOf(const Unit &U) {
  readUnits();
  std::vector<const Function *> Kernels;
  for (const Function &F : *Modules[&U])
    if (F.getCallingConv() == CallingConv::AMDGPU_KERNEL && !F.isDeclaration())
      Kernels.push_back(&F);
  return Kernels;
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
  const Unit &Own = unitOf(G);
  for (auto &[U, IR] : Modules) {
    // At exit all are unloaded, and destructors may still launch kernels.
    if (U != &Own &&
        (U->IsLinked || Own.IsLinked || (U->IsUnloaded && !Own.IsUnloaded)))
      continue;
    GlobalValue *Other = IR->getNamedValue(G.getName());
    if (Other && !Other->isDeclaration() && !Other->hasLocalLinkage())
      return Other->getAliaseeObject();
  }
  return nullptr;
}

void Program::readBody(Function &F) { check(F.materialize()); }

uint64_t Program::addressOf(const Function &F) {
  std::string Name = F.getName().str();
  if (const Unit &U = unitOf(F); F.hasLocalLinkage() || U.IsLinked)
    Name += itostr(Modules.find(&U) - Modules.begin());
  // No such address can be mapped. A member pointer needs the low bit clear.
  return (xxh3_64bits(Name) | uint64_t(3) << 62) >> 4 << 3;
}

char *Program::addressOf(GlobalVariable &V) {
  if (char *Known = Addresses.lookup(&V))
    return Known;
  MemoryKind Kind = V.getName().ends_with(ManagedSuffix) ? MemoryKind::Managed
                    : V.isConstant() && !V.isExternallyInitialized()
                        ? MemoryKind::ReadOnly
                        : MemoryKind::Variable;
  char *Address = Memory.allocate(
      V.getDataLayout().getTypeAllocSize(V.getValueType()), Kind, 0,
      (Twine(Device) + "@" + withoutUnitSuffix(V.getName())).str(), Device);
  if (!Address)
    stop("variable '" + demangle(V.getName()) + "' is too large");
  Addresses[&V] = Address;
  initialize(V, Address);
  return Address;
}

void Program::initialize(GlobalVariable &V, char *Address) {
  write(*V.getInitializer(), V.getDataLayout(), Address);
  void *Managed = unitOf(V).Managed.lookup(withoutUnitSuffix(V.getName()));
  // No host code registers those of a module.
  if (GlobalVariable *Value =
          V.getParent()->getNamedGlobal((V.getName() + ManagedSuffix).str());
      !Managed && Value && !Value->isDeclaration())
    Managed = addressOf(*Value);
  if (Managed)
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
  for (auto &[U, IR] : Modules) {
    check(IR->materializeAll());
    for (Function &F : *IR)
      if (!F.isIntrinsic() && F.hasAddressTaken())
        if (auto *Definition = dyn_cast_or_null<Function>(resolve(F)))
          if (Definition->getCallingConv() != CallingConv::AMDGPU_KERNEL)
            Functions.push_back(Definition);
  }
  return Functions;
}

void Program::placeVariables() {
  readUnits();
  for (auto &[U, IR] : Modules)
    for (GlobalVariable &V : IR->globals())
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
