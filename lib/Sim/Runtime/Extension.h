//===- Extension.h - The runtime, as libraries on the CPU see it *- C++ -*-===//
//
// A stream is a hipStream_t, and a result a hipError_t. None of these changes
// what hipGetLastError reports.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_RUNTIME_EXTENSION_H
#define HIPSHIFT_SIM_RUNTIME_EXTENSION_H

#include <cstddef>

extern "C" {

/// Puts Run(Data) on the stream, in the place of a kernel. In a graph it may
/// run many times. Destroy(Data) follows when it can run no more. Neither may
/// call the runtime.
int hipshiftSimSubmit(void *Stream, void (*Run)(void *),
                      void (*Destroy)(void *), void *Data);

/// As hipStreamSynchronize.
int hipshiftSimWait(void *Stream);

/// Whether a kernel may read the whole range.
int hipshiftSimIsDeviceRange(const void *Begin, size_t Size);

/// Ends the run with an error.
[[noreturn]] void hipshiftSimStop(const char *Message);

} // extern "C"

#endif // HIPSHIFT_SIM_RUNTIME_EXTENSION_H
