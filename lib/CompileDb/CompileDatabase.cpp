//===- CompileDatabase.cpp - Reading compile_commands.json ----------------===//

#include "CompileDb/CompileDatabase.h"
#include "CompileDb/CommandLine.h"
#include "Core/Defines.h"
#include "Support/Json.h"
#include "Support/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
namespace path = llvm::sys::path;

static bool fromJSON(const json::Value &Value, RawCommand &Entry,
                     json::Path At) {
  json::ObjectMapper Fields(Value, At);
  if (!Fields || !Fields.map("directory", Entry.Directory) ||
      !Fields.map("file", Entry.File) ||
      !Fields.mapOptional("arguments", Entry.Words))
    return false;
  std::string Line;
  if (Entry.Words.empty() && Fields.map("command", Line))
    Entry.Words = splitCommand(Line);
  if (Entry.Words.empty())
    At.report("expected 'arguments' or a 'command'");
  return !Entry.Words.empty();
}

static Expected<std::vector<RawCommand>> readEntries(StringRef Path) {
  if (!fs::is_regular_file(Path))
    return llvm::createStringError(
        "there is no file '" + Path +
        "'; CMake writes it when given -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createFileError(Path, Buffer.getError());
  auto Entries =
      parseJson<std::vector<RawCommand>>((*Buffer)->getBuffer(), "commands");
  if (!Entries)
    return llvm::createFileError(Path, Entries.takeError());
  if (Entries->empty())
    return llvm::createStringError(
        "'" + Path +
        "' holds no commands; configure the CUDA build first, or drop -p");
  return Entries;
}

static std::string realPath(StringRef Path) {
  SmallString<256> Real;
  return fs::real_path(Path, Real) ? absolutePath(Path) : std::string(Real);
}

namespace {

/// Respells the database's paths as the user's, which may differ by symlinks.
class InputPaths {
public:
  explicit InputPaths(ArrayRef<std::string> Given) {
    for (const std::string &Input : Given) {
      StringRef Path = Paths.emplace_back(absolutePath(Input));
      StringRef Folder =
          fs::is_directory(Path) ? Path : path::parent_path(Path);
      Root = Root.empty() ? Folder.str() : commonDirectory(Root, Folder).str();
    }
    RealRoot = realPath(Root);
  }

  std::string respell(StringRef Path) const {
    if (std::string Plain = absolutePath(Path); isBelowRoot(Plain))
      return Plain;
    std::string Real = realPath(Path);
    return isWithin(Real, RealRoot)
               ? absolutePath(joinPath(Root, relativePath(Real, RealRoot)))
               : absolutePath(Path);
  }
  bool isBelowRoot(StringRef Path) const { return isWithin(Path, Root); }
  bool contains(StringRef Path) const {
    return llvm::any_of(Paths,
                        [&](StringRef In) { return isWithin(Path, In); });
  }

private:
  std::vector<std::string> Paths;
  std::string Root, RealRoot;
};

template <typename T>
using OrderedSet = llvm::SetVector<T, std::vector<T>, std::set<T>>;

} // namespace

Expected<CompileDatabase> CompileDatabase::read(StringRef Build,
                                                ArrayRef<std::string> Inputs) {
  std::string Path = fs::is_regular_file(Build)
                         ? Build.str()
                         : joinPath(Build, CompileDatabaseName);
  Expected<std::vector<RawCommand>> Entries = readEntries(Path);
  if (!Entries)
    return Entries.takeError();

  CompileDatabase Result{path::parent_path(absolutePath(Path)).str()};
  InputPaths Ours(Inputs);
  auto FileOf = [&](const RawCommand &Entry) {
    return Ours.respell(Entry.resolve(Entry.File));
  };
  auto IsInput = [&](const RawCommand &E) { return Ours.contains(FileOf(E)); };
  for (RawCommand &Entry : *Entries)
    Entry.Directory = RawCommand{Result.Folder}.resolve(Entry.Directory);
  if (llvm::any_of(*Entries, IsInput))
    llvm::erase_if(*Entries, std::not_fn(IsInput));

  OrderedSet<std::string> Folders, Warnings;
  for (const RawCommand &Entry : *Entries) {
    Expected<CompileCommand> Command = parseCommand(
        Entry, [&](const Twine &Warning) { Warnings.insert(Warning.str()); });
    if (!Command)
      return llvm::createStringError(Path + ": the command for '" + Entry.File +
                                     "': " + toString(Command.takeError()));
    Command->File = FileOf(Entry);
    for (CompileFlag &Flag : Command->Flags) {
      if (!Flag.isPath())
        continue;
      Flag.Value = Ours.respell(Flag.Value);
      // System include folders count only if they lie inside the tree.
      if (Flag.Name == "-I" || Flag.Name == "-iquote" ||
          (Flag.Name != "-include" && Ours.isBelowRoot(Flag.Value)))
        Folders.insert(Flag.Value);
    }
    Result.Commands.push_back(std::move(*Command));
  }
  Result.IncludeDirs = Folders.takeVector();
  Result.Warnings = Warnings.takeVector();
  return Result;
}

std::vector<std::string> CompileDatabase::defines() const {
  std::map<StringRef, size_t> Counts;
  for (const CompileCommand &Command : Commands) {
    std::map<StringRef, StringRef> ByName;
    for (const auto &[Flag, Value] : Command.Flags)
      if (Flag == "-D")
        ByName[StringRef(Value).substr(0, Value.find_first_of("=("))] = Value;
      else if (Flag == "-U")
        ByName.erase(Value);
    for (StringRef Define : llvm::make_second_range(ByName))
      ++Counts[Define];
  }
  std::vector<std::string> Defines;
  Defines.reserve(Counts.size());
  for (auto [Define, Count] : Counts)
    Defines.push_back(Count == Commands.size()
                          ? Define.str()
                          : (OptionalDefineMark + Define).str());
  return Defines;
}

} // namespace hipshift
