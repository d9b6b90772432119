//===- TestKernel.cpp - Compiling and linking one kernel ------------------===//

#include "Doctor/Examinations.h"
#include "Support/Files.h"
#include "Support/Parallel.h"
#include "Support/Paths.h"
#include "Toolchain/AmdCommands.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {

namespace fs = llvm::sys::fs;

/// It needs the headers, the device libraries and the runtime.
static constexpr StringLiteral Kernel = R"(#include <hip/hip_runtime.h>
__global__ void wave(float *x) { x[threadIdx.x] = sinf(__shfl(*x, 0, 32)); }
int main() { wave<<<1, 64>>>(nullptr); }
)";

static StringRef remedyFor(StringRef Messages) {
  static constexpr std::pair<StringRef, StringRef> Remedies[] = {
      {"invalid target ID",
       "use a later Clang, or leave that architecture out"},
      {"unsupported HIP gpu architecture",
       "use a later Clang, or leave that architecture out"},
      {"device library", "install ROCm's package rocm-device-libs, in a "
                         "release that knows this architecture"},
      {"Producer: 'LLVM", "use a Clang as new as ROCm's device libraries"},
      {"standard C++ header",
       "install the libstdc++-dev of the newest GCC on this machine"},
      {"'cmath' file not found",
       "install the libstdc++-dev of the newest GCC on this machine"},
      {"clang-offload-bundler",
       "install this Clang's tools (Debian: clang-tools-N)"},
      {"lld\" doesn't exist", "install this Clang's linker (Debian: lld-N)"},
      {"amdhip64", "install HIP's runtime, ROCm's package hip-runtime-amd"}};
  for (auto [Sign, Remedy] : Remedies)
    if (Messages.contains(Sign))
      return Remedy;
  return "build with the amdclang++ of this ROCm, or install ROCm again";
}

static void tryKernel(const AmdToolchain &Tools, const std::string &Source,
                      const TranslationOptions &Options, Diagnosis &Found) {
  ArrayRef<Architecture> Targets = Options.For.Architectures;
  auto ObjectOf = [&](size_t Index) {
    return Source + std::to_string(Index) + ".o";
  };
  std::vector<ProcessResult> Results(Targets.size());
  forEachIndex(Targets.size(), Options.Jobs, [&](size_t Index) {
    Results[Index] =
        runProcess(amdCompileCommand(Tools, Targets[Index], Language::Hip, {},
                                     Source, ObjectOf(Index)),
                   {.Seconds = 300});
  });

  std::vector<StringRef> Built;
  std::string Object;
  // Group the failed targets, to report each cause once.
  std::map<StringRef, std::vector<size_t>> FailedByRemedy;
  for (auto [Index, Result] : llvm::enumerate(Results)) {
    if (Result.succeeded()) {
      Built.push_back(Targets[Index].Id);
      Object = ObjectOf(Index);
    } else {
      FailedByRemedy[remedyFor(Result.Errors)].push_back(Index);
    }
  }
  for (const auto &[Remedy, Failed] : FailedByRemedy) {
    auto Names =
        llvm::map_range(Failed, [&](size_t I) { return Targets[I].Id; });
    Found.error("a test kernel does not compile for " +
                    llvm::join(Names, ", ") + ": " +
                    Results[Failed.front()].complaint(),
                Remedy);
  }
  if (Built.empty())
    return Found.note("Kernel", "does not compile");

  ProcessResult Link = runProcess(
      amdLinkCommand(Tools, Object, {}, Source + ".out"), {.Seconds = 300});
  Found.note("Kernel",
             "compiles for " + llvm::join(Built, ", ") +
                 (Link.succeeded() ? ", and links" : ", but does not link"));
  if (!Link.succeeded())
    Found.error("a test kernel does not link: " + Link.complaint(),
                remedyFor(Link.Errors));
}

void examineKernel(const AmdToolchain &Tools, const TranslationOptions &Options,
                   Diagnosis &Found) {
  constexpr StringLiteral Remedy =
      "point TMPDIR at a folder that you can write to";
  SmallString<128> Scratch;
  if (std::error_code Failure =
          fs::createUniqueDirectory("hipshift-doctor", Scratch))
    return Found.error("cannot make a scratch folder: " + Failure.message(),
                       Remedy);
  llvm::scope_exit CleanUp(
      [&] { std::ignore = fs::remove_directories(Scratch); });
  std::string Source = joinPath(Scratch, "kernel.hip");
  if (Error Failure = writeFile(Source, Kernel))
    return Found.error(toString(std::move(Failure)), Remedy);
  tryKernel(Tools, Source, Options, Found);
}

} // namespace hipshift
