//===- SourceTree.cpp - A project's files, and who includes whom ----------===//

#include "Syntax/SourceTree.h"
#include "Source/Paths.h"
#include "Syntax/Defines.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace path = llvm::sys::path;

static SourceFile defineAll(ArrayRef<std::string> Defines) {
  std::string Text;
  for (StringRef Define : Defines) {
    bool IsOptional = Define.consume_front(OptionalDefineMark);
    Text += IsOptional ? "#if !defined(__hipshift_unknown)\n" : "";
    auto [Name, Value] = Define.split('=');
    Text +=
        ("#define " + Name + " " + (Define.contains('=') ? Value : "1") + "\n")
            .str();
    Text += IsOptional ? "#endif\n" : "";
  }
  return SourceFile("/<command line>", Text);
}

SourceTree::SourceTree(ArrayRef<std::string> Dirs,
                       ArrayRef<std::string> Defines,
                       HeaderTest IsToolkitHeader)
    : IsToolkitHeader(std::move(IsToolkitHeader)),
      CommandLine(defineAll(Defines)) {
  for (const std::string &Dir : Dirs)
    // The Toolkit's own headers would look like the project's.
    if (!llvm::sys::fs::exists(Dir + "/crt/host_config.h"))
      IncludeDirs.push_back(absolutePath(Dir));
}

void SourceTree::addCandidate(StringRef Path) {
  CandidatesByName[path::filename(Path)].push_back(Path.str());
}

void SourceTree::setInputs(std::vector<const SyntaxFile *> Sorted) {
  Inputs = std::move(Sorted);
  Includers.clear();
  for (const SyntaxFile *File : Inputs)
    for (const Include &I : File->directives().Includes)
      if (const SyntaxFile *Header = resolve(*File, I)) {
        auto &Known = Includers[Header->path()];
        if (Known.empty() || Known.back() != File)
          Known.push_back(File);
      }
}

ArrayRef<const SyntaxFile *>
SourceTree::includers(const SyntaxFile &File) const {
  auto Found = Includers.find(File.path());
  if (Found == Includers.end())
    return {};
  return Found->second;
}

Expected<const SyntaxFile *> SourceTree::load(StringRef Path) const {
  {
    std::scoped_lock Guard(Lock);
    if (auto Found = Files.find(Path); Found != Files.end())
      return Found->second.get();
  }
  Expected<SourceFile> File = SourceFile::read(Path);
  if (!File)
    return File.takeError();
  auto Syntax = std::make_unique<SyntaxFile>(std::move(*File));
  std::scoped_lock Guard(Lock);
  return Files.try_emplace(Path, std::move(Syntax)).first->second.get();
}

const SyntaxFile *SourceTree::add(SourceFile File) const {
  auto Syntax = std::make_unique<SyntaxFile>(std::move(File));
  std::scoped_lock Guard(Lock);
  std::unique_ptr<SyntaxFile> &Held = Files[Syntax->path()];
  for (auto &Known : Resolved)
    if (Held && Known.second == Held.get())
      Known.second = Syntax.get();
  Held = std::move(Syntax);
  return Held.get();
}

const SyntaxFile *SourceTree::resolve(const SyntaxFile &From,
                                      const Include &What) const {
  StringRef Folder = path::parent_path(From.path());
  SmallString<256> Key{Folder, What.header().Text};
  {
    std::scoped_lock Guard(Lock);
    if (auto Found = Resolved.find(Key); Found != Resolved.end())
      return Found->second;
  }
  std::string Path = locate(Folder, What);
  // A run that was killed may have changed an include and not renamed the file.
  if (Path.empty() && What.path().ends_with(".hip")) {
    Token Before = What.header();
    std::string Text =
        (Before.Text.drop_back(4) + "cu" + Before.Text.take_back()).str();
    Before.Text = Text;
    Path = locate(Folder, Include{{What.Name, Before}});
  }
  const SyntaxFile *Header =
      Path.empty() ? nullptr
                   : llvm::expectedToOptional(load(Path)).value_or(nullptr);
  std::scoped_lock Guard(Lock);
  return Resolved[Key] = Header;
}

std::string SourceTree::locate(StringRef Folder, const Include &What) const {
  SmallVector<StringRef> Folders;
  if (!What.isAngled())
    Folders.push_back(Folder);
  llvm::append_range(Folders, IncludeDirs);
  for (StringRef Dir : Folders) {
    std::string Path = absolutePath(joinPath(Dir, What.path()));
    if (llvm::sys::fs::is_regular_file(Path))
      return Path;
  }
  return nearestCandidate(Folder, What).str();
}

StringRef SourceTree::nearestCandidate(StringRef Folder,
                                       const Include &What) const {
  auto Named = CandidatesByName.find(path::filename(What.path()));
  bool IsToolkit = IsToolkitHeader(What.path());
  if (Named == CandidatesByName.end() || (IsToolkit && What.isAngled()))
    return "";
  StringRef Nearest;
  for (StringRef Candidate : Named->second) {
    StringRef Dir = Candidate;
    if (!Dir.consume_back(What.path()) || !Dir.consume_back("/"))
      continue;
    // It takes a likely -I folder to hide one of the Toolkit's headers.
    if (IsToolkit && path::filename(Dir) != "include" && !isWithin(Folder, Dir))
      continue;
    if (Nearest.empty() || commonDirectory(Folder, Candidate).size() >
                               commonDirectory(Folder, Nearest).size())
      Nearest = Candidate;
  }
  return Nearest;
}

} // namespace hipshift
