//===- ProjectRoot.cpp - The project around one file ----------------------===//

#include "Engine/ProjectRoot.h"
#include "Headers/Forwarder.h"
#include "Headers/SupportHeaders.h"
#include "Portable/PortableTree.h"
#include "Rules/Registry.h"
#include "Settings/Precedence.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static bool isProjectRoot(StringRef Folder) {
  auto Has = [&](StringRef Name) {
    const std::string Path = joinPath(Folder, Name);
    return fs::exists(Path) && !isForwarder(Path);
  };
  return Has(Settings::FileName) || Has("hipshift/portable.h") ||
         (Has("hipshift") &&
          llvm::any_of(supportHeaders(), [&](const EmbeddedFile &Header) {
            return Has(Header.Name);
          }));
}

/// Past this much text, sources are only read where an #include names them.
static void limitReading(Discovery &Project) {
  constexpr uint64_t MostBytes = 32 << 20;
  uint64_t Total = 0;
  for (const TreeEntry &Entry : Project.Entries)
    if (uint64_t Size; Entry.What == TreeEntry::Kind::Source &&
                       !fs::file_size(Entry.Path, Size))
      Total += Size;
  for (TreeEntry &Entry : Project.Entries)
    if (Total > MostBytes && Entry.What == TreeEntry::Kind::Source)
      Entry.What = TreeEntry::Kind::Other;
}

std::optional<std::string> findProjectRoot(StringRef Path) {
  while (!(Path = path::parent_path(Path)).empty())
    if (isProjectRoot(Path))
      return Path.str();
  return std::nullopt;
}

Expected<TranslationOptions> optionsForPath(StringRef Path) {
  Expected<Settings> Project = Settings::find(Path.str(), allRules());
  if (!Project)
    return Project.takeError();
  if (!Project->Style && isInPortableTree(Path))
    Project->Style = OutputStyle::Portable;
  return resolveOptions(*Project);
}

Discovery projectAround(StringRef Path, ArrayRef<std::string> Excludes) {
  std::optional<std::string> Root = findProjectRoot(Path);
  if (!Root)
    return {path::parent_path(Path).str()};
  Discovery Project{*Root};
  // Trouble with the other files is reported when they are translated.
  if (auto Found =
          llvm::expectedToOptional(discover(Project.Root, Excludes, "")))
    Project.Entries = std::move(Found->Entries);
  limitReading(Project);
  return Project;
}

} // namespace hipshift
