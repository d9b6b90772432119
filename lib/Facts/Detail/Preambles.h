//===- Preambles.h - Which headers are precompiled, and for whom -*- C++
//-*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_PREAMBLES_H
#define HIPSHIFT_FACTS_DETAIL_PREAMBLES_H

#include "Core/Options.h"
#include "Facts/Detail/Inputs.h"
#include "Facts/Detail/Reading.h"
#include "Facts/Records/Lists.h"
#include "Support/Cache.h"

namespace hipshift {

/// Leading headers that enough roots have in common. They are precompiled only
/// if one of those is not in the cache.
struct SharedHeaders {
  explicit SharedHeaders(SourceFile Includes) : File(std::move(Includes)) {}

  SyntaxFile File;
  std::once_flag Precompiled, Joined;
  Preamble Output;
  Reading Result;
  /// The facts that belong at the start of each root.
  FactTable<HeaderList> Lists;
};

/// Threads may share it, once it is planned.
class Preambles {
public:
  Preambles(const SourceTree &Tree, const Mappings &Names, Cache &Kept,
            const TranslationOptions &Options)
      : Tree(Tree), Names(Names), Kept(Kept), Options(Options) {}

  void plan(ArrayRef<const SyntaxFile *> Roots);
  /// The most headers that a parse of \p File can start from, or null.
  SharedHeaders *find(const SyntaxFile &File);
  /// Null if that fails. The roots then read the headers themselves.
  const Preamble *precompile(SharedHeaders &Headers) const;

private:
  /// The key in ByPrefix of each prefix of the file's leading headers.
  ArrayRef<std::string> prefixesOf(const SyntaxFile &File);

  const SourceTree &Tree;
  const Mappings &Names;
  Cache &Kept;
  const TranslationOptions &Options;
  /// By an extension and the headers' paths, with null characters between.
  llvm::StringMap<SharedHeaders> ByPrefix;
  std::mutex Lock;
  std::map<const SyntaxFile *, std::vector<std::string>> Prefixes;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_PREAMBLES_H
