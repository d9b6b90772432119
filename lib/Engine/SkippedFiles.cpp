//===- SkippedFiles.cpp - Files whose names hide that they are CUDA -------===//

#include "Engine/SkippedFiles.h"
#include "Build/BuildFiles.h"
#include "Support/Enclosing.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using Kind = TreeEntry::Kind;

namespace rules {
extern const Rule ProjectSkipped;
} // namespace rules

namespace {

struct CudaText {
  SourceFile File;
  Span FirstUse;
};

} // namespace

/// Prose, scripts and data, which may quote CUDA.
static bool isNoSource(StringRef Path) {
  return isBuildFile(Path) || !path::has_extension(Path) ||
         llvm::is_contained(
             {".md",   ".rst",    ".txt",     ".html", ".tex",  ".dox", ".org",
              ".adoc", ".ipynb",  ".py",      ".pyx",  ".json", ".xml", ".yml",
              ".yaml", ".sh",     ".patch",   ".diff", ".log",  ".ii",  ".ll",
              ".ptx",  ".prehip", ".posthip", ".orig", ".bak",  ".hip"},
             path::extension(Path));
}

/// The file at \p Path, if it has CUDA code. HIP counts if \p TakesHip.
static std::optional<CudaText> readIfCuda(StringRef Path, const Mappings &Names,
                                          bool TakesHip = false) {
  constexpr uint64_t LargestUnknown = 1 << 20;
  uint64_t Size = 0;
  const std::optional<Language> Lang = languageOf(Path);
  if (!fs::is_regular_file(Path) || fs::file_size(Path, Size) ||
      (!Lang && (isNoSource(Path) || Size > LargestUnknown)))
    return std::nullopt;
  const std::optional<SourceFile> File =
      llvm::expectedToOptional(SourceFile::read(Path));
  if (!File ||
      (!TakesHip && (Lang == Language::Hip || File->text().contains("<hip/") ||
                     File->text().contains("hipshift/"))) ||
      !(File->text().contains_insensitive("cu") ||
        File->text().contains("__global__")))
    return std::nullopt;
  const SyntaxFile Syntax(*File);
  for (const Include &I : Syntax.directives().Includes)
    if (I.path().starts_with("cu") && Names.findHeader(I.path()))
      return CudaText{*File, I.header().Range};
  // Other languages call CUDA's functions too, and quote kernels in comments.
  const auto StartsAsCode = [&](const Token &T) {
    const StringRef Line = File->text(File->lineAt(T.Range.Begin)).ltrim();
    return Line.starts_with("_") || llvm::isAlpha(Line.front());
  };
  for (const Token &T : Syntax.tokens())
    if ((T.is("__global__") && T.next().is("void") && StartsAsCode(T)) ||
        (Lang && T.Text.starts_with("cuda") && Names.findName(T.Text)))
      return CudaText{*File, T.Range};
  return std::nullopt;
}

void addHiddenSources(Discovery &Found, const SourceTree &Tree,
                      const Mappings &Names) {
  llvm::StringMap<TreeEntry *> Hidden;
  std::string BuildText;
  for (TreeEntry &Entry : Found.Entries)
    if (Entry.What != Kind::Other || (Entry.isSkipped() && Entry.isMirrored()))
      continue;
    else if (!isBuildFile(Entry.Path))
      Hidden[Entry.Path] = &Entry;
    else if (auto File = llvm::expectedToOptional(SourceFile::read(Entry.Path)))
      BuildText += File->text();
  if (Hidden.empty())
    return;
  const auto Add = [](TreeEntry &Entry) {
    Entry.What = Kind::Source;
    Entry.Skipped = Skip::None;
  };
  for (const auto &[Path, Entry] : Hidden)
    if (!isNoSource(Path) &&
        StringRef(BuildText).contains(path::filename(Path)) &&
        readIfCuda(Path, Names, /*TakesHip=*/true))
      Add(*Entry);
  for (const TreeEntry &Entry : Found.Entries)
    if (Entry.What == Kind::Source)
      // A file that cannot be read is reported when its own turn comes.
      if (auto File = llvm::expectedToOptional(Tree.load(Entry.Path)))
        for (const SyntaxFile *Header : Tree.reachableFrom(**File))
          if (TreeEntry *Included = Hidden.lookup(Header->path()))
            Add(*Included);
}

/// The first CUDA file that the link at \p Path leads to outside \p Root.
static std::optional<CudaText> readBehindLink(StringRef Path, StringRef Root,
                                              const Mappings &Names) {
  SmallString<256> Target, RealRoot;
  if (fs::real_path(Path, Target) || fs::real_path(Root, RealRoot) ||
      isWithin(Target, RealRoot) || isWithin(RealRoot, Target))
    return std::nullopt;
  if (!fs::is_directory(Target))
    return languageOf(Path) ? readIfCuda(Path, Names) : std::nullopt;
  // A link may lead to a whole disk.
  unsigned Budget = 10000;
  std::error_code Failure;
  for (fs::recursive_directory_iterator Child(Target, Failure, false), End;
       Child != End && !Failure && Budget--; Child.increment(Failure))
    if (auto Found = languageOf(Child->path())
                         ? readIfCuda(Child->path(), Names)
                         : std::nullopt)
      return Found;
  return std::nullopt;
}

static StringRef adviceFor(Skip Why) {
  switch (Why) {
  case Skip::Ignored:
    return "git ignores it; name it, or exclude it";
  case Skip::Submodule:
    return "it lies in a submodule; run hipshift on that folder, or exclude it";
  case Skip::BuildFolder:
    return "it seems to lie in a build folder; name that folder, or exclude it";
  case Skip::Link:
    return "it lies behind a link that leaves the inputs; name its target, or "
           "exclude it";
  default:
    return "no source includes it and no build file names it; name it, or "
           "exclude it";
  }
}

void reportSkipped(llvm::MutableArrayRef<Translation::Item> Items,
                   StringRef Root, const Mappings &Names,
                   const FindingFilter &Filter,
                   std::vector<std::unique_ptr<SourceFile>> &Texts) {
  std::string Reported; // One finding stands for a folder's files.
  for (auto &[Entry, Result] : Items) {
    if (Result || Entry.What == Kind::Source || Entry.What == Kind::Directory ||
        Entry.Skipped == Skip::Excluded ||
        (Entry.isSkipped() &&
         (!languageOf(Entry.Path) ||
          (!Reported.empty() && isWithin(Entry.Path, Reported)))))
      continue;
    std::optional<CudaText> Cuda = Entry.What == Kind::Link
                                       ? readBehindLink(Entry.Path, Root, Names)
                                       : readIfCuda(Entry.Path, Names);
    if (!Cuda)
      continue;
    if (!Entry.isSkipped())
      Entry.Skipped = Entry.What == Kind::Link ? Skip::Link : Skip::UnknownKind;
    if (Entry.Skipped == Skip::Submodule)
      Reported = findWorkTree(Entry.Path).value_or("");
    if (Entry.Skipped == Skip::BuildFolder)
      Reported = path::parent_path(Entry.Path);
    const bool IsFolder = Cuda->File.path() != Entry.Path;
    const SourceFile &File = *Texts.emplace_back(
        std::make_unique<SourceFile>(std::move(Cuda->File)));
    Result = applyFindings(
        File,
        {{&rules::ProjectSkipped, Severity::Warning, Cuda->FirstUse,
          ((IsFolder ? "the CUDA in '" + path::filename(File.path()).str() + "'"
                     : std::string("this CUDA")) +
           " was skipped, as " + adviceFor(Entry.Skipped))
              .str()}},
        Filter);
  }
}

} // namespace hipshift
