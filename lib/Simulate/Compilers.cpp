//===- Compilers.cpp - hipcc and amdclang++ for the simulator -------------===//

#include "Simulate/Compilers.h"
#include "Simulate/Foreground.h"
#include "Targets/GpuTable.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/TargetParser/TargetParser.h"

namespace hipshift {
namespace path = llvm::sys::path;
using namespace clang::options;

namespace {

/// An option with its values, or an input.
struct Argument {
  Command Words;
  ID Id = OPT_UNKNOWN;
  std::string Value;
};

using Arguments = std::vector<Argument>;

} // namespace

/// Groups words as Clang does, after reading response files.
static Expected<Arguments> parse(ArrayRef<const char *> Given) {
  llvm::BumpPtrAllocator Memory;
  SmallVector<const char *> Words(Given);
  if (Error Failure =
          llvm::cl::ExpansionContext(Memory, llvm::cl::TokenizeGNUCommandLine)
              .expandResponseFiles(Words))
    return Failure;

  unsigned Incomplete = 0, MissingValues = 0;
  llvm::opt::InputArgList Parsed = clang::getDriverOptTable().ParseArgs(
      Words, Incomplete, MissingValues, llvm::opt::Visibility(ClangOption));
  if (MissingValues)
    return llvm::createStringError(Twine("argument to '") + Words[Incomplete] +
                                   "' is missing");
  Arguments Args;
  for (const llvm::opt::Arg *Each : llvm::reverse(Parsed)) {
    Args.push_back({Command(Words.begin() + Each->getIndex(), Words.end()),
                    static_cast<ID>(Each->getOption().getID()),
                    Each->getNumValues() ? Each->getValue() : ""});
    Words.truncate(Each->getIndex());
  }
  std::ranges::reverse(Args);
  return Args;
}

static bool has(const Arguments &Args, ArrayRef<ID> Ids) {
  return llvm::any_of(Args, [&](const Argument &Each) {
    return llvm::is_contained(Ids, Each.Id);
  });
}

static bool involvesHip(const Arguments &Args) {
  return llvm::any_of(Args, [](const Argument &Each) {
    StringRef Value = Each.Value;
    return Each.Id == OPT_hip_link ||
           (Each.Id == OPT_x && Value.starts_with("hip")) ||
           (Each.Id == OPT_INPUT && Value.ends_with(".hip"));
  });
}

/// Whether it chooses the GPU, or the form that device code takes.
static bool givesWayToOurs(const Argument &Each) {
  return llvm::is_contained({OPT_offload_arch_EQ, OPT_no_offload_arch_EQ,
                             OPT_offload_compress, OPT_offload_new_driver,
                             OPT_foffload_lto_EQ, OPT_fno_offload_lto},
                            Each.Id);
}

/// Clang does not see the project's GPUs, so it cannot refuse them itself.
static Error checkArchitectures(const Arguments &Args) {
  for (const Argument &Each : Args) {
    if (Each.Id != OPT_offload_arch_EQ)
      continue;
    for (StringRef Id :
         llvm::split(StringRef(Each.Words.front()).split('=').second, ',')) {
      StringRef Name = Id.split(':').first;
      if (!llvm::is_contained<StringRef>({"", "native", "amdgcnspirv"}, Name) &&
          !findGpu(Name) &&
          llvm::AMDGPU::parseArchAMDGCN(Name) == llvm::AMDGPU::GK_NONE)
        return llvm::createStringError("unsupported HIP gpu architecture: " +
                                       Id);
    }
  }
  return Error::success();
}

static bool isOnlyForAmdsFork(const Argument &Each) {
  return StringRef(Each.Words.front()).starts_with("-parallel-jobs=");
}

static Error runDriver(const SimulatedRocm &Rocm, StringRef Mode,
                       const Arguments &Args) {
  bool IsHip = involvesHip(Args);
  Command Words = {Rocm.Compiler, "--driver-mode=" + Mode.str(),
                   "--start-no-unused-arguments"};
  if (IsHip) {
    if (Error Failure = checkArchitectures(Args))
      return Failure;
    llvm::append_range(Words, Rocm.HipFlags);
    llvm::append_values(Words, "-foffload-lto", "--no-offload-new-driver", "-B",
                        Rocm.path(path::parent_path(DeviceLinkerPath)),
                        "-Xarch_device", "-gline-tables-only",
                        "-frtlib-add-rpath");
  }
  if (has(Args, {OPT_INPUT}))
    llvm::append_range(Words, Rocm.LinkerFlags);
  // Clang would look at a distribution's own HIP headers first.
  llvm::append_values(Words, "--rocm-path=" + Rocm.Root, "-isystem",
                      Rocm.path("include"), "--end-no-unused-arguments");
  for (const Argument &Each : Args)
    if (Each.Id != OPT_rocm_path_EQ && Each.Id != OPT_hip_path_EQ &&
        !isOnlyForAmdsFork(Each) && !(IsHip && givesWayToOurs(Each)))
      llvm::append_range(Words, Each.Words);
  return replaceProcess(Words);
}

Error runClang(const SimulatedRocm &Rocm, ArrayRef<const char *> Args) {
  Expected<Arguments> Parsed = parse(Args);
  return Parsed ? runDriver(Rocm, "gcc", *Parsed) : Parsed.takeError();
}

Error runClangCxx(const SimulatedRocm &Rocm, ArrayRef<const char *> Args) {
  Expected<Arguments> Parsed = parse(Args);
  return Parsed ? runDriver(Rocm, "g++", *Parsed) : Parsed.takeError();
}

/// What hipcc takes a file for, as a value of -x.
static StringRef hipccLanguage(StringRef File) {
  StringRef Extension = path::extension(File);
  if (Extension == ".c")
    return "c";
  bool IsCxx = llvm::is_contained<StringRef>(
      {".cu", ".cuh", ".cpp", ".cxx", ".cc", ".C"}, Extension);
  return IsCxx && llvm::sys::Process::GetEnv("HIP_COMPILE_CXX_AS_HIP") != "0"
             ? "hip"
             : "none";
}

static Error appendVariable(Arguments &Args, StringRef Name) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(
      llvm::sys::Process::GetEnv(Name).value_or(""), Saver, Words);
  Expected<Arguments> More = parse(Words);
  if (More)
    llvm::append_range(Args, *More);
  return More.takeError();
}

/// Adds what hipcc does for the step that \p Args ask for.
static Error appendHipccFlags(Arguments &Args) {
  if (has(Args, {OPT_M, OPT_MM}))
    Args.push_back({{"--offload-host-only"}});
  if (Error Failure = appendVariable(Args, "HIPCC_COMPILE_FLAGS_APPEND"))
    return Failure;
  if (!has(Args, {OPT_INPUT}) ||
      has(Args, {OPT_c, OPT_E, OPT_S, OPT_M, OPT_MM, OPT_fsyntax_only,
                 OPT_offload_device_only}))
    return Error::success();
  Args.push_back({{"--hip-link"}, OPT_hip_link});
  return appendVariable(Args, "HIPCC_LINK_FLAGS_APPEND");
}

/// Puts -x before each input whose language the user has not chosen.
static Arguments withLanguages(const Arguments &Given) {
  Arguments Args;
  bool IsChosen = false;
  for (const Argument &Each : Given) {
    if (Each.Id == OPT_x)
      IsChosen = Each.Value != "none";
    if (Each.Id == OPT_INPUT && !IsChosen) {
      std::string Language = hipccLanguage(Each.Value).str();
      Args.push_back({{"-x", Language}, OPT_x, Language});
    }
    Args.push_back(Each);
  }
  return Args;
}

Error runHipcc(const SimulatedRocm &Rocm, ArrayRef<const char *> Args) {
  std::string Version = Rocm.HipVersion.getAsString() + "-0\n";
  const std::pair<StringRef, std::string> Questions[] = {
      {"--short-version", Version},
      {"--cxxflags", "-D__HIP_PLATFORM_AMD__ -isystem " + Rocm.path("include")},
      {"--ldflags", "-L" + Rocm.path("lib") + " -lamdhip64"}};
  for (const auto &[Flag, Answer] : Questions)
    if (llvm::is_contained(Args, Flag)) {
      llvm::outs() << Answer;
      return Error::success();
    }
  if (llvm::is_contained(Args, StringRef("--version")))
    llvm::outs() << "HIP version: " << Version;

  Expected<Arguments> Given = parse(Args);
  if (!Given)
    return Given.takeError();
  Arguments ForClang = {{{"-D__HIP_PLATFORM_AMD__", "-O3"}}};
  for (const Argument &Each : *Given) {
    StringRef Word = Each.Words.front();
    if (Word == "--genco")
      ForClang.push_back({{"--offload-device-only"}, OPT_offload_device_only});
    else if (!Word.starts_with("--amdgpu-target=") &&
             !Word.starts_with("--hipcc"))
      ForClang.push_back(Each);
  }
  if (Error Failure = appendHipccFlags(ForClang))
    return Failure;
  return runDriver(Rocm, "g++", withLanguages(ForClang));
}

} // namespace hipshift
