//===- TableReport.cpp - Results as a table -------------------------------===//

#include "Report/Text.h"
#include "Verify/Report.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

using Row = std::vector<std::string>;

constexpr size_t LogLinesShown = 12;

void printRows(raw_ostream &Out, ArrayRef<Row> Rows) {
  std::vector<size_t> Widths(Rows.front().size());
  for (const Row &Cells : Rows)
    for (auto [Width, Cell] : llvm::zip(Widths, Cells))
      Width = std::max(Width, Cell.size());
  for (const Row &Cells : Rows) {
    std::string Line;
    for (auto [Width, Cell] : llvm::zip(Widths, Cells))
      Line += Cell + std::string(Width + 2 - Cell.size(), ' ');
    Out << StringRef(Line).rtrim() << '\n';
  }
}

/// Whether every program skipped that run for one reason, which is said once.
bool isSkippedThroughout(const Results &All, size_t Index) {
  return llvm::all_of(All.Programs, [&](const ProgramResult &Each) {
    return Each.Runs[Index].What == Verdict::Skipped &&
           Each.Runs[Index].Detail == All.Programs.front().Runs[Index].Detail;
  });
}

void printLog(raw_ostream &Out, const RunResult &Result) {
  SmallVector<StringRef> Lines;
  StringRef(Result.Log).split(Lines, '\n', -1, /*KeepEmpty=*/false);
  // Show the start of a compiler's log, and the end of a program's.
  ArrayRef<StringRef> All = Lines;
  for (StringRef Line : Result.What == Verdict::BuildFailed
                            ? All.take_front(LogLinesShown)
                            : All.take_back(LogLinesShown))
    Out << "    | " << Line << '\n';
}

void printDetails(raw_ostream &Out, const Results &All,
                  const ProgramResult &Each) {
  StringRef LastDetail;
  for (auto [Index, Result] : llvm::enumerate(Each.Runs)) {
    if (Result.Detail.empty() || isSkippedThroughout(All, Index))
      continue;
    Out << Each.Name << ", " << All.Columns[Index].What.Name << ": "
        << nameOf(Result.What) << ": " << Result.Detail << '\n';
    if (std::exchange(LastDetail, Result.Detail) != Result.Detail)
      printLog(Out, Result);
  }
  if (Each.Diverges)
    Out << Each.Name << ": " << Each.Diverges->describe() << '\n';
  if (Each.comparedNothing())
    Out << Each.Name << ": nothing was compared\n";
}

} // namespace

void printTable(raw_ostream &Out, const Results &All) {
  std::vector<Row> Rows = {{"program"}, {"ran on"}};
  for (auto [Index, Each] : llvm::enumerate(All.Columns)) {
    bool IsBuilt = llvm::any_of(All.Programs, [&](const ProgramResult &One) {
      return One.Runs[Index].What != Verdict::BuildFailed;
    });
    Rows[0].push_back(Each.What.Name);
    Rows[1].push_back(Each.RanOn.empty() || !IsBuilt ? "-" : Each.RanOn);
  }
  for (const ProgramResult &Each : All.Programs) {
    Rows.push_back({Each.Name});
    for (const RunResult &Result : Each.Runs)
      Rows.back().push_back(nameOf(Result.What).str());
  }
  printRows(Out, Rows);

  Out << '\n';
  for (auto [Index, Each] : llvm::enumerate(All.Columns))
    if (!All.Programs.empty() && isSkippedThroughout(All, Index))
      Out << Each.What.Name
          << ": skipped: " << All.Programs.front().Runs[Index].Detail << '\n';
  for (const ProgramResult &Each : All.Programs)
    printDetails(Out, All, Each);
  Out << llvm::count_if(All.Programs, std::mem_fn(&ProgramResult::passed))
      << " of " << counted(All.Programs.size(), "program")
      << (All.IsBuildOnly ? " built\n" : " passed\n");
}

} // namespace hipshift
