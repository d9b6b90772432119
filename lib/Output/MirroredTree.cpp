//===- MirroredTree.cpp - Which folder an output mirrors ------------------===//

#include "Output/MirroredTree.h"
#include "Output/MirrorState.h"
#include "Source/SourceFile.h"
#include "Support/Enclosing.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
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

/// The lines that tell one file from another, each up to the first name that
/// translating changes.
static std::set<StringRef> significantLines(StringRef Text) {
  std::set<StringRef> Lines;
  for (StringRef Line : llvm::split(Text, '\n'))
    if (Line = Line.trim(); Line.size() > 3 && !Line.starts_with("#include"))
      Lines.insert(
          Line.take_front(std::min(Line.find("cuda"), Line.find("hip"))));
  return Lines;
}

/// Whether the file at \p Path shares a third of its lines with \p Last, which
/// may be its translation. True if that cannot be told.
static bool resembles(StringRef Path, const Record &Last) {
  const std::optional<std::string> Old = Last.text();
  const std::optional<SourceFile> New =
      Old && fs::is_regular_file(Path)
          ? llvm::expectedToOptional(SourceFile::read(Path))
          : std::nullopt;
  if (!New)
    return true;
  const std::set<StringRef> Before = significantLines(*Old),
                            Now = significantLines(New->text());
  const size_t Shared = llvm::count_if(
      Before, [&](StringRef Line) { return Now.contains(Line); });
  return Shared * 3 >= Before.size();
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
        !Name.starts_with("hipshift/") &&
        !StringRef(Name).contains("/hipshift/"))
      Files.push_back(Name);
  const auto Exists = [](StringRef Path) {
    return kindAt(Path) != Fingerprint::Kind::Missing ||
           (Path.ends_with(".hip") && fs::exists(Path.drop_back(3) + "cu"));
  };
  const auto FoundIn = [&](StringRef Folder) -> size_t {
    return llvm::count_if(
        Files, [&](StringRef Name) { return Exists(joinPath(Folder, Name)); });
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
  const auto IsKin = [&](StringRef Name) {
    const std::string Path = joinPath(Root, Name);
    return Exists(Path) && resembles(Path, All.find(Name)->second);
  };
  const auto IsAtRisk = [&](StringRef Input) {
    return absolutePath(Input) == Root ||
           All.contains(relativePath(absolutePath(Input), Root));
  };
  // Names tell nothing in a mirror of one file, nor does a single line of text.
  const auto MayBeAnother = [&] {
    if (Files.size() != 1)
      return Most < Files.size();
    const std::optional<std::string> Text = All.find(Files[0])->second.text();
    return Most == 1 && Text && significantLines(*Text).size() > 1;
  };
  if (!Best && MayBeAnother() && llvm::none_of(Files, IsKin) &&
      llvm::any_of(Inputs, IsAtRisk) && FoundIn(*Mirror) > 0)
    return llvm::createStringError(
        "'" + Output +
        "' mirrors another tree, whose files this run would replace; "
        "name that tree or another output, or remove this output");
  return Best;
}

} // namespace hipshift
