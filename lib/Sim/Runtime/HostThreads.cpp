//===- HostThreads.cpp - Whether the program can still act ----------------===//

#include "Sim/Runtime/HostThreads.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <sys/syscall.h>

namespace hipshift::sim {

static std::string readSmallFile(const Twine &Path) {
  auto File = MemoryBuffer::getFileAsStream(Path);
  return File ? (*File)->getBuffer().str() : "";
}

static bool isOwnThread(StringRef Folder) {
  // The first thread has the program's name, whatever that is.
  if (sys::path::filename(Folder) == itostr(sys::Process::getProcessId()))
    return false;
  std::string Name = readSmallFile(Folder + "/comm");
  return Name.starts_with(OwnThreadPrefix) || Name.starts_with("llvm-worker");
}

/// Locks, condition variables and joins all wait on a futex, whose fourth
/// argument is the time limit.
static bool isAsleep(StringRef Folder) {
  std::string Call = readSmallFile(Folder + "/syscall");
  SmallVector<StringRef> Words(split(Call, ' '));
  return Words.size() > 4 && Words[0] == itostr(SYS_futex) && Words[4] == "0x0";
}

bool areHostThreadsAsleep(size_t KnownAsleep) {
  size_t Threads = 0, Asleep = 0;
  std::error_code Failure;
  for (sys::fs::directory_iterator Thread("/proc/self/task", Failure), End;
       Thread != End && !Failure; Thread.increment(Failure)) {
    if (isOwnThread(Thread->path()))
      continue;
    ++Threads;
    Asleep += isAsleep(Thread->path());
  }
  return !Failure && std::max(Asleep, KnownAsleep) >= Threads;
}

} // namespace hipshift::sim
