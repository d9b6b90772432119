//===- Translation.cpp - Translating a tree -------------------------------===//

#include "Engine/Translation.h"
#include "Build/BuildFiles.h"
#include "Headers/SupportHeaders.h"
#include "Source/Parallel.h"
#include "Source/Paths.h"
#include "llvm/Support/Path.h"

namespace hipshift {

Translation::Translation(Discovery Files, const TranslationOptions &Options)
    : Found(std::move(Files)), Names(std::make_unique<Mappings>()),
      Tree(std::make_unique<SourceTree>(
          Options.IncludeDirs, Options.Defines,
          [Known = Names.get()](StringRef Header) {
            return Known->findHeader(Header).has_value();
          })) {
  for (const TreeEntry &Entry : Found.Entries)
    if (Entry.What != TreeEntry::Kind::Directory)
      Tree->addCandidate(Entry.Path);
}

Expected<Translation> Translation::ofPaths(ArrayRef<std::string> Paths,
                                           const TranslationOptions &Options) {
  Expected<Discovery> Files =
      discover(Paths, Options.Excludes, Options.OutputDir);
  if (!Files)
    return Files.takeError();
  Translation Result(std::move(*Files), Options);
  if (Options.FollowIncludes)
    Result.addIncludedHeaders();
  Result.run(Options);
  return Result;
}

Translation Translation::ofText(StringRef Name, StringRef Text,
                                const TranslationOptions &Options) {
  std::string Path = absolutePath(Name);
  Translation Result({llvm::sys::path::parent_path(Path).str()}, Options);
  if (Error Refusal = SourceFile::checkIsText(Text)) {
    Result.Found.Problems.push_back({Name.str(), toString(std::move(Refusal))});
    return Result;
  }
  Result.Found.Entries.push_back({TreeEntry::Kind::Source, Path, Name.str()});
  Result.Tree->add(SourceFile(Path, Text.str()));
  Result.run(Options);
  return Result;
}

void Translation::addIncludedHeaders() {
  std::map<std::string, TreeEntry> Entries;
  for (const TreeEntry &Entry : Found.Entries)
    Entries.emplace(Entry.Path, Entry);
  for (const TreeEntry &Entry : Found.Entries) {
    if (Entry.What != TreeEntry::Kind::Source)
      continue;
    // A file that cannot be read is reported when its own turn comes.
    std::optional<const SyntaxFile *> File =
        llvm::expectedToOptional(Tree->load(Entry.Path));
    if (!File)
      continue;
    for (const SyntaxFile *Header :
         TranslationUnit(**File, *Tree).reachableFrom(**File)) {
      std::string Path = Header->path().str();
      Entries.emplace(Path, TreeEntry{TreeEntry::Kind::Source, Path, Path});
      Found.Root = commonDirectory(Found.Root, Path).str();
    }
  }
  auto Sorted = llvm::make_second_range(Entries);
  Found.Entries.assign(Sorted.begin(), Sorted.end());
}

void Translation::run(const TranslationOptions &Options) {
  for (TreeEntry &Entry : Found.Entries)
    Items.push_back({std::move(Entry)});
  translateBuild(Options);
  translateSources(Options);
}

void Translation::translateBuild(const TranslationOptions &Options) {
  std::vector<Item *> Owners;
  std::vector<const SourceFile *> Files;
  for (Item &I : Items) {
    bool WasNamed = I.Entry.What == TreeEntry::Kind::Source;
    if ((!WasNamed && I.Entry.What != TreeEntry::Kind::Other) ||
        I.Entry.IsExcluded || !isBuildFile(I.Entry.Path))
      continue;
    I.Entry.What = TreeEntry::Kind::Other;
    Expected<SourceFile> File = SourceFile::read(I.Entry.Path);
    if (!File) {
      Found.Problems.push_back(
          {I.Entry.Name, "not translated: " + toString(File.takeError())});
      continue;
    }
    Files.push_back(
        BuildFiles.emplace_back(std::make_unique<SourceFile>(std::move(*File)))
            .get());
    Owners.push_back(&I);
    if (WasNamed)
      I.Result = FileTranslation{Files.back()};
  }

  BuildTranslation Build = translateBuildFiles(
      Files, Found.Root,
      {Options.For, Options.For.IsPortable, Options.RenameSources});
  BuildSupport = std::move(Build.SupportFiles);
  for (auto [Owner, File, Findings] : llvm::zip(Owners, Files, Build.Findings))
    if (!Findings.empty())
      Owner->Result = applyFindings(*File, std::move(Findings), Options.Filter);
}

void Translation::translateSources(const TranslationOptions &Options) {
  std::vector<Item *> Sources;
  for (Item &I : Items)
    if (I.Entry.What == TreeEntry::Kind::Source)
      Sources.push_back(&I);

  std::vector<const SyntaxFile *> Files(Sources.size());
  std::vector<std::string> Failures(Sources.size());
  forEachIndex(Sources.size(), Options.Jobs, [&](size_t Index) {
    if (Error Failure =
            Tree->load(Sources[Index]->Entry.Path).moveInto(Files[Index]))
      Failures[Index] = toString(std::move(Failure));
  });
  std::vector<const SyntaxFile *> Readable = Files;
  llvm::erase(Readable, nullptr);
  Tree->setInputs(std::move(Readable));

  Environment Env{*Tree, *Names, Options.For, Found.Root, Options.Lints};
  std::mutex ProgressLock;
  size_t Done = 0;
  forEachIndex(Sources.size(), Options.Jobs, [&](size_t Index) {
    if (Files[Index])
      if (Error Failure = translateFile(*Files[Index], Env, Options.AssumeCuda,
                                        Options.Filter)
                              .moveInto(Sources[Index]->Result))
        Failures[Index] = toString(std::move(Failure));
    std::scoped_lock Guard(ProgressLock);
    if (Options.OnProgress)
      Options.OnProgress(++Done, Sources.size());
  });

  for (auto [Source, Failure] : llvm::zip(Sources, Failures))
    if (!Failure.empty())
      Found.Problems.push_back(
          {Source->Entry.Name, "not translated: " + Failure});
}

std::vector<EmbeddedFile> Translation::supportHeaders() const {
  std::set<std::string> Used;
  for (const Item &I : Items)
    if (I.Result)
      Used.insert(I.Result->SupportHeaders.begin(),
                  I.Result->SupportHeaders.end());
  std::vector<EmbeddedFile> Files = withDependencies(Used);
  llvm::append_range(Files, BuildSupport);
  return Files;
}

} // namespace hipshift
