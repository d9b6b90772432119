//===- NvidiaCommands.cpp - Command lines of nvcc -------------------------===//

#include "Toolchain/NvidiaCommands.h"
#include "Support/Paths.h"

namespace hipshift {
namespace {

/// nvcc warns of an option that is given twice, or refuses it.
void addDefault(Command &Words, ArrayRef<std::string> Flags,
                std::string Default, ArrayRef<StringRef> Spellings) {
  for (StringRef Flag : Flags)
    for (StringRef Spelling : Spellings)
      if (Flag.starts_with(Spelling))
        return;
  Words.push_back(std::move(Default));
}

Command nvcc(const NvidiaToolchain &Tools, StringRef Arch,
             ArrayRef<std::string> Flags) {
  Command Words = {Tools.Nvcc};
  addDefault(Words, Flags, "-arch=" + Arch.str(),
             {"-arch", "--gpu-architecture", "-gencode", "--generate-code"});
  return Words;
}

} // namespace

Command nvidiaCompileCommand(const NvidiaToolchain &Tools, StringRef Arch,
                             Language Lang, ArrayRef<std::string> Flags,
                             StringRef Source, StringRef Object) {
  Command Words = nvcc(Tools, Arch, Flags);
  addDefault(Words, Flags, "-O2", {"-O", "--optimize"});
  if (Lang != Language::C)
    addDefault(Words, Flags, "-std=c++17", {"-std", "--std"});
  if (Lang != Language::C && Lang != Language::Cxx)
    llvm::append_values(Words, "-x", "cu");
  llvm::append_range(Words, Flags);
  llvm::append_values(Words, "-c", Source.str(), "-o", Object.str());
  return Words;
}

Command nvidiaLinkCommand(const NvidiaToolchain &Tools, StringRef Arch,
                          ArrayRef<std::string> Objects,
                          ArrayRef<std::string> Flags, StringRef Executable) {
  Command Words = nvcc(Tools, Arch, Flags);
  llvm::append_range(Words, Objects);
  llvm::append_range(Words, Flags);
  for (StringRef Folder : {"lib64", "lib"})
    llvm::append_range(
        Words, flagsForLibraries(joinPath(homeOf(Tools.Nvcc), Folder),
                                 {"cublas", "cublasLt", "cufft", "curand",
                                  "cusolver", "cusparse", "nvrtc"}));
  llvm::append_values(Words, "-o", Executable.str());
  return Words;
}

Command hipNvidiaFlags(const HipNvidiaHeaders &Headers) {
  // As system folders they come after the toolkit's, whose Thrust must win.
  Command Flags = {"-D__HIP_PLATFORM_NVIDIA__", "-lcuda"};
  for (const std::string &Folder : {Headers.Include, Headers.LibraryInclude})
    if (!Folder.empty() && Folder != "/usr/include")
      llvm::append_values(Flags, "-isystem", Folder);
  return Flags;
}

Error checkPathForNvcc(StringRef Path) {
  size_t At = Path.find_first_of("$`\"\\\n");
  if (At == StringRef::npos)
    return Error::success();
  return llvm::createStringError("nvcc would hand the " + Path.substr(At, 1) +
                                 " in '" + Path + "' to a shell; rename it");
}

} // namespace hipshift
