//===- Toolkit.cpp - The CUDA toolkit's libraries and folders -------------===//

#include "Build/Toolkit.h"
#include "Build/Rewrite.h"

namespace hipshift {

static constexpr Library unsupported(StringRef Cuda, StringRef Advice) {
  return {.Cuda = Cuda, .Advice = Advice};
}

static constexpr StringLiteral LeaveOut =
    "leave the code that uses it out of the AMD build";

static constexpr Library Libraries[] = {
    {"cudart", "amdhip64", "hip", "hip::host"},
    {"cuda", "amdhip64", "hip", "hip::host"},
    {"cuda_driver", "amdhip64", "hip", "hip::host"},
    {"toolkit", "amdhip64", "hip", "hip::host"},
    {"nvrtc", "hiprtc", "hiprtc", "hiprtc::hiprtc"},
    {"nvJitLink", "hiprtc", "hiprtc", "hiprtc::hiprtc"},
    {"cublas", "hipblas", "hipblas", "roc::hipblas"},
    {"cublasLt", "hipblaslt", "hipblaslt", "roc::hipblaslt"},
    {"cufft", "hipfft", "hipfft", "hip::hipfft"},
    {"cufftw", "hipfft", "hipfft", "hip::hipfft"},
    {"curand", "hiprand", "hiprand", "hip::hiprand"},
    {"cusolver", "hipsolver", "hipsolver", "roc::hipsolver"},
    {"cusparse", "hipsparse", "hipsparse", "roc::hipsparse"},
    {"nccl", "rccl"},
    {"nvToolsExt", "roctx64"},
    {"nvtx3", "roctx64"},
    // Only CUDA's own libraries need these.
    {"cudadevrt"},
    {"culibos"},
    {"nvrtc_builtins"},
    {"nvrtc-builtins"},
    unsupported("cudnn*", "port its calls to MIOpen"),
    unsupported("cupti", "port its calls to ROCprofiler-SDK"),
    unsupported("cutensor*", "port its calls to hipTensor"),
    unsupported("cufile*", LeaveOut),
    unsupported("cuFile*", LeaveOut),
    unsupported("cudla", LeaveOut),
    unsupported("cusolverMg", LeaveOut),
    unsupported("cusparseLt", "port its calls to hipSPARSELt"),
    unsupported("npp*", "port its calls to RPP"),
    unsupported("nvcuvid", "port its calls to rocDecode"),
    unsupported("nvgraph", LeaveOut),
    unsupported("nvidia-ml", "port its calls to AMD SMI"),
    unsupported("nvml", "port its calls to AMD SMI"),
    unsupported("nvinfer*", "port its calls to MIGraphX"),
    unsupported("nvjpeg", "port its calls to rocJPEG"),
    unsupported("nvptxcompiler", LeaveOut),
    unsupported("nvsci*", LeaveOut),
    unsupported("nvshmem*", "port its calls to rocSHMEM"),
    unsupported("nvvm", LeaveOut),
};

std::string Library::unsupportedMessage(StringRef Spelling) const {
  return ("ROCm has no counterpart of '" + Spelling + "'; " + Advice).str();
}

const Library *findLibrary(StringRef Name) {
  Name.consume_back("_nocallback");
  Name.consume_back("_static");
  for (const Library &L : Libraries)
    if (StringRef Stem = L.Cuda;
        Stem.consume_back("*") ? Name.starts_with(Stem) : Name == Stem)
      return &L;
  return nullptr;
}

static bool isVersionCharacter(char C) { return llvm::isDigit(C) || C == '.'; }

std::optional<std::pair<StringRef, const Library *>>
findLibraryFile(StringRef Word) {
  size_t At = Word.rfind("lib");
  if (At == StringRef::npos || (At && isNameCharacter(Word[At - 1])))
    return std::nullopt;
  StringRef Name = Word.drop_front(At + 3).split('.').first;
  StringRef Rest = Word.drop_front(At + 3 + Name.size());
  const Library *Found = findLibrary(Name);
  if (!Found || Name == "toolkit" ||
      !(Rest.consume_front(".so") || Rest.consume_front(".a")))
    return std::nullopt;
  Rest = Rest.drop_while(isVersionCharacter);
  return std::pair(Word.drop_front(At).drop_back(Rest.size()), Found);
}

StringRef findToolkitPath(StringRef Word) {
  for (StringRef Path : {"/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda"}) {
    size_t At = Word.find(Path);
    if (At == StringRef::npos)
      continue;
    StringRef Rest = Word.drop_front(At + Path.size());
    if (Rest.consume_front("-"))
      Rest = Rest.drop_until([](char C) { return C == '/' || C == '"'; });
    Rest = Rest.drop_while(isVersionCharacter);
    if (Rest.empty() || !isNameCharacter(Rest.front()))
      return Word.drop_front(At).drop_back(Rest.size());
  }
  return {};
}

bool isToolkitVariable(StringRef Variable) {
  if (!Variable.consume_front_insensitive("cuda"))
    return false;
  std::string Rest = Variable.upper();
  llvm::erase(Rest, '_');
  return llvm::is_contained({"PATH", "HOME", "ROOT", "DIR", "ROOTDIR",
                             "INSTALLPATH", "INSTALLDIR", "TOOLKIT",
                             "TOOLKITPATH", "TOOLKITROOT", "TOOLKITROOTDIR"},
                            StringRef(Rest));
}

std::optional<ToolkitFolder> findToolkitFolder(StringRef Rest) {
  StringRef After = Rest;
  if (After.consume_front("/targets/"))
    After = After.drop_until([](char C) { return C == '/'; });
  if (!After.starts_with("/"))
    return std::nullopt;
  After = After.ltrim('/');
  StringRef Name = After.take_while(isNameCharacter);
  if (Name != "include" && Name != "lib" && Name != "lib64")
    return std::nullopt;
  After = After.drop_front(Name.size());
  After.consume_front(Name == "include" ? "/cccl" : "/stubs");
  return ToolkitFolder{Rest.drop_back(After.size()),
                       Name == "include" ? "/include" : "/lib"};
}

} // namespace hipshift
