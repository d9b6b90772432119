//===- ApiClassifier.cpp - Which files of a tree mean HIP -----------------===//

#include "Engine/ApiClassifier.h"
#include "Engine/Ported.h"
#include "Syntax/Constants.h"
#include "Syntax/Structure.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

using FileSet = llvm::SetVector<const SyntaxFile *>;

static std::optional<bool> holdsWithoutCuda(const Branch &B) {
  auto IsDefined = [](StringRef Name) -> std::optional<bool> {
    bool IsCudas = Name.contains("CUDA") || Name.contains("NVCC") ||
                   Name.contains("NVIDIA");
    bool IsDenial = Name.contains("NO_") || Name.contains("DISABLE");
    return IsCudas && !IsDenial ? std::optional(false) : std::nullopt;
  };
  auto ValueOf = [&](const Token &Name) {
    return IsDefined(Name.Text) ? std::optional(Integer{}) : std::nullopt;
  };
  return evaluateCondition(B, ValueOf, IsDefined);
}

bool isInCudaBranch(const Token &T, const SyntaxFile &File) {
  for (const Branch *B = File.branchOf(T); B; B = File.branchOf(*B->Name))
    for (int Index : File.conditionalOf(*B).Branches) {
      const Branch &Arm = File.directives().Branches[Index];
      if (holdsWithoutCuda(Arm) == (&Arm != B))
        return true;
      if (&Arm == B)
        break;
    }
  return false;
}

static bool isHipHeader(StringRef Path) {
  return llvm::any_of(ArrayRef<StringRef>{"hip/", "hipblas", "hipcub", "hipfft",
                                          "hiprand", "hipsolver", "hipsparse",
                                          "rocblas", "rocprim", "rocrand",
                                          "rocwmma"},
                      [&](StringRef Start) { return Path.starts_with(Start); });
}

static bool isHipName(StringRef Name, const Mappings &Names) {
  if (Name.starts_with("__builtin_amdgcn_") ||
      llvm::is_contained({"__lane_id", "hipLaunchKernelGGL", "hipThreadIdx_x",
                          "hipcub", "rocprim"},
                         Name))
    return true;
  return Name.consume_front("hip") && Names.findName(("cuda" + Name).str());
}

namespace {

/// What a file's own text shows.
struct Signs {
  /// So many of CUDA's names can be a slip in a HIP file.
  static constexpr unsigned Stray = 2;

  unsigned Hip = 0, Cuda = 0;
  bool IncludesCuda = false;

  Signs(const SyntaxFile &File, const SourceTree &Tree, const Mappings &Names,
        const Target &For);
  bool showHip() const { return Hip && Cuda <= Hip + Stray; }
  bool showCuda() const { return IncludesCuda || Cuda > Stray; }
};

} // namespace

Signs::Signs(const SyntaxFile &File, const SourceTree &Tree,
             const Mappings &Names, const Target &For) {
  auto AlwaysCounts = [&](const Token *T) {
    return !File.branchOf(*T) && !File.isFenced(T->Range);
  };
  for (const Include &I : File.directives().Includes)
    Hip += isHipHeader(I.path()) && AlwaysCounts(&I.header());
  for (const auto &[Name, Uses] : File.names())
    if (isHipName(Name, Names))
      Hip += llvm::count_if(Uses, [&](const Token *T) {
        return AlwaysCounts(T) && !T->InDirective;
      });

  auto Counts = [&](const Token *T) {
    return File.platformOf(*T) == Platform::Both && !File.isFenced(T->Range) &&
           !T->previous().isOneOf({".", "->", "define"}) &&
           !(Hip && isInCudaBranch(*T, File));
  };
  for (const Include &I : File.directives().Includes)
    if (std::optional<HeaderMapping> Mapping = Names.findHeader(I.path()))
      IncludesCuda |= Mapping->Hip != I.path() && Counts(&I.header()) &&
                      !Tree.resolve(File, I);
  for (const auto &[Name, Uses] : File.names())
    if (const NameMapping *Mapping = Names.findName(Name);
        Mapping && Mapping->isAvailable(For.Rocm) && Mapping->Hip != Name)
      Cuda += llvm::count_if(Uses, Counts);
}

namespace {

/// The project's headers that a file includes, by who compiles the #include.
struct Links {
  SmallVector<const SyntaxFile *, 0> ForAmd, OnlyForNvidia;

  Links() = default;
  Links(const SyntaxFile &File, const SourceTree &Tree) {
    for (const Include &I : File.directives().Includes)
      if (const SyntaxFile *Header = Tree.resolve(File, I))
        (File.platformOf(I.header()) == Platform::NvidiaOnly ? OnlyForNvidia
                                                             : ForAmd)
            .push_back(Header);
  }
};

/// All that the classifier needs of an input, whose tokens need not stay.
struct Entry {
  std::optional<Api> Own;
  /// These two are known only where Own is not.
  bool NamesCuda = false, UsesMaskless = false;
  Links Includes;
};

using Entries = llvm::DenseMap<const SyntaxFile *, Entry>;

} // namespace

/// Adds to \p Files what they reach when they are compiled for AMD.
static void addIncluded(FileSet &Files, const Entries &Inputs,
                        const SourceTree &Tree) {
  for (size_t Next = 0; Next < Files.size(); ++Next) {
    auto Known = Inputs.find(Files[Next]);
    Files.insert_range(Known != Inputs.end()
                           ? Known->second.Includes.ForAmd
                           : Links(*Files[Next], Tree).ForAmd);
  }
}

static FileSet findNvidiaHeaders(const Entries &Inputs,
                                 const SourceTree &Tree) {
  FileSet Headers, Others;
  for (const Entry &Input : Inputs.values())
    Headers.insert_range(Input.Includes.OnlyForNvidia);
  addIncluded(Headers, Inputs, Tree);
  for (const SyntaxFile *File : Tree.inputs())
    if (!Headers.contains(File))
      Others.insert(File);
  addIncluded(Others, Inputs, Tree);
  Headers.remove_if(
      [&](const SyntaxFile *File) { return Others.contains(File); });
  return Headers;
}

static bool alwaysIncludesHip(const SyntaxFile &File, const SourceTree &Tree) {
  FileSet Reached;
  Reached.insert(&File);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const SyntaxFile &From = *Reached[Next];
    for (const Include &I : From.directives().Includes) {
      if (From.branchOf(I.header()) || From.isFenced(I.span()) ||
          I.path().contains("hipshift/"))
        continue;
      if (isHipHeader(I.path()))
        return true;
      if (const SyntaxFile *Header = Tree.resolve(From, I))
        Reached.insert(Header);
    }
  }
  return false;
}

/// CUDA 9 retired the forms without a mask, which are HIP's everyday ones.
static bool usesMasklessIntrinsic(const SyntaxFile &File) {
  return !File.path().ends_with(".cuh") &&
         llvm::any_of(ArrayRef<StringRef>{"__ballot", "__shfl", "__shfl_down",
                                          "__shfl_up", "__shfl_xor"},
                      [&](StringRef Name) { return !File.uses(Name).empty(); });
}

std::optional<Api> ApiClassifier::ownApi(const SyntaxFile &File) const {
  if (File.source().language() == Language::Hip || isPorted(File, *Names, For))
    return Api::Hip;
  Signs Shown(File, *Tree, *Names, For);
  if (Shown.showHip() || (!Shown.showCuda() && alwaysIncludesHip(File, *Tree)))
    return Api::Hip;
  if (Shown.showCuda() || File.path().ends_with(".cu"))
    return Api::Cuda;
  return std::nullopt;
}

ApiClassifier::ApiClassifier(const SourceTree &Tree, const Mappings &Names,
                             Target For, std::optional<bool> IsHip,
                             unsigned Jobs)
    : Tree(&Tree), Names(&Names), For(std::move(For)) {
  Entries Inputs;
  for (const SyntaxFile *File : Tree.inputs())
    Inputs.try_emplace(File);
  Tree.forEach(Tree.inputs(), Jobs, [&](size_t Index) {
    const SyntaxFile &File = *Tree.inputs()[Index];
    if (llvm::errorToBool(checkStructure(File)))
      return;
    std::optional<Api> Own = ownApi(File);
    Inputs.find(&File)->second = {
        Own, !Own && Signs(File, Tree, Names, this->For).Cuda,
        !Own && usesMasklessIntrinsic(File), Links(File, Tree)};
  });

  FileSet NvidiaHeaders = findNvidiaHeaders(Inputs, Tree), Hip, Cuda, Doubtful;
  size_t HipVotes = 0, CudaVotes = 0;
  for (const SyntaxFile *File : Tree.inputs()) {
    std::optional<Api> Own = Inputs[File].Own;
    (!Own ? Doubtful : Own == Api::Hip ? Hip : Cuda).insert(File);
    if (Own && !NvidiaHeaders.contains(File))
      ++(Own == Api::Hip ? HipVotes : CudaVotes);
  }

  // A header means what its users mean, if they agree.
  addIncluded(Hip, Inputs, Tree);
  addIncluded(Cuda, Inputs, Tree);
  for (const SyntaxFile *File : Doubtful) {
    if (Hip.contains(File) != Cuda.contains(File)) {
      Inferred[File->path()] = Hip.contains(File) ? Api::Hip : Api::Cuda;
    } else if (!Hip.contains(File) && Inputs[File].NamesCuda) {
      Inferred[File->path()] = Api::Cuda;
      CudaVotes += !NvidiaHeaders.contains(File);
    }
  }

  IsHipTree = IsHip.value_or(
      HipVotes + CudaVotes
          ? HipVotes >= CudaVotes
          : llvm::any_of(Inputs.values(), std::mem_fn(&Entry::UsesMaskless)));
  if (IsHipTree)
    for (const SyntaxFile *File : NvidiaHeaders)
      Inferred[File->path()] = Api::NvidiaOnly;
}

Api ApiClassifier::apiOf(const SyntaxFile &File) const {
  auto Known = Inferred.find(File.path());
  Api Otherwise = Known != Inferred.end() ? Known->second
                  : IsHipTree             ? Api::Hip
                                          : Api::Cuda;
  return Otherwise == Api::NvidiaOnly ? Otherwise
                                      : ownApi(File).value_or(Otherwise);
}

} // namespace hipshift
