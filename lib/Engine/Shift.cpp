//===- Shift.cpp - Following a place through edits ------------------------===//

#include "Engine/Shift.h"

namespace hipshift {

Shift::Shift(ArrayRef<Edit> Sorted) : Edits(Sorted), Growth{0} {
  for (const Edit &E : Edits)
    Growth.push_back(Growth.back() + E.Text.size() - E.Range.size());
}

Shift::Shift(const MergedFixes &Merged) : Shift(Merged.Edits) {
  for (const Finding *F : Merged.Applied) {
    Span All = F->Range;
    for (const Edit &E : F->Remedy->Edits)
      All = {std::min(All.Begin, E.Range.Begin),
             std::max(All.End, E.Range.End)};
    for (const Edit &E : F->Remedy->Edits)
      if (E.Range.empty())
        Inserters[E.Range.Begin] = All;
  }
}

std::optional<unsigned> Shift::offset(unsigned Old, Span Range,
                                      bool IsEnd) const {
  auto Inserter = Inserters.find(Old);
  const bool HoldsInsertion = Inserter != Inserters.end() &&
                              Range.contains(Inserter->second) &&
                              Range != Inserter->second;
  const Edit *Next = llvm::partition_point(Edits, [&](const Edit &E) {
    return E.Range == Span{Old, Old} ? IsEnd == HoldsInsertion
                                     : E.Range.End <= Old;
  });
  if (Next != Edits.end() && Next->Range.Begin < Old)
    return std::nullopt;
  return Old + Growth[Next - Edits.begin()];
}

std::optional<Span> Shift::operator()(Span Range) const {
  if (Range.empty())
    return Range; // It stands for the whole file.
  std::optional<unsigned> Begin = offset(Range.Begin, Range, /*IsEnd=*/false),
                          End = offset(Range.End, Range, /*IsEnd=*/true);
  return Begin && End && *Begin < *End ? std::optional(Span{*Begin, *End})
                                       : std::nullopt;
}

} // namespace hipshift
