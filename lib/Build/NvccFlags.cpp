//===- NvccFlags.cpp - nvcc's flags, and Clang's for HIP ------------------===//

#include "Build/NvccFlags.h"
#include "Build/Toolkit.h"

namespace hipshift {
namespace {

enum Trait : unsigned {
  /// It takes a value, after '=' or as the next word.
  Valued = 1,
  /// Other programs have a flag of this name.
  Ambiguous = 2,
};

struct Flag {
  StringRef Long; ///< Without dashes, as is Short.
  StringRef Short;
  unsigned Traits = 0;
  /// Clang's flags, in which '%' stands for the value. Empty drops the flag.
  StringRef Hip;
  /// If set, the row is for this value alone.
  StringRef Value;
  Severity Level = Severity::Translated;
  StringRef Advice;
};

} // namespace

static constexpr Flag unsupported(StringRef Long, StringRef Short,
                                  unsigned Traits, StringRef Advice) {
  return {Long, Short, Traits, {}, {}, Severity::Error, Advice};
}

static constexpr StringLiteral CodeObject = "--offload-device-only -c";

// The first row that matches counts. Flags that Clang reads as nvcc does, such
// as -I, -O2 and -shared, have no row.
static constexpr Flag Flags[] = {
    // Arithmetic. Clang's -ffast-math would also assume that there are no NaNs
    // or infinities, and would change host code.
    {"use_fast_math", "use_fast_math", 0,
     "-fgpu-approx-transcendentals -fgpu-flush-denormals-to-zero "
     "-fno-hip-fp32-correctly-rounded-divide-sqrt"},
    {"ftz", "ftz", Valued, "-fgpu-flush-denormals-to-zero", "true"},
    {"ftz", "ftz", Valued, "-fno-gpu-flush-denormals-to-zero", "false"},
    {"fmad", "fmad", Valued, "-ffp-contract=off", "false"},
    {"fmad", "fmad", Valued, "", "true"},
    // Clang has one switch for both, so either one keeps both exact.
    {"prec-div", "prec-div", Valued, "-fhip-fp32-correctly-rounded-divide-sqrt",
     "true"},
    {"prec-div", "prec-div", Valued, "", "false"},
    {"prec-sqrt", "prec-sqrt", Valued,
     "-fhip-fp32-correctly-rounded-divide-sqrt", "true"},
    {"prec-sqrt", "prec-sqrt", Valued, "", "false"},

    {"default-stream", "default-stream", Valued,
     "-fgpu-default-stream=per-thread", "per-thread"},
    {"default-stream", "default-stream", Valued, "", "legacy"},
    {"default-stream", "default-stream", Valued, "", "null"},
    {"x", "x", Valued, "-xhip", "cu"},

    // What is built.
    {"relocatable-device-code", "rdc", Valued, RelocatableCodeFlag, "true"},
    {"relocatable-device-code", "rdc", Valued, "", "false"},
    {"device-c", "dc", Ambiguous, "-fgpu-rdc -c"},
    {"device-w", "dw", Ambiguous, "-c"},
    {"fatbin", "fatbin", 0, CodeObject},
    {"cubin", "cubin", 0, CodeObject},
    {"ptx", "ptx", Ambiguous, CodeObject, "", Severity::Warning,
     "the file will hold a code object, not text; load it with hipModuleLoad"},
    unsupported("device-link", "dlink", 0,
                "remove this step, and link with the HIP compiler and "
                "-fgpu-rdc"),
    unsupported("lib", "lib", Ambiguous, "make the archive with ar"),
    unsupported("run", "run", Ambiguous, "run the program in a second step"),
    unsupported("optix-ir", "optix-ir", 0, "port the OptiX code to HIP RT"),
    unsupported("options-file", "optf", Valued,
                "translate the flags in the file, and pass it as '@file'"),
    unsupported("output-directory", "odir", Valued | Ambiguous,
                "name the output with -o"),

    // Architectures come from the user's list.
    {"gpu-architecture", "arch", Valued | Ambiguous},
    {"gpu-code", "code", Valued | Ambiguous},
    {"generate-code", "gencode", Valued},
    {"cuda-gpu-arch", "", Valued},

    // Debugging and diagnostics.
    {"device-debug", "G", Ambiguous, "-g"},
    {"generate-line-info", "lineinfo", 0, "-gline-tables-only"},
    {"resource-usage", "res-usage", 0, "-Rpass-analysis=kernel-resource-usage"},
    {"keep", "keep", Ambiguous, "-save-temps"},
    {"Werror", "Werror", Valued, "-Werror", "all-warnings"},
    {"Werror", "Werror", Valued, "", "cross-execution-space-call"},
    {"Werror", "Werror", Valued, "", "default-stream-launch"},
    {"Werror", "Werror", Valued, "", "ext-lambda-captures-this"},
    {"Werror", "Werror", Valued, "", "missing-launch-bounds"},

    // Spellings that Clang lacks.
    {"compile", "", Ambiguous, "-c"},
    {"debug", "", Ambiguous, "-g"},
    {"optimize", "", Valued | Ambiguous, "-O%"},
    {"machine", "", Valued | Ambiguous, "-m%"},
    {"m64", "", Ambiguous, "-m64"},
    {"output-file", "", Valued | Ambiguous, "-o %"},
    {"pre-include", "", Valued, "-include %"},
    {"include-path", "", Valued | Ambiguous, "-I%"},
    {"system-include", "", Valued | Ambiguous, "-isystem%"},
    {"library-path", "", Valued | Ambiguous, "-L%"},
    {"define-macro", "", Valued | Ambiguous, "-D%"},
    {"undefine-macro", "", Valued | Ambiguous, "-U%"},
    {"Wno-deprecated-declarations", "", 0, "-Wno-deprecated-declarations"},
    {"Wreorder", "", 0, "-Wreorder"},
    {"disable-warnings", "", Ambiguous, "-w"},
    {"generate-dependencies", "", 0, "-M"},
    {"generate-nonsystem-dependencies", "", 0, "-MM"},
    {"generate-dependencies-with-compile", "", 0, "-MD"},
    {"generate-nonsystem-dependencies-with-compile", "", 0, "-MMD"},
    {"dependency-output", "", Valued, "-MF %"},
    {"dependency-target-name", "", Valued, "-MT %"},
    {"no-exceptions", "noeh", Ambiguous, "-fno-exceptions"},

    // What Clang always does.
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr"},
    {"expt-extended-lambda", "expt-extended-lambda"},
    {"extended-lambda", "extended-lambda"},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler"},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker"},
    {"forward-unknown-opts", "forward-unknown-opts"},

    // Settings of NVIDIA's tools that leave results as they are.
    {"compiler-bindir", "ccbin", Valued},
    {"archiver-binary", "arbin", Valued},
    {"allow-unsupported-compiler", "allow-unsupported-compiler"},
    {"cudart", "cudart", Valued},
    {"cudadevrt", "cudadevrt", Valued},
    {"target-directory", "target-dir", Valued | Ambiguous},
    {"qpp-config", "qpp-config", Valued},
    {"use-local-env", "use-local-env"},
    {"ptxas-options", "Xptxas", Valued},
    {"nvlink-options", "Xnvlink", Valued},
    {"fatbin-options", "Xfatbin", Valued},
    {"cudafe-options", "Xcudafe", Valued},
    {"cicc-options", "Xcicc", Valued},
    {"maxrregcount", "maxrregcount", Valued},
    {"threads", "t", Valued | Ambiguous},
    {"split-compile", "split-compile", Valued},
    {"dopt", "dopt", Valued},
    {"extensible-whole-program", "ewp"},
    {"optimization-info", "opt-info", Valued},
    {"cuda-path", "", Valued},
    {"dlink-time-opt", "dlto"},
    {"extra-device-vectorization", "extra-device-vectorization"},
    {"restrict", "restrict", Ambiguous},
    {"source-in-ptx", "src-in-ptx"},
    {"keep-dir", "keep-dir", Valued | Ambiguous},
    {"no-compress", "no-compress", Ambiguous},
    {"compress-mode", "compress-mode", Valued},
    {"static-global-template-stub", "static-global-template-stub", Valued},
    {"diag-suppress", "diag-suppress", Valued},
    {"diag-warn", "diag-warn", Valued},
    {"diag-error", "diag-error", Valued},
    {"display-error-number", "err-no"},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets"},
    {"Wdefault-stream-launch", "Wdefault-stream-launch"},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this"},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds"},
};

// hipshift/host-flags.sh repeats these, which a unit test checks.
static constexpr StringLiteral HostOnlyFlags[] = {"-ffast-math",
                                                  "-fno-fast-math",
                                                  "-funsafe-math-optimizations",
                                                  "-ffinite-math-only",
                                                  "-fassociative-math",
                                                  "-freciprocal-math",
                                                  "-fno-signed-zeros",
                                                  "-fapprox-func",
                                                  "-fno-honor-nans",
                                                  "-fno-honor-infinities",
                                                  "-frounding-math",
                                                  "-fcx-limited-range",
                                                  "-ffp-contract=",
                                                  "-ffp-model=",
                                                  "-fdenormal-fp-math=",
                                                  "-fstrict-aliasing",
                                                  "-funsigned-char",
                                                  "-fno-signed-char",
                                                  "-fshort-enums",
                                                  "-fpack-struct",
                                                  "-fpack-struct="};

ArrayRef<StringLiteral> hostOnlyFlags() { return HostOnlyFlags; }

SmallVector<std::string, 1> confineToHost(StringRef Flag) {
  if (Flag == "-Ofast")
    return {"-O3", HostOnlyPrefix.str(), "-ffast-math"};
  // nvcc optimises device code whatever the host's level is.
  bool OptimisesLess = llvm::is_contained({"-O0", "-Og", "-Os"}, Flag);
  if (OptimisesLess || llvm::any_of(HostOnlyFlags, [&](StringRef Known) {
        return Known.ends_with("=") ? Flag.starts_with(Known) : Flag == Known;
      }))
    return {HostOnlyPrefix.str(), Flag.str()};
  return {};
}

bool isOutdatedStandard(StringRef Year) {
  return llvm::is_contained({"98", "03", "0x", "11", "14"}, Year);
}

static StringRef unquote(StringRef Word) {
  for (StringRef Quote : {"\\\"", "\"", "'"})
    if (Word.size() >= 2 * Quote.size() && Word.starts_with(Quote) &&
        Word.ends_with(Quote))
      return Word.drop_front(Quote.size()).drop_back(Quote.size());
  return Word;
}

namespace {

/// One word, read as a flag that may have a value.
class FlagUse {
public:
  FlagUse(ArrayRef<StringRef> Words, size_t Index)
      : Index(Index), Word(unquote(Words[Index])) {
    std::tie(Name, Value) = Word.ltrim('-').split('=');
    HasOwnValue = Word.contains('=');
    if (!HasOwnValue && Index + 1 < Words.size())
      Value = Words[Index + 1];
    Value = unquote(Value);
  }

  std::optional<FlagChange> translate(bool ForNvcc) const;

private:
  bool is(StringRef Long, StringRef Short) const {
    return !Name.empty() &&
           (Name == Short || (Name == Long && Word.starts_with("--")));
  }
  size_t countWithValue() const { return HasOwnValue || Value.empty() ? 1 : 2; }
  FlagChange become(size_t Count, StringRef Hip) const;
  FlagChange refuse(const Twine &Message) const {
    return {Index, 1, std::nullopt, Severity::Error, Message.str()};
  }
  std::optional<FlagChange> translateLibrary(bool ForNvcc) const;
  std::optional<FlagChange> translateStandard() const;
  FlagChange unwrapHostFlags() const;
  std::optional<FlagChange> translateByTable(bool ForNvcc) const;

  size_t Index;
  StringRef Word, Name, Value;
  bool HasOwnValue;
};

} // namespace

FlagChange FlagUse::become(size_t Count, StringRef Hip) const {
  FlagChange Change{Index, Count};
  Change.Replacement.emplace();
  SmallVector<StringRef> Parts;
  Hip.split(Parts, ' ', -1, /*KeepEmpty=*/false);
  for (StringRef Part : Parts)
    Change.Replacement->push_back(Part.consume_back("%") ? (Part + Value).str()
                                                         : Part.str());
  return Change;
}

std::optional<FlagChange> FlagUse::translateLibrary(bool ForNvcc) const {
  bool IsSeparate = Word == "-l";
  StringRef Given = IsSeparate ? Value : Word.drop_front(2);
  SmallVector<StringRef> Names;
  Given.split(Names, ',');
  std::string Hip;
  bool Changes = false;
  for (StringRef Name : Names) {
    const Library *L = Name == "toolkit" ? nullptr : findLibrary(Name);
    if (L && !L->Advice.empty())
      return refuse(L->unsupportedMessage(("-l" + Name).str()));
    Changes |= L != nullptr;
    if (StringRef New = L ? L->Hip : Name; !New.empty())
      Hip += (" -l" + New).str();
    // hipshift/random.h calls the math library, which a C compiler leaves out.
    if (L && L->Cuda == "curand" && !ForNvcc)
      Hip += " -lm";
  }
  if (!Changes)
    return std::nullopt;
  return become(IsSeparate ? 2 : 1, Hip);
}

std::optional<FlagChange> FlagUse::translateStandard() const {
  StringRef Year = Value;
  StringRef Dialect = Year.consume_front("gnu++") ? "gnu++" : "c++";
  Year.consume_front("c++");
  if (isOutdatedStandard(Year))
    return become(countWithValue(), ("-std=" + Dialect + HipStandard).str());
  if (HasOwnValue || Value.empty())
    return std::nullopt;
  return become(2, "-std=%");
}

/// nvcc splits the value at commas, and the shell then splits it at blanks.
FlagChange FlagUse::unwrapHostFlags() const {
  FlagChange Change = become(countWithValue(), "");
  std::string Part;
  auto Finish = [&] {
    StringRef Year = Part;
    bool IsOld = Year.consume_front("-std=c++") && isOutdatedStandard(Year);
    if (SmallVector<std::string, 1> Confined = confineToHost(unquote(Part));
        !Confined.empty())
      llvm::append_range(*Change.Replacement, Confined);
    else if (!Part.empty() && !IsOld)
      Change.Replacement->push_back(Part);
    Part.clear();
  };
  int Depth = 0;
  for (auto [At, C] : llvm::enumerate(Value)) {
    Depth += StringRef("({<").contains(C) - StringRef(")}>").contains(C);
    if (C == '\\' && Value.substr(At + 1).starts_with(","))
      continue;
    bool IsLinkerList = StringRef(Part).starts_with("-Wl");
    if (Depth == 0 && (C == ' ' || (C == ',' && !IsLinkerList)))
      Finish();
    else
      Part += C;
  }
  Finish();
  return Change;
}

std::optional<FlagChange> FlagUse::translateByTable(bool ForNvcc) const {
  bool NamesNvidiaGpu = Value.starts_with("sm_") ||
                        Value.starts_with("compute_") ||
                        (Name == "arch" && Value == "native");
  bool NeedsKnownValue = false;
  for (const Flag &F : Flags) {
    if (!is(F.Long, F.Short) ||
        (F.Traits & Ambiguous && !ForNvcc && !NamesNvidiaGpu))
      continue;
    if (!F.Value.empty() && F.Value != Value) {
      NeedsKnownValue = Name != "x" && Name != "Werror";
      continue;
    }
    if (F.Level == Severity::Error)
      return refuse("Clang has no counterpart of '" + Word + "'; " + F.Advice);
    if (F.Traits & Valued && Value.empty() && Name != "gencode") {
      NeedsKnownValue = true;
      break;
    }
    FlagChange Change = become(F.Traits & Valued ? countWithValue() : 1, F.Hip);
    Change.Level = F.Level;
    if (!F.Advice.empty())
      Change.Message = ("with '" + Word + "', " + F.Advice).str();
    return Change;
  }
  if (NeedsKnownValue)
    return refuse("the translation of '" + Word.rtrim('$') +
                  "' depends on its value; write the value out beside it");
  return std::nullopt;
}

std::optional<FlagChange> FlagUse::translate(bool ForNvcc) const {
  // The value of a -gencode that was added to the list by itself.
  if (Word.starts_with("arch=compute_"))
    return become(1, "");
  if (!Word.starts_with("-"))
    return std::nullopt;
  if (is("compiler-options", "Xcompiler"))
    return unwrapHostFlags();
  if (is("linker-options", "Xlinker") && !Value.empty() &&
      (HasOwnValue || Name != "Xlinker" || (ForNvcc && Value.contains(','))))
    return become(countWithValue(), "-Wl,%");
  if (ForNvcc && is("std", "std"))
    return translateStandard();
  if (ForNvcc && Word.starts_with("-t") && Word.size() > 2 &&
      llvm::all_of(Word.drop_front(2), llvm::isDigit))
    return become(1, "");
  // PyTorch defines these, or HIP's equivalents, to hide __half's operators.
  if (Word == "-U__CUDA_NO_HALF_OPERATORS__" ||
      Word == "-U__CUDA_NO_HALF_CONVERSIONS__")
    return become(1, ("-U__HIP" + Word.drop_front(8)).str());
  if (Name == "DCUDA_API_PER_THREAD_DEFAULT_STREAM")
    return become(1, "-DHIP_API_PER_THREAD_DEFAULT_STREAM");
  if (std::optional<FlagChange> Change = translateByTable(ForNvcc))
    return Change;
  return Word.starts_with("-l") ? translateLibrary(ForNvcc) : std::nullopt;
}

std::vector<FlagChange> translateFlags(ArrayRef<StringRef> Words,
                                       bool ForNvcc) {
  std::vector<FlagChange> Changes;
  for (size_t I = 0; I < Words.size(); ++I) {
    if (std::optional<FlagChange> C = FlagUse(Words, I).translate(ForNvcc)) {
      I += C->Count - 1;
      Changes.push_back(std::move(*C));
    } else if (Words[I] == "-Xlinker") {
      ++I;
    }
  }
  return Changes;
}

std::vector<FlagChange> translateAndConfineFlags(ArrayRef<StringRef> Words) {
  std::vector<FlagChange> Changes = translateFlags(Words, /*ForNvcc=*/true);
  for (auto [Index, Word] : llvm::enumerate(Words)) {
    SmallVector<std::string, 1> Confined = confineToHost(Word);
    auto Next = llvm::partition_point(Changes, [&](const FlagChange &C) {
      return C.First + C.Count <= Index;
    });
    bool IsTaken = (Next != Changes.end() && Next->First <= Index) ||
                   (Index && Words[Index - 1].starts_with("-Xarch_"));
    // -G needs -O0 to reach device code, and --fmad=false becomes the other.
    bool IsMeant = (Word.starts_with("-O") && Word != "-Ofast") ||
                   Word == "-ffp-contract=off";
    if (!Confined.empty() && !IsTaken && !IsMeant)
      Changes.insert(Next, {Index, 1, std::move(Confined)});
  }
  return Changes;
}

std::vector<std::string>
translateCommandLine(ArrayRef<std::string> Words,
                     llvm::function_ref<void(const Twine &)> Warn) {
  std::vector<std::string> Result;
  const SmallVector<StringRef> All(Words.begin(), Words.end());
  size_t Done = 0;
  for (const FlagChange &Change : translateAndConfineFlags(All)) {
    llvm::append_range(Result, Words.slice(Done, Change.First - Done));
    if (Change.Replacement)
      llvm::append_range(Result, *Change.Replacement);
    if (Change.Level != Severity::Translated)
      Warn(Change.Message);
    Done = Change.First + Change.Count;
  }
  llvm::append_range(Result, Words.drop_front(Done));
  return Result;
}

bool hasNvccFlag(ArrayRef<StringRef> Words) {
  return llvm::any_of(translateFlags(Words, false), [&](const FlagChange &C) {
    StringRef Word = Words[C.First];
    bool IsLibrary = Word.starts_with("-l") && Word != "-lineinfo";
    return !IsLibrary && !Word.starts_with("-D");
  });
}

} // namespace hipshift
