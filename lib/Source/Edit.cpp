//===- Edit.cpp - Byte ranges and their replacements ----------------------===//

#include "Source/Edit.h"

namespace hipshift {

static int growth(const Edit &E) { return E.Text.size() - E.Range.size(); }

void sortEdits(std::vector<Edit> &Edits) {
  llvm::stable_sort(
      Edits, [](const Edit &A, const Edit &B) { return A.Range < B.Range; });
}

std::string applyEdits(StringRef Text, std::vector<Edit> Edits) {
  sortEdits(Edits);
  std::string Result;
  Result.reserve(Text.size());
  unsigned Copied = 0;
  for (const Edit &E : Edits) {
    Result += Text.slice(Copied, E.Range.Begin);
    Result += E.Text;
    Copied = E.Range.End;
  }
  Result += Text.substr(Copied);
  return Result;
}

std::vector<Edit> composeEdits(ArrayRef<Edit> First, StringRef Between,
                               ArrayRef<Edit> Second) {
  std::vector<Edit> Composed;
  int Shift = 0; // From the original's offsets to those of Between.
  auto StartOfFirst = [&] {
    return First.empty() ? ~0U : First.front().Range.Begin + Shift;
  };
  auto StartOfSecond = [&] {
    return Second.empty() ? ~0U : Second.front().Range.Begin;
  };

  // Each run of edits that touch one another in Between becomes one edit.
  while (!First.empty() || !Second.empty()) {
    unsigned Begin = std::min(StartOfFirst(), StartOfSecond());
    unsigned End = Begin;
    unsigned OriginalBegin = Begin - Shift;
    std::vector<Edit> Inner;
    while (std::min(StartOfFirst(), StartOfSecond()) <= End) {
      if (StartOfFirst() <= End) {
        const Edit &E = First.consume_front();
        Shift += growth(E);
        End = std::max(End, E.Range.End + Shift);
      } else {
        const Edit &E = Second.consume_front();
        Inner.push_back({{E.Range.Begin - Begin, E.Range.End - Begin}, E.Text});
        End = std::max(End, E.Range.End);
      }
    }
    Composed.push_back({{OriginalBegin, End - Shift},
                        applyEdits(Between.slice(Begin, End), Inner)});
  }
  return Composed;
}

unsigned originalOffset(ArrayRef<Edit> Sorted, unsigned Offset) {
  for (const Edit &E : Sorted) {
    if (Offset < E.Range.Begin)
      break;
    if (Offset < E.Range.Begin + E.Text.size())
      return E.Range.Begin;
    Offset -= growth(E);
  }
  return Offset;
}

} // namespace hipshift
