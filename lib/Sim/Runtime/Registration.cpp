//===- Registration.cpp - The device code that a program brings -----------===//
//
// Clang generates the calls of these, for when a program or a shared library is
// loaded and unloaded.
//
//===----------------------------------------------------------------------===//

#include "Sim/Device/CodeObject.h"
#include "Sim/Device/Settings.h"
#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

namespace {
struct FatBinary {
  uint32_t Magic, Version;
  const char *Contents;
};
} // namespace

static void withRuntime(function_ref<void(Runtime &)> Body) {
  Runtime &R = Runtime::get();
  if (R.IsForked)
    return;
  std::scoped_lock Lock(R.Mutex);
  Body(R);
}

/// Of the sources that instantiate one template, the first counts. A library
/// may also come to lie where an unloaded one lay.
static void addSymbol(DenseMap<const void *, Symbol> &Symbols,
                      const void *Address, const Symbol &New) {
  Symbol &Known = Symbols.try_emplace(Address, New).first->second;
  if (Known.Owner->IsUnloaded)
    Known = New;
}

extern "C" {
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

Unit *__hipRegisterFatBinary(const FatBinary *Wrapper) {
  Unit *Added = nullptr;
  withRuntime([&](Runtime &R) {
    std::vector<CodeObject> Objects = readCodeObjects(Wrapper->Contents);
    if (Objects.empty())
      stop(NoBitcodeMessage);
    // A build for several GPUs runs on the one that is asked for.
    auto Wanted = find_if(Objects, [](const CodeObject &Object) {
      return textSetting("HIPSHIFT_SIM_ARCH") == Object.Processor;
    });
    const CodeObject &Chosen = Wanted == Objects.end() ? Objects[0] : *Wanted;
    Added = &R.Units.emplace_back(bitcodeOf(Chosen).str(),
                                  /*IsLinked=*/!Chosen.Processor.empty());
  });
  return Added;
}

/// Its symbols stay, since static destructors may still launch kernels.
void __hipUnregisterFatBinary(Unit *U) {
  Runtime::get().drain();
  withRuntime([&](Runtime &) { U->IsUnloaded = true; });
}

void __hipRegisterFunction(Unit *U, const void *Address, const char *Name) {
  withRuntime([&](Runtime &R) {
    addSymbol(R.Kernels, Address, {U, Name});
    for (Device &D : R.Devices)
      D.Kernels.erase(Address);
  });
}

void __hipRegisterVar(Unit *U, const void *Address, const char *Name) {
  withRuntime([&](Runtime &R) { addSymbol(R.Variables, Address, {U, Name}); });
}

void __hipRegisterTexture(Unit *U, const void *Address, const char *Name) {
  __hipRegisterVar(U, Address, Name);
}

void __hipRegisterSurface(Unit *U, const void *Address, const char *Name) {
  __hipRegisterVar(U, Address, Name);
}

void __hipRegisterManagedVar(Unit *U, void **Pointer, const void *Initial,
                             const char *Name, size_t Size) {
  withRuntime([&](Runtime &R) {
    StringRef Plain = StringRef(Name).split('.').first;
    if (!*Pointer) {
      *Pointer = R.Memory.allocate(Size, MemoryKind::Managed, 0, Plain);
      std::memcpy(*Pointer, Initial, Size);
    }
    U->Managed[Plain] = *Pointer;
  });
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
} // extern "C"

} // namespace hipshift::sim
