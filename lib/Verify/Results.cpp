//===- Results.cpp - The runs, and how each program fared in them ---------===//

#include "Verify/Results.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift {
namespace {

constexpr std::pair<Verdict, StringLiteral> VerdictNames[] = {
    {Verdict::Equal, "equal"},       {Verdict::Differs, "differs"},
    {Verdict::Crashed, "crashed"},   {Verdict::TimedOut, "timed-out"},
    {Verdict::Stopped, "stopped"},   {Verdict::BuildFailed, "build-failed"},
    {Verdict::Skipped, "skipped"},   {Verdict::Reference, "reference"},
    {Verdict::Recorded, "recorded"}, {Verdict::Built, "built"}};

} // namespace

StringRef nameOf(Verdict What) {
  return llvm::find_if(VerdictNames,
                       [&](auto &Entry) { return Entry.first == What; })
      ->second;
}

std::optional<Verdict> verdictNamed(StringRef Name) {
  for (auto [What, Spelling] : VerdictNames)
    if (Spelling == Name)
      return What;
  return std::nullopt;
}

bool isFailure(Verdict What) {
  return llvm::is_contained({Verdict::Differs, Verdict::Crashed,
                             Verdict::TimedOut, Verdict::Stopped,
                             Verdict::BuildFailed},
                            What);
}

std::string Divergence::describe() const {
  return llvm::formatv("device memory on {0} (64 lanes) and {1} (32 lanes) "
                       "first differs after launch {2}, of {3}",
                       WideRun, NarrowRun, Launch, Kernel);
}

bool ProgramResult::comparedNothing() const {
  return llvm::all_of(Runs, [](const RunResult &R) {
    return R.What == Verdict::Skipped || R.What == Verdict::Reference;
  });
}

bool ProgramResult::passed() const {
  return !comparedNothing() && llvm::none_of(Runs, [](const RunResult &R) {
    return isFailure(R.What);
  });
}

bool Results::passed() const {
  return !Programs.empty() &&
         llvm::all_of(Programs, std::mem_fn(&ProgramResult::passed));
}

} // namespace hipshift
