//===- Verify.h - Checking translations by running them ---------*- C++ -*-===//
//
// The library's entry point. See docs/verify.md.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_VERIFY_VERIFY_H
#define HIPSHIFT_VERIFY_VERIFY_H

#include "Verify/Options.h"

namespace hipshift {

/// Fails only if it could not run: a program that does not build, hangs or
/// differs is a result. Findings and progress go to \p Log.
Expected<Results> verify(const VerifyOptions &Options, raw_ostream &Log);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_VERIFY_H
