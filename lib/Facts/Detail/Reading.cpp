//===- Reading.cpp - The facts from one parse, as plain data --------------===//

#include "Facts/Detail/Reading.h"
#include "Facts/Detail/Recorder.h"
#include "Mappings/Intrinsics.h"
#include "Mappings/VectorNames.h"
#include "Support/CrashGuard.h"
#include "Support/Paths.h"
#include "Support/Serialize.h"

namespace hipshift {

/// How many further parses one file's branches may take.
constexpr unsigned MostBranchParses = 4;

std::string cacheKey(const TranslationUnit &Unit, StringRef Question) {
  const SyntaxFile &File = Unit.file();
  const SourceTree &Tree = Unit.tree();
  Writer Key;
  Key("", Question)("", Tree.includers(File).empty())("", pathFrom(File, File));
  for (StringRef Folder : Tree.includeDirs())
    Key("", relativePath(Folder, File.path()));
  for (const SyntaxFile *Input : Unit.files())
    Key("", Input == &Tree.commandLine() ? "" : pathFrom(File, *Input))(
        "", Input->source().hash());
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

static Reading read(const FileReader &From, ParseOptions Options,
                    StringRef Purpose) {
  const SyntaxFile &Main = From.Unit.file();
  if (From.IsInterrupted)
    Options.IsInterrupted = From.IsInterrupted;
  Reading Result{.HasPreamble = Options.Start != nullptr};
  const auto Work = [&] {
    std::optional<TimeReport::Scope> Timed(std::in_place, From.Times, Purpose);
    Parse P(From.Unit, Options);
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
    return read(From, Options, Purpose);
  if (!Survives)
    return {.Failure = "Clang crashed, or its macros expand without end",
            .IsFinal = false};
  Result.IsFinal = !From.IsInterrupted || !From.IsInterrupted();
  return Result;
}

static bool meetsCuda(const TranslationUnit &Unit, const Mappings &Names,
                      TimeReport *Times) {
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
  return meetsCuda(Unit, Names, Times)
             ? read(*this, {.Start = FindPreamble()}, "parse")
             : Reading();
}

Reading FileReader::readPreamble(Preamble &Output) const {
  Output.File = &Unit.file();
  return read(*this, {.Output = &Output}, "parse preambles");
}

/// The branches that hold a call or braces which a rule may have to judge.
static std::set<int> branchesWithCode(const SyntaxFile &File) {
  std::set<int> Found;
  for (const Token &T : File.tokens())
    if (T.isOpening() && !T.is("[") && !T.InDirective &&
        !Found.contains(T.Branch) && !File.isFenced(T.Range) &&
        File.platformOf(T) == Platform::Both)
      Found.insert(T.Branch);
  return Found;
}

/// Groups \p Wanted into sets of branches that can be on together, each with
/// the branches around it.
static std::vector<std::vector<int>> planParses(const SyntaxFile &File,
                                                const std::set<int> &Wanted) {
  const std::vector<Branch> &All = File.directives().Branches;
  std::vector<std::map<int, int>> Plans; // From a conditional to its branch.
  for (int Index : Wanted) {
    std::map<int, int> Chain;
    bool IsDead = false;
    for (; Index >= 0; Index = All[Index].Parent) {
      IsDead |=
          All[Index].Arguments.size() == 1 && All[Index].Arguments[0].is("0");
      if (All[Index].IsOptional)
        Chain[All[Index].Conditional] = Index;
    }
    if (IsDead)
      continue;
    auto Plan = llvm::find_if(Plans, [&](const std::map<int, int> &Chosen) {
      return llvm::all_of(Chain, [&](const auto &Entry) {
        auto Other = Chosen.find(Entry.first);
        return Other == Chosen.end() || Other->second == Entry.second;
      });
    });
    if (Plan != Plans.end())
      Plan->merge(Chain);
    else if (Plans.size() < MostBranchParses)
      Plans.push_back(std::move(Chain));
  }
  std::vector<std::vector<int>> Sets;
  for (const std::map<int, int> &Plan : Plans)
    llvm::append_range(Sets.emplace_back(), llvm::make_second_range(Plan));
  return Sets;
}

Reading FileReader::readOffBranches(const std::set<int> &Entered) const {
  const SyntaxFile &File = Unit.file();
  Reading Result;
  if (Entered.empty() && branchesWithCuda(File, Names).empty())
    return Result;
  std::set<int> Wanted = branchesWithCode(File);
  std::erase_if(Wanted, [&](int Index) { return Entered.contains(Index); });
  const std::string Name = pathFrom(File, File);
  FileFacts &Found = Result.Files[Name];
  for (const std::vector<int> &On : planParses(File, Wanted)) {
    Reading Again = read(*this, {.On = On, .Start = FindPreamble()},
                         "parse branches that are off");
    Found.join(Again.Files[Name], [&](Span Where) {
      // A branch that is off can use the macros of one that is on.
      const Token &At = File.tokenAt(Where.Begin);
      return At.InDirective || !Entered.contains(At.Branch);
    });
    // Or it is the first to instantiate a template there.
    Found.table<MissingKeyword>().merge(
        Again.Files[Name].table<MissingKeyword>());
    if (Result.Failure.empty())
      Result.Failure = Again.Failure;
    Result.IsFinal &= Again.IsFinal;
  }
  return Result;
}

} // namespace hipshift
