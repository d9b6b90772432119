//===- Translation.h - Translating a tree -----------------------*- C++ -*-===//
//
// This is the library's front door. A translation is computed in memory from
// the original files; Output.h puts it somewhere.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_ENGINE_TRANSLATION_H
#define HIPSHIFT_ENGINE_TRANSLATION_H

#include "Engine/ApiClassifier.h"
#include "Engine/FileTranslation.h"
#include "Portable/PortableTree.h"
#include "Source/Discovery.h"
#include "Support/EmbeddedFile.h"

namespace hipshift {

class Translation {
public:
  struct Item {
    TreeEntry Entry;
    /// Set for a source, unless it is among the problems, and for any other
    /// file that has findings.
    std::optional<FileTranslation> Result;

    bool isTranslated() const { return Result && !Entry.isSkipped(); }
  };

  /// Fails only if it cannot start. Trouble with one file is a problem().
  /// If \p Paths are a part of the folder \p Whole, that is the root, and the
  /// rules see its other sources.
  static Expected<Translation> ofPaths(ArrayRef<std::string> Paths,
                                       const TranslationOptions &Options,
                                       StringRef Whole = "");
  /// Translates text that is not on disk, as if it were the file \p Name.
  static Translation ofText(StringRef Name, StringRef Text,
                            const TranslationOptions &Options);

  /// Reads the project that holds the file \p Name, and translates nothing.
  static Translation around(StringRef Name, const TranslationOptions &Options);
  /// Makes \p Text the only item, as the file \p Name among those of around().
  /// Later calls see it there in place of what is on disk. \p Facts take the
  /// place of a parse.
  void translateText(StringRef Name, StringRef Text,
                     const TranslationOptions &Options,
                     std::optional<FileFacts> Facts = {});

  /// The folder that an output tree mirrors.
  StringRef root() const { return Found.Root; }
  /// Sorted by path.
  ArrayRef<Item> items() const { return Items; }
  /// The path of \p I, under its new name if it is renamed.
  StringRef newPath(const Item &I) const;
  ArrayRef<FileProblem> problems() const { return Found.Problems; }
  ArrayRef<std::pair<std::string, Skip>> skippedFolders() const {
    return Found.SkippedFolders;
  }
  bool mayHoldIgnored() const { return Found.MayHoldIgnored; }
  const SourceTree &tree() const { return *Tree; }
  /// Known only if the lints ran.
  bool isHipTree() const { return Classifier && Classifier->isHipTree(); }
  /// The support headers, and modules for build files, that must lie in root().
  std::vector<EmbeddedFile> supportHeaders() const;

private:
  Translation(Discovery Files, const TranslationOptions &Options);
  void addIncludedHeaders();
  void addNeighbours(ArrayRef<TreeEntry> Entries, unsigned Jobs);
  Error readPortableTree(const TranslationOptions &Options);
  void run(const TranslationOptions &Options);
  void translateSources(const TranslationOptions &Options);
  Expected<FileTranslation>
  translateSource(const SyntaxFile &File, const Environment &Env,
                  FactStore &Store, Api Meant,
                  const TranslationOptions &Options) const;
  Api apiOf(const SyntaxFile &File, const TranslationOptions &Options) const;
  void translateBuild(const TranslationOptions &Options);

  Discovery Found;
  std::unique_ptr<Mappings> Names;
  std::unique_ptr<SourceTree> Tree;
  std::unique_ptr<Cache> Kept = std::make_unique<Cache>(Cache::defaultFolder());
  std::vector<Item> Items;
  std::optional<FileFacts> Assumed; ///< About the only item.
  std::optional<ApiClassifier> Classifier;
  /// Sources that the rules see beside the items.
  std::set<std::string> Neighbours;
  /// The build files of the whole tree, if the items are a part of it.
  std::set<std::string> BuildNeighbours;
  std::map<std::string, std::string, std::less<>> NewPaths;
  /// Those with findings that are no sources.
  std::vector<std::unique_ptr<SourceFile>> OtherFiles;
  std::vector<EmbeddedFile> BuildSupport;
  /// Whether the project's own build gives the compiler NvccHabitFlags.
  bool BuildKeepsHabits = false;
  PortableTree Portable;
  /// Portable style's headers, by name.
  std::map<std::string, std::string> Generated;
};

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_TRANSLATION_H
