//===- RuntimeByName.cpp - NVIDIA's libraries, loaded by name -------------===//

#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

/// NVIDIA's libraries without `lib` and version, and AMD's in their place.
constexpr std::pair<StringLiteral, StringLiteral> Libraries[] = {
    {"cuda", "libamdhip64.so"},      {"cudart", "libamdhip64.so"},
    {"cublas", "libhipblas.so"},     {"cublasLt", "libhipblaslt.so"},
    {"cufft", "libhipfft.so"},       {"curand", "libhiprand.so"},
    {"cusolver", "libhipsolver.so"}, {"cusparse", "libhipsparse.so"},
    {"cudnn", "libMIOpen.so"},       {"nccl", "librccl.so"},
    {"nvrtc", "libhiprtc.so"},       {"nvidia-ml", "libamd_smi.so"}};

constexpr StringLiteral Loaders[] = {
    "dlopen",      "dlmopen",      "dlsym",        "dlvsym",
    "LoadLibrary", "LoadLibraryA", "LoadLibraryW", "GetProcAddress"};

static StringRef contentsOfLiteral(const Token &T) {
  return T.Text.split('"').second.rsplit('"').first;
}

/// AMD's library, if \p Text is the file name or path of one of NVIDIA's.
static StringRef counterpartOfLibrary(StringRef Text) {
  auto [Stem, Version] = Text.substr(Text.rfind('/') + 1).split('.');
  if (Text.contains(' ') || !Version.starts_with("so") ||
      !Stem.consume_front("lib"))
    return {};
  for (const auto &[Nvidia, Amd] : Libraries)
    if (Stem == Nvidia)
      return Amd;
  return {};
}

static bool isArgumentOfLoader(const Token &T) {
  return T.enclosing() &&
         llvm::is_contained(Loaders, T.enclosing()->previous().Text);
}

static void check(RuleContext &Ctx) {
  const StringRef Text = Ctx.file().source().text();
  const auto Loads = [](const SyntaxFile *File) {
    return llvm::any_of(
        Loaders, [&](StringRef Name) { return !File->uses(Name).empty(); });
  };
  if (!Text.contains(".so") && !Loads(&Ctx.file()))
    return;
  // One finding for each library is enough, and its functions then need none.
  SmallVector<StringRef> Reported;
  const Token *LookUp = nullptr;
  for (const Token &T : Ctx.file().tokens()) {
    if (T.What != Token::Kind::String || !Ctx.isOpen(T))
      continue;
    const StringRef Name = contentsOfLiteral(T);
    const NameMapping *Mapping = Ctx.mappings().findName(Name);
    if (!LookUp && Mapping && Mapping->Hip != Name && isArgumentOfLoader(T))
      LookUp = &T;
    const StringRef Amd = counterpartOfLibrary(Name);
    if (Amd.empty() || llvm::is_contained(Reported, Amd))
      continue;
    Reported.push_back(Amd);
    Ctx.warn(T.Range, "'" + Name +
                          "' is NVIDIA's, and strings are not translated; "
                          "load '" +
                          Amd +
                          "' and look up its names, or link to it and call "
                          "the functions directly");
  }
  if (LookUp && Reported.empty())
    Ctx.warn(LookUp->Range,
             "AMD's libraries have no '" + contentsOfLiteral(*LookUp) +
                 "', and strings are not translated; look up the name that "
                 "'hipshift explain' gives, or call the function directly");
}

extern const Rule RuntimeByName{
    .Id = "runtime-by-name",
    .Summary = "Warns where NVIDIA's libraries or functions are loaded by name",
    .Documentation = R"(
A program that opens the driver with `dlopen` finds no GPU on AMD, and often goes on
without one. The strings stay, because many of HIP's functions take other
arguments than the pointer's type says. A file gets one warning for each library.

```cuda
void *driver = dlopen("libcuda.so.1", RTLD_NOW);  // warning
```

`api-caveat` and `api-unsupported` report `cuGetProcAddress` and
`cudaGetDriverEntryPoint`.
)",
    .Check = check,
};

} // namespace hipshift::rules
