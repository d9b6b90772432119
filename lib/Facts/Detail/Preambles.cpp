//===- Preambles.cpp - Which headers are precompiled, and for whom --------===//

#include "Facts/Detail/Preambles.h"
#include "Facts/Detail/LeadingHeaders.h"
#include "Facts/Detail/Parse.h"
#include "Support/Paths.h"
#include "Support/Serialize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace hipshift {

/// Precompiling pays from this many roots on.
constexpr unsigned FewestSharers = 3;

ArrayRef<std::string> Preambles::prefixesOf(const SyntaxFile &File) {
  if (std::scoped_lock Guard(Lock); Prefixes.contains(&File))
    return Prefixes[&File];
  TimeReport::Scope Timed(Options.Times.get(), "find leading headers");
  const TranslationUnit Unit(File, Tree);
  const std::string Key = cacheKey(Unit, "leading headers");
  std::vector<std::string> Paths;
  if (std::optional<std::string> Bytes = Kept.find(Key)) {
    Reader(*Bytes).read(Paths);
  } else {
    for (const SyntaxFile *Header : leadingHeaders(Unit))
      Paths.push_back(pathFrom(File, *Header));
    Kept.store(Key, serialize(Paths));
  }
  std::string Prefix = isForHostCompiler(File) ? ".cpp" : ".cu";
  for (std::string &Path : Paths)
    Path = Prefix += '\0' + followPath(File, Path);
  std::scoped_lock Guard(Lock);
  return Prefixes.try_emplace(&File, std::move(Paths)).first->second;
}

/// The file that includes the headers of \p Prefix. It lies beside the first.
static SourceFile includeAll(StringRef Prefix) {
  auto [Extension, Paths] = Prefix.split('\0');
  const StringRef Folder =
      llvm::sys::path::parent_path(Paths.split('\0').first);
  std::string Text;
  for (StringRef Path : llvm::split(Paths, '\0'))
    Text += "#include \"" + relativePath(Path, Folder) + "\"\n";
  return {joinPath(Folder, "<preamble>" + Extension), Text};
}

void Preambles::plan(ArrayRef<const SyntaxFile *> Roots) {
  if (Roots.size() < FewestSharers)
    return;
  std::vector<ArrayRef<std::string>> Left(Roots.size());
  Tree.forEach(Roots, Options.Jobs,
               [&](size_t Index) { Left[Index] = prefixesOf(*Roots[Index]); });
  // The roots that share a long prefix do not count for a shorter one.
  for (size_t Last =
           std::ranges::max(Left, {}, &ArrayRef<std::string>::size).size();
       Last--;) {
    llvm::StringMap<unsigned> Sharers;
    for (ArrayRef<std::string> Own : Left)
      if (Last < Own.size() && ++Sharers[Own[Last]] == FewestSharers)
        ByPrefix.try_emplace(Own[Last], includeAll(Own[Last]));
    std::erase_if(Left, [&](ArrayRef<std::string> Own) {
      return Last < Own.size() && ByPrefix.contains(Own[Last]);
    });
  }
}

SharedHeaders *Preambles::find(const SyntaxFile &File) {
  if (!ByPrefix.empty())
    for (StringRef Prefix : llvm::reverse(prefixesOf(File)))
      if (auto Found = ByPrefix.find(Prefix); Found != ByPrefix.end())
        return &Found->second;
  return nullptr;
}

const Preamble *Preambles::precompile(SharedHeaders &Headers) const {
  std::call_once(Headers.Precompiled, [&] {
    const TranslationUnit Unit(Headers.File, Tree);
    Headers.Result =
        FileReader{Unit, Names, Options.Times.get(), Options.IsInterrupted}
            .readPreamble(Headers.Output);
  });
  return Headers.Result.Failure.empty() ? &Headers.Output : nullptr;
}

} // namespace hipshift
