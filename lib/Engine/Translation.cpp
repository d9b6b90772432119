//===- Translation.cpp - Translating a tree -------------------------------===//

#include "Engine/Translation.h"
#include "Build/BuildFiles.h"
#include "Engine/LinkedSources.h"
#include "Engine/Ported.h"
#include "Engine/ProjectRoot.h"
#include "Engine/Rename.h"
#include "Engine/SkippedFiles.h"
#include "Engine/TextureChoice.h"
#include "Headers/SupportHeaders.h"
#include "Portable/PortableWrappers.h"
#include "RuleKit/AmdCode.h"
#include "RuleKit/HostThrust.h"
#include "Support/CrashGuard.h"
#include "Support/Parallel.h"
#include "Support/Paths.h"
#include "Syntax/Structure.h"
#include "Syntax/ToolkitCopy.h"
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
                                           const TranslationOptions &Options,
                                           StringRef Whole) {
  Expected<Discovery> Files =
      discover(Paths, Options.Excludes, Options.OutputDir);
  if (!Files)
    return Files.takeError();
  Translation Result(std::move(*Files), Options);
  std::vector<TreeEntry> Links;
  const auto IsLink = [](const TreeEntry &Entry) {
    return Entry.What == TreeEntry::Kind::Link;
  };
  if (Whole.empty()) {
    llvm::copy_if(Result.Found.Entries, std::back_inserter(Links), IsLink);
  } else {
    const Discovery All = llvm::cantFail(
        discover(Whole.str(), Options.Excludes, Options.OutputDir));
    Result.Found.Root = All.Root;
    llvm::copy_if(All.Entries, std::back_inserter(Links), IsLink);
    for (const TreeEntry &Entry : All.Entries) {
      if (Entry.What != TreeEntry::Kind::Directory)
        Result.Tree->addCandidate(Entry.Path);
      if (Entry.What == TreeEntry::Kind::Other && !Entry.isSkipped() &&
          mayBeBuildFile(Entry.Path))
        Result.BuildNeighbours.insert(Entry.Path);
    }
    Result.addNeighbours(All.Entries, Options.Jobs);
    Result.addNeighbours(Result.Found.Entries, Options.Jobs);
  }
  addHiddenSources(Result.Found, *Result.Tree, *Result.Names);
  if (Options.FollowIncludes)
    Result.addIncludedHeaders();
  if (Error Refusal = Result.readPortableTree(Options))
    return Refusal;
  if (Options.RenameSources)
    if (Error Refusal =
            planRenames(Result.Found.Entries).moveInto(Result.NewPaths))
      return Refusal;
  Result.run(Options);
  Result.Generated.merge(
      serveLinks(Links, Result.Items, Result.root(), Options));
  reportSkipped(Result.Items, Result.root(), *Result.Names, Options.Filter,
                Result.OtherFiles);
  if (Options.RenameSources)
    followRenames(Result.NewPaths, *Result.Tree, Result.Items, Options.Jobs);
  return Result;
}

StringRef Translation::newPath(const Item &I) const {
  auto Renamed = NewPaths.find(I.Entry.Path);
  return Renamed == NewPaths.end() ? I.Entry.Path : Renamed->second;
}

Translation Translation::ofText(StringRef Name, StringRef Text,
                                const TranslationOptions &Options) {
  // An output that goes elsewhere takes its support headers along.
  Translation Result =
      Options.OutputDir.empty()
          ? around(Name, Options)
          : Translation(
                {llvm::sys::path::parent_path(absolutePath(Name)).str()},
                Options);
  Result.translateText(Name, Text, Options);
  return Result;
}

Translation Translation::around(StringRef Name,
                                const TranslationOptions &Options) {
  Translation Result(projectAround(absolutePath(Name), Options.Excludes),
                     Options);
  Result.addNeighbours(Result.Found.Entries, Options.Jobs);
  return Result;
}

void Translation::addNeighbours(ArrayRef<TreeEntry> Entries, unsigned Jobs) {
  // Their build files are not read, and most likely translate.
  BuildKeepsHabits |= llvm::any_of(
      Entries, [](const TreeEntry &Entry) { return isBuildFile(Entry.Path); });
  std::mutex Lock;
  forEachIndex(Entries.size(), Jobs, [&](size_t Index) {
    const TreeEntry &Entry = Entries[Index];
    if (Entry.What != TreeEntry::Kind::Source ||
        !llvm::expectedToOptional(Tree->load(Entry.Path)))
      return;
    std::scoped_lock Guard(Lock);
    Neighbours.insert(Entry.Path);
  });
}

void Translation::translateText(StringRef Name, StringRef Text,
                                const TranslationOptions &Options,
                                std::optional<FileFacts> Facts) {
  Assumed = std::move(Facts);
  Items.clear();
  Found = {Found.Root};
  if (Error Refusal =
          joinErrors(SourceFile::checkIsText(Text), readPortableTree(Options)))
    return Found.Problems.push_back({Name.str(), toString(std::move(Refusal))});
  std::string Path = absolutePath(Name);
  Found.Entries.push_back({TreeEntry::Kind::Source, Path, Name.str()});
  Tree->add(SourceFile(Path, Text.str()));
  Neighbours.insert(Path);
  run(Options);
}

Error Translation::readPortableTree(const TranslationOptions &Options) {
  Portable = {};
  if (!Options.For.IsPortable)
    return Error::success();
  if (!Options.OutputDir.empty())
    if (Error Failure = Portable.readOutput(Options.OutputDir))
      return Failure;
  std::optional<std::string> Root = findPortableRoot(Found.Root);
  // Part of a tree shares the whole tree's headers, unless it goes elsewhere.
  if (Root && Options.OutputDir.empty())
    Found.Root = *Root;
  return Root ? Portable.read(*Root) : Error::success();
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
  const auto IsToolkitHeader = [&](StringRef Name) {
    return Names->findHeader(Name).has_value();
  };
  for (TreeEntry &Entry : Found.Entries) {
    if (Entry.What == TreeEntry::Kind::Source &&
        !copiedToolkitHeader(Entry.Path, IsToolkitHeader).empty()) {
      Entry.What = TreeEntry::Kind::Other;
      Entry.Skipped = Skip::Excluded;
    }
    Items.push_back({std::move(Entry)});
  }
  translateBuild(Options);
  translateSources(Options);
}

/// See BuildOptions::TorchHeaders. Only a script of PyTorch's needs them.
static std::vector<std::string>
torchHeaders(ArrayRef<const SourceFile *> Builds,
             ArrayRef<Translation::Item> Items, const SourceTree &Tree) {
  std::vector<std::string> Paths;
  if (llvm::none_of(Builds, [](const SourceFile *File) {
        return File->text().contains("cpp_extension");
      }))
    return Paths;
  for (const auto &[Entry, Result] : Items)
    if (Entry.What == TreeEntry::Kind::Source &&
        languageOf(Entry.Path) == Language::Header)
      if (const auto File = llvm::expectedToOptional(Tree.load(Entry.Path));
          File && llvm::any_of(std::array{"ATen/cuda/", "ATen/native/cuda/",
                                          "c10/cuda/", "THC/", "at::cuda::",
                                          "c10::cuda::", "C10_CUDA_"},
                               [&](StringRef Name) {
                                 return (*File)->source().text().contains(Name);
                               }))
        Paths.push_back(Entry.Path);
  return Paths;
}

static bool anyHasHostThrust(ArrayRef<std::string> Paths,
                             const SourceTree &Tree, unsigned Jobs) {
  std::atomic<bool> Found = false;
  forEachIndex(Paths.size(), Jobs, [&](size_t Index) {
    if (languageOf(Paths[Index]) == Language::Cxx)
      if (const auto File = llvm::expectedToOptional(Tree.load(Paths[Index]));
          File && findHostThrust(**File, Tree))
        Found = true;
  });
  return Found;
}

void Translation::translateBuild(const TranslationOptions &Options) {
  std::vector<Item *> Owners;
  std::vector<const SourceFile *> Files;
  for (Item &I : Items) {
    bool WasNamed = I.Entry.What == TreeEntry::Kind::Source;
    if ((!WasNamed && I.Entry.What != TreeEntry::Kind::Other) ||
        I.Entry.isSkipped() || !mayBeBuildFile(I.Entry.Path))
      continue;
    I.Entry.What = TreeEntry::Kind::Other;
    Expected<SourceFile> File =
        Neighbours.contains(I.Entry.Path)
            ? llvm::cantFail(Tree->load(I.Entry.Path))->source()
            : SourceFile::read(I.Entry.Path);
    if (!File) {
      const std::string Reason = toString(File.takeError());
      if (WasNamed || isBuildFile(I.Entry.Path))
        Found.Problems.push_back({I.Entry.Name, "not translated: " + Reason});
      continue;
    }
    Files.push_back(
        OtherFiles.emplace_back(std::make_unique<SourceFile>(std::move(*File)))
            .get());
    Owners.push_back(&I);
    if (WasNamed)
      I.Result = FileTranslation{Files.back()};
    BuildNeighbours.erase(I.Entry.Path);
  }
  for (const std::string &Path : BuildNeighbours)
    if (auto File = llvm::expectedToOptional(SourceFile::read(Path)))
      Files.push_back(
          OtherFiles
              .emplace_back(std::make_unique<SourceFile>(std::move(*File)))
              .get());

  std::vector<std::string> Sources;
  for (const Item &I : Items)
    if (I.Entry.What == TreeEntry::Kind::Source)
      Sources.push_back(I.Entry.Path);
  const bool HostSourcesNeedHip =
      !Files.empty() && anyHasHostThrust(Sources, *Tree, Options.Jobs);
  BuildTranslation Build = translateBuildFiles(
      Files, Found.Root,
      {Options.For, Options.For.IsPortable, Options.RenameSources, Options.Jobs,
       torchHeaders(Files, Items, *Tree), std::move(Sources),
       HostSourcesNeedHip});
  BuildSupport = std::move(Build.SupportFiles);
  BuildKeepsHabits |= Build.KeepsHabits;
  for (StringRef Folder : Build.LeftAlone)
    for (Item &I : Items)
      if (I.Entry.What == TreeEntry::Kind::Source &&
          isWithin(I.Entry.Path, Folder)) {
        I.Entry.What = TreeEntry::Kind::Other;
        I.Entry.Skipped = Skip::Excluded;
      }
  for (auto [Owner, File, Findings] : llvm::zip(Owners, Files, Build.Findings))
    if (!Findings.empty())
      Owner->Result = applyFindings(*File, std::move(Findings), Options.Filter);
  // The filter may have dropped every fix that needs them.
  if (Options.Filter && llvm::none_of(Owners, [](const Item *I) {
        return I->Result && !I->Result->Edits.empty();
      }))
    BuildSupport.clear();
}

static std::set<std::string> usedHeaders(ArrayRef<Translation::Item> Items) {
  std::set<std::string> Used;
  for (const Translation::Item &I : Items)
    if (I.Result)
      Used.insert(I.Result->SupportHeaders.begin(),
                  I.Result->SupportHeaders.end());
  return Used;
}

Api Translation::apiOf(const SyntaxFile &File,
                       const TranslationOptions &Options) const {
  if (Classifier && Options.Lints && !Options.AssumeCuda)
    return Classifier->apiOf(File);
  bool IsHip = File.source().language() == Language::Hip ||
               (!Options.AssumeCuda && isPorted(File, *Names, Options.For));
  return IsHip ? Api::Hip : Api::Cuda;
}

Expected<FileTranslation>
Translation::translateSource(const SyntaxFile &File, const Environment &Env,
                             FactStore &Store, Api Meant,
                             const TranslationOptions &Options) const {
  if (Meant == Api::NvidiaOnly)
    return FileTranslation{&File.source()};
  std::optional<Expected<FileTranslation>> Result;
  if (!survives([&] {
        Result.emplace(
            translateFile(File, Env, Store, Meant == Api::Hip, Options.Filter,
                          Options.For.IsPortable ? &Portable : nullptr));
      }))
    return llvm::createStringError(
        "hipshift crashed on it; please report that, with this file");
  if (*Result && Options.KeepsFacts)
    (*Result)->Facts = Store.factsOf(File);
  return std::move(*Result);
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
  std::vector<const SyntaxFile *> Readable;
  if (Neighbours.empty()) // Else they include the item.
    llvm::copy_if(Files, std::back_inserter(Readable), std::identity());
  for (StringRef Path : Neighbours)
    Readable.push_back(llvm::cantFail(Tree->load(Path)));
  Tree->setInputs(std::move(Readable), Options.Jobs);

  Names->chooseTextures(texturesFor(*Tree, Portable, Options.For));
  Target For = Options.For;
  For.IsBuiltByUs |= BuildKeepsHabits;
  For.LinksDeviceCode |= llvm::any_of(OtherFiles, [](const auto &File) {
    return mayLinkDeviceCode(File->text());
  });
  Environment Env{*Tree,      *Names,        For,
                  Found.Root, Options.Lints, Options.Times.get()};
  if (Options.For.IsPortable)
    Portable.survey(Env);
  if (Options.Lints && !Options.AssumeCuda && !Classifier)
    Classifier.emplace(*Tree, *Names, Options.For,
                       Options.For.IsPortable ? false : Options.IsHipTree,
                       Options.Jobs);

  std::vector<Api> Apis(Files.size());
  Tree->forEach(Files, Options.Jobs, [&](size_t Index) {
    if (!Files[Index])
      return;
    TimeReport::Scope Timed(Env.Times, "read tokens");
    Failures[Index] = toString(checkStructure(*Files[Index]));
    if (Failures[Index].empty())
      Apis[Index] = apiOf(*Files[Index], Options);
    else
      Files[Index] = nullptr;
  });
  // Few rules read the facts about HIP code, so those are parsed on demand.
  std::vector<const SyntaxFile *> InCuda;
  for (auto [File, Meant] : llvm::zip(Files, Apis))
    if (File && Meant == Api::Cuda)
      InCuda.push_back(File);
  HipFiles &Hip = Env.OfTree.get<HipFiles>(std::as_const(Env));
  for (auto [File, Meant] : llvm::zip(Files, Apis))
    if (File && Meant == Api::Hip)
      Hip.Paths.insert(File->path());
  for (const SyntaxFile *Input : Tree->inputs())
    if (Input->source().language() == Language::Hip)
      Hip.Paths.insert(Input->path());
  FactStore Store(*Tree, *Names, *Kept, Options);
  if (Assumed && Files.size() == 1 && Files[0])
    Store.assume(*Files[0], std::move(*Assumed));
  else
    Store.prefetch(InCuda);
  Assumed.reset();

  const auto Translate = [&](size_t Index) {
    if (Error Failure =
            translateSource(*Files[Index], Env, Store, Apis[Index], Options)
                .moveInto(Sources[Index]->Result))
      Failures[Index] = toString(std::move(Failure));
  };
  std::mutex ProgressLock;
  size_t Done = 0;
  Tree->forEach(Files, Options.Jobs, [&](size_t Index) {
    if (Files[Index])
      Translate(Index);
    std::scoped_lock Guard(ProgressLock);
    if (Options.OnProgress)
      Options.OnProgress(++Done, Sources.size());
  });

  // What a header within braces needs is known only now. See include-in-scope.
  for (const Item *Source : Sources)
    if (Source->Result && !Source->Result->Includes.empty())
      Env.AddedIncludes[Source->Entry.Path] = Source->Result->Includes;
  std::vector<const SyntaxFile *> Outer(Files.size());
  for (auto [Index, Source] : llvm::enumerate(Sources))
    if (Source->Result &&
        llvm::any_of(Source->Result->ScopedHeaders,
                     [&](const std::string &Path) {
                       return Env.AddedIncludes.contains(Path);
                     }))
      Outer[Index] = Files[Index];
  Tree->forEach(Outer, Options.Jobs, [&](size_t Index) {
    if (Outer[Index])
      Translate(Index);
  });
  Kept->trim();

  for (const Item *Source : Sources)
    if (Source->Result)
      Portable.add(Source->Result->Aliases);
  if (Options.For.IsPortable)
    Generated = generateHeaders(usedHeaders(Items), Portable, *Names);

  for (auto [Source, Failure] : llvm::zip(Sources, Failures))
    if (!Failure.empty())
      Found.Problems.push_back(
          {Source->Entry.Name, "not translated: " + Failure});
}

std::vector<EmbeddedFile> Translation::supportHeaders() const {
  std::vector<EmbeddedFile> Files = withDependencies(usedHeaders(Items));
  for (const auto &[Name, Text] : Generated)
    if (llvm::find_if(Files, [&](const EmbeddedFile &F) {
          return F.Name == Name;
        }) == Files.end())
      Files.push_back({Name, Text});
  llvm::append_range(Files, BuildSupport);
  return Files;
}

} // namespace hipshift
