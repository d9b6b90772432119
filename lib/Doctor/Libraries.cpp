//===- Libraries.cpp - The ROCm libraries that a project needs ------------===//

#include "Doctor/Examinations.h"
#include "RuleKit/ApiUses.h"
#include "RuleKit/PortableEdits.h"
#include "Source/Discovery.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {

namespace fs = llvm::sys::fs;

namespace {

struct RocmLibrary {
  StringRef Name;
  StringRef Prefix;   ///< Of its headers, as a translated file includes them.
  StringRef Landmark; ///< A header that every installation has.
  StringRef Binary;   ///< Empty if headers are all that it takes.
  StringRef Package;  ///< In AMD's repositories.
};

/// The first row that matches counts.
constexpr RocmLibrary Libraries[] = {
    {"hipBLAS", "hipblas/", "hipblas/hipblas.h", "libhipblas.so",
     "hipblas-dev"},
    {"hipBLASLt", "hipblaslt/", "hipblaslt/hipblaslt.h", "libhipblaslt.so",
     "hipblaslt-dev"},
    {"hipCUB", "hipcub/", "hipcub/hipcub.hpp", "", "hipcub-dev"},
    {"hipCUB", "cub/", "hipcub/hipcub.hpp", "", "hipcub-dev"},
    {"hipFFT", "hipfft/", "hipfft/hipfft.h", "libhipfft.so", "hipfft-dev"},
    {"hipRAND's device API", "hiprand/hiprand_kernel",
     "hiprand/hiprand_kernel.h", "", "hiprand-dev"},
    {"hipRAND", "hiprand/", "hiprand/hiprand.h", "libhiprand.so",
     "hiprand-dev"},
    {"hipRAND", "hipshift/random.h", "hiprand/hiprand.h", "libhiprand.so",
     "hiprand-dev"},
    {"hipRTC", "hip/hiprtc", "hip/hiprtc.h", "libhiprtc.so", "hip-runtime-amd"},
    {"hipSOLVER", "hipsolver/", "hipsolver/hipsolver.h", "libhipsolver.so",
     "hipsolver-dev"},
    {"hipSPARSE", "hipsparse/", "hipsparse/hipsparse.h", "libhipsparse.so",
     "hipsparse-dev"},
    {"MIOpen", "miopen/", "miopen/miopen.h", "libMIOpen.so", "miopen-hip-dev"},
    {"RCCL", "rccl/", "rccl/rccl.h", "librccl.so", "rccl-dev"},
    {"rocBLAS", "rocblas/", "rocblas/rocblas.h", "librocblas.so",
     "rocblas-dev"},
    {"rocPRIM", "rocprim/", "rocprim/rocprim.hpp", "", "rocprim-dev"},
    {"rocRAND", "rocrand/", "rocrand/rocrand.h", "", "rocrand-dev"},
    {"rocThrust", "thrust/", "thrust/system/hip/execution_policy.h", "",
     "rocthrust-dev"},
    {"ROCTX", "roctracer/", "roctracer/roctx.h", "libroctx64.so",
     "roctracer-dev"},
    {"ROCTX", "hipshift/nvtx", "roctracer/roctx.h", "libroctx64.so",
     "roctracer-dev"}};

struct Need {
  std::string FirstUse; ///< As file:line.
  const RocmLibrary *Library = nullptr;
  StringRef Advice; ///< Where there is no Library.
};

using Needs = std::map<StringRef, Need>;

} // namespace

static void noteInclude(std::string Header, const std::string &Place,
                        const Mappings &Names, const Target &For, Needs &All) {
  if (auto Own = For.OwnHeaders.find(Header); Own != For.OwnHeaders.end()) {
    Header = Own->second;
  } else if (std::optional<HeaderMapping> Mapping = Names.findHeader(Header)) {
    if (!Mapping->MissingLibrary.empty())
      All.insert({Mapping->MissingLibrary, {Place, nullptr, Mapping->Advice}});
    if (!Mapping->Hip.empty())
      Header = Mapping->Hip;
  }
  const RocmLibrary *Found =
      llvm::find_if(Libraries, [&](const RocmLibrary &L) {
        return StringRef(Header).starts_with(L.Prefix);
      });
  if (Found != std::end(Libraries))
    All.insert({Found->Name, {Place, Found}});
}

static Needs findNeeds(const Discovery &Files, const Mappings &Names,
                       const TranslationOptions &Options) {
  SourceTree Tree(Options.IncludeDirs, Options.Defines, [&](StringRef Header) {
    return Names.findHeader(Header).has_value();
  });
  for (const TreeEntry &Entry : Files.Entries)
    if (Entry.What != TreeEntry::Kind::Directory)
      Tree.addCandidate(Entry.Path);

  Needs All;
  for (const TreeEntry &Entry : Files.Entries) {
    if (Entry.What != TreeEntry::Kind::Source)
      continue;
    // Skip unreadable files; `translate` reports them.
    const SyntaxFile *File =
        llvm::expectedToOptional(Tree.load(Entry.Path)).value_or(nullptr);
    for (const Include &I :
         File ? ArrayRef(File->directives().Includes) : ArrayRef<Include>()) {
      std::string Header = portable::headerOf(I);
      if (File->platformOf(I.header()) == Platform::NvidiaOnly ||
          (Header == I.path() && Tree.resolve(*File, I)))
        continue;
      unsigned Line = File->source().position(I.header().Range.Begin).Line;
      noteInclude(Header, Entry.Name + ":" + std::to_string(Line), Names,
                  Options.For, All);
    }
  }
  return All;
}

/// The file of \p Library that \p Rocm lacks, or nothing.
static StringRef missingFile(const RocmLibrary &Library, StringRef Rocm) {
  if (!fs::exists(Rocm + "/include/" + Library.Landmark))
    return Library.Landmark;
  for (StringRef Folder : {"/lib/", "/lib64/", "/lib/x86_64-linux-gnu/"})
    if (fs::exists(Rocm + Folder + Library.Binary))
      return "";
  return Library.Binary;
}

void examineLibraries(StringRef Project, StringRef Rocm,
                      const TranslationOptions &Options, Diagnosis &Found) {
  Expected<Discovery> Files = discover(Project.str(), Options.Excludes, "");
  if (!Files)
    return Found.error(toString(Files.takeError()), "correct the settings");
  Mappings Names;
  Needs All = findNeeds(*Files, Names, Options);
  Found.note("Needs", All.empty()
                          ? "no library beyond HIP's runtime"
                          : llvm::join(llvm::make_first_range(All), ", "));
  for (const auto &[Name, Use] : All) {
    if (!Use.Library)
      Found.warn(Use.FirstUse + " needs " + Name + ", which has no twin on AMD",
                 asClause(Use.Advice));
    else if (StringRef Missing =
                 Rocm.empty() ? "" : missingFile(*Use.Library, Rocm);
             !Missing.empty())
      Found.error(Use.FirstUse + " needs " + Name + ", and this ROCm has no " +
                      Missing,
                  "install ROCm's package " + Use.Library->Package);
  }
}

} // namespace hipshift
