//===- CMakePackages.cpp - What find_package finds in our ROCm ------------===//

#include "Simulate/CMakePackages.h"
#include "Support/EmbeddedFile.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

namespace hipshift {

/// The files of cmake/.
ArrayRef<EmbeddedFile> cmakePackageFiles();

namespace {

struct Library {
  StringLiteral Name;
  StringLiteral Targets;
  StringLiteral VersionHeader;
  StringLiteral Packages = ""; ///< Those that it loads, besides hip.
  StringLiteral Links = "hip::host";
};

constexpr Library Libraries[] = {
    {"hipblas", "roc::hipblas", "hipblas/hipblas-version.h"},
    {"hipblas-common", "roc::hipblas-common", "hipblas/hipblas-version.h"},
    {"hipblaslt", "roc::hipblaslt", "hipblaslt/hipblaslt-version.h"},
    {"hipcub", "hip::hipcub", "hipcub/hipcub_version.hpp", "rocprim",
     "roc::rocprim_hip"},
    {"hipfft", "hip::hipfft", "hipfft/hipfft-version.h"},
    {"hiprand", "hip::hiprand", "hiprand/hiprand_version.h", "rocrand"},
    {"hiprtc", "hiprtc::hiprtc", "hip/hip_version.h"},
    {"hipsolver", "roc::hipsolver", "hipsolver/internal/hipsolver-version.h"},
    {"hipsparse", "roc::hipsparse", "hipsparse/hipsparse-version.h"},
    {"rocblas", "roc::rocblas", "rocblas/internal/rocblas-version.h"},
    {"rocfft", "roc::rocfft", "hipfft/hipfft-version.h"},
    {"rocprim", "roc::rocprim roc::rocprim_hip", "rocprim/rocprim_version.hpp"},
    {"rocrand", "roc::rocrand", "rocrand/rocrand_version.h"},
    {"rocsolver", "roc::rocsolver", "hipsolver/internal/hipsolver-version.h"},
    {"rocsparse", "roc::rocsparse", "hipsparse/hipsparse-version.h"},
    {"rocthrust", "roc::rocthrust", "thrust/rocthrust_version.hpp", "rocprim",
     "roc::rocprim_hip"},
};

} // namespace

/// The file \p Name of cmake/, with \p Values in place of each @KEY@.
static std::string fillIn(StringRef Name,
                          const llvm::StringMap<std::string> &Values) {
  const EmbeddedFile *File =
      llvm::find_if(cmakePackageFiles(), [&](const EmbeddedFile &Each) {
        return Each.Name == ("cmake/" + Name).str();
      });
  std::string Text;
  SmallVector<StringRef> Pieces(llvm::split(File->Text, '@'));
  for (auto [Index, Piece] : llvm::enumerate(Pieces))
    Text += Index % 2 ? StringRef(Values.at(Piece)) : Piece;
  return Text;
}

llvm::VersionTuple versionInHeader(StringRef Path) {
  std::string Text = llvm::expectedToOptional(readFile(Path)).value_or("");
  auto Macro = [&](StringRef Ending) {
    llvm::Regex Definition(("#define +[a-z]+_?" + Ending + " +([0-9]+)").str(),
                           llvm::Regex::IgnoreCase);
    SmallVector<StringRef> Groups;
    unsigned Number = 0;
    if (Definition.match(Text, &Groups))
      llvm::to_integer(Groups[1], Number, 10);
    return Number;
  };
  if (unsigned Major = Macro("version_?major"))
    return llvm::VersionTuple(Major, Macro("version_?minor"),
                              Macro("version_?patch"));
  unsigned Packed = Macro("version");
  return llvm::VersionTuple(Packed / 100000, Packed / 100 % 1000, Packed % 100);
}

std::map<std::string, std::string> cmakePackages(const SimulatedRocm &Rocm) {
  std::map<std::string, std::string> Files;
  auto Add = [&](StringRef Name, StringRef Template,
                 const llvm::StringMap<std::string> &Values) {
    std::string Stem = ("lib/cmake/" + Name + "/" + Name + "-config").str();
    Files[Stem + ".cmake"] = fillIn(Template, Values);
    Files[Stem + "-version.cmake"] = fillIn("version.cmake", Values);
  };

  const llvm::StringMap<std::string> Hip = {
      {"ARCH", Rocm.Arch}, {"VERSION", Rocm.HipVersion.getAsString()}};
  Add("hip", "hip-config.cmake", Hip);
  Add("hip-lang", "hip-lang-config.cmake", Hip);
  Files["lib/cmake/hip/FindHIP.cmake"] = fillIn("FindHIP.cmake", Hip);

  for (const Library &Each : Libraries)
    if (std::string Header = Rocm.path("include/" + Each.VersionHeader);
        llvm::sys::fs::exists(Header))
      Add(Each.Name, "library-config.cmake",
          {{"NAME", Each.Name.str()},
           {"UPPER_NAME", Each.Name.upper()},
           {"TARGETS", Each.Targets.str()},
           {"PACKAGES", Each.Packages.str()},
           {"LINKS", Each.Links.str()},
           {"VERSION", versionInHeader(Header).getAsString()}});
  return Files;
}

} // namespace hipshift
