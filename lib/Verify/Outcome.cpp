//===- Outcome.cpp - What a run produced, and its recording ---------------===//

#include "Verify/Outcome.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace hipshift {
namespace fs = llvm::sys::fs;
namespace json = llvm::json;

namespace {

constexpr int RecordVersion = 1;

std::string outputPath(StringRef Stem) { return Stem.str() + ".expected"; }
std::string folderPath(StringRef Stem) { return Stem.str() + ".expected.d"; }
std::string recordPath(StringRef Stem) {
  return joinPath(folderPath(Stem), "record.json");
}
std::string filesPath(StringRef Stem) {
  return joinPath(folderPath(Stem), "files");
}

Expected<int> readExitStatus(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Expected<json::Value> Parsed = parseJson(*Text);
  if (!Parsed)
    return llvm::createFileError(Path, Parsed.takeError());
  const json::Object *Record = Parsed->getAsObject();
  if (!Record || Record->getInteger("version") != RecordVersion ||
      !Record->getInteger("exitStatus"))
    return llvm::createStringError(
        "'" + Path + "' is not a version 1 record; make it anew with --record");
  return *Record->getInteger("exitStatus");
}

} // namespace

Error readOutputFiles(StringRef Folder, ArrayRef<OutputFile> Names,
                      Outcome &Into) {
  for (const OutputFile &File : Names)
    if (std::string Path = joinPath(Folder, File.Name);
        fs::is_regular_file(Path))
      if (Error Problem = readFile(Path).moveInto(Into.Files[File.Name]))
        return Problem;
  return Error::success();
}

Expected<std::optional<Outcome>> readRecording(StringRef Stem,
                                               ArrayRef<OutputFile> Names) {
  if (!fs::exists(outputPath(Stem)))
    return std::nullopt;
  Outcome Result = {.IsRecorded = true};
  if (Error Problem = readFile(outputPath(Stem)).moveInto(Result.Output))
    return Problem;
  if (fs::exists(recordPath(Stem)))
    if (Error Problem =
            readExitStatus(recordPath(Stem)).moveInto(Result.ExitStatus))
      return Problem;
  if (Error Problem = readOutputFiles(filesPath(Stem), Names, Result))
    return Problem;
  return Result;
}

Error writeRecording(StringRef Stem, const Outcome &What) {
  if (fs::exists(recordPath(Stem)))
    if (std::error_code Code = fs::remove_directories(folderPath(Stem), false))
      return llvm::createFileError(folderPath(Stem), Code);
  if (What.ExitStatus != 0 || !What.Files.empty()) {
    json::Value Record = json::Object{{"version", RecordVersion},
                                      {"exitStatus", What.ExitStatus}};
    if (Error Problem =
            writeFile(recordPath(Stem), llvm::formatv("{0:2}\n", Record).str()))
      return Problem;
  }
  for (const auto &[Name, Text] : What.Files)
    if (Error Problem = writeFile(joinPath(filesPath(Stem), Name), Text))
      return Problem;
  return writeFile(outputPath(Stem), What.Output);
}

std::vector<std::string> recordingPaths(StringRef Stem) {
  return {outputPath(Stem), folderPath(Stem)};
}

} // namespace hipshift
