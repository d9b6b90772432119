//===- Main.cpp - Chooses the subcommand ----------------------------------===//

#include "Commands.h"
#include "Simulate/Environment.h"
#include "Simulate/RocmPrograms.h"
#include "Support/CrashGuard.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include <malloc.h>

using namespace hipshift;

namespace {

struct Subcommand {
  StringLiteral Name;
  StringLiteral Summary;
  ExitStatus (*Run)(Arguments);
  /// Arguments to show below the options, one use to a line.
  StringLiteral Examples;
};

constexpr Subcommand Commands[] = {
    {"translate", "Translate CUDA sources to HIP", runTranslate,
     "src -o hip\nsrc -i --style portable\nsrc --diff\nkernel.cu"},
    {"check", "Report what blocks a port, or breaks HIP on AMD", runCheck,
     "src\nsrc --fix\nsrc --baseline accepted.json --format sarif"},
    {"simulate", "Run a project's build and tests with no AMD GPU", runSimulate,
     "-- make check\n"
     "-- sh -c 'cmake -B b && cmake --build b && ctest --test-dir b'\n"
     "--arch gfx1100 --compute-units 4 -- sh -c 'hipcc sum.hip && ./a.out'"},
    {"verify", "Run original and translation, and compare", runVerify,
     "tests --record\ntests --runs amd --arch gfx942\nsum.cu --self-check"},
    {"explain", "Explain a rule, or what a CUDA name becomes", runExplain,
     "warp-shuffle\ncudaMallocHost"},
    {"doctor", "Check this machine's compilers and libraries", runDoctor,
     "src --arch gfx942"},
    {"lsp", "Serve an editor as a language server", runLsp, "--stdio"},
    {"generate", "Translate as a step of a build", runGenerate,
     "src/sum.cu -I include -o gen --depfile gen/sum.d"},
    {"hipify", "Translate with hipify-perl's flags", runHipify,
     "sum.cu -o=sum.hip\n-inplace -print-stats src/*.cu"},
    {"headers", "Write the support headers into a folder", runHeaders, "src"},
};

} // namespace

static void printUsage(raw_ostream &Out) {
  Out << "hipshift translates CUDA to HIP that computes the same result, or "
         "says where it does not.\n\n"
         "usage: hipshift COMMAND [options]\n\n";
  for (const Subcommand &C : Commands)
    Out << "  " << llvm::left_justify(C.Name, 11) << C.Summary << '\n';
  Out << "\nStart with 'hipshift translate SOURCES -o OUT'. 'hipshift COMMAND "
         "--help' lists the options.\n";
}

static ExitStatus runCommand(const Subcommand &C,
                             SmallVector<const char *> Args) {
  std::string Invocation = ("hipshift " + C.Name).str();
  std::string Examples = "\nEXAMPLES:\n\n";
  for (StringRef Example : llvm::split(C.Examples, '\n'))
    Examples += ("  " + Invocation + " " + Example + "\n").str();
  llvm::cl::extrahelp AfterOptions(Examples);
  Args.front() = Invocation.c_str();
  return C.Run(Args);
}

static ExitStatus run(SmallVector<const char *> Args) {
  if (Args.empty()) {
    printUsage(llvm::errs());
    return ExitStatus::CouldNotRun;
  }
  if (Args.size() == 2 && StringRef(Args[0]) == "help")
    Args = {Args[1], "--help"};
  StringRef Name = Args.front();
  if (Name == "--help" || Name == "-h" || Name == "help") {
    printUsage(llvm::outs());
    return ExitStatus::Done;
  }
  if (Name == "--version") {
    llvm::outs() << "hipshift " HIPSHIFT_VERSION "\n";
    return ExitStatus::Done;
  }
  for (const Subcommand &C : Commands)
    if (C.Name == Name)
      return runCommand(C, Args);
  for (const Subcommand &C : Commands)
    if (C.Name.edit_distance(Name) <= 2)
      return fail("'" + Name + "' is not a command; did you mean '" + C.Name +
                  "'?");
  return fail("'" + Name + "' is not a command; see 'hipshift --help'");
}

/// Each parse frees megabytes that the next needs again. By default they would
/// go back to the kernel in between.
static void keepFreedMemory() {
  constexpr int Slack = 16 << 20;
  for (int Parameter : {M_MMAP_THRESHOLD, M_TRIM_THRESHOLD})
    mallopt(Parameter, Slack);
  mallopt(M_TOP_PAD, Slack / 8);
}

int main(int Count, const char **Words) {
  if (std::optional<int> Status = runAsRocmProgram({Words + 1, Words + Count}))
    return *Status;
  leaveSimulatedRocm();
  keepFreedMemory();
  enableCrashGuards();
  ExitStatus Status = run({Words + 1, Words + Count});
  llvm::outs().flush();
  if (std::error_code Failure = llvm::outs().error()) {
    llvm::outs().clear_error();
    Status = fail("cannot write to standard output: " + Failure.message());
  }
  return static_cast<int>(Status);
}
