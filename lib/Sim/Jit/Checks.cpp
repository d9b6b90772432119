//===- Checks.cpp - Checks of bounds, alignment and races -----------------===//
//
// An access must stay in the variable that its pointer comes from, where that
// is known, and otherwise in some memory that the kernel may touch.
//
//===----------------------------------------------------------------------===//

#include "Sim/Device/Settings.h"
#include "Sim/Jit/Accesses.h"
#include "Sim/Jit/Lowering.h"
#include "Sim/Machine/Services.h"
#include "llvm/Analysis/ValueTracking.h"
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
  E.stopIf(E.CreateAnd(IsOutside, E.CreateIsNotNull(A.Size)),
           formatv("invalid {0} outside {1} of {2} bytes",
                   A.Kind == AccessKind::Read ? "read" : "write",
                   isa<Argument>(Object) ? "an argument" : "a local variable",
                   Bytes));
}

static void check(Emitter &E, Kernel &K, const MemoryAccess &A,
                  const LdsLayout &Layout, std::optional<AccessKind> Tracked) {
  Value *Object = objectOf(A.Pointer);
  if (A.At->getFunction()->getName() == EntryName || isHiddenArgument(Object) ||
      isSpeculated(*A.At))
    return;
  E.SetInsertPoint(A.At);
  if (std::optional<uint64_t> Bytes = localSize(Object, E.IR.getDataLayout()))
    return checkLocal(E, A, Object, *Bytes);
  if (isPrivatePointer(A.Pointer))
    return;

  // No instruction moves more than 16 bytes.
  Access Checked = {A.Kind,
                    uint32_t(std::min<uint64_t>(A.Alignment.value(), 16)),
                    LineIndex(E.line()->getZExtValue())};
  const auto *Variable = Layout.find(dyn_cast_or_null<GlobalVariable>(Object));
  if (Variable != Layout.end())
    Checked.Shared = Variable->second;
  else if (A.Pointer->getType()->getPointerAddressSpace() == Lds)
    Checked.Shared.emplace();
  auto Call = [&](auto *Service) {
    E.callService(Service, {A.Pointer, A.Size, E.getInt64(K.Accesses.size())});
    K.Accesses.push_back(Checked);
  };

  std::optional<uint64_t> Offset;
  if (Checked.Shared && Checked.Shared->End != LdsRange::Open)
    Offset =
        offsetWithin(A, Object, Checked.Shared->End - Checked.Shared->Begin);
  if (!Offset || (Checked.Shared->Begin + *Offset) % Checked.Alignment)
    Call(service::checkAccess);
  if (!Tracked)
    return;
  Checked.Kind = *Tracked;
  E.SetInsertPoint(A.At->getNextNode());
  Call(service::trackAccess);
  K.RaceGranule =
      MinAlign(MinAlign(K.RaceGranule, 4),
               MinAlign(Checked.Alignment, A.constantSize().value_or(1)));
}

void insertChecks(Emitter &E, Kernel &K, const LdsLayout &Layout,
                  const Sharing &Shared, Checks Level) {
  if (Level == Checks::None)
    return;
  bool FindsRaces = Level == Checks::All && !Shared.Tracked.empty();
  E.forEach([&](Instruction &I) {
    if (FindsRaces && Shared.Acquires.contains(&I))
      E.callService(service::forgetAccesses);
    for (const MemoryAccess &A : accessesOf(I)) {
      auto Found = Shared.Tracked.find({&I, A.Pointer});
      check(E, K, A, Layout,
            FindsRaces && Found != Shared.Tracked.end()
                ? std::optional(Found->second)
                : std::nullopt);
    }
  });
}

} // namespace hipshift::sim
