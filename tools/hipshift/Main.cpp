//===- Main.cpp - Chooses the subcommand ----------------------------------===//

#include "Commands.h"
#include "Source/CrashGuard.h"
#include "llvm/Support/Format.h"

using namespace hipshift;

namespace {

struct Command {
  StringLiteral Name;
  StringLiteral Summary;
  ExitStatus (*Run)(Arguments);
};

constexpr Command Commands[] = {
    {"translate", "Translate CUDA sources to HIP", runTranslate},
    {"check", "Report what blocks a port, or breaks HIP on AMD", runCheck},
    {"verify", "Run original and translation, and compare", runVerify},
    {"explain", "Explain a rule, or what a CUDA name becomes", runExplain},
    {"doctor", "Check this machine's compilers and libraries", runDoctor},
    {"lsp", "Serve an editor as a language server", runLsp},
    {"generate", "Translate as a step of a build", runGenerate},
    {"hipify", "Translate with hipify-perl's flags", runHipify},
    {"headers", "Write the support headers into a folder", runHeaders},
};

} // namespace

static void printUsage(raw_ostream &Out) {
  Out << "hipshift translates CUDA to HIP that computes the same result, or "
         "says where it does not.\n\n"
         "usage: hipshift COMMAND [options]\n\n";
  for (const Command &C : Commands)
    Out << "  " << llvm::left_justify(C.Name, 11) << C.Summary << '\n';
  Out << "\nStart with 'hipshift translate SOURCES -o OUT'. 'hipshift COMMAND "
         "--help' lists the options.\n";
}

static ExitStatus run(SmallVector<const char *> Args) {
  if (Args.empty()) {
    printUsage(llvm::errs());
    return ExitStatus::CouldNotRun;
  }
  StringRef Name = Args.front();
  if (Name == "--help" || Name == "-h" || Name == "help") {
    printUsage(llvm::outs());
    return ExitStatus::Done;
  }
  if (Name == "--version") {
    llvm::outs() << "hipshift " HIPSHIFT_VERSION "\n";
    return ExitStatus::Done;
  }
  for (const Command &C : Commands)
    if (C.Name == Name) {
      std::string Invocation = ("hipshift " + Name).str();
      Args.front() = Invocation.c_str();
      return C.Run(Args);
    }
  return fail("'" + Name + "' is not a command; see 'hipshift --help'");
}

int main(int Count, const char **Words) {
  enableCrashGuards();
  ExitStatus Status = run({Words + 1, Words + Count});
  llvm::outs().flush();
  if (std::error_code Failure = llvm::outs().error()) {
    llvm::outs().clear_error();
    Status = fail("cannot write to standard output: " + Failure.message());
  }
  return static_cast<int>(Status);
}
