//===- Process.h - Running a program under a time limit ---------*- C++ -*-===//
//
// LLVM's ExecuteAndWait cannot set the working directory or end a program's
// children, and its time limit is one alarm that all threads share.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SUPPORT_PROCESS_H
#define HIPSHIFT_SUPPORT_PROCESS_H

#include "Support/LLVM.h"
#include <string>
#include <vector>

namespace hipshift {

/// An argument vector. No shell ever sees it.
using Command = std::vector<std::string>;

struct ProcessOptions {
  std::string Directory; ///< Empty for our own.
  std::string Input = "/dev/null";
  /// NAME=VALUE, on top of our own environment.
  std::vector<std::string> Environment;
  double Seconds = 60;
};

struct ProcessResult {
  enum class Ending { Exited, Signalled, TimedOut, Flooded, NotStarted };

  Ending How = Ending::NotStarted;
  int Code = 0; ///< The exit status, the signal, or errno.
  std::string Output;
  std::string Errors;

  bool succeeded() const { return How == Ending::Exited && Code == 0; }
  /// How it ended, such as "exit status 3".
  std::string ending() const;
  /// The line of a failed tool's messages that most likely names the cause.
  std::string complaint() const;
};

/// Runs \p Words, whose first is a path, and ends whatever it leaves behind.
ProcessResult runProcess(const Command &Words, const ProcessOptions &Options);

/// The absolute path of an executable given by its path or by its name on PATH.
std::optional<std::string> findExecutable(StringRef Name);

/// For logs: quoted so that a shell would read back the same words.
std::string spellCommand(const Command &Words);

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_PROCESS_H
