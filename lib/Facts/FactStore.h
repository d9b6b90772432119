//===- FactStore.h - The facts about a whole tree ---------------*- C++ -*-===//
//
// A root is a file that nothing includes. Each is parsed whole, once, and the
// facts about a file are joined over all the roots that reach it. Branches that
// none of them entered then get parses of their own.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_FACTSTORE_H
#define HIPSHIFT_FACTS_FACTSTORE_H

#include "Core/Options.h"
#include "Facts/FileFacts.h"
#include "Mappings/Mappings.h"
#include "Support/Cache.h"
#include "Syntax/SourceTree.h"

namespace hipshift {

struct FileReader;
class Preambles;
struct Reading;
struct SharedHeaders;

/// Threads may share it. What it gives does not depend on the cache, or on the
/// order of the questions.
class FactStore {
public:
  /// The tree's inputs must be set.
  FactStore(const SourceTree &Tree, const Mappings &Names, Cache &Kept,
            const TranslationOptions &Options);
  ~FactStore();

  /// Parses the roots of \p Files on all cores, ahead of the questions. Those
  /// that begin with the same headers share a preamble.
  void prefetch(ArrayRef<const SyntaxFile *> Files);

  /// \p File is one of the inputs.
  const FileFacts &factsOf(const SyntaxFile &File);
  /// Set-up: makes \p Facts the answer for \p File, with no parse.
  void assume(const SyntaxFile &File, FileFacts Facts);

private:
  struct Entry;
  using Read = llvm::function_ref<Reading(const FileReader &)>;

  Entry &entryOf(const SyntaxFile &File) const;
  void findRoots();
  Reading cached(const SyntaxFile &File, SharedHeaders *Start,
                 StringRef Question, Read Parse);
  void join(const SyntaxFile &Parsed,
            const std::map<std::string, FileFacts> &Files,
            FileFacts Entry::*Into);
  void joinPreamble(SharedHeaders &Headers, const SyntaxFile &Root);
  void parseRoot(const SyntaxFile &Root);
  void parseOffBranches(const SyntaxFile &File, bool TellsOthers);

  const SourceTree &Tree;
  const Mappings &Names;
  Cache &Kept;
  const TranslationOptions &Options;
  llvm::StringMap<std::unique_ptr<Entry>> Entries; ///< By the inputs' paths.
  std::unique_ptr<Preambles> Shared;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_FACTSTORE_H
