//===- Process.cpp - Running a program under a time limit -----------------===//

#include "Support/Process.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hipshift {
namespace {
using Ending = ProcessResult::Ending;

constexpr size_t OutputLimitMiB = 256;
/// A launcher gets this long to cancel its job before it is killed.
constexpr double GraceSeconds = 2;

/// Collects what a child writes to one descriptor.
class Pipe {
public:
  explicit Pipe(std::string &Text) : Text(Text) {
    if (pipe2(Ends.data(), O_CLOEXEC) == 0)
      fcntl(Ends[0], F_SETFL, O_NONBLOCK);
  }
  Pipe(const Pipe &) = delete;
  ~Pipe() {
    closeEnd(0);
    closeEnd(1);
  }

  int readEnd() const { return Ends[0]; }
  int writeEnd() const { return Ends[1]; }
  void leaveToChild() { closeEnd(1); }
  bool isFull() const { return Text.size() > OutputLimitMiB << 20; }

  void drain() {
    std::array<char, 1 << 16> Buffer;
    while (readEnd() >= 0 && !isFull()) {
      ssize_t Size = read(readEnd(), Buffer.data(), Buffer.size());
      if (Size < 0)
        return;
      if (Size == 0)
        closeEnd(0);
      Text.append(Buffer.data(), Size);
    }
  }

private:
  void closeEnd(int Which) {
    if (Ends[Which] >= 0)
      close(std::exchange(Ends[Which], -1));
  }

  std::string &Text;
  std::array<int, 2> Ends = {-1, -1};
};

std::vector<std::string> environmentWith(ArrayRef<std::string> Settings) {
  std::vector<std::string> Result = Settings;
  for (char **Entry = environ; *Entry; ++Entry)
    if (llvm::none_of(Settings, [&](StringRef Setting) {
          return Setting.split('=').first == StringRef(*Entry).split('=').first;
        }))
      Result.emplace_back(*Entry);
  return Result;
}

std::vector<char *> pointersTo(std::vector<std::string> &Strings) {
  std::vector<char *> Result;
  Result.reserve(Strings.size() + 1);
  for (std::string &String : Strings)
    Result.push_back(String.data());
  Result.push_back(nullptr);
  return Result;
}

/// Starts a process group. A child that cannot exec sends errno to \p Failure.
pid_t start(Command Words, const ProcessOptions &Options, const Pipe &Output,
            const Pipe &Errors, const Pipe &Failure) {
  std::vector<std::string> Environment = environmentWith(Options.Environment);
  std::vector<char *> Argv = pointersTo(Words), Envp = pointersTo(Environment);
  pid_t Child = fork();
  if (Child != 0)
    return Child;

  // Other threads may hold locks, so only system calls follow.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM); // The group no longer hears our Ctrl-C.
  const rlimit NoCore = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  int Input = open(Options.Input.c_str(), O_RDONLY | O_CLOEXEC);
  if (Input >= 0 && dup2(Input, STDIN_FILENO) >= 0 &&
      dup2(Output.writeEnd(), STDOUT_FILENO) >= 0 &&
      dup2(Errors.writeEnd(), STDERR_FILENO) >= 0 &&
      (Options.Directory.empty() || chdir(Options.Directory.c_str()) == 0))
    execve(Argv[0], Argv.data(), Envp.data());
  const char Reason = static_cast<char>(errno);
  std::ignore = write(Failure.writeEnd(), &Reason, 1);
  _exit(127);
}

/// Leaves the child a zombie, so that its group's id cannot be reused yet.
bool hasEnded(pid_t Child) {
  siginfo_t Info = {};
  return waitid(P_PID, Child, &Info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         Info.si_pid != 0;
}

/// Returns whether the child ended within its limits.
bool collect(pid_t Child, double Seconds, Pipe &Output, Pipe &Errors) {
  using Clock = std::chrono::steady_clock;
  auto Deadline = Clock::now() + std::chrono::duration<double>(Seconds);
  while (!hasEnded(Child)) {
    if (Clock::now() > Deadline || Output.isFull() || Errors.isFull())
      return false;
    std::array<pollfd, 2> Waiting = {
        {{Output.readEnd(), POLLIN, 0}, {Errors.readEnd(), POLLIN, 0}}};
    poll(Waiting.data(), Waiting.size(), /*timeout=*/10);
    Output.drain();
    Errors.drain();
  }
  return true;
}

} // namespace

ProcessResult runProcess(const Command &Words, const ProcessOptions &Options) {
  ProcessResult Result;
  std::string Reason;
  Pipe Output(Result.Output), Errors(Result.Errors), Failure(Reason);
  pid_t Child = start(Words, Options, Output, Errors, Failure);
  if (Child < 0)
    return {Ending::NotStarted, errno};
  for (Pipe *Channel : {&Output, &Errors, &Failure})
    Channel->leaveToChild();

  bool InTime = collect(Child, Options.Seconds, Output, Errors);
  if (!InTime) {
    kill(-Child, SIGTERM);
    collect(Child, GraceSeconds, Output, Errors);
  }
  kill(-Child, SIGKILL);
  int Status = 0;
  waitpid(Child, &Status, 0);
  for (Pipe *Channel : {&Output, &Errors, &Failure})
    Channel->drain();

  if (!Reason.empty())
    return {Ending::NotStarted, static_cast<unsigned char>(Reason.front())};
  if (Output.isFull() || Errors.isFull())
    return {Ending::Flooded};
  if (!InTime)
    Result.How = Ending::TimedOut;
  else
    Result.How = WIFSIGNALED(Status) ? Ending::Signalled : Ending::Exited;
  Result.Code = WIFSIGNALED(Status) ? WTERMSIG(Status) : WEXITSTATUS(Status);
  return Result;
}

std::string ProcessResult::ending() const {
  switch (How) {
  case Ending::Exited:
    return "exit status " + std::to_string(Code);
  case Ending::Signalled:
    return "signal " + std::to_string(Code) + " (" + strsignal(Code) + ")";
  case Ending::TimedOut:
    return "over the time limit";
  case Ending::Flooded:
    return "more than " + std::to_string(OutputLimitMiB) + " MiB of output";
  case Ending::NotStarted:
    return "could not start: " + std::generic_category().message(Code);
  }
  llvm_unreachable("covered switch");
}

std::string ProcessResult::complaint() const {
  std::string Messages = Errors + Output;
  for (StringRef Sign :
       {"undefined reference", "error:", "error :", "fatal", "error", ""})
    for (StringRef Line : llvm::split(Messages, '\n'))
      if (How == Ending::Exited && !Line.empty() && Line.contains(Sign))
        return Line.trim().str();
  return ending();
}

std::optional<std::string> findExecutable(StringRef Name) {
  if (Name.empty())
    return std::nullopt;
  llvm::ErrorOr<std::string> Path = llvm::sys::findProgramByName(Name);
  if (!Path || !llvm::sys::fs::can_execute(*Path))
    return std::nullopt;
  return absolutePath(*Path);
}

std::string spellCommand(const Command &Words) {
  auto IsPlain = [](char C) {
    return llvm::isAlnum(C) || StringRef("+,-./:=_").contains(C);
  };
  auto Quote = [&](StringRef Word) {
    if (!Word.empty() && llvm::all_of(Word, IsPlain))
      return Word.str();
    SmallVector<StringRef> Pieces;
    Word.split(Pieces, '\'');
    return "'" + llvm::join(Pieces, "'\\''") + "'";
  };
  return llvm::join(llvm::map_range(Words, Quote), " ");
}

} // namespace hipshift
