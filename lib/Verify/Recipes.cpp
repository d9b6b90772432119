//===- Recipes.cpp - The commands that build each variant -----------------===//

#include "Verify/Recipes.h"
#include "Core/NvccHabits.h"
#include "Support/Paths.h"
#include "Toolchain/AmdCommands.h"
#include "Toolchain/NvidiaCommands.h"

namespace hipshift {
namespace {

/// A project with no .cu file keeps its kernels in .cpp files.
Language languageIn(const Program &Source, StringRef File) {
  Language Lang = *languageOf(File);
  return Lang == Language::Cxx && !Source.hasSourceIn(Language::Cuda)
             ? Language::Hip
             : Lang;
}

std::string objectPath(StringRef Scratch, StringRef Tag, size_t Index) {
  return joinPath(Scratch, Tag + "-" + Twine(Index) + ".o");
}

std::vector<std::string> objectsOf(const Recipe &Plan) {
  auto Paths = llvm::map_range(
      Plan.Objects, [](const Compilation &Each) { return Each.Object; });
  return {Paths.begin(), Paths.end()};
}

} // namespace

Error BuildPlanner::prepareNvidia(bool NeedsHip) {
  Expected<HipNvidiaHeaders> Headers = findHipNvidiaHeaders(Options.Toolchains);
  if (!Headers && NeedsHip)
    return Headers.takeError();
  HipNvidia = llvm::expectedToOptional(std::move(Headers));

  // Both runs use one nvcc, so that only the translation differs.
  bool MustSuitHip =
      HipNvidia && !Options.IsPortable && Options.selects({"nvidia"});
  if (!Nvidia)
    if (Error Problem =
            findNvidiaToolchain(Options.Toolchains,
                                MustSuitHip ? HipNvidia->NewestCuda : ~0U)
                .moveInto(Nvidia))
      return Problem;
  if (NeedsHip && Nvidia->CudaVersion > HipNvidia->NewestCuda)
    return llvm::createStringError(
        "the HIP headers in '" + HipNvidia->Include +
        "' do not compile with CUDA " + Twine(Nvidia->CudaVersion) +
        "; pass --cuda-path with CUDA " + Twine(HipNvidia->NewestCuda));
  return Error::success();
}

Error BuildPlanner::prepare(const Variant &Which) {
  if (!Which.For.isAmd())
    return prepareNvidia(!Which.For.isOriginal() && !Options.IsPortable);
  if (!Amd)
    if (Error Problem =
            findAmdToolchain(Options.Toolchains, Options.For).moveInto(Amd))
      return Problem;
  return Which.IsSimulated ? findSimulator().moveInto(Simulator)
                           : Error::success();
}

Expected<Recipe> BuildPlanner::recipe(const Variant &Which,
                                      const Program &Source,
                                      const Sources &Input, StringRef Scratch,
                                      StringRef Executable) const {
  assert((Which.For.isAmd() ? Amd.has_value() : Nvidia.has_value()) &&
         "prepare() must succeed first");
  return Which.For.isAmd()
             ? amdRecipe(Which, Source, Input, Scratch, Executable)
             : nvidiaRecipe(Which, Source, Input, Scratch, Executable);
}

Expected<Recipe> BuildPlanner::nvidiaRecipe(const Variant &Which,
                                            const Program &Source,
                                            const Sources &Input,
                                            StringRef Scratch,
                                            StringRef Executable) const {
  Command Paths = {Scratch.str(), Executable.str()};
  llvm::append_range(Paths, Input.Files);
  llvm::append_range(Paths, Input.IncludeDirs);
  for (StringRef Path : Paths)
    if (Error Problem = checkPathForNvcc(Path))
      return Problem;

  Command Flags = Input.flags(Input.OtherFlags);
  llvm::append_range(Flags, Source.Settings.NvidiaFlags);
  if (Options.IsPortable && Source.hasSourceIn(Language::Hip))
    return llvm::createStringError(
        "it is HIP already, which plain nvcc cannot build; use --style hip");
  if (!Which.For.isOriginal() && !Options.IsPortable)
    llvm::append_range(Flags, hipNvidiaFlags(*HipNvidia));
  StringRef Arch = Options.CudaArch.empty() ? CudaArch : Options.CudaArch;

  Recipe Plan;
  for (auto [Index, File] : llvm::enumerate(Input.Files)) {
    std::string Object = objectPath(Scratch, Which.name(), Index);
    Plan.Objects.push_back(
        {Object,
         {nvidiaCompileCommand(*Nvidia, Arch, languageIn(Source, File), Flags,
                               File, Object)}});
  }
  Plan.Link =
      nvidiaLinkCommand(*Nvidia, Arch, objectsOf(Plan), Flags, Executable);
  return Plan;
}

Expected<Recipe> BuildPlanner::amdRecipe(const Variant &Which,
                                         const Program &Source,
                                         const Sources &Input,
                                         StringRef Scratch,
                                         StringRef Executable) const {
  Expected<Architecture> Arch = Architecture::parse(Which.For.Name);
  if (!Arch)
    return Arch.takeError();
  Command Flags;
  if (!Source.isTranslated())
    llvm::append_range(Flags, NvccHabitFlags);
  llvm::append_range(Flags, Input.flags(Input.ClangFlags));
  llvm::append_range(Flags, Source.Settings.AmdFlags);

  Recipe Plan;
  for (auto [Index, File] : llvm::enumerate(Input.Files)) {
    Language Lang = languageIn(Source, File);
    bool IsHostOnly = Lang == Language::C || Lang == Language::Cxx;
    Compilation Unit = {
        objectPath(Scratch, IsHostOnly ? "amd-host" : Which.name(), Index)};
    if (Which.IsSimulated && !IsHostOnly)
      Unit.Steps =
          simulatorCompileCommands(*Amd, *Arch, Flags, File, Unit.Object);
    else
      Unit.Steps = {
          amdCompileCommand(*Amd, *Arch, Lang, Flags, File, Unit.Object)};
    Plan.Objects.push_back(std::move(Unit));
  }
  Plan.Link = Which.IsSimulated
                  ? simulatorLinkCommand(*Amd, Simulator, objectsOf(Plan),
                                         Flags, Executable)
                  : amdLinkCommand(*Amd, objectsOf(Plan), Flags, Executable);
  return Plan;
}

} // namespace hipshift
