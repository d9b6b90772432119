//===- FactStore.cpp - The facts about a whole tree -----------------------===//

#include "Facts/FactStore.h"
#include "Facts/Detail/Preambles.h"
#include "Facts/Records/Lists.h"
#include "Facts/Records/Rejections.h"
#include "Support/Serialize.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace hipshift {

/// A root is always parsed if it reaches no more text than this.
constexpr size_t OrdinaryRootBytes = 2 << 20;
/// Larger ones are parsed until they have read this much: CUDA sources first,
/// and the smallest of them first.
constexpr size_t BytesForLargeRoots = 64 << 20;

struct FactStore::Entry {
  const SyntaxFile *File;
  /// Those that reach this file, which may be one itself.
  SmallVector<const SyntaxFile *, 1> Roots;
  size_t BytesReached = 0; ///< Of a root.
  bool IsOverBudget = false;
  std::string Failure;

  std::once_flag Parsed, Branched, Completed;
  std::mutex Lock; ///< Held while a root's facts are joined.
  FileFacts Joined;
  FileFacts Unsure; ///< See Reading::Elsewhere.
  /// Whether a root that reaches this file has failed.
  std::atomic<bool> LacksRoot = false;
};

FactStore::FactStore(const SourceTree &Tree, const Mappings &Names, Cache &Kept,
                     const TranslationOptions &Options)
    : Tree(Tree), Names(Names), Kept(Kept), Options(Options),
      Shared(std::make_unique<Preambles>(Tree, Names, Kept, Options)) {
  for (const SyntaxFile *File : Tree.inputs())
    (Entries[File->path()] = std::make_unique<Entry>())->File = File;
  findRoots();
}

FactStore::~FactStore() = default;

FactStore::Entry &FactStore::entryOf(const SyntaxFile &File) const {
  return *Entries.at(File.path());
}

void FactStore::findRoots() {
  std::vector<Entry *> Large;
  // Files that only include each other have no root until the second round.
  for (bool TakesAny : {false, true})
    for (const SyntaxFile *Root : Tree.inputs()) {
      Entry &Own = entryOf(*Root);
      if (TakesAny ? !Own.Roots.empty() : !Tree.includers(*Root).empty())
        continue;
      for (const SyntaxFile *File : Tree.reachableFrom(*Root)) {
        Own.BytesReached += File->source().text().size();
        if (auto Input = Entries.find(File->path()); Input != Entries.end())
          Input->second->Roots.push_back(Root);
      }
      if (Own.BytesReached > OrdinaryRootBytes)
        Large.push_back(&Own);
    }
  std::ranges::stable_sort(Large, {}, [](const Entry *Root) {
    return std::pair(Root->File->source().language() != Language::Cuda,
                     Root->BytesReached);
  });
  size_t Total = 0;
  for (Entry *Root : Large) {
    Total += Root->BytesReached;
    Root->IsOverBudget = Total > BytesForLargeRoots;
  }
}

Reading FactStore::cached(const SyntaxFile &File, SharedHeaders *Start,
                          StringRef Question, Read Parse) {
  std::optional<TimeReport::Scope> Timed(std::in_place, Options.Times.get(),
                                         "look in the cache");
  const TranslationUnit Unit(File, Tree);
  const std::string Key = cacheKey(
      Unit, serialize(Question, Start ? pathFrom(File, Start->File) : "",
                      Start ? Start->File.source().text() : ""));
  if (std::optional<std::string> Bytes = Kept.find(Key))
    return Reader(*Bytes).take<Reading>();
  Timed.reset();
  if (Options.IsInterrupted && Options.IsInterrupted())
    return {.Failure = "it was interrupted"};
  Reading Result =
      Parse({Unit, Names, Options.Times.get(), Options.IsInterrupted,
             [&] { return Start ? Shared->precompile(*Start) : nullptr; }});
  if (Result.IsFinal)
    Kept.store(Key, serialize(Result));
  return Result;
}

void FactStore::join(const SyntaxFile &Parsed,
                     const std::map<std::string, FileFacts> &Files,
                     FileFacts Entry::*Into) {
  TimeReport::Scope Timed(Options.Times.get(), "join facts");
  for (const auto &[Path, Facts] : Files)
    if (auto Input = Entries.find(followPath(Parsed, Path));
        Input != Entries.end()) {
      std::scoped_lock Guard(Input->second->Lock);
      (*Input->second.*Into).join(Facts);
    }
}

void FactStore::joinPreamble(SharedHeaders &Headers, const SyntaxFile &Root) {
  std::call_once(Headers.Joined, [&] {
    Reading Result =
        cached(Headers.File, nullptr, "preamble", [&](const FileReader &) {
          Shared->precompile(Headers);
          return Headers.Result;
        });
    join(Headers.File, Result.Files, &Entry::Joined);
    Headers.Lists =
        Result.Files[pathFrom(Headers.File, Headers.File)].table<HeaderList>();
  });
  Entry &Own = entryOf(Root);
  std::scoped_lock Guard(Own.Lock);
  for (const auto &[Start, Lists] : Headers.Lists)
    for (HeaderList List : Lists.seen()) {
      List.Path = pathFrom(Root, *llvm::cantFail(Tree.load(
                                     followPath(Headers.File, List.Path))));
      Own.Joined.table<HeaderList>()[Start].add(std::move(List));
    }
}

void FactStore::parseRoot(const SyntaxFile &Root) {
  Entry &Own = entryOf(Root);
  std::call_once(Own.Parsed, [&] {
    if (Own.IsOverBudget) {
      Own.Failure =
          cached(Root, nullptr, "too large", [&](const FileReader &From) {
            return From.meetsCuda()
                       ? Reading{.Failure =
                                     "it reaches " +
                                     std::to_string(Own.BytesReached >> 20) +
                                     " MiB of code, and the tree has too many "
                                     "such files"}
                       : Reading();
          }).Failure;
    } else {
      SharedHeaders *Start = Shared->find(Root);
      const Reading Result =
          cached(Root, Start, "root", std::mem_fn(&FileReader::readRoot));
      Own.Failure = Result.Failure;
      join(Root, Result.Files, &Entry::Joined);
      if (Result.HasPreamble)
        joinPreamble(*Start, Root);
    }
    if (!Own.Failure.empty())
      for (const SyntaxFile *File : Tree.reachableFrom(Root))
        if (auto Input = Entries.find(File->path()); Input != Entries.end())
          Input->second->LacksRoot = true;
  });
}

/// Once questions have begun, other files' facts must stay as they are.
void FactStore::parseOffBranches(const SyntaxFile &File, bool TellsOthers) {
  Entry &Own = entryOf(File);
  std::call_once(Own.Branched, [&] {
    for (const SyntaxFile *Root : Own.Roots)
      parseRoot(*Root);
    const std::set<int> &Entered = Own.Joined.Entered;
    if (Own.LacksRoot || Entered.size() > File.directives().Branches.size())
      return;
    const Reading Rest = cached(
        File, Shared->find(File), serialize(Entered),
        [&](const FileReader &From) { return From.readOffBranches(Entered); });
    Own.Failure = Rest.Failure;
    join(File, Rest.Files, &Entry::Joined);
    for (const auto &Other : Rest.Elsewhere)
      if (TellsOthers || Other.first == pathFrom(File, File))
        join(File, {Other}, &Entry::Unsure);
  });
}

void FactStore::prefetch(ArrayRef<const SyntaxFile *> Files) {
  llvm::SetVector<const SyntaxFile *> Roots;
  for (const SyntaxFile *File : Files)
    Roots.insert_range(entryOf(*File).Roots);
  Shared->plan(llvm::filter_to_vector(Roots, [&](const SyntaxFile *Root) {
    return !entryOf(*Root).IsOverBudget;
  }));
  Tree.forEach(Roots.getArrayRef(), Options.Jobs,
               [&](size_t Index) { parseRoot(*Roots[Index]); });
  Tree.forEach(Files, Options.Jobs, [&](size_t Index) {
    parseOffBranches(*Files[Index], /*TellsOthers=*/true);
  });
}

void FactStore::assume(const SyntaxFile &File, FileFacts Facts) {
  Entry &Own = entryOf(File);
  std::call_once(Own.Completed, [&] { Own.Joined = std::move(Facts); });
}

const FileFacts &FactStore::factsOf(const SyntaxFile &File) {
  Entry &Own = entryOf(File);
  std::call_once(Own.Completed, [&] {
    parseOffBranches(File, /*TellsOthers=*/false);
    Own.Joined.addUnsure(Own.Unsure);
    if (Own.LacksRoot)
      Own.Joined.open([](Span) { return true; });
    if (!Own.Failure.empty())
      Own.Joined.table<ParseFailure>()[{}].add({Own.Failure});
  });
  return Own.Joined;
}

} // namespace hipshift
