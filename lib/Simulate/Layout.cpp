//===- Layout.cpp - The files of a simulated ROCm -------------------------===//

#include "Simulate/Layout.h"
#include "Simulate/CMakePackages.h"
#include "Simulate/RocmPrograms.h"
#include "Support/AtomicWrite.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Targets/Releases.h"
#include "Toolchain/AmdCommands.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>

namespace hipshift {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// From a path below the root, to the link's target.
using Links = std::map<std::string, std::string>;

/// Links into \p Into what \p Folder holds under one of \p Prefixes.
static void linkEntries(Links &All, StringRef Into, StringRef Folder,
                        ArrayRef<StringRef> Prefixes) {
  std::error_code Failure;
  for (fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure)) {
    StringRef Name = path::filename(Entry->path());
    if (llvm::any_of(Prefixes,
                     [&](StringRef P) { return Name.starts_with(P); }))
      All[joinPath(Into, Name)] = Entry->path();
  }
}

static void linkToolchain(Links &All, const AmdToolchain &Tools) {
  // A distribution keeps ROCm's headers among the C library's, which must not
  // be found twice.
  linkEntries(All, "include", joinPath(Tools.Rocm, "include"),
              {"amd", "ck", "half", "hip", "hsa", "miopen", "origami", "rccl",
               "roc", "thrust"});
  if (std::string Bitcode = joinPath(Tools.Rocm, "amdgcn"); fs::exists(Bitcode))
    All["amdgcn"] = Bitcode;
  SmallString<256> Compiler;
  if (!fs::real_path(Tools.Compiler, Compiler))
    linkEntries(All, "llvm/bin", path::parent_path(Compiler),
                {"clang-", "ld.lld", "llvm-"});
  if (!Tools.Builtins.empty())
    All["llvm/lib/libclang_rt.builtins.a"] = Tools.Builtins;
  All["lib/llvm"] = "../llvm";
}

static void linkLibraries(Links &All, StringRef Simulator, unsigned HipMajor) {
  auto Link = [&](const Twine &Name) {
    All[("lib/lib" + Name).str()] = joinPath(Simulator, "libhipshift-sim.so");
  };
  Link("hipshift-sim.so");
  Link("roctx64.so");
  Link("hipblaslt.so"); // Builds name it where they named cuBLAS's helper.
  Link("hiprand.so.1"); // hipshift/random.h loads this.
  for (StringRef Name : {"amdhip64", "hiprtc"}) {
    Link(Name + ".so");
    Link(Name + ".so." + Twine(HipMajor));
  }
  // Builds name rocBLAS beside hipBLAS, which is built on it, and so on.
  for (StringRef Name : {"blas", "fft", "rand", "solver", "sparse"})
    for (StringRef Maker : {"hip", "roc"})
      Link(Maker + Name + ".so");
  // The simulator looks for this beside the link that it was loaded by.
  if (std::string Own = joinPath(Simulator, "hipshift"); fs::exists(Own))
    All["lib/hipshift"] = Own;
}

/// Where Clang and builds read the release.
static std::map<std::string, std::string>
versionFiles(const llvm::VersionTuple &Hip) {
  unsigned Minor = Hip.getMinor().value_or(0);
  llvm::VersionTuple Release = releaseOfHip(Hip.getMajor(), Minor);
  return {
      {".info/version", Release.getAsString() + ".0-0\n"},
      {"share/hip/version",
       llvm::formatv("HIP_VERSION_MAJOR={0}\nHIP_VERSION_MINOR={1}\n"
                     "HIP_VERSION_PATCH={2}\n",
                     Hip.getMajor(), Minor, Hip.getSubminor().value_or(0))}};
}

// What is right already is left alone, since builds watch the files' times.

static Error updateFile(StringRef Path, StringRef Text) {
  if (llvm::expectedToOptional(readFile(Path)) == Text)
    return Error::success();
  return writeFile(Path, Text);
}

static Error updateLink(const std::string &Path, const std::string &Target) {
  std::error_code Failure;
  if (std::filesystem::read_symlink(Path, Failure) == Target)
    return Error::success();
  if (Error NoFolder = makeDirectories(path::parent_path(Path)))
    return NoFolder;
  std::string Temporary = temporaryBeside(Path);
  Failure = fs::create_link(Target, Temporary);
  if (!Failure)
    Failure = fs::rename(Temporary, Path);
  return Failure ? llvm::createFileError(Path, Failure) : Error::success();
}

static Expected<std::string> chooseRoot(const SimulatedRocm &Rocm,
                                        ArrayRef<std::string> Sources) {
  SmallString<128> Cache;
  if (!path::cache_directory(Cache) || Cache.empty())
    return llvm::createStringError(
        "there is no folder for the simulator's ROCm; set XDG_CACHE_HOME");
  std::string Root = absolutePath(llvm::formatv(
      "{0}/hipshift/rocm/{1}-{2}.{3}-{4:x-8}", Cache, Rocm.gpu(),
      Rocm.HipVersion.getMajor(), Rocm.HipVersion.getMinor().value_or(0),
      uint32_t(llvm::xxh3_64bits(spellCommand(Sources)))));
  if (StringRef(Root).find_first_of(":;") != StringRef::npos)
    return llvm::createStringError("a search path cannot hold '" + Root +
                                   "'; set XDG_CACHE_HOME to another folder");
  return Root;
}

Expected<SimulatedRocm> layOutRocm(const AmdToolchain &Tools,
                                   const Architecture &Arch,
                                   StringRef Simulator) {
  std::string Self = fs::getMainExecutable(nullptr, nullptr);
  std::string Include = joinPath(Tools.Rocm, "include");
  SimulatedRocm Rocm = {
      .Arch = Arch.Id,
      .WavefrontSize = Arch.WavefrontSize,
      .HipVersion = versionInHeader(joinPath(Include, "hip/hip_version.h")),
      .Compiler = Tools.Compiler,
      .HipFlags = hipFlags(Tools, Arch),
      .LinkerFlags = amdLinkerFlags(Tools)};
  if (Error Failure =
          chooseRoot(Rocm, {Self, Tools.Rocm, Tools.Compiler, Arch.Id})
              .moveInto(Rocm.Root))
    return Failure;

  Links All;
  linkToolchain(All, Tools);
  linkLibraries(All, Simulator, Rocm.HipVersion.getMajor());
  for (const RocmProgram &Program : rocmPrograms())
    All[Program.Path.str()] = Self;
  for (const auto &[Name, Target] : All)
    if (Error Failure = updateLink(Rocm.path(Name), Target))
      return Failure;

  std::map<std::string, std::string> Files = cmakePackages(Rocm);
  Files.merge(versionFiles(Rocm.HipVersion));
  Files[SimulatedRocm::SettingsFile.str()] = Rocm.settingsText();
  for (const auto &[Name, Text] : Files)
    if (Error Failure = updateFile(Rocm.path(Name), Text))
      return Failure;
  return Rocm;
}

} // namespace hipshift
