//===- Trace.h - A reproducible digest of device memory ---------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_DEVICE_TRACE_H
#define HIPSHIFT_SIM_DEVICE_TRACE_H

#include "Sim/Device/Memory.h"

namespace hipshift::sim {

/// Hashes all live allocations and variables. A stored pointer counts as what
/// it points to, so the result does not depend on where anything lies.
uint64_t hashDeviceMemory(const DeviceMemory &Memory);

/// Appends "INDEX<TAB>HASH<TAB>KERNEL" to the file.
void appendToTrace(StringRef Path, uint64_t Index, uint64_t Hash,
                   StringRef Kernel);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_TRACE_H
