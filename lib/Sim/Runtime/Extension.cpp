//===- Extension.cpp - The runtime, as libraries on the CPU see it --------===//

#include "Sim/Runtime/Extension.h"
#include "Sim/Runtime/Runtime.h"

using namespace hipshift::sim;

static int onStream(void *Handle,
                    llvm::function_ref<Status(Runtime &, Stream &)> Body) {
  return int(enterQuietly([&](Runtime &R) {
    Stream *S = R.findStream(static_cast<Stream *>(Handle));
    return S ? Body(R, *S) : refuseStream(R);
  }));
}

int hipshiftSimSubmit(void *Handle, void (*Run)(void *),
                      void (*Destroy)(void *), void *Data) {
  std::shared_ptr<void> Owned(Data, Destroy);
  return onStream(Handle, [&](Runtime &R, Stream &S) {
    R.record().addLibraryCall();
    return R.submit(
        S, Command{NodeType::Kernel, {[Run, Owned] { Run(Owned.get()); }}});
  });
}

int hipshiftSimWait(void *Handle) {
  return onStream(Handle,
                  [](Runtime &R, Stream &S) { return R.synchronize(S); });
}

int hipshiftSimIsDeviceRange(const void *Begin, size_t Size) {
  std::optional<Allocation> A = Runtime::get().Memory.find(Begin);
  return A && Size <= A->sizeFrom(Begin);
}

void hipshiftSimStop(const char *Message) {
  Runtime::get().Output.flush();
  stop(Message);
}
