//===- Bundle.cpp - Built programs, ready to run --------------------------===//

#include "Verify/Bundle.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "Support/Paths.h"
#include "Verify/Outcome.h"
#include "Verify/Report.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace hipshift {
namespace fs = llvm::sys::fs;
namespace json = llvm::json;

namespace {

constexpr int IndexVersion = 1;

std::string indexPath(StringRef Folder) {
  return joinPath(Folder, "hipshift-bundle.json");
}

/// Copies what running \p Source needs from below \p Root to below \p Data.
Error copyData(const Program &Source, StringRef Root, StringRef Data) {
  std::vector<std::string> Paths = recordingPaths(Source.Stem);
  Paths.push_back(Source.Stem + ManifestSuffix.str());
  for (StringRef Input : Source.Settings.Inputs)
    Paths.push_back(joinPath(Source.folder(), Input));
  if (!Source.Settings.StandardInput.empty())
    Paths.push_back(joinPath(Source.folder(), Source.Settings.StandardInput));
  for (StringRef Path : Paths)
    if (fs::exists(Path))
      if (Error Problem =
              copyTree(Path, joinPath(Data, relativePath(Path, Root))))
        return Problem;
  return Error::success();
}

json::Value indexEntry(const BuiltProgram &Built, StringRef Root) {
  json::Object Builds;
  for (const auto &[Name, Build] : Built.Builds)
    Builds[Name] = json::Object{{"result", nameOf(Build.What)},
                                {"detail", asUtf8(Build.Detail)},
                                {"log", asUtf8(Build.Log)}};
  return json::Object{{"name", asUtf8(Built.Source.Name)},
                      {"stem", asUtf8(relativePath(Built.Source.Stem, Root))},
                      {"builds", std::move(Builds)}};
}

} // namespace

// LLVM's JSON library finds these by argument-dependent lookup.

static bool fromJSON(const json::Value &Value, Run &Into, json::Path At) {
  return fromJSON(Value, Into.Name, At) && staysBelow(Into.Name);
}

static bool fromJSON(const json::Value &Value, RunResult &Into, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  std::string Result;
  if (!Fields || !Fields.map("result", Result) || !verdictNamed(Result))
    return false;
  Into.What = *verdictNamed(Result);
  return Fields.map("detail", Into.Detail) && Fields.map("log", Into.Log);
}

static bool fromJSON(const json::Value &Value, BuiltProgram &Into,
                     json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("name", Into.Source.Name) &&
         Fields.map("stem", Into.Source.Stem) && staysBelow(Into.Source.Stem) &&
         Fields.map("builds", Into.Builds);
}

static bool fromJSON(const json::Value &Value, Bundle &Into, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  int Version = 0;
  if (!Fields || !Fields.map("version", Version))
    return false;
  if (Version != IndexVersion) {
    At.field("version").report("this hipshift reads only version 1");
    return false;
  }
  return Fields.map("runs", Into.Runs) &&
         Fields.map("programs", Into.Programs) &&
         Fields.mapOptional("rocm", Into.Rocm);
}

std::string Bundle::executable(size_t ProgramIndex,
                               const Variant &Which) const {
  return joinPath(Folder,
                  "programs/" + Twine(ProgramIndex) + "/" + Which.name());
}

std::string Bundle::nvidiaProbe() const {
  return joinPath(Folder, "probes/nvidia");
}

std::string Bundle::amdProbe() const { return joinPath(Folder, "probes/amd"); }

bool isBundle(StringRef Folder) { return fs::exists(indexPath(Folder)); }

Error sealBundle(const Bundle &Built) {
  StringRef Root = Built.Programs.front().Source.folder();
  for (const BuiltProgram &Each : Built.Programs)
    Root = commonDirectory(Root, Each.Source.folder());

  json::Array Runs, Programs;
  for (const Run &Each : Built.Runs)
    Runs.push_back(Each.Name);
  for (const BuiltProgram &Each : Built.Programs) {
    if (Error Problem =
            copyData(Each.Source, Root, joinPath(Built.Folder, "data")))
      return Problem;
    Programs.push_back(indexEntry(Each, Root));
  }
  json::Value Index = json::Object{{"version", IndexVersion},
                                   {"rocm", Built.Rocm},
                                   {"runs", std::move(Runs)},
                                   {"programs", std::move(Programs)}};
  return writeFile(indexPath(Built.Folder),
                   llvm::formatv("{0:2}\n", Index).str());
}

Expected<Bundle> openBundle(StringRef Folder) {
  Expected<std::string> Text = readFile(indexPath(Folder));
  if (!Text)
    return Text.takeError();
  Expected<Bundle> Opened = parseJson<Bundle>(*Text, "bundle");
  if (!Opened)
    return llvm::createFileError(indexPath(Folder), Opened.takeError());
  Opened->Folder = absolutePath(Folder);
  for (BuiltProgram &Each : Opened->Programs) {
    Program &Source = Each.Source;
    Source.Stem = joinPath(Opened->Folder, "data/" + Source.Stem);
    if (std::string Path = Source.Stem + ManifestSuffix.str(); fs::exists(Path))
      if (Error Problem = readManifest(Path).moveInto(Source.Settings))
        return Problem;
  }
  return Opened;
}

} // namespace hipshift
