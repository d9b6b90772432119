//===- HipDatabase.cpp - A compilation database for the translation -------===//

#include "Output/HipDatabase.h"
#include "Core/NvccHabits.h"
#include "Support/Json.h"
#include "Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace hipshift {

namespace json = llvm::json;

/// Where each file and folder of the input went.
static llvm::StringMap<std::string> newPlaces(const Translation &T,
                                              StringRef Tree) {
  llvm::StringMap<std::string> Places;
  auto Add = [&](StringRef Old, StringRef New) {
    Places[Old] = absolutePath(joinPath(Tree, relativePath(New, T.root())));
  };
  for (const Translation::Item &I : T.items())
    Add(I.Entry.Path, T.newPath(I));
  return Places;
}

static std::vector<std::string>
hipArguments(const CompileCommand &Command,
             const llvm::StringMap<std::string> &Places,
             const HipDatabaseOptions &Options) {
  std::vector<std::string> Words{Command.UsesNvcc || Command.IsGpuCode
                                     ? Options.Compiler
                                     : Command.Compiler};
  if (Command.IsGpuCode) {
    llvm::append_values(Words, "-x", "hip", "--rocm-path=" + Options.Rocm);
    for (const Architecture &Arch : Options.Architectures)
      Words.push_back("--offload-arch=" + Arch.Id);
    if (languageOf(Command.File) != Language::Hip)
      llvm::append_range(Words, NvccHabitFlags);
  } else {
    if (Command.UsesNvcc && languageOf(Command.File) == Language::C)
      llvm::append_values(Words, "-x", "c");
    llvm::append_values(Words, "-D__HIP_PLATFORM_AMD__", "-idirafter",
                        joinPath(Options.Rocm, "include"));
  }
  for (const CompileFlag &Flag : Command.Flags) {
    auto Moved = Flag.isPath() ? Places.find(Flag.Value) : Places.end();
    const std::string &Value =
        Moved == Places.end() ? Flag.Value : Moved->second;
    if (Flag.Name.size() > 2)
      llvm::append_values(Words, Flag.Name.str(), Value);
    else
      Words.push_back(Flag.Name.str() + Value);
  }
  llvm::append_values(Words, "-c", Places.lookup(Command.File));
  return Words;
}

std::string hipDatabase(const CompileDatabase &Cuda, const Translation &T,
                        const HipDatabaseOptions &Options) {
  llvm::StringMap<std::string> Places = newPlaces(T, Options.Tree);
  json::Array Entries;
  for (const CompileCommand &Command : Cuda.Commands) {
    if (!Places.contains(Command.File))
      continue;
    json::Array Arguments;
    for (const std::string &Word : hipArguments(Command, Places, Options))
      Arguments.push_back(asUtf8(Word));
    Entries.push_back(json::Object{{"directory", asUtf8(Options.Directory)},
                                   {"file", asUtf8(Places[Command.File])},
                                   {"arguments", std::move(Arguments)}});
  }
  if (Entries.empty())
    return "";
  return llvm::formatv("{0:2}\n", json::Value(std::move(Entries)));
}

} // namespace hipshift
