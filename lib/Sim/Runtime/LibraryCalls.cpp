//===- LibraryCalls.cpp - The runtime, as the libraries see it ------------===//

#include "Sim/Runtime/LibraryCalls.h"
#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

static bool onStream(void *Handle,
                     function_ref<Status(Runtime &, Stream &)> Body) {
  return enterQuietly([&](Runtime &R) {
           Stream *S = R.findStream(static_cast<Stream *>(Handle));
           return S ? Body(R, *S) : refuseStream(R);
         }) == Status::Success;
}

bool submitLibraryCall(void *Handle, std::function<void()> Run) {
  return onStream(Handle, [&](Runtime &R, Stream &S) {
    R.record().addLibraryCall();
    return R.submit(S, Command{NodeType::Kernel, {std::move(Run)}});
  });
}

bool waitForStream(void *Handle) {
  return onStream(Handle,
                  [](Runtime &R, Stream &S) { return R.synchronize(S); });
}

bool isDeviceRange(const void *Begin, size_t Size) {
  return Runtime::get().Memory.isReadable(Begin, Size);
}

} // namespace hipshift::sim
