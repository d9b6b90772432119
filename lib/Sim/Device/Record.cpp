//===- Record.cpp - What a process ran, for `hipshift simulate` -----------===//

#include "Sim/Device/Record.h"
#include "Sim/Device/Settings.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <cerrno>

namespace hipshift::sim {

/// Null if no record is kept. A process may outlive the folder.
static std::unique_ptr<raw_fd_ostream> createRecord(StringRef Extension) {
  std::optional<std::string> Folder = textSetting("HIPSHIFT_SIM_RECORD");
  // Process numbers come round again in a long run.
  for (uint64_t Number = sys::Process::getProcessId(); Folder; ++Number) {
    std::error_code Failure;
    auto File = std::make_unique<raw_fd_ostream>(
        (*Folder + "/" + Twine(Number) + Extension).str(), Failure,
        sys::fs::CD_CreateNew);
    if (!Failure)
      return File;
    if (Failure != std::errc::file_exists)
      break;
  }
  return nullptr;
}

LaunchRecord::LaunchRecord(StringRef Target)
    : Target(Target), File(createRecord(".launches")) {}

LaunchRecord::~LaunchRecord() = default;

void LaunchRecord::addLaunch() {
  ++Launches;
  write();
}

void LaunchRecord::addLibraryCall() {
  ++LibraryCalls;
  write();
}

void LaunchRecord::write() {
  if (!File)
    return;
  File->seek(0);
  *File << Target << ' ' << Launches << ' ' << LibraryCalls << '\n';
  File->flush();
}

void recordStop(const Twine &Message) {
  if (std::unique_ptr<raw_fd_ostream> File = createRecord(".stop"))
    *File << program_invocation_short_name << '\n' << Message << '\n';
}

} // namespace hipshift::sim
