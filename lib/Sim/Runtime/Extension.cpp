//===- Extension.cpp - The runtime, as libraries on the CPU see it --------===//

#include "Sim/Runtime/Extension.h"
#include "Sim/Runtime/Runtime.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace hipshift::sim;

int hipshiftSimSubmit(void *Handle, void (*Run)(void *),
                      void (*Destroy)(void *), void *Data) {
  SaveAndRestore Kept(lastStatus());
  std::shared_ptr<void> Owned(Data, Destroy);
  return int(enter([&](Runtime &R) {
    R.record().addLibraryCall();
    return R.submit(static_cast<Stream *>(Handle),
                    {NodeType::Kernel, [Run, Owned] { Run(Owned.get()); }});
  }));
}

int hipshiftSimWait(void *) { return 0; }

int hipshiftSimIsDeviceRange(const void *Begin, size_t Size) {
  std::optional<Allocation> A = Runtime::get().Memory.find(Begin);
  return A && Size <= A->sizeFrom(Begin);
}

void hipshiftSimStop(const char *Message) {
  Runtime::get().Output.flush();
  stop(Message);
}
