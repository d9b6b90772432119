//===- Modules.cpp - Device code that a program loads as it runs ----------===//
//
// A module's handle is its unit. Its functions are registered like any kernel,
// so either kind of launch takes either kind of handle, as in ROCm.
//
//===----------------------------------------------------------------------===//

#include "Sim/Device/CodeObject.h"
#include "Sim/Runtime/Runtime.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hipshift::sim {

using enum Status;

/// A module is for the current device, and a library for all.
enum class Scope { Module, Library };

static Status load(Unit **Result, const char *Image, size_t Size, Scope Kind) {
  return enter([&](Runtime &R) {
    if (!Result || !Image)
      return InvalidValue;
    std::vector<CodeObject> Objects = readCodeObjects(Image, Size);
    if (Objects.empty())
      return InvalidImage;
    auto Found = find_if(Objects, [&](const CodeObject &Object) {
      return Object.Processor.empty() || R.target().runs(Object.Processor);
    });
    if (Found == Objects.end()) {
      note("module refused: its code is for " + Objects[0].Processor +
           ", and the device is a " + R.target().Name);
      return NoBinaryForGpu;
    }
    *Result = &R.Units.emplace_back(bitcodeOf(*Found).str(), /*IsLinked=*/true);
    R.Modules[*Result] =
        Kind == Scope::Module ? std::optional(R.device().Number) : std::nullopt;
    return Success;
  });
}

static Status loadFile(Unit **Result, const char *Path, Scope Kind) {
  if (!Path)
    return answer(InvalidValue);
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return answer(FileNotFound);
  return load(Result, (*File)->getBufferStart(), (*File)->getBufferSize(),
              Kind);
}

static Status withModule(const Unit *U, function_ref<Status(Runtime &)> Body) {
  return enter([&](Runtime &R) {
    if (!U)
      return InvalidHandle;
    return R.Modules.contains(U) ? Body(R) : NotFound;
  });
}

/// The handles of U's kernels.
static std::vector<const Function *> registerKernels(Runtime &R,
                                                     const Unit &U) {
  Program &Code = R.Devices[R.Modules[&U].value_or(0)].Code;
  std::scoped_lock Lock(Code.Mutex);
  std::vector<const Function *> Kernels = Code.kernelsOf(U);
  for (const Function *F : Kernels)
    R.Kernels.try_emplace(F, Symbol{&U, F->getName().str()});
  return Kernels;
}

extern "C" {

Status hipModuleLoad(Unit **Result, const char *Path) {
  return loadFile(Result, Path, Scope::Module);
}

Status hipModuleLoadData(Unit **Result, const char *Image) {
  return load(Result, Image, UnknownSize, Scope::Module);
}

Status hipLibraryLoadFromFile(Unit **Result, const char *Path) {
  return loadFile(Result, Path, Scope::Library);
}

Status hipLibraryLoadData(Unit **Result, const char *Image) {
  return load(Result, Image, UnknownSize, Scope::Library);
}

Status hipModuleUnload(Unit *U) {
  return withModule(U, [&](Runtime &R) {
    for (const Function *F : registerKernels(R, *U)) {
      R.Kernels.erase(F);
      for (Device &D : R.Devices)
        D.Kernels.erase(F);
    }
    // Its code and variables stay, for launches that are still held.
    R.Modules.erase(U);
    U->IsUnloaded = true;
    return Success;
  });
}

Status hipModuleGetFunction(const void **Result, const Unit *U,
                            const char *Name) {
  if (!Result || !Name || !*Name)
    return answer(InvalidValue);
  return withModule(U, [&](Runtime &R) {
    for (const Function *F : registerKernels(R, *U))
      if (F->getName() == Name)
        return give(Result, F);
    return NotFound;
  });
}

Status hipModuleGetFunctionCount(unsigned *Count, const Unit *U) {
  return withModule(U, [&](Runtime &R) {
    return give(Count, registerKernels(R, *U).size());
  });
}

Status hipLibraryEnumerateKernels(const void **Kernels, unsigned Count,
                                  const Unit *U) {
  return withModule(U, [&](Runtime &R) {
    if (Kernels)
      copy(ArrayRef<const Function *>(registerKernels(R, *U)).take_front(Count),
           Kernels);
    return require(Kernels);
  });
}

Status hipModuleGetGlobal(void **Address, size_t *Size, const Unit *U,
                          const char *Name) {
  if ((!Address && !Size) || !Name || !*Name)
    return answer(InvalidValue);
  return withModule(U, [&](Runtime &R) {
    // The variable of a managed one's name holds only its address.
    std::optional<Allocation> A =
        R.findVariable({U, (Name + ManagedSuffix).str()});
    if (!A)
      A = R.findVariable({U, Name});
    if (!A)
      return NotFound;
    give(Address, A->Base);
    give(Size, A->Size);
    return Success;
  });
}

Status hipGetFuncBySymbol(const void **Result, const void *Address) {
  return enter([&](Runtime &R) {
    return Result && R.Kernels.contains(Address) ? give(Result, Address)
                                                 : InvalidDeviceFunction;
  });
}

Status hipKernelGetLibrary(const Unit **Result, const void *Handle) {
  return enter([&](Runtime &R) {
    const Unit *Owner = R.Kernels.lookup(Handle).Owner;
    return Owner ? give(Result, Owner) : InvalidHandle;
  });
}

Status hipKernelGetName(const char **Name, const void *Handle) {
  return enter([&](Runtime &R) {
    const Function *Source = R.findKernel(R.device(), Handle).Source;
    // LLVM ends the name of a value with a null.
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
    return Source ? give(Name, Source->getName().data()) : InvalidHandle;
  });
}

} // extern "C"

} // namespace hipshift::sim
