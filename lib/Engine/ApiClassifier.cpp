//===- ApiClassifier.cpp - Which files of a tree mean HIP -----------------===//

#include "Engine/ApiClassifier.h"
#include "Engine/BackEnds.h"
#include "Engine/CudaBranches.h"
#include "Engine/HipNames.h"
#include "Engine/Ported.h"
#include "Syntax/Structure.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace path = llvm::sys::path;

using FileSet = llvm::SetVector<const SyntaxFile *>;

static bool holdsCuda(const Branch &B, const SyntaxFile &File,
                      const Mappings &Names) {
  return llvm::any_of(File.tokensIn(B.Body), [&](const Token &T) {
    return T.Text.contains("cuda") &&
           (T.What == Token::Kind::HeaderName || Names.findName(T.Text));
  });
}

/// Whether the HIP in \p B may be only an option of a CUDA file.
static bool isOptionForAmd(const Branch &B, const SyntaxFile &File,
                           const Mappings &Names) {
  const Conditional &Around = File.conditionalOf(B);
  const auto NamesAmd = [](const Token &T) {
    return !T.Text.starts_with("HIPSHIFT_") &&
           (T.Text.contains_insensitive("hip") ||
            T.Text.contains_insensitive("rocm") ||
            T.Text.contains_insensitive("amd"));
  };
  return B.For != Platform::Both ||
         llvm::any_of(Around.Branches, [&](int Index) {
           const Branch &Arm = File.directives().Branches[Index];
           return (!Around.KnowsHip && llvm::any_of(Arm.Arguments, NamesAmd)) ||
                  (&Arm != &B && holdsCuda(Arm, File, Names));
         });
}

/// Whether \p File has code whose meaning depends on the vendor.
static bool hasKernelCode(const SyntaxFile &File) {
  return llvm::any_of(File.names(), [](const auto &Entry) {
    const StringRef Name = Entry.first;
    return (Name.starts_with("__") && Name.ends_with("_sync")) ||
           llvm::is_contained(
               {"__activemask", "__syncwarp", "asm", "threadIdx", "warpSize"},
               Name);
  });
}

namespace {

/// What a file's own text shows.
struct Signs {
  /// So many of CUDA's names can be a slip in a HIP file.
  static constexpr unsigned Stray = 2;

  unsigned Hip = 0, Cuda = 0;
  bool IncludesHip = false, IncludesCuda = false;
  /// Whether it has no kernel's code, and CUDA only in branches for CUDA.
  bool SuitsBoth = true;

  Signs(const SyntaxFile &File, const SourceTree &Tree, const Mappings &Names,
        const Target &For);
  bool showHip() const {
    return (IncludesHip && !IncludesCuda) || (Hip && Cuda <= Hip + Stray);
  }
  bool showCuda() const { return IncludesCuda || Cuda > Stray; }
};

} // namespace

Signs::Signs(const SyntaxFile &File, const SourceTree &Tree,
             const Mappings &Names, const Target &For) {
  llvm::DenseMap<const Branch *, bool> IsOption;
  auto AlwaysCounts = [&](const Token *T) {
    for (const Branch *B = File.branchOf(*T); B; B = File.branchOf(*B->Name)) {
      auto [Known, IsNew] = IsOption.try_emplace(B);
      if (IsNew)
        Known->second = isOptionForAmd(*B, File, Names);
      if (Known->second)
        return false;
    }
    return !File.isFenced(T->Range);
  };
  for (const Include &I : File.directives().Includes)
    Hip += isHipHeader(I.path()) && AlwaysCounts(&I.header());
  IncludesHip = Hip != 0;
  for (const auto &[Name, Uses] : File.names())
    if (isHipName(Name, Names))
      Hip += llvm::count_if(Uses, [&](const Token *T) {
        return AlwaysCounts(T) && !T->InDirective;
      });

  bool IsAllGuarded = true;
  auto Counts = [&](const Token *T) {
    if (File.platformOf(*T) != Platform::Both || File.isFenced(T->Range) ||
        T->previous().isOneOf({".", "->", "define"}))
      return false;
    const bool IsGuarded = isInCudaBranch(*T, File);
    IsAllGuarded &= IsGuarded;
    return !Hip || !IsGuarded;
  };
  for (const Include &I : File.directives().Includes)
    if (std::optional<HeaderMapping> Mapping = Names.findHeader(I.path()))
      IncludesCuda |= Mapping->Hip != I.path() && !Tree.resolve(File, I) &&
                      Counts(&I.header());
  for (const auto &[Name, Uses] : File.names())
    if (const NameMapping *Mapping = Names.findName(Name);
        Mapping && Mapping->isAvailable(For.Rocm) && Mapping->Hip != Name)
      Cuda += llvm::count_if(Uses, Counts);

  SuitsBoth = IsAllGuarded && !hasKernelCode(File);
}

namespace {

/// The project's headers that a file includes, by who compiles the #include.
struct Links {
  SmallVector<const SyntaxFile *, 0> ForAmd, OnlyForNvidia;
  /// Those of ForAmd that no test of CUDA guards.
  SmallVector<const SyntaxFile *, 0> Unguarded;

  Links() = default;
  Links(const SyntaxFile &File, const SourceTree &Tree) {
    for (const Include &I : File.directives().Includes)
      if (const SyntaxFile *Header = Tree.resolve(File, I)) {
        const bool IsShared =
            File.platformOf(I.header()) != Platform::NvidiaOnly;
        (IsShared ? ForAmd : OnlyForNvidia).push_back(Header);
        if (IsShared && !isInCudaBranch(I.header(), File))
          Unguarded.push_back(Header);
      }
  }
};

/// All that the classifier needs of an input, whose tokens need not stay.
struct Entry {
  std::optional<Api> Own;
  bool NamesCuda = false, SuitsBoth = false, UsesMaskless = false;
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

/// The files of back ends that have not been ported, and that no other file
/// includes for AMD.
static FileSet findUnportedBackEnds(const Entries &Inputs,
                                    const SourceTree &Tree) {
  FileSet Files, Others;
  for (const auto &[Name, Members] : findNvidiaBackEnds(Tree.inputs())) {
    size_t Hip = 0, Cuda = 0;
    for (const SyntaxFile *File : Members) {
      Hip += Inputs.at(File).Own == Api::Hip;
      Cuda += Inputs.at(File).NamesCuda;
    }
    if (Hip == 0 || Hip < Cuda / 4)
      Files.insert_range(Members);
  }
  for (const SyntaxFile *File : Tree.inputs())
    if (Inputs.at(File).Own == Api::Hip && !Files.contains(File))
      Others.insert_range(Inputs.at(File).Includes.Unguarded);
  Files.remove_if(
      [&](const SyntaxFile *File) { return Others.contains(File); });
  return Files;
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
    return IsHipTree && Shown.SuitsBoth ? Api::Hip : Api::Cuda;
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
    const Signs Shown(File, Tree, Names, this->For);
    Inputs.find(&File)->second = {
        Own, Shown.Cuda || Shown.IncludesCuda, Shown.SuitsBoth,
        !Own && usesMasklessIntrinsic(File), Links(File, Tree)};
  });

  FileSet NvidiaFiles = findNvidiaHeaders(Inputs, Tree);
  NvidiaFiles.set_union(findUnportedBackEnds(Inputs, Tree));
  const auto ReachedFrom = [&](Api Meant) {
    FileSet Files;
    for (const SyntaxFile *File : Tree.inputs())
      if (Inputs[File].Own == Meant)
        Files.insert(File);
    addIncluded(Files, Inputs, Tree);
    return Files;
  };

  FileSet Hip = ReachedFrom(Api::Hip), Cuda = ReachedFrom(Api::Cuda);
  size_t HipVotes = 0, CudaVotes = 0;
  for (const auto &[File, Input] : Inputs) {
    if (NvidiaFiles.contains(File) ||
        path::filename(path::parent_path(File->path())) == "hipshift")
      continue;
    // A name that ends in .cu earns no vote: HIP projects keep such names.
    if (Input.Own == Api::Hip)
      ++HipVotes;
    else if (Input.Own)
      CudaVotes += Input.NamesCuda || !Input.SuitsBoth;
    else
      CudaVotes +=
          Input.NamesCuda && !Hip.contains(File) && !Cuda.contains(File);
  }
  IsHipTree = IsHip.value_or(
      HipVotes + CudaVotes
          ? HipVotes >= CudaVotes
          : Cuda.empty() && llvm::any_of(Inputs.values(),
                                         std::mem_fn(&Entry::UsesMaskless)));
  if (IsHipTree) {
    for (auto &[File, Input] : Inputs)
      if (NvidiaFiles.contains(File))
        Input.Own = Api::NvidiaOnly;
      else if (Input.Own && Input.SuitsBoth)
        Input.Own = Api::Hip;
    Hip = ReachedFrom(Api::Hip);
    Cuda = ReachedFrom(Api::Cuda);
  }

  // A header means what its users mean, if they agree.
  for (const auto &[File, Input] : Inputs) {
    if (Input.Own == Api::NvidiaOnly)
      Inferred[File->path()] = Api::NvidiaOnly;
    else if (!Input.Own && Hip.contains(File) != Cuda.contains(File))
      Inferred[File->path()] = Hip.contains(File) ? Api::Hip : Api::Cuda;
    else if (!Input.Own && !Hip.contains(File) && Input.NamesCuda &&
             !(IsHipTree && Input.SuitsBoth))
      Inferred[File->path()] = Api::Cuda;
  }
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
