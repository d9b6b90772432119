//===- Rename.cpp - Giving .cu files the name .hip ------------------------===//

#include "Engine/Rename.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace rules {
extern const Rule IncludeRenamed;
} // namespace rules

static std::string hipName(StringRef Path) {
  return (Path.rsplit('.').first + ".hip").str();
}

/// A template such as `kernel.cu.in` keeps its name.
static bool isCudaSource(StringRef Path) {
  return Path.ends_with_insensitive(".cu");
}

static Error refuse(const TreeEntry &Entry, const Twine &Reason) {
  return llvm::createStringError("cannot rename '" + Entry.Name +
                                 "': " + Reason);
}

static Error checkLink(const TreeEntry &Link, const Renames &Planned) {
  if (!Link.isSkipped() && isCudaSource(Link.Path))
    return refuse(Link, "it is a link; replace it by a file, or exclude it");
  SmallString<256> Real;
  if (fs::real_path(Link.Path, Real) || !isCudaSource(Real))
    return Error::success();
  for (const auto &[Old, New] : Planned)
    if (fs::equivalent(Old, Real))
      return llvm::createStringError("cannot rename '" + Old + "': the link '" +
                                     Link.Name +
                                     "' leads to it; remove the link");
  return Error::success();
}

Expected<Renames> planRenames(ArrayRef<TreeEntry> Entries) {
  Renames Planned;
  llvm::StringSet<> Taken;
  for (const TreeEntry &Entry : Entries) {
    if (Entry.What != TreeEntry::Kind::Source || !isCudaSource(Entry.Path))
      continue;
    std::string New = hipName(Entry.Path);
    if (fs::exists(New) || fs::is_symlink_file(New) ||
        !Taken.insert(New).second)
      return refuse(Entry, "the name '" + path::filename(New) +
                               "' is taken; give one of the two another name");
    Planned.emplace(Entry.Path, std::move(New));
  }
  for (const TreeEntry &Entry : Entries)
    if (Entry.What == TreeEntry::Kind::Link)
      if (Error Refusal = checkLink(Entry, Planned))
        return Refusal;
  return Planned;
}

static std::vector<Finding> findIncludes(const SyntaxFile &File,
                                         const Renames &Planned,
                                         const SourceTree &Tree) {
  std::vector<Finding> Found;
  for (const Include &I : File.directives().Includes) {
    const SyntaxFile *Included = Tree.resolve(File, I);
    if (!Included || !Planned.contains(Included->path()) ||
        I.path().ends_with(".hip"))
      continue;
    Span Range = I.header().Range;
    std::string New = hipName(I.path());
    Found.push_back({&rules::IncludeRenamed, Severity::Translated, Range,
                     ("'" + I.path() + "' becomes '" + New + "'").str(),
                     Fix().replace({Range.Begin + 1, Range.End - 1}, New)});
  }
  return Found;
}

/// The other rules have made their edits, so these go on top.
static void updateIncludes(FileTranslation &Result, const SyntaxFile &File,
                           const Renames &Planned, const SourceTree &Tree) {
  std::vector<Finding> Found = findIncludes(File, Planned, Tree);
  if (Found.empty())
    return;
  SyntaxFile Translated(SourceFile(File.path().str(), Result.text()));
  std::vector<Edit> Edits;
  for (const Finding &F : findIncludes(Translated, Planned, Tree))
    llvm::append_range(Edits, F.Remedy->Edits);
  Result.Edits = composeEdits(Result.Edits, Translated.source().text(), Edits);
  Result.FixCounts[rules::IncludeRenamed.Id] += Edits.size();
  llvm::append_range(Result.Findings, Found);
}

static void warnOfStrings(FileTranslation &Result, const SyntaxFile &File,
                          const llvm::StringSet<> &OldNames) {
  for (const Token &T : File.tokens()) {
    if (T.What != Token::Kind::String || File.isFenced(T.Range))
      continue;
    StringRef Name = path::filename(T.Text.split('"').second.rtrim('"'));
    if (OldNames.contains(Name))
      Result.Findings.push_back({&rules::IncludeRenamed, Severity::Warning,
                                 T.Range,
                                 ("'" + Name + "' becomes '" + hipName(Name) +
                                  "'; change this string if it names that file")
                                     .str()});
  }
}

/// A build file's translator renames every .cu file that it finds there.
static void warnOfExcluded(FileTranslation &Result,
                           const llvm::StringSet<> &Excluded) {
  StringRef Text = Result.Original->text();
  auto IsInName = [](char C) {
    return llvm::isAlnum(C) || StringRef("_-+.").contains(C);
  };
  for (const Edit &E : Result.Edits) {
    if (!StringRef(E.Text).ends_with("hip"))
      continue;
    unsigned Begin = E.Range.End;
    while (Begin && IsInName(Text[Begin - 1]))
      --Begin;
    if (StringRef Name = Text.slice(Begin, E.Range.End);
        Excluded.contains(Name))
      Result.Findings.push_back(
          {&rules::IncludeRenamed,
           Severity::Warning,
           {Begin, E.Range.End},
           ("an excluded '" + Name +
            "' keeps its name; if that file is meant, change this back")
               .str()});
  }
}

void followRenames(const Renames &Planned, const SourceTree &Tree,
                   llvm::MutableArrayRef<Translation::Item> Items,
                   unsigned Jobs) {
  llvm::StringSet<> OldNames, Excluded;
  for (const Translation::Item &I : Items)
    if (I.Entry.isSkipped() && isCudaSource(I.Entry.Path))
      Excluded.insert(path::filename(I.Entry.Path));
  for (const auto &[Old, New] : Planned)
    OldNames.insert(path::filename(Old));
  std::vector<const SyntaxFile *> Files;
  for (const auto &[Entry, Result] : Items)
    Files.push_back(Result && Entry.What == TreeEntry::Kind::Source
                        ? llvm::cantFail(Tree.load(Entry.Path))
                        : nullptr);
  Tree.forEach(Files, Jobs, [&](size_t Index) {
    std::optional<FileTranslation> &Result = Items[Index].Result;
    if (!Result)
      return;
    if (const SyntaxFile *File = Files[Index]) {
      updateIncludes(*Result, *File, Planned, Tree);
      warnOfStrings(*Result, *File, OldNames);
    } else {
      warnOfExcluded(*Result, Excluded);
    }
    std::ranges::stable_sort(Result->Findings, {},
                             [](const Finding &F) { return F.Range.Begin; });
  });
}

} // namespace hipshift
