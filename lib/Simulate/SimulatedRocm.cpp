//===- SimulatedRocm.cpp - A ROCm that builds for the simulator -----------===//

#include "Simulate/SimulatedRocm.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace json = llvm::json;

static std::optional<SimulatedRocm> readSettings(StringRef Root) {
  SimulatedRocm Rocm = {.Root = Root.str()};
  std::optional<std::string> Text = llvm::expectedToOptional(
      readFile(Rocm.path(SimulatedRocm::SettingsFile)));
  std::optional<json::Value> Settings =
      llvm::expectedToOptional(parseJson(Text.value_or("")));
  if (!Settings)
    return std::nullopt;
  json::Path::Root Errors;
  json::ObjectMapper Fields(*Settings, Errors);
  std::string Version;
  if (Fields && Fields.map("arch", Rocm.Arch) &&
      Fields.map("wavefront-size", Rocm.WavefrontSize) &&
      Fields.map("compiler", Rocm.Compiler) &&
      Fields.map("hip-flags", Rocm.HipFlags) &&
      Fields.mapOptional("linker-flags", Rocm.LinkerFlags) &&
      Fields.map("hip-version", Version) && !Rocm.HipVersion.tryParse(Version))
    return Rocm;
  return std::nullopt;
}

std::optional<SimulatedRocm> SimulatedRocm::around(StringRef Path) {
  std::string Absolute = absolutePath(Path);
  for (StringRef Folder = Absolute; !Folder.empty();
       Folder = llvm::sys::path::parent_path(Folder))
    if (std::optional<SimulatedRocm> Found = readSettings(Folder))
      return Found;
  return std::nullopt;
}

std::string SimulatedRocm::settingsText() const {
  return llvm::formatv("{0:2}\n", json::Value(json::Object{
                                      {"version", 1},
                                      {"arch", Arch},
                                      {"wavefront-size", WavefrontSize},
                                      {"compiler", Compiler},
                                      {"hip-flags", HipFlags},
                                      {"linker-flags", LinkerFlags},
                                      {"hip-version", HipVersion.getAsString()},
                                  }));
}

std::string SimulatedRocm::path(const Twine &Below) const {
  return joinPath(Root, Below);
}

} // namespace hipshift
