//===- Precedence.cpp - Flags, environment and settings -------------------===//

#include "Settings/Precedence.h"
#include "Core/Defines.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Process.h"

namespace hipshift {

static std::string variable(StringRef Name) {
  return StringRef(llvm::sys::Process::GetEnv(Name).value_or("")).trim().str();
}

Expected<std::string> chosenArchitectures(const Settings &Project) {
  for (StringRef Name :
       {"CMAKE_HIP_ARCHITECTURES", "GPU_TARGETS", "PYTORCH_ROCM_ARCH"}) {
    std::string List = variable(Name);
    // These words leave the choice to the build.
    if (llvm::is_contained({"", "native", "all", "default", "off"},
                           StringRef(List).lower()))
      continue;
    if (Error Failure = Target::parse(List).takeError())
      return llvm::createStringError(Name + ": " +
                                     toString(std::move(Failure)));
    return List;
  }
  return Project.Architectures;
}

Expected<unsigned> chosenJobs() {
  std::string Text = variable("MAX_JOBS");
  unsigned Jobs = 0;
  if (!Text.empty() && StringRef(Text).getAsInteger(10, Jobs))
    return llvm::createStringError("MAX_JOBS: '" + Text +
                                   "' is not a number of jobs");
  return Jobs;
}

void addWeakerDefines(std::vector<std::string> &Defines,
                      ArrayRef<std::string> Weaker) {
  auto MacroOf = [](StringRef Define) {
    return Define.take_front(Define.find_first_of("=("))
        .ltrim(OptionalDefineMark);
  };
  llvm::StringSet<> Defined;
  for (StringRef Define : Defines)
    Defined.insert(MacroOf(Define));
  for (const std::string &Define : Weaker)
    if (!Defined.contains(MacroOf(Define)))
      Defines.push_back(Define);
}

static Expected<Target> resolveTarget(const Settings &Project,
                                      const Overrides &Flags) {
  Expected<std::string> List = Flags.Architectures
                                   ? Expected<std::string>(*Flags.Architectures)
                                   : chosenArchitectures(Project);
  if (!List)
    return List.takeError();
  if (List->empty() && !Flags.Architectures)
    *List = Target::DefaultArchitectures;
  std::optional<StringRef> Rocm = Flags.Rocm;
  if (!Rocm && !Project.Rocm.empty())
    Rocm = Project.Rocm;
  Expected<Target> For = Target::parse(*List, Rocm);
  if (For) {
    For->IsPortable =
        (Flags.Style ? Flags.Style : Project.Style) == OutputStyle::Portable;
    For->HasHardwareTextures = Project.HasHardwareTextures;
    For->OwnNames = Project.Names;
    For->OwnHeaders = Project.Headers;
  }
  return For;
}

Expected<TranslationOptions> resolveOptions(const Settings &Project,
                                            const Overrides &Flags) {
  TranslationOptions Options{.IncludeDirs = Flags.IncludeDirs,
                             .Defines = Flags.Defines,
                             .Excludes = Flags.Excludes};
  if (Error Failure = resolveTarget(Project, Flags).moveInto(Options.For))
    return Failure;
  if (Flags.Jobs)
    Options.Jobs = *Flags.Jobs;
  else if (Error Failure = chosenJobs().moveInto(Options.Jobs))
    return Failure;
  llvm::append_range(Options.IncludeDirs, Project.IncludeDirs);
  addWeakerDefines(Options.Defines, Project.Defines);
  llvm::append_range(Options.Excludes, Project.Excludes);
  return Options;
}

} // namespace hipshift
