//===- Foreground.cpp - Running a program in our place --------------------===//

#include "Simulate/Foreground.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hipshift {

// A shell's statuses.
constexpr int NotExecutable = 126, NotFound = 127, Signalled = 128;

Error replaceProcess(const Command &Words) {
  std::vector<char *> Argv;
  for (const std::string &Word : Words)
    Argv.push_back(const_cast<char *>(Word.c_str()));
  Argv.push_back(nullptr);
  llvm::outs().flush();
  execvp(Argv.front(), Argv.data());
  std::error_code Cause = llvm::errnoAsErrorCode();
  return llvm::createStringError(Cause, "cannot run '" + Words.front() +
                                            "': " + Cause.message());
}

[[noreturn]] static void becomeProgram(const Command &Words,
                                       const sigset_t &Mask) {
  prctl(PR_SET_PDEATHSIG, SIGKILL); // We cannot hand that one on.
  sigprocmask(SIG_SETMASK, &Mask, nullptr);
  int Status = NotExecutable;
  llvm::handleAllErrors(replaceProcess(Words),
                        [&](const llvm::StringError &Failure) {
                          llvm::WithColor::error(llvm::errs(), "hipshift")
                              << Failure.getMessage() << '\n';
                          if (Failure.convertToErrorCode() ==
                              std::errc::no_such_file_or_directory)
                            Status = NotFound;
                        });
  _exit(Status);
}

Expected<Ending> runInForeground(const Command &Words) {
  sigset_t Awaited, Before;
  sigemptyset(&Awaited);
  for (int Signal :
       {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2})
    sigaddset(&Awaited, Signal);
  sigprocmask(SIG_BLOCK, &Awaited, &Before);
  std::ignore = signal(SIGCHLD, SIG_DFL); // If ignored, the status is lost.

  pid_t Child = fork();
  if (Child < 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  if (Child == 0)
    becomeProgram(Words, Before);

  int Status = 0;
  while (waitpid(Child, &Status, WNOHANG) == 0) {
    siginfo_t Sent;
    int Signal = sigwaitinfo(&Awaited, &Sent);
    // What the terminal sends reaches the child without us.
    if (Signal > 0 && Signal != SIGCHLD && Sent.si_code != SI_KERNEL)
      kill(Child, Signal);
  }
  if (WIFSIGNALED(Status))
    return Ending{Signalled + WTERMSIG(Status), WTERMSIG(Status)};
  return Ending{WEXITSTATUS(Status)};
}

void dieOf(int Signal) {
  llvm::sys::Process::PreventCoreFiles();
  std::ignore = signal(Signal, SIG_DFL);
  sigset_t Only;
  sigemptyset(&Only);
  sigaddset(&Only, Signal);
  sigprocmask(SIG_UNBLOCK, &Only, nullptr);
  std::ignore = raise(Signal);
  _exit(Signalled + Signal);
}

} // namespace hipshift
