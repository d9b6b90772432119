//===- NamedOutput.cpp - Writing where a flag says ------------------------===//

#include "Support/NamedOutput.h"
#include "Support/AtomicWrite.h"
#include "Support/Paths.h"

namespace hipshift {

namespace fs = llvm::sys::fs;

bool leadsElsewhere(StringRef Path) {
  fs::file_status Status;
  return !fs::status(Path, Status, /*follow=*/false) && fs::is_other(Status);
}

static std::error_code writeInto(StringRef Path, StringRef Text) {
  std::error_code Failure;
  llvm::raw_fd_ostream Out(Path, Failure);
  if (Failure)
    return Failure;
  Out << Text;
  Out.close();
  Failure = Out.error();
  Out.clear_error();
  return Failure;
}

Error writeNamedOutput(StringRef Path, StringRef Text) {
  std::string To = absolutePath(Path);
  if (!leadsElsewhere(To))
    return writeAtomically(To, Text, defaultFileMode());
  if (std::error_code Failure = writeInto(To, Text))
    return llvm::createStringError("cannot write '" + Path +
                                   "': " + Failure.message());
  return Error::success();
}

} // namespace hipshift
