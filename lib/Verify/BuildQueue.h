//===- BuildQueue.h - Following recipes in parallel -------------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_BUILDQUEUE_H
#define HIPSHIFT_VERIFY_BUILDQUEUE_H

#include "Verify/Recipes.h"
#include <mutex>

namespace hipshift {

class BuildQueue {
public:
  BuildQueue(const VerifyOptions &Options, raw_ostream &Log)
      : Options(Options), Log(Log) {}

  /// The commands will run in \p Folder, and a failure will go in \p Result.
  /// A recipe with no link command is only compiled.
  void add(Recipe Plan, StringRef Folder, RunResult &Result);

  /// Makes each object once, then links.
  void run();

private:
  struct Task {
    std::vector<Command> Steps;
    std::string Folder;
    std::optional<RunResult> Failure;
  };
  struct Executable {
    std::vector<const Task *> Needs;
    Task Link;
    RunResult *Result;
  };

  void perform(Task &Work);
  void finish(Executable &Wanted);

  const VerifyOptions &Options;
  raw_ostream &Log;
  std::mutex LogLock;
  std::map<std::string, Task> Objects;
  std::vector<Executable> Executables;
};

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_BUILDQUEUE_H
