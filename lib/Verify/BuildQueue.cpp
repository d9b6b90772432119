//===- BuildQueue.cpp - Following recipes in parallel ---------------------===//

#include "Verify/BuildQueue.h"
#include "llvm/Support/ThreadPool.h"

namespace hipshift {

/// Far above any real compile, so that only a hung tool meets it.
static constexpr double CompileSeconds = 3600;

void BuildQueue::add(Recipe Plan, StringRef Folder, RunResult &Result) {
  Executable Wanted = {.Link = {.Folder = Folder.str()}, .Result = &Result};
  if (!Plan.Link.empty())
    Wanted.Link.Steps.push_back(std::move(Plan.Link));
  for (Compilation &Unit : Plan.Objects)
    Wanted.Needs.push_back(
        &Objects.try_emplace(Unit.Object, Task{Unit.Steps, Folder.str()})
             .first->second);
  Executables.push_back(std::move(Wanted));
}

void BuildQueue::perform(Task &Work) {
  for (const Command &Step : Work.Steps) {
    if (Options.Verbose) {
      std::scoped_lock Guard(LogLock);
      Log << spellCommand(Step) << '\n';
    }
    ProcessResult Ran =
        runProcess(Step, {.Directory = Work.Folder, .Seconds = CompileSeconds});
    if (!Ran.succeeded()) {
      Work.Failure = {Verdict::BuildFailed, Ran.complaint(),
                      Ran.Errors + Ran.Output};
      return;
    }
  }
}

void BuildQueue::finish(Executable &Wanted) {
  for (const Task *Object : Wanted.Needs)
    if (Object->Failure) {
      *Wanted.Result = *Object->Failure;
      return;
    }
  perform(Wanted.Link);
  if (Wanted.Link.Failure)
    *Wanted.Result = *Wanted.Link.Failure;
}

void BuildQueue::run() {
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Options.Jobs));
  for (Task &Object : llvm::make_second_range(Objects))
    Pool.async([this, &Object] { perform(Object); });
  Pool.wait();
  for (Executable &Wanted : Executables)
    Pool.async([this, &Wanted] { finish(Wanted); });
  Pool.wait();
}

} // namespace hipshift
