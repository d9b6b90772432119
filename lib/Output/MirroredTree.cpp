//===- MirroredTree.cpp - Which folder an output mirrors ------------------===//

#include "Output/MirroredTree.h"
#include "Output/MirrorState.h"
#include "Support/Enclosing.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// The folder that holds all of \p Inputs.
static std::string rootOf(ArrayRef<std::string> Inputs) {
  std::string Root;
  for (const std::string &Input : Inputs) {
    std::string Folder = absolutePath(Input);
    if (!fs::is_directory(Folder))
      Folder = path::parent_path(Folder).str();
    Root = Root.empty() ? Folder : commonDirectory(Root, Folder).str();
  }
  return Root;
}

Expected<std::optional<PartialRun>> findPartialRun(ArrayRef<std::string> Inputs,
                                                   StringRef Output) {
  const std::string Destination = absolutePath(Output), Root = rootOf(Inputs);
  const std::optional<std::string> Mirror =
      findFolderWith(MirrorState::FolderName, Destination);
  if (!Mirror)
    return std::nullopt;
  const Records All = MirrorState::peek(*Mirror);
  std::vector<StringRef> Files;
  for (const auto &[Name, Last] : All)
    if (Last.Content.What != Fingerprint::Kind::Folder && !Last.IsOrphan &&
        !Name.starts_with("hipshift/"))
      Files.push_back(Name);
  const auto FoundIn = [&](StringRef Folder) -> size_t {
    return llvm::count_if(Files, [&](StringRef Name) {
      const std::string Path = joinPath(Folder, Name);
      return kindAt(Path) != Fingerprint::Kind::Missing ||
             (Name.ends_with(".hip") &&
              fs::exists(StringRef(Path).drop_back(3) + "cu"));
    });
  };

  // `src/io -o port/io`
  if (*Mirror != Destination) {
    const std::string Input = absolutePath(Inputs.front());
    StringRef Whole = Inputs.size() == 1 ? Input : Root;
    const bool IsInPlace =
        Whole.consume_back("/" + relativePath(Destination, *Mirror));
    return IsInPlace && Whole != *Mirror && FoundIn(Whole) * 2 > Files.size()
               ? std::optional(PartialRun{Whole.str(), *Mirror})
               : std::nullopt;
  }
  std::optional<PartialRun> Best;
  size_t Most = FoundIn(Root);
  for (StringRef Above = path::parent_path(Root);
       !Above.empty() && Most < Files.size(); Above = path::parent_path(Above))
    if (const size_t Count = Above == *Mirror ? 0 : FoundIn(Above);
        Count > Most && (All.contains(relativePath(Root, Above)) ||
                         Count * 10 >= Files.size() * 9)) {
      Best = {Above.str(), *Mirror};
      Most = Count;
    }
  if (Most == 0 && Files.size() > 1 &&
      llvm::is_contained(llvm::map_range(Inputs, absolutePath), Root) &&
      FoundIn(*Mirror) > 0)
    return llvm::createStringError(
        "'" + Output +
        "' mirrors another tree, whose files this run would remove; "
        "name that tree, or another output");
  return Best;
}

} // namespace hipshift
