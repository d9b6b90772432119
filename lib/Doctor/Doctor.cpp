//===- Doctor.cpp - Explaining a machine's set-up -------------------------===//

#include "Doctor/Doctor.h"
#include "Doctor/Examinations.h"
#include "Report/Text.h"
#include "Rules/Registry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {

static void examinePlatform(Diagnosis &Found) {
  std::string Platform =
      llvm::sys::Process::GetEnv("HIP_PLATFORM").value_or("");
  if (Platform == "hcc")
    Found.error("HIP_PLATFORM is 'hcc', a name from before ROCm 4",
                "unset it, or export HIP_PLATFORM=amd");
  else if (Platform == "nvcc")
    Found.error("HIP_PLATFORM is 'nvcc', the old name of 'nvidia'",
                "export HIP_PLATFORM=amd, or nvidia to build HIP for NVIDIA");
  else if (Platform == "nvidia")
    Found.warn("HIP_PLATFORM is 'nvidia', so hipcc and CMake build for NVIDIA",
               "to build for AMD, export HIP_PLATFORM=amd");
  else if (!Platform.empty() && Platform != "amd")
    Found.error("HIP_PLATFORM is '" + Platform +
                    "', neither 'amd' nor 'nvidia'",
                "unset it, or export HIP_PLATFORM=amd");
}

/// Records an invalid setting as a problem, and continues with the defaults.
static TranslationOptions
examineChoices(StringRef Project, const Overrides &Flags, Diagnosis &Found) {
  Settings Chosen;
  if (Error Mistake =
          Settings::find(Project.empty() ? "." : Project.str(), allRules())
              .moveInto(Chosen))
    Found.error(toString(std::move(Mistake)), "correct that file");
  if (!Chosen.Path.empty())
    Found.note("Settings", Chosen.Path);

  TranslationOptions Options{
      llvm::cantFail(Target::parse(Target::DefaultArchitectures))};
  if (Error Mistake = resolveOptions(Chosen, Flags).moveInto(Options))
    Found.error(toString(std::move(Mistake)), "correct or unset that variable");
  auto Names = llvm::map_range(Options.For.Architectures,
                               std::mem_fn(&Architecture::Id));
  Found.note("Targets", llvm::join(Names, ", "));
  return Options;
}

Diagnosis diagnose(StringRef Project, const ToolchainFlags &Toolchains,
                   const Overrides &Flags) {
  Diagnosis Found;
  TranslationOptions Options = examineChoices(Project, Flags, Found);
  examinePlatform(Found);
  std::optional<AmdToolchain> Amd = examineRocm(Toolchains, Options.For, Found);
  StringRef Rocm = Amd ? StringRef(Amd->Rocm) : "";
  examineCuda(Toolchains, Found);
  examineGpus(Rocm, Options.For, Found);
  if (Amd && Amd->ClangVersion)
    examineKernel(*Amd, Options, Found);
  if (!Project.empty())
    examineLibraries(Project, Rocm, Options, Found);
  return Found;
}

void Diagnosis::print(raw_ostream &Out) const {
  for (const auto &[Label, Text] : Facts)
    Out << llvm::left_justify(Label, 11) << Text << '\n';
  Out << '\n';
  size_t Errors = 0;
  for (const Problem &P : Problems) {
    Errors += P.IsError;
    (P.IsError ? llvm::WithColor::error(Out) : llvm::WithColor::warning(Out))
        << P.What << "\n  fix: " << P.Remedy << '\n';
  }
  if (Problems.empty())
    Out << "No problems found.\n";
  else
    Out << '\n'
        << counted(Errors, "error") << ", "
        << counted(Problems.size() - Errors, "warning") << ".\n";
}

} // namespace hipshift
