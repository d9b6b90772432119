//===- Summary.cpp - What a translation did, and what is left -------------===//

#include "Report/Summary.h"
#include "Build/BuildFiles.h"
#include "Report/Text.h"
#include "llvm/Support/Format.h"

namespace hipshift {

namespace {

/// The findings of one rule and severity.
struct Task {
  Severity Level;
  StringRef Id;
  bool IsInBuild;
  std::string FirstPlace;
  unsigned Count = 0;

  /// Nothing can be tried until the build runs.
  auto importance() const { return std::tuple(Level, IsInBuild, Count); }
};

} // namespace

static void printEdits(raw_ostream &Out, const Translation &T) {
  unsigned Sources = 0, Changed = 0, Ported = 0;
  std::map<StringRef, unsigned> Fixes;
  for (const auto &[Entry, Result] : T.items()) {
    // A build file counts only if it has something to do with CUDA.
    Sources +=
        Entry.What == TreeEntry::Kind::Source || (Result && !Entry.isSkipped());
    if (!Result)
      continue;
    Changed += !Result->Edits.empty();
    Ported += Result->WasPorted;
    for (auto [Id, Count] : Result->FixCounts)
      if (Count)
        Fixes[Id] += Count;
  }

  Out << Changed << " of " << counted(Sources, "file") << " changed";
  if (Ported)
    Out << " (" << Ported << " already HIP)";
  if (Changed)
    Out << ", with "
        << counted(llvm::sum_of(llvm::make_second_range(Fixes), 0U), "edit");
  Out << (Changed ? ":\n" : ".\n");
  std::vector<std::pair<StringRef, unsigned>> Rows(Fixes.begin(), Fixes.end());
  llvm::stable_sort(Rows, [](auto A, auto B) { return A.second > B.second; });
  for (auto [Id, Count] : Rows)
    Out << llvm::format_decimal(Count, 7) << "  " << Id << '\n';
}

static std::vector<Task> tasksOf(const Translation &T) {
  std::vector<Task> Tasks;
  for (const auto &[Entry, Result] : T.items()) {
    if (!Result)
      continue;
    for (const Finding &F : Result->Findings) {
      if (F.Level == Severity::Translated)
        continue;
      auto Same = llvm::find_if(Tasks, [&](const Task &Other) {
        return Other.Level == F.Level && Other.Id == F.Source->Id;
      });
      if (Same == Tasks.end())
        Same = Tasks.insert(
            Same,
            {F.Level, F.Source->Id, llvm::is_contained(buildRules(), F.Source),
             printable(Entry.Name) + ", line " +
                 std::to_string(
                     Result->Original->position(F.Range.Begin).Line)});
      ++Same->Count;
    }
  }
  std::ranges::stable_sort(Tasks, std::greater(), &Task::importance);
  return Tasks;
}

static void printTasks(raw_ostream &Out, ArrayRef<Task> Tasks) {
  unsigned Errors = 0, Warnings = 0, Width = 0;
  for (const Task &Each : Tasks) {
    (Each.Level == Severity::Error ? Errors : Warnings) += Each.Count;
    Width = std::max<unsigned>(Width, Each.Id.size());
  }
  Out << "Needs a person: " << counted(Errors, "error") << ", "
      << counted(Warnings, "warning") << ". See 'hipshift explain RULE'.\n";
  for (const Task &Each : Tasks)
    Out << llvm::format_decimal(Each.Count, 7) << "  "
        << llvm::left_justify(Each.Id, Width)
        << (Each.Level == Severity::Error ? "  error    " : "  warning  ")
        << (Each.Count == 1 ? "" : "first: ") << Each.FirstPlace << '\n';
}

void printSummary(raw_ostream &Out, const Translation &T,
                  const Leftovers &Left) {
  printEdits(Out, T);
  printSkipped(Out, T);

  if (const size_t Untranslated =
          llvm::count_if(T.items(), [](const Translation::Item &I) {
            return I.Entry.What == TreeEntry::Kind::Source && !I.Result;
          }))
    Out << counted(Untranslated, "file") << " could not be translated.\n";
  if (Left.Conflicts)
    Out << "Needs a person: " << counted(Left.Conflicts, "conflict")
        << " with work in the output.\n";
  if (Left.Uncompiled)
    Out << "Needs a person: " << counted(Left.Uncompiled, "file")
        << " that did not compile.\n";
  if (const std::vector<Task> Tasks = tasksOf(T); !Tasks.empty())
    printTasks(Out, Tasks);
  else if (T.problems().empty() && !Left.Conflicts && !Left.Uncompiled)
    Out << "Nothing needs a person.\n";
}

} // namespace hipshift
