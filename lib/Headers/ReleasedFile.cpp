//===- ReleasedFile.cpp - A support file of an earlier release ------------===//

#include "Headers/ReleasedFile.h"
#include "Support/EmbeddedFile.h"
#include "Support/LineDiff.h"
#include "Support/LineMerge.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MD5.h"

namespace hipshift {

/// Each row is `NAME DIGEST LINE-DIGEST...`.
ArrayRef<EmbeddedFile> releaseTables();

constexpr size_t LineDigestSize = 6;

static llvm::StringMap<StringRef> linesByDigest(ArrayRef<StringRef> Texts) {
  llvm::StringMap<StringRef> Lines;
  for (StringRef Text : Texts)
    for (StringRef Line : splitLines(Text)) {
      const auto Digest = llvm::MD5::hash(llvm::arrayRefFromStringRef(Line));
      Lines[Digest.digest().substr(0, LineDigestSize)] = Line;
    }
  return Lines;
}

std::vector<ReleasedFile> ReleasedFile::versionsOf(StringRef Name) {
  std::vector<ReleasedFile> Versions;
  for (const EmbeddedFile &Table : releaseTables())
    for (StringRef Row : llvm::split(Table.Text, '\n'))
      if (Row.consume_front(Name) && Row.consume_front(" ")) {
        ReleasedFile &Version = Versions.emplace_back();
        std::tie(Version.Digest, Row) = Row.split(' ');
        Row.split(Version.LineDigests, ' ');
      }
  return Versions;
}

bool ReleasedFile::resembles(StringRef Text) const {
  const llvm::StringMap<StringRef> Lines = linesByDigest(Text);
  const size_t Shared = llvm::count_if(
      LineDigests, [&](StringRef Line) { return Lines.contains(Line); });
  return Shared * 2 > LineDigests.size();
}

std::optional<std::string> ReleasedFile::merge(StringRef Edited,
                                               StringRef Newer) const {
  const llvm::StringMap<StringRef> Lines = linesByDigest({Edited, Newer});
  std::string Base;
  // A line that both have dropped need only differ from all of theirs.
  for (StringRef Line : LineDigests)
    Base += Lines.contains(Line) ? Lines.at(Line).str() : Line.str() + "\n";
  std::string Merged = mergeLines(Base, Edited, Newer);
  if (!findConflicts(Merged).empty())
    return std::nullopt;
  return Merged;
}

} // namespace hipshift
