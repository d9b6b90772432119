//===- CrashGuard.cpp - Surviving a crash in one piece of work ------------===//

#include "Source/CrashGuard.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <csignal>
#include <memory>

namespace hipshift {

void enableCrashGuards() {
  llvm::CrashRecoveryContext::Enable();
  // LLVM's handler would run on the very stack that has overflowed.
  struct sigaction Action = {};
  sigaction(SIGSEGV, nullptr, &Action);
  Action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &Action, nullptr);
}

bool survives(llvm::function_ref<void()> Work) {
  constexpr size_t StackSize = 64 << 10;
  auto Memory = std::make_unique_for_overwrite<char[]>(StackSize);
  stack_t Spare{.ss_sp = Memory.get(), .ss_size = StackSize}, Previous;
  sigaltstack(&Spare, &Previous);
  bool Survived = llvm::CrashRecoveryContext().RunSafely(Work);
  sigaltstack(&Previous, nullptr);
  return Survived;
}

void abandonGuardedWork() {
  llvm::CrashRecoveryContext::GetCurrent()->HandleExit(1);
}

} // namespace hipshift
