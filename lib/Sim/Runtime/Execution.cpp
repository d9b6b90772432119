//===- Execution.cpp - Finding a device's kernels, and running them -------===//

#include "Sim/Device/Settings.h"
#include "Sim/Device/Trace.h"
#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

DeviceKernel Runtime::findKernel(Device &D, const void *Address) {
  if (DeviceKernel Known = D.Kernels.lookup(Address); Known.Code)
    return Known;
  auto Found = Kernels.find(Address);
  if (Found == Kernels.end())
    return {};
  std::scoped_lock Lock(D.Code.Mutex);
  auto *Source = dyn_cast_or_null<Function>(
      D.Code.find(*Found->second.Owner, Found->second.Name));
  if (!Source)
    return {};
  if (!D.Jit)
    D.Jit.emplace(D.Code, TracePath.has_value());
  return D.Kernels[Address] = {&D.Jit->lower(*Source), Source};
}

std::optional<Allocation> Runtime::findVariable(const Symbol &Name) {
  Program &Code = device().Code;
  std::scoped_lock Lock(Code.Mutex);
  auto *V = dyn_cast_or_null<GlobalVariable>(Code.find(*Name.Owner, Name.Name));
  if (!V || V->getAddressSpace() == Lds)
    return std::nullopt;
  return Memory.find(Code.addressOf(*V));
}

std::optional<Allocation> Runtime::findVariable(const void *Address) {
  if (auto Found = Variables.find(Address); Found != Variables.end())
    return findVariable(Found->second);
  // Host code names a managed variable by its memory.
  std::optional<Allocation> A = Memory.find(Address);
  return A && A->Kind == MemoryKind::Managed ? A : std::nullopt;
}

/// The device addresses among the arguments, those in structures included.
static std::vector<BufferUse>
buffersOf(const DeviceMemory &Memory, const Function &Source, const Launch &L) {
  std::vector<BufferUse> Buffers;
  for (auto [Formal, Place] : zip(Source.args(), L.Function->Parameters)) {
    bool IsOnlyRead = Formal.getType()->isPointerTy() &&
                      !Formal.hasByRefAttr() && Formal.onlyReadsMemory();
    for (size_t End = sizeof(void *); End <= Place.Size;
         End += sizeof(void *)) {
      const void *Word;
      std::memcpy(static_cast<void *>(&Word),
                  &L.Arguments[Place.Offset + End - sizeof(Word)],
                  sizeof(Word));
      if (Memory.inArena(Word))
        Buffers.push_back({Word, !IsOnlyRead});
    }
  }
  return Buffers;
}

Work Runtime::workFor(Device &D, DeviceKernel K, Launch Request) {
  std::scoped_lock Lock(D.Code.Mutex);
  D.Jit->compile(*K.Code);
  std::vector<BufferUse> Buffers = buffersOf(Memory, *K.Source, Request);
  return {.Run = [this, &D, Buffers,
                  Request = std::move(Request)] { run(D, Request, Buffers); },
          .Buffers = Buffers,
          .MayWait = K.Code->mayPoll()};
}

static unsigned workerCount(bool IsTracing) {
  // Workgroups that race would make the trace differ from run to run.
  if (IsTracing)
    return 1;
  return numberSetting("HIPSHIFT_SIM_THREADS", UINT16_MAX)
      .value_or(hardware_concurrency().compute_thread_count());
}

/// The allocations among Buffers that D's kernels cannot reach.
static std::vector<Allocation> outOfReach(Runtime &R, const Device &D,
                                          ArrayRef<BufferUse> Buffers) {
  std::vector<Allocation> Foreign;
  for (BufferUse Use : Buffers) {
    std::optional<Allocation> A = R.Memory.find(Use.Address);
    if (!A || !A->isOnDevice() || A->Device == D.Number || D.Peers[A->Device])
      continue;
    if (none_of(R.Pools.all(), [&](const MemoryPool &Pool) {
          return Pool.DeviceNumber == A->Device && Pool.Peers[D.Number];
        }))
      Foreign.push_back(*A);
  }
  return Foreign;
}

void Runtime::run(Device &D, Launch Request, ArrayRef<BufferUse> Buffers) {
  std::unique_lock Lock(Mutex);
  record().addLaunch();
  if (IdleMachines.empty())
    IdleMachines.push_back(
        std::make_unique<Machine>(Environment{target(), Memory, Output},
                                  workerCount(TracePath.has_value())));
  std::unique_ptr<Machine> Gpu = std::move(IdleMachines.back());
  IdleMachines.pop_back();
  std::vector<Allocation> Foreign = outOfReach(*this, D, Buffers);
  Lock.unlock();

  Request.AwaitChange = [this, Self = Scheduler::current()](bool HasWritten) {
    return Tasks.awaitChange(*Self, HasWritten);
  };
  for (const Allocation &A : Foreign)
    Memory.setHidden(A.Base, true);
  uint64_t Index = Gpu->run(Request);
  for (const Allocation &A : Foreign)
    Memory.setHidden(A.Base, false);

  Lock.lock();
  IdleMachines.push_back(std::move(Gpu));
  if (TracePath) {
    std::scoped_lock CodeLock(D.Code.Mutex);
    D.Code.placeVariables();
    appendToTrace(*TracePath, Index, hashDeviceMemory(Memory),
                  Request.Function->Name);
  }
}

} // namespace hipshift::sim
