//===- IncludeSpelling.cpp - Includes as Windows takes them ---------------===//

#include "Syntax/IncludeSpelling.h"

namespace hipshift {

std::string withSlashes(StringRef Path) {
  std::string Result;
  for (const char C : Path)
    if (C != '\\')
      Result += C;
    else if (!Result.ends_with('/'))
      Result += '/';
  return Result;
}

std::optional<std::string> spellingOnLinux(const Include &What,
                                           const SyntaxFile &From,
                                           const SourceTree &Tree) {
  const SyntaxFile *Header = Tree.resolve(From, What);
  if (!Header)
    return std::nullopt;
  std::string Path = withSlashes(What.path());
  // The names after the last `..` or `.` are those of the header's own path.
  const size_t Dots = StringRef(Path).rfind("./");
  const size_t Begin = Dots == StringRef::npos ? 0 : Dots + 2;
  if (Header->path().ends_with_insensitive(Path.substr(Begin)))
    Path = Path.substr(0, Begin) +
           Header->path().take_back(Path.size() - Begin).str();
  return Path == What.path() ? std::nullopt : std::optional(Path);
}

} // namespace hipshift
