//===- Edit.cpp - Byte ranges and their replacements ----------------------===//

#include "Source/Edit.h"

namespace hipshift {

std::string applyEdits(StringRef Text, std::vector<Edit> Edits) {
  llvm::stable_sort(
      Edits, [](const Edit &A, const Edit &B) { return A.Range < B.Range; });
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

} // namespace hipshift
