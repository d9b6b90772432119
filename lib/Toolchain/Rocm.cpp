//===- Rocm.cpp - A ROCm release, and a Clang of its age ------------------===//

#include "Toolchain/Rocm.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/Process.h"
#include "Targets/Releases.h"
#include "Toolchain/Toolchain.h"

namespace hipshift {

using llvm::VersionTuple;

VersionTuple releaseAt(StringRef Root) {
  std::string Header =
      llvm::expectedToOptional(
          readFile(joinPath(Root, "include/hip/hip_version.h")))
          .value_or("");
  return releaseOfHip(numberAfter(Header, "#define HIP_VERSION_MAJOR"),
                      numberAfter(Header, "#define HIP_VERSION_MINOR"));
}

unsigned clangOf(VersionTuple Release) {
  if (Release >= VersionTuple(7, 2))
    return 22;
  if (Release >= VersionTuple(7, 0))
    return 20;
  if (Release >= VersionTuple(6, 4))
    return 19;
  return Release >= VersionTuple(6, 2) ? 18 : 17;
}

Expected<std::string> chooseRocm(ArrayRef<std::string> Roots,
                                 const Target &For) {
  if (For.NamedRocm.empty())
    return Roots.front();
  // The output builds with any later release, so one of those is the nearest.
  auto IsNearer = [&](VersionTuple A, VersionTuple B) {
    return (A < For.Rocm) == (B < For.Rocm) ? (A < For.Rocm ? B < A : A < B)
                                            : B < A;
  };
  const std::string &Nearest = *std::ranges::min_element(
      Roots, IsNearer, [](StringRef Root) { return releaseAt(Root); });
  VersionTuple Found = releaseAt(Nearest);
  if (hipOfRelease(Found).getMajor() >= hipOfRelease(For.Rocm).getMajor())
    return Nearest;
  return llvm::createStringError(
      "no ROCm " + For.NamedRocm.getAsString() + " found, as '" + Nearest +
      "' has " + Found.getAsString() + "; pass --rocm-path or set ROCM_PATH");
}

static bool suits(const std::string &Clang, VersionTuple Release,
                  const Target &For) {
  ProcessResult Ran = runProcess({Clang, "--target=amdgcn-amd-amdhsa",
                                  "-nogpulib", "--print-supported-cpus"},
                                 {});
  std::string Answer = Ran.Output + Ran.Errors;
  return numberAfter(Answer, "clang version") >= clangOf(Release) &&
         llvm::all_of(For.Architectures, [&](const Architecture &Arch) {
           return StringRef(Answer).contains(("\t" + Arch.Name + "\n").str());
         });
}

std::optional<std::string> chooseClang(StringRef Root, const Target &For) {
  VersionTuple Release = releaseAt(Root);
  std::vector<std::string> Names = {joinPath(Root, "llvm/bin/clang++"),
                                    joinPath(Root, "bin/amdclang++")};
  constexpr unsigned LaterVersions = 6;
  for (unsigned Age = 0; Age <= LaterVersions; ++Age)
    Names.push_back("clang++-" + std::to_string(clangOf(Release) + Age));
  llvm::append_values(Names, joinPath(Root, "bin/clang++"), "amdclang++",
                      "clang++");

  std::optional<std::string> First;
  for (const std::string &Name : Names)
    if (std::optional<std::string> Clang = findExecutable(Name)) {
      if (suits(*Clang, Release, For))
        return Clang;
      if (!First)
        First = Clang;
    }
  return First;
}

} // namespace hipshift
