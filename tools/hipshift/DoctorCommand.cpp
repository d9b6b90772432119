//===- DoctorCommand.cpp - hipshift doctor --------------------------------===//

#include "Commands.h"
#include "Doctor/Doctor.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {

namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

/// The working directory may as well be a home folder, too large to walk.
static bool isInProjectFolder() {
  return llvm::any_of(ArrayRef<StringRef>{Settings::FileName, "CMakeLists.txt",
                                          "Makefile", "setup.py"},
                      [](StringRef Name) { return fs::exists(Name); });
}

ExitStatus runDoctor(Arguments Args) {
  cl::OptionCategory Category("doctor");
  cl::cat In(Category);
  cl::opt<std::string> Project(cl::Positional, In, cl::desc("[PATH]"));
  cl::opt<std::string> Architectures(
      "arch", In, cl::value_desc("list"),
      cl::desc("AMD GPUs to compile for (default: as for translate)"));
  cl::opt<std::string> RocmPath("rocm-path", In, cl::value_desc("dir"),
                                cl::desc("ROCm (default: ROCM_PATH)"));
  cl::opt<std::string> AmdCompiler(
      "amd-compiler", In, cl::value_desc("cxx"),
      cl::desc("The Clang that compiles HIP (default: ROCm's own)"));
  cl::opt<std::string> CudaPath(
      "cuda-path", In, cl::value_desc("dir"),
      cl::desc("The CUDA toolkit (default: CUDA_PATH)"));
  if (!parseOptions(Args, Category,
                    "Checks that this machine can build HIP, and has the "
                    "libraries that the project at PATH needs."))
    return ExitStatus::CouldNotRun;
  if (!Project.empty() && !fs::exists(Project))
    return fail("there is no file or folder '" + Project + "'");
  if (Project.empty() && isInProjectFolder())
    Project = ".";

  Overrides Flags;
  if (Architectures.getNumOccurrences()) {
    if (Error Mistake = Target::parse(Architectures).takeError())
      return fail(std::move(Mistake));
    Flags.Architectures = Architectures.getValue();
  }
  Diagnosis Found = diagnose(Project, {RocmPath, AmdCompiler, CudaPath}, Flags);
  Found.print(llvm::outs());
  return Found.hasErrors() ? ExitStatus::NeedsPerson : ExitStatus::Done;
}

} // namespace hipshift
