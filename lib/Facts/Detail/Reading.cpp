//===- Reading.cpp - The facts from one parse, as plain data --------------===//

#include "Facts/Detail/Reading.h"
#include "Facts/Detail/OffBranches.h"
#include "Facts/Detail/Recorder.h"
#include "Facts/Records/Conversions.h"
#include "Facts/Records/Habits.h"
#include "Facts/Records/Lists.h"
#include "Facts/Records/Rejections.h"
#include "Mappings/Intrinsics.h"
#include "Mappings/VectorNames.h"
#include "Support/CrashGuard.h"
#include "Support/Paths.h"
#include "Support/Serialize.h"

namespace hipshift {

std::string cacheKey(const TranslationUnit &Unit, StringRef Question) {
  const SyntaxFile &File = Unit.file();
  const SourceTree &Tree = Unit.tree();
  Writer Key;
  Key("", Question)("", Tree.includers(File).empty())("", pathFrom(File, File));
  for (StringRef Folder : Tree.includeDirs())
    Key("", relativePath(Folder, File.path()));
  for (const SyntaxFile *Input : Unit.files())
    Key("", Input == &Tree.commandLine() ? "" : pathFrom(File, *Input))(
        "", Input->source().hash())("", Tree.includers(*Input).size() > 1);
  return std::move(Key.Bytes);
}

static bool isCudaWord(StringRef Word, const Mappings &Names) {
  StringRef Type = Word;
  Type.consume_front("make_");
  return isVectorName(Type) || Names.findName(Word) ||
         (Word.starts_with("__") && findIntrinsic(Word)) ||
         llvm::is_contained({"__global__", "__device__", "__host__",
                             "__shared__", "__constant__", "dim3", "__half",
                             "__half2", "threadIdx"},
                            Word);
}

/// The branches of \p File in which it names or includes something of CUDA's.
static std::set<int> branchesWithCuda(const SyntaxFile &File,
                                      const Mappings &Names) {
  std::set<int> Found;
  for (const auto &[Word, Uses] : File.names())
    if (isCudaWord(Word, Names))
      for (const Token *Use : Uses)
        if (!Use->InDirective || File.macroOf(*Use))
          Found.insert(Use->Branch);
  for (const Include &I : File.directives().Includes)
    if (Names.findHeader(I.path()) || I.path().contains("hipshift/"))
      Found.insert(I.header().Branch);
  return Found;
}

/// Parses the file of \p Unit, which is the reader's or its root.
static Reading read(const FileReader &From, const TranslationUnit &Unit,
                    ParseOptions Options, StringRef Purpose) {
  const SyntaxFile &Main = From.Unit.file();
  if (From.IsInterrupted)
    Options.IsInterrupted = From.IsInterrupted;
  Reading Result{.HasPreamble = Options.Start != nullptr};
  const auto Work = [&] {
    std::optional<TimeReport::Scope> Timed(std::in_place, From.Times, Purpose);
    Parse P(Unit, Options);
    if (Result.Failure = toString(P.run()); !Result.Failure.empty())
      return;
    Timed.emplace(From.Times, "record facts");
    FactsByFile Found = recordFacts(P);
    for (auto [File, Branch] : P.branchesEntered())
      Found[File].Entered.insert(Branch);
    for (auto &[File, Own] : Found)
      if (File != &From.Unit.tree().commandLine())
        Result.Files.emplace(pathFrom(Main, *File), std::move(Own));
  };
  const bool Survives = survives(Work);
  // Clang is less sturdy with broken code that was precompiled.
  if (!Survives && std::exchange(Options.Start, nullptr))
    return read(From, Unit, Options, Purpose);
  if (!Survives)
    return {.Failure = "Clang crashed, or its macros expand without end",
            .IsFinal = false};
  Result.IsFinal = !From.IsInterrupted || !From.IsInterrupted();
  return Result;
}

bool FileReader::meetsCuda() const {
  TimeReport::Scope Timed(Times, "look for CUDA");
  const SyntaxFile &Root = Unit.file();
  if (Root.source().language() == Language::Cuda ||
      Root.path().ends_with(".cuh") || !branchesWithCuda(Root, Names).empty())
    return true;
  llvm::DenseMap<const SyntaxFile *, std::set<int>> WithCuda;
  for (const SyntaxFile *File : Unit.files())
    if (std::set<int> Branches = branchesWithCuda(*File, Names);
        !Branches.empty())
      WithCuda[File] = std::move(Branches);
  bool Meets = false;
  const auto Work = [&] {
    Parse P(Unit, {});
    P.preprocess();
    for (auto [File, Branch] : P.branchesEntered())
      Meets |= WithCuda[File].contains(Branch);
  };
  return !WithCuda.empty() && (!survives(Work) || Meets);
}

Reading FileReader::readRoot() const {
  return meetsCuda() ? read(*this, Unit, {.Start = FindPreamble()}, "parse")
                     : Reading();
}

Reading FileReader::readPreamble(Preamble &Output) const {
  Output.File = &Unit.file();
  return read(*this, Unit, {.Output = &Output}, "parse preambles");
}

/// The facts of \p All that can call for an edit, and are unlikely to come from
/// a name that the parse lacks.
static FileFacts demandsIn(const FileFacts &All, const SyntaxFile &File) {
  FileFacts Found;
  Found.table<Narrowing>() = All.table<Narrowing>();
  Found.table<MissingKeyword>() = All.table<MissingKeyword>();
  Found.table<InheritedMember>() = All.table<InheritedMember>();
  Found.table<ConstantMember>() = All.table<ConstantMember>();
  Found.table<WideShift>() = All.table<WideShift>();
  Found.table<Conversion>() = All.table<Conversion>();
  Found.table<RawBits>() = All.table<RawBits>();
  Found.table<CutResult>() = All.table<CutResult>();
  for (const auto &[Where, Lists] : All.table<BracedList>())
    for (const BracedList &List : Lists.seen())
      if (!List.Vectors.empty())
        Found.table<BracedList>()[Where].add(List);
  for (const auto &Entry : All.table<Operands>())
    if (File.tokenAt(Entry.first.Begin).InDirective)
      Found.table<Operands>().insert(Entry);
  return Found;
}

/// Whether the unit's file is a header with no device code, in a large root.
/// A copied library has hundreds of these, and each would parse the whole root.
static bool isHostHeaderOfLargeRoot(const TranslationUnit &Unit) {
  constexpr size_t LargeRootBytes = 256 << 10;
  const SyntaxFile &File = Unit.file();
  size_t Bytes = 0;
  for (const SyntaxFile *Reached : Unit.tree().reachableFrom(Unit.root()))
    Bytes += Reached->source().text().size();
  return Bytes > LargeRootBytes && !Unit.tree().includers(File).empty() &&
         llvm::none_of(File.outline().Functions, [&](const Function &F) {
           const ExecutionSpace Space = Unit.spaceOf(F);
           return Space == ExecutionSpace::Device ||
                  Space == ExecutionSpace::HostDevice;
         });
}

Reading FileReader::readOffBranches(const std::set<int> &Entered) const {
  const SyntaxFile &File = Unit.file();
  const std::set<int> WithCuda = branchesWithCuda(File, Names);
  Reading Result;
  if (std::ranges::includes(Entered, WithCuda) &&
      (Entered.empty() || isHostHeaderOfLargeRoot(Unit)))
    return Result;
  const TranslationUnit Whole(Unit.root(), Unit.tree());
  const std::string Name = pathFrom(File, File);
  for (const std::vector<BranchRef> &On : planParses(Unit, Entered, WithCuda)) {
    Reading Again = read(
        *this, Whole,
        {.On = On, .Start = &Unit.root() == &File ? FindPreamble() : nullptr},
        "parse branches that are off");
    Result.Files[Name].join(Again.Files[Name], [&](Span Where) {
      return !Entered.contains(File.tokenAt(Where.Begin).Branch);
    });
    for (const SyntaxFile *Other : Whole.files())
      if (auto Seen = Again.Files.find(pathFrom(File, *Other));
          Seen != Again.Files.end())
        Result.Elsewhere[Seen->first].join(demandsIn(Seen->second, *Other));
    if (Result.Failure.empty())
      Result.Failure = Again.Failure;
    Result.IsFinal &= Again.IsFinal;
  }
  return Result;
}

} // namespace hipshift
