//===- TimeReport.cpp - Where a run's time goes ---------------------------===//

#include "Support/TimeReport.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift {

TimeReport::Scope::Scope(TimeReport *Report, StringRef Name)
    : Report(Report), Name(Name) {
  if (Report)
    Start = std::chrono::steady_clock::now();
}

TimeReport::Scope::~Scope() {
  if (!Report)
    return;
  const auto Time = std::chrono::steady_clock::now() - Start;
  std::scoped_lock Guard(Report->Lock);
  Total &Sum = Report->Totals[Name];
  Sum.Time += Time;
  ++Sum.Count;
}

void TimeReport::print(raw_ostream &Out) const {
  auto Names = llvm::to_vector(Totals.keys());
  std::ranges::sort(Names, std::greater(),
                    [&](StringRef Name) { return Totals.at(Name).Time; });
  Out << "  seconds    count  what (summed over threads)\n";
  for (StringRef Name : Names)
    Out << llvm::formatv("{0,9:f3} {1,8}  {2}\n", Totals.at(Name).Time.count(),
                         Totals.at(Name).Count, Name);
}

} // namespace hipshift
