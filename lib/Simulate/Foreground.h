//===- Foreground.h - Running a program in our place ------------*- C++ -*-===//
//
// Unlike runProcess, these leave it our terminal, descriptors, environment and
// process group.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIMULATE_FOREGROUND_H
#define HIPSHIFT_SIMULATE_FOREGROUND_H

#include "Support/Process.h"

namespace hipshift {

/// Returns only if the program cannot be started.
Error replaceProcess(const Command &Words);

struct Ending {
  int Status = 0; ///< As a shell gives it.
  int Signal = 0;
};

/// Waits for the program, and hands it the signals that are sent to us.
Expected<Ending> runInForeground(const Command &Words);

/// Ends this process by \p Signal, with no core file.
[[noreturn]] void dieOf(int Signal);

} // namespace hipshift

#endif // HIPSHIFT_SIMULATE_FOREGROUND_H
