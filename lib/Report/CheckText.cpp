//===- CheckText.cpp - Findings and effort, for people --------------------===//

#include "Report/CheckReports.h"
#include "Report/Text.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift {

void printCheckText(raw_ostream &Out, const Check &Result) {
  for (const Diagnostic &D : Result.Diagnostics)
    printFinding(Out, D.Entry->Name, *D.File,
                 {D.What.Source, D.Level, D.What.Range, D.What.Message});
}

/// Sorts the rows by errors, then warnings, then automatic edits.
static void printTable(raw_ostream &Out, StringRef Subject,
                       const std::map<StringRef, Effort> &Table, size_t Limit) {
  std::vector<std::pair<StringRef, Effort>> Rows(Table.begin(), Table.end());
  std::ranges::stable_sort(Rows, std::greater(), [](const auto &Row) {
    return std::tuple(Row.second.Errors, Row.second.Warnings,
                      Row.second.Automatic);
  });
  Out << "\n errors  warnings  automatic  " << Subject << '\n';
  for (auto [Name, Work] : ArrayRef(Rows).take_front(Limit))
    Out << llvm::formatv("{0,7}{1,10}{2,11}  {3}\n", Work.Errors, Work.Warnings,
                         Work.Automatic, printable(Name));
  if (Rows.size() > Limit)
    Out << "and " << Rows.size() - Limit
        << " more; --format json lists them all\n";
}

static void printFixHints(raw_ostream &Out, const Check &Result) {
  unsigned Safe = 0, Unsafe = Result.UnsafeFixesLeft;
  for (const Diagnostic &D : Result.Diagnostics)
    if (D.What.Remedy)
      ++(D.What.hasSafeFix() ? Safe : Unsafe);
  if (Safe)
    Out << "--fix mends " << counted(Safe, "finding") << ".\n";
  if (Unsafe)
    Out << "--unsafe-fixes changes " << counted(Unsafe, "place")
        << ", for you to review.\n";
}

void printCheckSummary(raw_ostream &Out, const Check &Result) {
  constexpr size_t MostFiles = 25;
  constexpr StringLiteral Kinds[] = {"CUDA", "portable", "HIP"};
  Tally Work = Result.tally();
  if (Result.Kind == TreeKind::Cuda && !Work.ByRule.empty()) {
    printTable(Out, "rule", Work.ByRule, Work.ByRule.size());
    printTable(Out, "file", Work.ByFile, MostFiles);
    Out << '\n';
  }
  Out << "Checked " << counted(Result.Files, "file") << " of a "
      << Kinds[llvm::to_underlying(Result.Kind)]
      << " tree: " << counted(Work.Total.Errors, "error") << ", "
      << counted(Work.Total.Warnings, "warning");
  if (Work.Total.Automatic)
    Out << ", " << counted(Work.Total.Automatic, "automatic edit");
  for (auto [Count, State] : {std::pair(Result.Fixed, "fixed"),
                              {Result.Baselined, "in the baseline"},
                              {Result.Suppressed, "suppressed"}})
    if (Count)
      Out << ", " << Count << ' ' << State;
  Out << ".\n";
  if (!Result.Problems.empty())
    Out << counted(Result.Problems.size(), "file")
        << " could not be checked.\n";
  printFixHints(Out, Result);
}

} // namespace hipshift
