//===- Sources.cpp - What the compilers are given -------------------------===//

#include "Verify/Sources.h"
#include "Build/BuildFiles.h"
#include "Build/NvccFlags.h"
#include "Output/Output.h"
#include "Report/Text.h"
#include "Support/Files.h"
#include "Support/Paths.h"

namespace hipshift {
namespace {

/// Separates -I and -D: the translator needs both, and -I paths are remapped.
void addFlags(ArrayRef<std::string> Flags, StringRef Folder, Sources &Into) {
  while (!Flags.empty()) {
    StringRef Flag = Flags.consume_front();
    bool IsMacro = Flag.consume_front("-D");
    if (!IsMacro && !Flag.consume_front("-I")) {
      Into.OtherFlags.push_back(Flag.str());
      continue;
    }
    if (Flag.empty() && !Flags.empty())
      Flag = Flags.consume_front();
    if (IsMacro)
      Into.Defines.push_back(Flag.str());
    else
      Into.IncludeDirs.push_back(resolvePath(Folder, Flag));
  }
}

Error firstOf(ArrayRef<FileProblem> Problems) {
  if (Problems.empty())
    return Error::success();
  return llvm::createStringError(Problems.front().Name + ": " +
                                 Problems.front().Message);
}

} // namespace

Command Sources::flags(ArrayRef<std::string> Others) const {
  Command Words;
  for (const std::string &Folder : IncludeDirs)
    Words.push_back("-I" + Folder);
  for (const std::string &Macro : Defines)
    Words.push_back("-D" + Macro);
  llvm::append_range(Words, Others);
  return Words;
}

Sources originalSources(const Program &Source, const VerifyOptions &Options) {
  Sources Result = {.Files = Source.Sources,
                    .Defines = Source.Settings.Defines};
  for (StringRef Folder : Options.IncludeDirs)
    Result.IncludeDirs.push_back(absolutePath(Folder));
  for (StringRef Folder : Source.Settings.IncludeDirs)
    Result.IncludeDirs.push_back(resolvePath(Source.folder(), Folder));
  addFlags(Source.Settings.Flags, Source.folder(), Result);
  llvm::append_range(Result.Defines, Options.Defines);
  addFlags(Options.CompilerFlags, "", Result);
  Result.ClangFlags = Result.OtherFlags;
  return Result;
}

Expected<Sources> translateSources(const Sources &Original, const Target &For,
                                   unsigned Jobs, StringRef Folder,
                                   raw_ostream &Log) {
  Target Built = For;
  Built.IsBuiltByUs = true;
  Built.LinksDeviceCode = llvm::any_of(Original.OtherFlags, mayLinkDeviceCode);
  Expected<Translation> Done =
      Translation::ofPaths(Original.Files, {.For = Built,
                                            .IncludeDirs = Original.IncludeDirs,
                                            .Defines = Original.Defines,
                                            .FollowIncludes = true,
                                            .Jobs = Jobs});
  if (!Done)
    return Done.takeError();
  printFindings(Log, *Done);
  if (Error Problem = firstOf(Done->problems()))
    return Problem;
  if (Error Problem = firstOf(writeMirror(*Done, Folder)))
    return Problem;

  auto Mirrored = [&](StringRef Path) {
    return joinPath(Folder, relativePath(Path, Done->root()));
  };
  Sources Result = {.Defines = Original.Defines,
                    .OtherFlags = Original.OtherFlags};
  Result.ClangFlags =
      translateCommandLine(Original.OtherFlags, [&](const Twine &Message) {
        Log << "warning: " << Message << '\n';
      });
  for (StringRef File : Original.Files)
    Result.Files.push_back(Mirrored(File));
  for (StringRef Dir : Original.IncludeDirs)
    if (isWithin(Dir, Done->root()))
      Result.IncludeDirs.push_back(Mirrored(Dir));
  // For what the translator cannot follow, such as a computed #include.
  llvm::append_range(Result.IncludeDirs, Original.IncludeDirs);
  return Result;
}

} // namespace hipshift
