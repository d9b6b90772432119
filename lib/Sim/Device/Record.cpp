//===- Record.cpp - What a process ran, for `hipshift simulate` -----------===//

#include "Sim/Device/Record.h"
#include "Sim/Device/Settings.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <cerrno>
#include <unistd.h>

namespace hipshift::sim {

/// Null if no record is kept. A process may outlive the folder.
static std::unique_ptr<raw_fd_ostream>
createRecord(StringRef Extension, std::string *Name = nullptr) {
  std::optional<std::string> Folder = textSetting("HIPSHIFT_SIM_RECORD");
  // Process numbers come round again in a long run.
  for (uint64_t Number = sys::Process::getProcessId(); Folder; ++Number) {
    std::error_code Failure;
    std::string Path = (*Folder + "/" + Twine(Number) + Extension).str();
    auto File =
        std::make_unique<raw_fd_ostream>(Path, Failure, sys::fs::CD_CreateNew);
    if (Name)
      *Name = Path;
    if (!Failure)
      return File;
    if (Failure != std::errc::file_exists)
      break;
  }
  return nullptr;
}

LaunchRecord::LaunchRecord(StringRef Target, std::string Release)
    : Target(Target), Release(std::move(Release)),
      File(createRecord(".launches")) {}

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
  *File << Target << ' ' << Launches << ' ' << LibraryCalls << ' ' << Release
        << '\n';
  File->flush();
}

RunningRecord::RunningRecord() : File(createRecord(".running", &Path)) {}

RunningRecord::~RunningRecord() {
  if (File)
    std::remove(Path.c_str());
}

void RunningRecord::write(const Twine &Message) {
  if (!File)
    return;
  File->seek(0);
  *File << program_invocation_short_name << '\n' << Message << '\n';
  File->flush();
  std::ignore = truncate(Path.c_str(), File->tell());
}

void recordStop(const Twine &Message) {
  if (std::unique_ptr<raw_fd_ostream> File = createRecord(".stop"))
    *File << program_invocation_short_name << '\n' << Message << '\n';
}

} // namespace hipshift::sim
