//===- LibraryCalls.h - The runtime, as the libraries see it ----*- C++ -*-===//
//
// A stream is a hipStream_t, and false means that the runtime refused. None of
// these changes what hipGetLastError reports.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_RUNTIME_LIBRARYCALLS_H
#define HIPSHIFT_SIM_RUNTIME_LIBRARYCALLS_H

#include <cstddef>
#include <functional>

namespace hipshift::sim {

/// Puts Run on the stream, in the place of a kernel. In a graph it may run many
/// times. It must not call the runtime.
bool submitLibraryCall(void *Stream, std::function<void()> Run);

bool waitForStream(void *Stream);

/// Whether a kernel may read the whole range.
bool isDeviceRange(const void *Begin, size_t Size);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_RUNTIME_LIBRARYCALLS_H
