//===- Merge.cpp - From many fixes to one list of edits -------------------===//

#include "Engine/Merge.h"
#include "Engine/AddIncludes.h"
#include "Engine/Continuations.h"
#include <map>

namespace hipshift {
namespace {

/// The ranges that accepted edits have taken.
class Claims {
public:
  enum class State { Free, Repeat, Taken };

  State check(const Edit &E) const {
    auto After = Taken.lower_bound(E.Range);
    if (After != Taken.end() && After->first == E.Range)
      // Equal insertions may well belong to two different wrappers.
      return !E.Range.empty() && After->second == E.Text ? State::Repeat
                                                         : State::Taken;
    if (After != Taken.end() && After->first.Begin < E.Range.End)
      return State::Taken;
    if (After != Taken.begin() && std::prev(After)->first.End > E.Range.Begin)
      return State::Taken;
    return State::Free;
  }

  void add(const Edit &E) { Taken.emplace(E.Range, E.Text); }

private:
  std::map<Span, StringRef> Taken;
};

} // namespace

static unsigned longestEdit(const Finding *F) {
  unsigned Longest = 0;
  for (const Edit &E : F->Remedy->Edits)
    Longest = std::max(Longest, E.Range.size());
  return Longest;
}

MergedFixes mergeFixes(ArrayRef<Finding> Findings, const RuleContext &Ctx) {
  std::vector<const Finding *> Fixable;
  for (const Finding &F : Findings)
    if (F.Remedy)
      Fixable.push_back(&F);
  std::ranges::stable_sort(Fixable, std::greater(), longestEdit);

  MergedFixes Merged;
  Claims Claimed;
  for (const Finding *F : Fixable) {
    std::vector<Edit> New;
    bool Fits = llvm::all_of(F->Remedy->Edits, [&](const Edit &E) {
      Claims::State State = Claimed.check(E);
      if (State == Claims::State::Free)
        New.push_back(E);
      return State != Claims::State::Taken;
    });
    (Fits ? Merged.Applied : Merged.Deferred).push_back(F);
    if (!Fits)
      continue;
    for (const Edit &E : F->Remedy->Edits)
      Claimed.add(E);
    llvm::append_range(Merged.Edits, New);
  }

  std::vector<Edit> Includes = addIncludes(Merged, Ctx);
  Merged.Edits.insert(Merged.Edits.begin(), Includes.begin(), Includes.end());
  finishEdits(Merged.Edits, Ctx.file().source());
  alignContinuations(Merged.Edits, Ctx.file().source());
  return Merged;
}

} // namespace hipshift
