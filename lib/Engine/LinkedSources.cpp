//===- LinkedSources.cpp - Sources that links lead to ---------------------===//

#include "Engine/LinkedSources.h"
#include "Headers/Forwarder.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace rules {
extern const Rule ProjectSkipped;
} // namespace rules

/// Whether a copy of the link in a copy of \p Root still leads to the original.
static bool leavesCopy(StringRef Link, StringRef Root) {
  std::error_code Failure;
  const std::filesystem::path Target =
      std::filesystem::read_symlink(Link.str(), Failure);
  const std::filesystem::path FromRoot =
      (relativePath(path::parent_path(Link), Root) / Target).lexically_normal();
  return FromRoot.is_absolute() || FromRoot.string().starts_with("../");
}

static void warnOfLink(FileTranslation &Result, const TreeEntry &Link,
                       const FindingFilter &Filter) {
  const unsigned Begin = Result.Original->contentBegin();
  const FileTranslation Warned = applyFindings(
      *Result.Original,
      {{&rules::ProjectSkipped,
        Severity::Warning,
        {Begin, Begin},
        "the output's copy of the link '" + Link.Name +
            "' does not lead to this file's translation; give the link a "
            "relative target that stays in the tree"}},
      Filter);
  Result.Findings.insert(Result.Findings.begin(), Warned.Findings.begin(),
                         Warned.Findings.end());
}

/// Adds to \p Headers what the source needs when it is read from \p Folders.
static void serve(FileTranslation &Result, ArrayRef<StringRef> Folders,
                  StringRef Root, std::map<std::string, std::string> &Headers) {
  const StringRef Home = path::parent_path(Result.Original->path());
  const SyntaxFile Translated(
      SourceFile(Result.Original->path().str(), Result.text()));
  std::vector<Edit> Edits;
  for (const Include &I : Translated.directives().Includes) {
    StringRef Spelling = I.path();
    const StringRef Name = Spelling.substr(Spelling.rfind("hipshift/"));
    const std::string Target = joinPath(Root, Name);
    if (!Result.SupportHeaders.contains(Name.str()) ||
        (Spelling != Name && Spelling != relativePath(Target, Home)))
      continue;
    const auto PlaceFrom = [&](StringRef Folder) {
      return absolutePath(joinPath(Folder, Spelling));
    };
    // From a link that lies higher up, the `..` would leave the tree.
    if (llvm::any_of(Folders, [&](StringRef Folder) {
          return !isWithin(PlaceFrom(Folder), Root);
        })) {
      Spelling = Name;
      Edits.push_back({I.header().Range, ("\"" + Name + "\"").str()});
    }
    for (const StringRef Folder : Folders)
      if (const std::string Place = PlaceFrom(Folder);
          Place != Target && !fs::is_symlink_file(path::parent_path(Place)))
        Headers[relativePath(Place, Root)] = forwarderText(Place, Target);
  }
  if (!Edits.empty())
    Result.Edits =
        composeEdits(Result.Edits, Translated.source().text(), Edits);
}

std::map<std::string, std::string>
serveLinks(ArrayRef<TreeEntry> Entries,
           llvm::MutableArrayRef<Translation::Item> Items, StringRef Root,
           const TranslationOptions &Options) {
  SmallString<256> RealRoot;
  if (fs::real_path(Root, RealRoot))
    return {};
  // A link to a folder needs no header: the system takes `..` from its target.
  std::map<std::string, SmallVector<StringRef>> Folders;
  for (const TreeEntry &Link : Entries) {
    SmallString<256> Real;
    if (Link.What != TreeEntry::Kind::Link || Link.isSkipped() ||
        fs::real_path(Link.Path, Real) || !isWithin(Real, RealRoot))
      continue;
    const std::string Target =
        absolutePath(joinPath(Root, relativePath(Real, RealRoot)));
    Folders[Target].push_back(path::parent_path(Link.Path));
    if (Options.OutputDir.empty() || !leavesCopy(Link.Path, Root))
      continue;
    auto *Changed = llvm::find_if(Items, [&](const Translation::Item &I) {
      return I.Entry.What == TreeEntry::Kind::Source && I.Result &&
             !I.Result->Edits.empty() && isWithin(I.Entry.Path, Target);
    });
    if (Changed != Items.end() && Changed->Result)
      warnOfLink(*Changed->Result, Link, Options.Filter);
  }

  std::map<std::string, std::string> Headers;
  for (auto &[Entry, Result] : Items)
    if (const auto Linked = Folders.find(Entry.Path);
        Linked != Folders.end() && Result && !Result->SupportHeaders.empty()) {
      Linked->second.push_back(path::parent_path(Entry.Path));
      serve(*Result, Linked->second, Root, Headers);
    }
  return Headers;
}

} // namespace hipshift
