//===- Judge.h - Running a program and comparing ----------------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_JUDGE_H
#define HIPSHIFT_VERIFY_JUDGE_H

#include "Verify/Sites.h"

namespace hipshift {

/// Runs the bundle's program of that \p Index at each of \p Sites, in folders
/// below \p Scratch. The reference is the original's run if there is one, and
/// else its recording.
Expected<ProgramResult> judgeProgram(const Bundle &Built, size_t Index,
                                     ArrayRef<Site> Sites, StringRef Scratch,
                                     const VerifyOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_JUDGE_H
