//===- Selection.cpp - Translating a part of a file -----------------------===//

#include "Engine/Selection.h"

namespace hipshift {

bool overlaps(Span Place, Span Part) {
  return Part.contains(Place.Begin) ||
         (Place.Begin < Part.Begin && Part.Begin < Place.End);
}

void addFilter(TranslationOptions &Options, FindingFilter Filter) {
  Options.Filter = [First = std::move(Options.Filter),
                    Second = std::move(Filter)](
                       Finding &F, const SourceFile &File, Span Place) {
    return (!First || First(F, File, Place)) && Second(F, File, Place);
  };
}

Expected<FindingFilter> filterByLines(ArrayRef<std::string> Ranges) {
  std::vector<std::pair<unsigned, unsigned>> Lines;
  for (StringRef Range : Ranges) {
    auto [From, To] = Range.split(':');
    auto &[First, Last] = Lines.emplace_back();
    if (From.getAsInteger(10, First) || To.getAsInteger(10, Last) ||
        First == 0 || Last < First)
      return llvm::createStringError(
          "--lines takes FIRST:LAST, counting from 1, such as 10:20; not '" +
          Range + "'");
  }
  return [Lines](Finding &, const SourceFile &File, Span Place) {
    unsigned From = File.position(Place.Begin).Line;
    unsigned To = File.position(Place.End - !Place.empty()).Line;
    return llvm::any_of(Lines, [&](auto Range) {
      return Range.first <= To && From <= Range.second;
    });
  };
}

} // namespace hipshift
