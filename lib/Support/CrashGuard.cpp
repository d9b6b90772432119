//===- CrashGuard.cpp - Surviving a crash in one piece of work ------------===//

#include "Support/CrashGuard.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <cstdlib>
#include <memory>

namespace hipshift {

/// Any file is whole at any moment, so there is nothing to clear up.
static void onLackOfMemory(void *, const char *, bool) {
  if (llvm::CrashRecoveryContext::GetCurrent())
    abandonGuardedWork();
  llvm::errs() << "hipshift: error: out of memory; exclude the largest files, "
                  "or pass a lower -j\n";
  std::_Exit(2);
}

void enableCrashGuards() {
  llvm::install_bad_alloc_error_handler(onLackOfMemory);
  llvm::install_out_of_memory_new_handler();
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
