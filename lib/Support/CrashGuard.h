//===- CrashGuard.h - Surviving a crash in one piece of work ----*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_CRASHGUARD_H
#define HIPSHIFT_SUPPORT_CRASHGUARD_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace hipshift {

/// Installs the handlers that survives() needs. Outside guarded work, a lack of
/// memory then ends the process with a message. Call it once, in main.
void enableCrashGuards();

/// False if \p Work crashed or overflowed its stack. What it held is leaked.
bool survives(llvm::function_ref<void()> Work);

/// Ends the innermost guarded work as if it had crashed.
[[noreturn]] void abandonGuardedWork();

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_CRASHGUARD_H
