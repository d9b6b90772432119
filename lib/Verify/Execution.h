//===- Execution.h - Running one built program once -------------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_EXECUTION_H
#define HIPSHIFT_VERIFY_EXECUTION_H

#include "Verify/Outcome.h"
#include "Verify/Runners.h"

namespace hipshift {

struct Execution {
  /// The duration, and the failure if there was one.
  RunResult Result;
  /// Set if it ran to its end.
  std::optional<Outcome> Produced;
  /// The end of its standard error.
  std::string Errors;
};

/// Runs \p Executable as ./NAME.run in the new folder \p Folder, among its
/// inputs, so that every run sees the same names.
Expected<Execution> runOnce(const Program &Source, StringRef Executable,
                            const Runner &Where, StringRef Folder);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_EXECUTION_H
