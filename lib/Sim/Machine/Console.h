//===- Console.h - Output of device printf ----------------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_MACHINE_CONSOLE_H
#define HIPSHIFT_SIM_MACHINE_CONSOLE_H

#include "Sim/Device/Stop.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <mutex>
#include <string>

namespace hipshift::sim {

/// Formats a device printf: the format and each string argument are padded to
/// whole words, and any other argument is one word.
std::string formatPrintf(ArrayRef<uint64_t> Message);

/// Holds standard output back until the host waits for the device, as a GPU
/// does, and puts each launch's output in the order of its workgroups.
class Console {
public:
  void print(uint64_t LaunchIndex, uint64_t GroupIndex, StringRef Text);
  void flush();

private:
  std::mutex Mutex;
  std::map<std::pair<uint64_t, uint64_t>, std::string> Pending;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_CONSOLE_H
