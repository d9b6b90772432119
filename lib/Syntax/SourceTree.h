//===- SourceTree.h - A project's files, and who includes whom --*- C++ -*-===//
//
// Includes are resolved without a build system: beside the includer, then in
// the -I folders, then anywhere in the tree that has a file of that name.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SYNTAX_SOURCETREE_H
#define HIPSHIFT_SYNTAX_SOURCETREE_H

#include "Syntax/SyntaxFile.h"
#include "llvm/ADT/StringMap.h"
#include <functional>
#include <mutex>

namespace hipshift {

/// A file is read once and kept, so every rule sees the original text however
/// the work is scheduled. All but the set-up functions are thread-safe.
class SourceTree {
public:
  using HeaderTest = std::function<bool(StringRef Spelling)>;

  /// \p Defines are as -D takes them. \p IsToolkitHeader says which names
  /// probably mean CUDA's header even if some project file has that name too.
  SourceTree(ArrayRef<std::string> IncludeDirs, ArrayRef<std::string> Defines,
             HeaderTest IsToolkitHeader);

  /// Set-up: lets an #include find the file at \p Path by its name.
  void addCandidate(StringRef Path);
  /// Set-up: records the includes of the files to be translated.
  void setInputs(std::vector<const SyntaxFile *> Files, unsigned Jobs);

  /// \p Path is absolute.
  Expected<const SyntaxFile *> load(StringRef Path) const;
  /// Supplies a file's text in place of what is on disk.
  const SyntaxFile *add(SourceFile File) const;

  /// Calls \p Work with each index of \p Files, which may hold nulls.
  /// Tokens take many times the memory of their text, so on the way through a
  /// large tree it frees those of all files: keep none beyond one call.
  void forEach(ArrayRef<const SyntaxFile *> Files, unsigned Jobs,
               llvm::function_ref<void(size_t)> Work) const;

  /// The project's file that \p What names, or null.
  const SyntaxFile *resolve(const SyntaxFile &From, const Include &What) const;
  /// \p Start and the project's headers that it reaches, in any branch. \p
  /// Start may be an edited copy of the tree's file.
  SmallVector<const SyntaxFile *> reachableFrom(const SyntaxFile &Start) const;
  /// The inputs, by path.
  ArrayRef<const SyntaxFile *> inputs() const { return Inputs; }
  bool isInput(StringRef Path) const;
  /// The inputs that include \p File directly, by path.
  ArrayRef<const SyntaxFile *> includers(const SyntaxFile &File) const;
  /// The inputs that share a translation unit with \p File, by path.
  std::vector<const SyntaxFile *> compiledWith(const SyntaxFile &File) const;
  ArrayRef<std::string> includeDirs() const { return IncludeDirs; }
  /// The -D options, as a file of #defines.
  const SyntaxFile &commandLine() const { return CommandLine; }

private:
  struct Header {
    const SyntaxFile *File;
    bool IsOurs; ///< One of the support headers, which are not the project's.
  };

  std::vector<Header> findHeaders(const SyntaxFile &File) const;
  ArrayRef<Header> headersOf(const SyntaxFile &File) const;
  std::string locate(StringRef Folder, const Include &What) const;
  StringRef nearestCandidate(StringRef Folder, const Include &What) const;

  std::vector<std::string> IncludeDirs;
  HeaderTest IsToolkitHeader;
  SyntaxFile CommandLine;
  llvm::StringMap<std::vector<std::string>> CandidatesByName;
  std::vector<const SyntaxFile *> Inputs;
  llvm::StringMap<SmallVector<const SyntaxFile *, 1>> Includers;

  mutable std::mutex Lock;
  mutable llvm::StringMap<std::unique_ptr<SyntaxFile>> Loaded;
  mutable llvm::StringMap<const SyntaxFile *> Resolved;
  mutable llvm::DenseMap<const SyntaxFile *, std::vector<Header>> Included;
};

/// The headers that \p What, of \p From, reads, if it stands within braces.
SmallVector<const SyntaxFile *> headersInScope(const Include &What,
                                               const SyntaxFile &From,
                                               const SourceTree &Tree);

/// The way to \p To from the folder of \p From. It holds when a tree is moved.
std::string pathFrom(const SyntaxFile &From, const SyntaxFile &To);
/// The absolute path that \p Way leads to, from the folder of \p From.
std::string followPath(const SyntaxFile &From, StringRef Way);

} // namespace hipshift

#endif // HIPSHIFT_SYNTAX_SOURCETREE_H
