//===- SourceTree.cpp - A project's files, and who includes whom ----------===//

#include "Syntax/SourceTree.h"
#include "Core/Defines.h"
#include "Support/Parallel.h"
#include "Support/Paths.h"
#include "Syntax/CubCopy.h"
#include "Syntax/IncludeSpelling.h"
#include "Syntax/ToolkitCopy.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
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
  CandidatesByName[path::filename(Path).lower()].push_back(Path.str());
}

/// As much of \p File as can hold its includes, which is seldom much.
static SourceFile headOf(const SourceFile &File) {
  constexpr StringLiteral Word = "include";
  StringRef Text = File.text();
  unsigned End = 0;
  for (size_t At = 0; (At = Text.find(Word, At)) != StringRef::npos;)
    End = At += Word.size();
  do
    End = File.lineAt(End).End;
  while (End < Text.size() && Text.take_front(End).rtrim().ends_with("\\"));
  return SourceFile(File.path().str(), Text.take_front(End).str());
}

std::vector<SourceTree::Header>
SourceTree::findHeaders(const SyntaxFile &File) const {
  SyntaxFile Head(headOf(File.source()));
  std::vector<Header> Found;
  for (const Include &I : Head.directives().Includes)
    if (const SyntaxFile *Named = resolve(File, I))
      Found.push_back({Named, I.path().contains("hipshift/")});
  // `#include NAME`, after `#define NAME "file"`.
  for (const Directive &D : Head.directives().All)
    if (D.Name->is("include") && D.Arguments.size() == 1)
      for (const Token *Use : Head.uses(D.Arguments[0].Text))
        if (const Macro *M = Head.macroOf(*Use);
            M && M->Body.size() == 1 && M->Body[0].Text.starts_with("\""))
          if (const SyntaxFile *Named = resolve(File, {{D.Name, M->Body}}))
            Found.push_back({Named, false});
  return Found;
}

/// \p File is the tree's own.
ArrayRef<SourceTree::Header>
SourceTree::headersOf(const SyntaxFile &File) const {
  {
    std::scoped_lock Guard(Lock);
    if (auto Found = Included.find(&File); Found != Included.end())
      return Found->second;
  }
  std::vector<Header> Found = findHeaders(File);
  std::scoped_lock Guard(Lock);
  return Included.try_emplace(&File, std::move(Found)).first->second;
}

SmallVector<const SyntaxFile *>
SourceTree::reachableFrom(const SyntaxFile &Start) const {
  std::unique_lock Guard(Lock);
  auto Known = Loaded.find(Start.path());
  const SyntaxFile *Original =
      Known == Loaded.end() ? nullptr : Known->second.get();
  Guard.unlock();
  const std::vector<Header> OfCopy =
      Original == &Start ? std::vector<Header>() : findHeaders(Start);
  SmallVector<const SyntaxFile *> Found{&Start};
  llvm::SmallPtrSet<const SyntaxFile *, 32> Seen{Original};
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (auto [File, IsOurs] : Next == 0 && Original != &Start
                                   ? ArrayRef(OfCopy)
                                   : headersOf(*Found[Next]))
      if (!IsOurs && Seen.insert(File).second)
        Found.push_back(File);
  return Found;
}

void SourceTree::setInputs(std::vector<const SyntaxFile *> Sorted,
                           unsigned Jobs) {
  Inputs = std::move(Sorted);
  forEachIndex(Inputs.size(), Jobs,
               [&](size_t Index) { std::ignore = headersOf(*Inputs[Index]); });
  Includers.clear();
  for (const SyntaxFile *File : Inputs)
    for (const Header &Named : headersOf(*File))
      if (auto &Known = Includers[Named.File->path()];
          Known.empty() || Known.back() != File)
        Known.push_back(File);
}

void SourceTree::forEach(ArrayRef<const SyntaxFile *> Files, unsigned Jobs,
                         llvm::function_ref<void(size_t)> Work) const {
  // Enough that threads seldom wait for each other at the end of a batch.
  constexpr size_t BatchBytes = 4 << 20;
  for (size_t First = 0, End = 0; First < Files.size(); First = End) {
    if (First > 0)
      for (const auto &File : Loaded)
        File.second->forgetTokens();
    for (size_t Bytes = 0; End < Files.size() && Bytes < BatchBytes; ++End)
      Bytes += Files[End] ? Files[End]->source().text().size() : 0;
    forEachIndex(End - First, Jobs, [&](size_t Index) { Work(First + Index); });
  }
}

bool SourceTree::isInput(StringRef Path) const {
  return llvm::any_of(
      Inputs, [&](const SyntaxFile *Input) { return Input->path() == Path; });
}

ArrayRef<const SyntaxFile *>
SourceTree::includers(const SyntaxFile &File) const {
  auto Found = Includers.find(File.path());
  if (Found == Includers.end())
    return {};
  return Found->second;
}

std::vector<const SyntaxFile *>
SourceTree::compiledWith(const SyntaxFile &File) const {
  llvm::SetVector<const SyntaxFile *> Files;
  Files.insert(llvm::cantFail(load(File.path())));
  for (size_t Next = 0; Next < Files.size(); ++Next)
    Files.insert_range(includers(*Files[Next]));
  for (size_t Next = 0; Next < Files.size(); ++Next)
    for (const Header &Named : headersOf(*Files[Next]))
      if (!Named.IsOurs)
        Files.insert(Named.File);
  std::vector<const SyntaxFile *> Found;
  llvm::copy_if(Inputs, std::back_inserter(Found),
                [&](const SyntaxFile *Input) { return Files.contains(Input); });
  return Found;
}

Expected<const SyntaxFile *> SourceTree::load(StringRef Path) const {
  {
    std::scoped_lock Guard(Lock);
    if (auto Found = Loaded.find(Path); Found != Loaded.end())
      return Found->second.get();
  }
  Expected<SourceFile> File = SourceFile::read(Path);
  if (!File)
    return File.takeError();
  auto Syntax = std::make_unique<SyntaxFile>(std::move(*File));
  std::scoped_lock Guard(Lock);
  return Loaded.try_emplace(Path, std::move(Syntax)).first->second.get();
}

const SyntaxFile *SourceTree::add(SourceFile File) const {
  auto Syntax = std::make_unique<SyntaxFile>(std::move(File));
  std::scoped_lock Guard(Lock);
  std::unique_ptr<SyntaxFile> &Held = Loaded[Syntax->path()];
  for (auto &Known : Resolved)
    if (Held && Known.second == Held.get())
      Known.second = Syntax.get();
  Included.erase(Held.get());
  for (auto &Known : Included)
    for (Header &Named : Known.second)
      if (Named.File == Held.get())
        Named.File = Syntax.get();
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
  // Windows takes backslashes, and any letter case.
  const std::string Plain = withSlashes(What.path());
  for (const std::string &Candidate :
       Path.empty() ? CandidatesByName.lookup(path::filename(Plain).lower())
                    : std::vector<std::string>()) {
    const bool IsBeside = StringRef(Candidate).equals_insensitive(
        absolutePath(joinPath(Folder, Plain)));
    const bool IsOwn = !What.isAngled() || path::has_parent_path(Plain);
    if (IsBeside
            ? !What.isAngled()
            : Path.empty() && IsOwn &&
                  !IsToolkitHeader(StringRef(Plain).lower()) &&
                  StringRef(Candidate).ends_with_insensitive("/" + Plain) &&
                  !StringRef(Candidate).ends_with(What.path()))
      Path = Candidate;
  }
  if (!cubCopyAround(Path).empty() ||
      !copiedToolkitHeader(Path, IsToolkitHeader).empty())
    Path.clear();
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
  auto Named = CandidatesByName.find(path::filename(What.path()).lower());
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

SmallVector<const SyntaxFile *> headersInScope(const Include &What,
                                               const SyntaxFile &From,
                                               const SourceTree &Tree) {
  const Token *Code = &What.hash();
  while (Code->InDirective && Code != From.tokens().begin())
    --Code;
  const SyntaxFile *Header =
      !Code->InDirective && (Code->isOpening() || Code->enclosing())
          ? Tree.resolve(From, What)
          : nullptr;
  return Header ? Tree.reachableFrom(*Header)
                : SmallVector<const SyntaxFile *>();
}

std::string pathFrom(const SyntaxFile &From, const SyntaxFile &To) {
  return relativePath(To.path(), path::parent_path(From.path()));
}

std::string followPath(const SyntaxFile &From, StringRef Way) {
  return absolutePath(joinPath(path::parent_path(From.path()), Way));
}

} // namespace hipshift
