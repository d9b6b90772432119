//===- Baseline.cpp - Findings that a project has accepted ----------------===//

#include "Check/Baseline.h"
#include "Source/Encoding.h"
#include "Support/AtomicWrite.h"
#include "Support/Json.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace json = llvm::json;

constexpr int FormatVersion = 1;

/// The line without a trailing comment, and with single blanks.
static std::string codeOn(const SourceFile &File, unsigned Offset) {
  SmallVector<StringRef> Words;
  llvm::SplitString(File.text(File.lineAt(Offset)).split("//").first, Words);
  return decodeText(llvm::join(Words, " "));
}

static std::string withoutBlanks(std::string Code) {
  llvm::erase(Code, ' ');
  return Code;
}

std::string codeOf(const Diagnostic &D) {
  return withoutBlanks(codeOn(*D.File, D.What.Range.Begin));
}

Baseline::Baseline(StringRef Path) : Path(absolutePath(Path)) {}

Expected<Baseline> Baseline::read(StringRef Path) {
  auto Refuse = [&](const Twine &Cause) {
    return llvm::createStringError("cannot use the baseline '" + Path +
                                   "': " + Cause);
  };
  Expected<SourceFile> File = SourceFile::read(Path);
  if (!File)
    return Refuse(toString(File.takeError()));
  Baseline Result(Path);
  StringRef Text = File->text().substr(File->contentBegin());
  if (Text.trim().empty())
    return Result;
  Expected<json::Value> Parsed = parseJson(decodeText(Text));
  if (!Parsed)
    return Refuse("it is not JSON: " + toString(Parsed.takeError()));

  const json::Object *Root = Parsed->getAsObject();
  std::optional<int64_t> Version =
      Root ? Root->getInteger("version") : std::nullopt;
  if (Version > FormatVersion)
    return Refuse("its version is " + Twine(*Version) +
                  ", which needs a newer hipshift");
  const json::Array *Findings = Version ? Root->getArray("accepted") : nullptr;
  if (!Findings)
    return Refuse("it needs a 'version' and a list called 'accepted'");
  for (const json::Value &Item : *Findings) {
    json::Path::Root Unused;
    json::ObjectMapper Fields(Item, Unused);
    Entry &E = Result.Entries.emplace_back();
    if (!Fields || !Fields.map("file", E.File) || !Fields.map("rule", E.Rule) ||
        !Fields.map("code", E.Code) || !Fields.mapOptional("after", E.After))
      return Refuse("entry " + Twine(Result.Entries.size()) +
                    " needs the strings 'file', 'rule' and 'code'");
  }
  return Result;
}

std::string Baseline::nameOf(StringRef File) const {
  return decodeText(relativePath(File, llvm::sys::path::parent_path(Path)));
}

bool Baseline::isGone(const Entry &E) const {
  return !llvm::sys::fs::exists(
      joinPath(llvm::sys::path::parent_path(Path), E.File));
}

std::set<std::string> Baseline::checkedFiles(const Translation &T) const {
  std::set<std::string> Names;
  for (const Translation::Item &I : T.items())
    if (I.Result ||
        (I.Entry.What == TreeEntry::Kind::Other && !I.Entry.isSkipped()))
      Names.insert(nameOf(I.Entry.Path));
  return Names;
}

Baseline::Entry Baseline::entryFor(const Diagnostic &D) const {
  Entry E{nameOf(D.Entry->Path), D.What.Source->Id.str(),
          codeOn(*D.File, D.What.Range.Begin)};
  for (unsigned At = D.File->lineAt(D.What.Range.Begin).Begin;
       E.After.empty() && At > D.File->contentBegin();
       At = D.File->lineAt(At - 1).Begin)
    E.After = codeOn(*D.File, At - 1);
  return E;
}

unsigned Baseline::apply(Check &Result, const Translation &T) const {
  std::multimap<std::pair<std::string, std::string>, const Entry *> Unused;
  for (const Entry &E : Entries)
    Unused.emplace(std::pair(E.Rule, withoutBlanks(E.Code)), &E);

  // Each entry covers one finding, and the closest matches choose first.
  auto DropMatches = [&](auto Matches) {
    llvm::erase_if(Result.Diagnostics, [&](const Diagnostic &D) {
      Entry Found = entryFor(D);
      auto [First, End] = Unused.equal_range({Found.Rule, codeOf(D)});
      auto Match = std::find_if(First, End, [&](const auto &Known) {
        return Matches(*Known.second, Found);
      });
      if (Match == End)
        return false;
      Unused.erase(Match);
      ++Result.Baselined;
      return true;
    });
  };
  DropMatches([](const Entry &Known, const Entry &Found) {
    return Known.File == Found.File && Known.After == Found.After;
  });
  DropMatches([](const Entry &Known, const Entry &Found) {
    return Known.File == Found.File;
  });
  // A file that was renamed.
  DropMatches([&](const Entry &Known, const Entry &Found) {
    return Known.After == Found.After && isGone(Known);
  });

  std::set<std::string> Checked = checkedFiles(T);
  return llvm::count_if(Unused, [&](const auto &Known) {
    return Checked.contains(Known.second->File) || isGone(*Known.second);
  });
}

void Baseline::update(const Check &Result, const Translation &T) {
  std::set<std::string> Checked = checkedFiles(T);
  llvm::erase_if(Entries, [&](const Entry &E) {
    return Checked.contains(E.File) || isGone(E);
  });
  for (const Diagnostic &D : Result.Diagnostics)
    Entries.push_back(entryFor(D));
  llvm::sort(Entries);
}

Error Baseline::write() const {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  json::OStream Json(Out, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("version", FormatVersion);
    Json.attributeArray("accepted", [&] {
      for (const Entry &E : Entries)
        Json.object([&] {
          Json.attribute("file", E.File);
          Json.attribute("rule", E.Rule);
          Json.attribute("code", E.Code);
          Json.attribute("after", E.After);
        });
    });
  });
  return writeAtomically(Path, Text + "\n", defaultFileMode());
}

} // namespace hipshift
