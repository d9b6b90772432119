//===- Program.cpp - The programs that some paths name --------------------===//

#include "Verify/Program.h"
#include "Source/Discovery.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Verify/Bundle.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace {

bool isProgramFile(StringRef Path) {
  return Path.ends_with(".cu") || Path.ends_with(".hip") ||
         Path.ends_with(ManifestSuffix);
}

StringRef stemOf(StringRef Path) {
  return Path.consume_back(ManifestSuffix) ? Path : Path.rsplit('.').first;
}

/// The names of the sources and manifests at or below \p Paths.
Expected<std::vector<std::string>> listFiles(ArrayRef<std::string> Paths) {
  for (StringRef Path : Paths)
    if (fs::is_regular_file(Path) && !isProgramFile(Path))
      return llvm::createStringError(
          "'" + Path + "' is not a program; name a .cu or .hip file, a NAME" +
          ManifestSuffix + " manifest or a folder");
  Expected<Discovery> Found = discover(Paths, {}, "");
  if (!Found)
    return Found.takeError();
  if (!Found->Problems.empty())
    return llvm::createStringError(Found->Problems.front().Name + ": " +
                                   Found->Problems.front().Message);

  std::vector<std::string> Names;
  std::vector<StringRef> Bundles;
  for (const TreeEntry &Entry : Found->Entries) {
    auto Holds = [&](StringRef Bundle) { return isWithin(Entry.Path, Bundle); };
    if (Entry.What == TreeEntry::Kind::Directory && isBundle(Entry.Path))
      Bundles.emplace_back(Entry.Path);
    else if (isProgramFile(Entry.Path) && fs::is_regular_file(Entry.Path) &&
             llvm::none_of(Bundles, Holds))
      Names.push_back(Entry.Name);
  }
  return Names;
}

Error checkNamedFiles(const Program &Described, StringRef ManifestName) {
  const Manifest &M = Described.Settings;
  for (StringRef Path :
       llvm::concat<const std::string>(M.Sources, M.Inputs, M.IncludeDirs))
    if (!fs::exists(resolvePath(Described.folder(), Path)))
      return llvm::createStringError(ManifestName + ": '" + Path +
                                     "' does not exist");
  if (!fs::exists(resolvePath(Described.folder(), M.StandardInput)))
    return llvm::createStringError(ManifestName + ": '" + M.StandardInput +
                                   "' does not exist");
  for (StringRef Path : M.Sources)
    if (languageOf(Path).value_or(Language::Header) == Language::Header)
      return llvm::createStringError(ManifestName + ": '" + Path +
                                     "' is not a CUDA, HIP, C or C++ source");
  return Error::success();
}

/// Adds the programs that the source or manifest \p Name stands for.
Error addPrograms(StringRef Name, std::vector<Program> &Programs) {
  std::string Stem = stemOf(Name).str();
  std::string ManifestName = Stem + ManifestSuffix.str();
  Program Base = {ManifestName, stemOf(absolutePath(Name)).str()};
  if (fs::exists(ManifestName)) {
    if (Error Problem = readManifest(ManifestName).moveInto(Base.Settings))
      return Problem;
    if (Error Problem = checkNamedFiles(Base, ManifestName))
      return Problem;
  }
  for (StringRef Source : Base.Settings.Sources)
    Base.Sources.push_back(resolvePath(Base.folder(), Source));
  if (!Base.Sources.empty()) {
    Programs.push_back(std::move(Base));
    return Error::success();
  }

  size_t Before = Programs.size();
  for (const std::string &Source : {Stem + ".cu", Stem + ".hip"})
    if (Source == Name || (Name == ManifestName && fs::exists(Source)))
      Programs.push_back(
          {Source, Base.Stem, {absolutePath(Source)}, Base.Settings});
  if (Programs.size() == Before)
    return llvm::createStringError(ManifestName +
                                   ": it lists no sources, and there is no " +
                                   Stem + ".cu");
  return Error::success();
}

} // namespace

StringRef Program::folder() const { return path::parent_path(Stem); }

bool Program::hasSourceIn(Language Lang) const {
  return llvm::any_of(
      Sources, [&](StringRef Source) { return languageOf(Source) == Lang; });
}

Expected<std::vector<Program>> findPrograms(ArrayRef<std::string> Paths) {
  Expected<std::vector<std::string>> Names = listFiles(Paths);
  if (!Names)
    return Names.takeError();
  std::vector<Program> Programs;
  for (StringRef Name : *Names)
    if (Error Problem = addPrograms(Name, Programs))
      return Problem;

  llvm::StringSet<> Listed, Seen;
  for (const Program &Each : Programs)
    if (!Each.Settings.Sources.empty())
      Listed.insert_range(Each.Sources);
  llvm::erase_if(Programs, [&](const Program &Each) {
    return !Seen.insert(absolutePath(Each.Name)).second ||
           (Each.Settings.Sources.empty() && Listed.contains(Each.Sources[0]));
  });
  if (Programs.empty())
    return llvm::createStringError("no .cu or .hip file and no manifest in " +
                                   llvm::join(Paths, ", "));
  return Programs;
}

} // namespace hipshift
