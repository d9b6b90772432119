//===- Checks.cpp - Checks of bounds, alignment and races -----------------===//
//
// An access must stay in the variable that its pointer comes from, where that
// is known, and otherwise in some memory that the kernel may touch. Some
// checks of a read are made only in the lanes that use its value.
//
//===----------------------------------------------------------------------===//

#include "Sim/Device/Settings.h"
#include "Sim/Jit/Accesses.h"
#include "Sim/Jit/Loops/Flatten.h"
#include "Sim/Jit/Uses.h"
#include "Sim/Machine/Services.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift::sim {

Checks requestedChecks() {
  std::string Setting = textSetting("HIPSHIFT_SIM_CHECKS").value_or("1");
  if (!is_contained({"0", "memory", "1"}, Setting))
    stop("HIPSHIFT_SIM_CHECKS is '" + Setting + "', not 0, 1 or memory");
  return Setting == "0"   ? Checks::None
         : Setting == "1" ? Checks::All
                          : Checks::Memory;
}

/// Null if Pointer may come from several.
static Value *objectOf(Value *Pointer) {
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  return Objects.size() == 1 ? const_cast<Value *>(Objects.front()) : nullptr;
}

/// The size of a local variable, or of an argument that lies in memory.
static std::optional<uint64_t> localSize(Value *Object,
                                         const DataLayout &Data) {
  if (auto *Local = dyn_cast_or_null<AllocaInst>(Object))
    return Local->getAllocationSize(Data);
  auto *Passed = dyn_cast_or_null<Argument>(Object);
  Type *Ty = Passed ? Passed->getPointeeInMemoryValueType() : nullptr;
  return Ty ? std::optional<uint64_t>(Data.getTypeAllocSize(Ty)) : std::nullopt;
}

static bool isHiddenArgument(Value *Object) {
  auto *Call = dyn_cast_or_null<IntrinsicInst>(Object);
  return Call && is_contained({Intrinsic::amdgcn_implicitarg_ptr,
                               Intrinsic::amdgcn_dispatch_ptr},
                              Call->getIntrinsicID());
}

/// Where A starts in Object, if it is known to stay in the first Bytes.
static std::optional<uint64_t> offsetWithin(const MemoryAccess &A,
                                            Value *Object, uint64_t Bytes) {
  int64_t Offset = 0;
  Value *Base = GetPointerBaseWithConstantOffset(A.Pointer, Offset,
                                                 A.At->getDataLayout());
  std::optional<uint64_t> Size = A.constantSize();
  if (Base != Object || !Size || Offset < 0 || Offset + *Size > Bytes)
    return std::nullopt;
  return Offset;
}

static std::string outsideLocal(AccessKind Kind, StringRef What,
                                uint64_t Bytes) {
  return formatv("invalid {0} outside {1} of {2} bytes",
                 Kind == AccessKind::Read ? "read" : "write", What, Bytes);
}

static void checkLocal(Emitter &E, const MemoryAccess &A, Value *Object,
                       uint64_t Bytes) {
  if (offsetWithin(A, Object, Bytes))
    return;
  auto Address = [&](Value *Pointer) {
    return E.CreatePtrToInt(E.CreateAddrSpaceCast(Pointer, E.getPtrTy()),
                            E.getInt64Ty());
  };
  Value *Offset = E.CreateSub(Address(A.Pointer), Address(Object));
  Value *Limit = E.getInt64(Bytes);
  Value *IsOutside =
      E.CreateOr(E.CreateICmpUGT(Offset, Limit),
                 E.CreateICmpUGT(E.CreateZExt(A.Size, E.getInt64Ty()),
                                 E.CreateSub(Limit, Offset)));
  E.stopIf(
      E.CreateAnd(IsOutside, E.CreateIsNotNull(A.Size)),
      outsideLocal(A.Kind,
                   isa<Argument>(Object) ? "an argument" : "a local variable",
                   Bytes));
}

/// The optimiser makes a vector of a small local array. An index outside it
/// gives poison, which a right program never uses.
static void checkElement(Emitter &E, UseFinder &Uses, Instruction &I) {
  Value *Index = I.getOperand(I.getNumOperands() - 1);
  auto *Ty = cast<FixedVectorType>(I.getOperand(0)->getType());
  if (isa<Constant>(Index))
    return;
  Value *IsOutside = E.CreateICmpUGE(E.CreateZExt(Index, E.getInt64Ty()),
                                     E.getInt64(Ty->getNumElements()));
  // Its copies name the line of I.
  E.stopIf(E.getFalse(),
           outsideLocal(isa<ExtractElementInst>(I) ? AccessKind::Read
                                                   : AccessKind::Write,
                        "a local variable",
                        I.getDataLayout().getTypeStoreSize(Ty)));
  Instruction *Stop = I.getPrevNode();
  Uses.checkCertainUses(I, IsOutside, [&](Value *Twin) {
    Value *IsDue = E.toBits(Twin);
    E.Insert(Stop->clone())->setOperand(1, IsDue);
  });
  Stop->eraseFromParent();
}

static Access describe(Emitter &E, const MemoryAccess &A,
                       const LdsLayout &Layout) {
  E.SetInsertPoint(A.At);
  // No instruction moves more than 16 bytes.
  Access Checked = {A.Kind,
                    uint32_t(std::min<uint64_t>(A.Alignment.value(), 16)),
                    LineIndex(E.line()->getZExtValue())};
  const auto *Variable =
      Layout.find(dyn_cast_or_null<GlobalVariable>(objectOf(A.Pointer)));
  if (Variable != Layout.end())
    Checked.Shared = Variable->second;
  else if (A.Pointer->getType()->getPointerAddressSpace() == Lds)
    Checked.Shared.emplace();
  return Checked;
}

/// Returns the index by which the services know it.
static Value *add(Emitter &E, Kernel &K, const Access &Checked) {
  K.Accesses.push_back(Checked);
  return E.getInt64(K.Accesses.size() - 1);
}

static Value *flatPointer(Emitter &E, const MemoryAccess &A) {
  E.SetInsertPoint(A.At);
  return E.CreateAddrSpaceCast(A.Pointer, E.getPtrTy());
}

static void checkBounds(Emitter &E, Kernel &K, UseFinder &Uses,
                        const MemoryAccess &A, const LdsLayout &Layout,
                        bool IsSpeculated) {
  Value *Object = objectOf(A.Pointer);
  E.SetInsertPoint(A.At);
  if (std::optional<uint64_t> Bytes = localSize(Object, E.IR.getDataLayout())) {
    if (!IsSpeculated)
      checkLocal(E, A, Object, *Bytes);
    return;
  }
  if (isPrivatePointer(A.Pointer))
    return;

  Access Checked = describe(E, A, Layout);
  if (IsSpeculated) {
    // The source does read a value that a select chooses.
    if (Checked.Shared || !effectsOf(*A.At, /*ThroughSelects=*/false).empty())
      return;
    Value *Index = add(E, K, Checked);
    return Uses.checkCertainUses(*A.At, flatPointer(E, A), [&](Value *Twin) {
      Value *Size = E.CreateSelect(E.CreateIsNull(Twin), E.getInt64(0), A.Size);
      E.callService(service::checkAccess, {Twin, Size, Index});
    });
  }
  std::optional<uint64_t> Offset;
  if (Checked.Shared && Checked.Shared->End != LdsRange::Open)
    Offset =
        offsetWithin(A, Object, Checked.Shared->End - Checked.Shared->Begin);
  if (!Offset || (Checked.Shared->Begin + *Offset) % Checked.Alignment)
    E.callService(service::checkAccess,
                  {A.Pointer, A.Size, add(E, K, Checked)});
}

static void track(Emitter &E, Kernel &K, UseFinder &Uses, const MemoryAccess &A,
                  const LdsLayout &Layout, AccessKind Kind) {
  Access Checked = describe(E, A, Layout);
  Checked.Kind = Kind;
  K.RaceGranule =
      MinAlign(MinAlign(K.RaceGranule, 4),
               MinAlign(Checked.Alignment, A.constantSize().value_or(1)));
  Value *Index = add(E, K, Checked);
  // The service ignores an address outside LDS, such as null.
  auto Note = [&](Value *Pointer) {
    E.callService(service::trackAccess, {Pointer, A.Size, Index});
  };
  if (auto *Load = dyn_cast<LoadInst>(A.At); Load && Load->isSimple())
    return Uses.checkPossibleUses(*Load, flatPointer(E, A), Note);
  E.SetInsertPoint(A.At->getNextNode());
  Note(A.Pointer);
}

namespace {

/// Where one interval of the search for races may end, or another wave may run.
class Boundaries {
public:
  Boundaries(Module &M, const Kernel &K, const Sharing &Shared)
      : K(K), Shared(Shared) {
    for (bool HasGrown = true; std::exchange(HasGrown, false);)
      for (Function &F : M)
        if (!Callees.contains(&F) && any_of(instructions(F), std::ref(*this)))
          HasGrown = Callees.insert(&F).second;
  }

  bool operator()(Instruction &I) const {
    if (const Site *S = siteOf(I, K))
      return S->Op == Operation::Barrier || S->Op == Operation::Poll;
    if (isDeviceCall(I))
      return Callees.contains(cast<CallInst>(I).getCalledFunction());
    return Shared.Acquires.contains(&I) || isCallOf(I, service::globalBarrier);
  }

private:
  const Kernel &K;
  const Sharing &Shared;
  /// Those that contain one. Null stands for the target of an indirect call.
  DenseSet<const Function *> Callees = {nullptr};
};

} // namespace

void insertChecks(Emitter &E, Kernel &K, const LdsLayout &Layout,
                  const Sharing &Shared, Checks Level) {
  if (Level == Checks::None)
    return;
  bool FindsRaces = Level == Checks::All && !Shared.Tracked.empty();
  Boundaries IsBoundary(E.IR, K, Shared);
  for (Function &F : E.IR) {
    if (F.isDeclaration() || F.getName() == EntryName)
      continue;
    // Found first, since checks add uses.
    DenseSet<Instruction *> Speculated;
    for (Instruction &I : instructions(F))
      if (isSpeculated(I))
        Speculated.insert(&I);
    UseFinder Uses(E, F, IsBoundary);
    E.forEach(F, [&](Instruction &I) {
      if (FindsRaces && Shared.Acquires.contains(&I))
        E.callService(service::forgetAccesses);
      if (isa<ExtractElementInst, InsertElementInst>(I))
        checkElement(E, Uses, I);
      for (const MemoryAccess &A : accessesOf(I)) {
        if (isHiddenArgument(objectOf(A.Pointer)))
          continue;
        checkBounds(E, K, Uses, A, Layout, Speculated.contains(&I));
        auto Found = Shared.Tracked.find({&I, A.Pointer});
        if (FindsRaces && Found != Shared.Tracked.end() &&
            !Speculated.contains(&I))
          track(E, K, Uses, A, Layout, Found->second);
      }
    });
  }
}

} // namespace hipshift::sim
