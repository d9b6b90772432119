//===- ProgramCheck.h - Running a program and comparing ---------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_PROGRAMCHECK_H
#define HIPSHIFT_VERIFY_PROGRAMCHECK_H

#include "Verify/Runners.h"

namespace hipshift {

/// Runs the bundle's program of that \p Index at each of \p Runners, in folders
/// below \p Scratch. The reference is the original's run if there is one, and
/// else its recording.
Expected<ProgramResult> checkProgram(const Bundle &Built, size_t Index,
                                     ArrayRef<Runner> Runners,
                                     StringRef Scratch,
                                     const VerifyOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_PROGRAMCHECK_H
