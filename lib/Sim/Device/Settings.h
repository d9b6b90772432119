//===- Settings.h - Reading the simulator's variables -----------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_DEVICE_SETTINGS_H
#define HIPSHIFT_SIM_DEVICE_SETTINGS_H

#include "Sim/Device/Stop.h"
#include <optional>

namespace hipshift::sim {

/// The value of an environment variable that is set and not empty.
std::optional<std::string> textSetting(StringRef Name);

/// Stops the run unless the value is a number from 1 to Limit.
std::optional<uint64_t> numberSetting(StringRef Name, uint64_t Limit);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_SETTINGS_H
