//===- CommandLine.cpp - Reading one command of a CUDA build --------------===//

#include "CompileDb/CommandLine.h"
#include "Build/NvccFlags.h"
#include "Build/Toolkit.h"
#include "Source/SourceFile.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using Words = std::vector<std::string>;

std::string RawCommand::resolve(StringRef Path) const {
  return path::is_absolute(Path) ? Path.str() : joinPath(Directory, Path);
}

Words splitCommand(StringRef Line) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Split;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Split);
  return {Split.begin(), Split.end()};
}

/// If \p Rest starts with one of the flags \p Names, takes it and its value.
static std::optional<StringRef> consumeFlag(ArrayRef<std::string> &Rest,
                                            ArrayRef<StringRef> Names) {
  for (StringRef Name : Names) {
    StringRef Value = Rest.front();
    if (Name.empty() || !Value.consume_front(Name) ||
        (Name.starts_with("--") && !Value.empty() && Value.front() != '='))
      continue;
    Rest.consume_front();
    if (Value.empty() && !Rest.empty())
      return Rest.consume_front();
    Value.consume_front("=");
    return Value;
  }
  return std::nullopt;
}

static Error expandFiles(ArrayRef<std::string> Rest, const RawCommand &Raw,
                         Words &Into, Words &Open) {
  while (!Rest.empty()) {
    Words Files;
    if (auto List = consumeFlag(Rest, {"--options-file", "-optf"}))
      for (StringRef Name : splitNvccList(*List))
        Files.emplace_back(Name);
    else if (StringRef Word = Rest.consume_front(); !Word.consume_front("@"))
      Into.emplace_back(Word);
    else if (!Word.ends_with(".modmap")) // CMake writes these while it builds.
      Files.emplace_back(Word);

    for (StringRef Name : Files) {
      std::string Path = absolutePath(Raw.resolve(Name));
      if (llvm::is_contained(Open, Path))
        return llvm::createStringError("'" + Path + "' includes itself");
      if (!fs::is_regular_file(Path))
        return llvm::createStringError("there is no response file '" + Path +
                                       "'; configure the build again");
      Expected<SourceFile> File = SourceFile::read(Path);
      if (!File)
        return llvm::createFileError(Path, File.takeError());
      Open.push_back(Path);
      if (Error Failure = expandFiles(
              splitCommand(File->text().drop_front(File->contentBegin())), Raw,
              Into, Open))
        return Failure;
      Open.pop_back();
    }
  }
  return Error::success();
}

static constexpr StringRef KnownFlags[] = {"-I", "-isystem", "-include",  "-D",
                                           "-U", "-iquote",  "-idirafter"};

static bool isInToolkit(StringRef Folder) {
  return !findToolkitPath(Folder).empty() ||
         fs::exists(Folder + "/crt/host_config.h") ||
         (path::filename(Folder) == "cccl" &&
          fs::exists(Folder + "/../crt/host_config.h"));
}

/// Takes the flags that say what goes in and what comes out.
static bool consumeInputOrOutput(ArrayRef<std::string> &Rest,
                                 const RawCommand &Raw, bool &IsGpuCode) {
  if (std::optional<StringRef> Language = consumeFlag(Rest, {"-x"})) {
    IsGpuCode = *Language == "hip" || *Language == "cuda";
    return true;
  }
  if (consumeFlag(Rest, {"-o", "-MF", "-MT", "-MQ", "--cuda-path",
                         "--cuda-gpu-arch", "--offload-arch"}))
    return true;
  StringRef Word = Rest.front();
  if (!llvm::is_contained({"-c", "-MD", "-MMD", "-MP", "--"}, Word) &&
      absolutePath(Raw.resolve(Word)) != absolutePath(Raw.resolve(Raw.File)))
    return false;
  Rest.consume_front();
  return true;
}

static CompileFlag consumeAnyFlag(ArrayRef<std::string> &Rest,
                                  const RawCommand &Raw) {
  if (Rest.front() != "-include-pch")
    for (StringRef Known : KnownFlags)
      if (std::optional<StringRef> Value = consumeFlag(Rest, Known)) {
        CompileFlag Flag{Known, Value->str()};
        // An -include that is not in the working folder uses the search path.
        if (Flag.Name == "-include" && !fs::exists(Raw.resolve(*Value)))
          return {"", "-include" + Flag.Value};
        if (Flag.isPath())
          Flag.Value = Raw.resolve(*Value);
        return Flag;
      }
  return {"", Rest.consume_front()};
}

Expected<CompileCommand>
parseCommand(const RawCommand &Raw,
             llvm::function_ref<void(const Twine &)> Warn) {
  ArrayRef<std::string> Rest = Raw.Words;
  while (Rest.size() > 1 && llvm::is_contained({"ccache", "sccache", "distcc"},
                                               path::stem(Rest.front())))
    Rest.consume_front();
  CompileCommand Result{.Compiler = Rest.consume_front()};
  Result.UsesNvcc = path::stem(Result.Compiler).starts_with("nvcc");
  Result.IsGpuCode = languageOf(Raw.File) == Language::Cuda ||
                     languageOf(Raw.File) == Language::Hip;

  Words All, Open;
  if (Error Failure = expandFiles(Rest, Raw, All, Open))
    return Failure;
  if (Result.UsesNvcc)
    All = translateCommandLine(All, Warn);
  for (Rest = All; !Rest.empty();) {
    if (consumeInputOrOutput(Rest, Raw, Result.IsGpuCode))
      continue;
    CompileFlag Flag = consumeAnyFlag(Rest, Raw);
    if (!Flag.isPath() || Flag.Name == "-include" || !isInToolkit(Flag.Value))
      Result.Flags.push_back(std::move(Flag));
  }
  return Result;
}

} // namespace hipshift
