//===- FileTranslation.cpp - Running the rules over one file --------------===//

#include "Engine/FileTranslation.h"
#include "Engine/CudaBranches.h"
#include "Engine/Merge.h"
#include "Headers/SupportHeaders.h"
#include "Portable/PortableFixes.h"

#include "Engine/Shift.h"
#include "Rules/Registry.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace hipshift {

static void noteSupportHeaders(const SyntaxFile &File,
                               const MergedFixes &Merged,
                               std::set<std::string> &Headers) {
  const auto Note = [&](StringRef Path) {
    if (size_t At = Path.rfind("hipshift/"); At != StringRef::npos)
      Headers.emplace(Path.substr(At));
  };
  // Those that it already names count too, so a second run mends a lost folder.
  for (const Include &I : File.directives().Includes)
    Note(I.path());
  for (const Edit &E : Merged.Edits)
    if (StringRef Line = StringRef(E.Text).trim();
        Line.consume_front("#include \""))
      Note(Line.split('"').first);
  Headers.merge(wrappersIn(Merged.Edits));
  for (const Finding *F : Merged.Applied)
    for (const std::string &Header : F->Remedy->Includes)
      if (isSupportHeader(Header))
        Headers.insert(Header);
}

/// \p Edits led from \p Original to the text that the findings lie in.
static void filterFindings(std::vector<Finding> &Findings,
                           const FindingFilter &Filter,
                           const SourceFile &Original, ArrayRef<Edit> Edits) {
  if (!Filter)
    return;
  std::vector<Finding> Kept;
  for (Finding &F : Findings)
    if (Filter(F, Original,
               {originalOffset(Edits, F.Range.Begin),
                originalOffset(Edits, F.Range.End)}))
      Kept.push_back(std::move(F));
  Findings = std::move(Kept);
}

FileTranslation applyFindings(const SourceFile &File,
                              std::vector<Finding> Findings,
                              const FindingFilter &Filter) {
  filterFindings(Findings, Filter, File, {});
  FileTranslation Result{&File, std::move(Findings)};
  for (const Finding &F : Result.Findings)
    if (F.Remedy) {
      llvm::append_range(Result.Edits, F.Remedy->Edits);
      ++Result.FixCounts[F.Source->Id];
    }
  finishEdits(Result.Edits, File);
  return Result;
}

namespace {

/// Translates one file. Fixes that overlap are made in turn, each on the text
/// that the last pass left. The facts, which describe the original, move along.
class Passes {
public:
  Passes(const SyntaxFile &File, const Environment &Env, FactStore &Store,
         bool IsPorted, const FindingFilter &Filter,
         const PortableTree *Portable)
      : Result{.Original = &File.source(), .WasPorted = IsPorted}, File(File),
        Env(Env), Store(Store), Filter(Filter), Portable(Portable) {}

  /// True if no further pass is needed.
  bool runNext();

  FileTranslation Result;

private:
  /// A rule, where its finding lies in the current text, and what it says.
  using Handled = std::tuple<const Rule *, Span, std::string>;

  const FileFacts &facts() {
    return MovedFacts ? *MovedFacts : Store.factsOf(File);
  }
  void addObstacles(std::vector<Finding> &Findings);
  void keepNewProblems(ArrayRef<Finding> Later);
  void prepareNext(ArrayRef<Finding> Findings, const MergedFixes &Merged);

  const SyntaxFile &File;
  const Environment &Env;
  FactStore &Store;
  const FindingFilter &Filter;
  const PortableTree *Portable;
  std::unique_ptr<SyntaxFile> Edited;
  std::optional<FileFacts> MovedFacts;
  /// A fact outlives the fix that it led to, which must not be made twice.
  std::set<Handled> Done;
};

} // namespace

/// The rules for CUDA that can give an error with no fix. A rule that is
/// missing here fails test/Check/errors-last.test.
constexpr StringLiteral ObstacleRules[] = {"api-field",
                                           "api-pasted-name",
                                           "device-shared-memory",
                                           "dialect-attribute",
                                           "dialect-default-argument",
                                           "dialect-host-call",
                                           "dialect-rejected",
                                           "dialect-shared-object",
                                           "groups-unsupported",
                                           "launch-cluster",
                                           "launch-huge-grid",
                                           "libcudacxx-unsupported",
                                           "library-images",
                                           "math-overload",
                                           "type-dim3-conversion",
                                           "type-half-raw",
                                           "type-handle-integer",
                                           "type-merged-overload",
                                           "type-vector-braces",
                                           "type-vector-constant",
                                           "type-vector-name"};

/// What no edit could mend in CUDA stays in its translation, and is as wrong in
/// HIP. So those rules run on a ported file too, for these errors alone.
void Passes::addObstacles(std::vector<Finding> &Findings) {
  const auto Rules = llvm::filter_to_vector(sourceRules(), [](const Rule *R) {
    return llvm::is_contained(ObstacleRules, R->Id);
  });
  RuleContext AsCuda(File, Env, /*IsPorted=*/false,
                     [this]() -> const FileFacts & { return facts(); });
  for (Finding &F : AsCuda.run(Rules))
    if (F.Level == Severity::Error && !F.Remedy)
      Findings.push_back(std::move(F));
  std::ranges::stable_sort(Findings, {},
                           [](const Finding &F) { return F.Range.Begin; });
}

/// Reports what only a later pass found, at its place in the original.
void Passes::keepNewProblems(ArrayRef<Finding> Later) {
  for (const Finding &F : Later) {
    // A lint is about the text as it is, not as a fix would leave it.
    if (F.Level == Severity::Translated || F.Source->OnlyLints)
      continue;
    Span Place{originalOffset(Result.Edits, F.Range.Begin),
               originalOffset(Result.Edits, F.Range.End)};
    // Within replaced text, all of it is the place.
    for (const Edit &E : Result.Edits)
      if (E.Range.Begin == Place.End)
        Place.End = E.Range.End;
    if (llvm::any_of(Result.Findings, [&](const Finding &Known) {
          return Known.Source == F.Source &&
                 Known.Level != Severity::Translated &&
                 (Known.Range.Begin == Place.Begin ||
                  Place.contains(Known.Range.Begin));
        }))
      continue;
    Result.Findings.insert(llvm::partition_point(Result.Findings,
                                                 [&](const Finding &Known) {
                                                   return Known.Range.Begin <=
                                                          Place.Begin;
                                                 }),
                           {F.Source, F.Level, Place, F.Message});
  }
}

void Passes::prepareNext(ArrayRef<Finding> Findings,
                         const MergedFixes &Merged) {
  const llvm::DenseSet<const Finding *> Deferred(llvm::from_range,
                                                 Merged.Deferred);
  for (const Finding &F : Findings)
    if (!Deferred.contains(&F))
      Done.emplace(F.Source, F.Range, F.Message);
  const Shift Move(Merged);
  for (const auto &[Source, Range, Message] : std::exchange(Done, {}))
    if (std::optional<Span> Moved = Move(Range))
      Done.emplace(Source, *Moved, Message);
  MovedFacts = facts().moved(Move);
}

bool Passes::runNext() {
  const SyntaxFile &Current = Edited ? *Edited : File;
  if (!Result.WasPorted)
    facts(); // So that the time report does not charge a rule with the parse.
  RuleContext Ctx(Current, Env, Result.WasPorted,
                  [this]() -> const FileFacts & { return facts(); });
  std::vector<Finding> Findings = Ctx.run(sourceRules());
  const bool LintsHip = Env.Lints && Result.WasPorted;
  if (LintsHip && !Edited)
    addObstacles(Findings);
  llvm::erase_if(Findings, [&](const Finding &F) {
    return (LintsHip && isKeptForNvidia(Current.tokenAt(F.Range.Begin), Ctx)) ||
           (Edited && Done.contains({F.Source, F.Range, F.Message}));
  });
  bool IsSettled =
      !Portable || keepCudaNames(Findings, Ctx, *Portable, Result.Aliases);
  filterFindings(Findings, Filter, File.source(), Result.Edits);
  const MergedFixes Merged = mergeFixes(Findings, Ctx);
  IsSettled = (IsSettled || Merged.Edits.empty()) && Merged.Deferred.empty();
  for (const Finding *F : Merged.Applied) {
    Result.FixCounts[F->Source->Id] +=
        !F->Remedy->Edits.empty() || F->Remedy->Aliases.empty();
    Result.Aliases.insert(F->Remedy->Aliases.begin(), F->Remedy->Aliases.end());
    Result.Includes.insert(F->Remedy->Includes.begin(),
                           F->Remedy->Includes.end());
    IsSettled &= !F->Source->UncoversMore;
  }
  noteSupportHeaders(Current, Merged, Result.SupportHeaders);
  if (!IsSettled)
    prepareNext(Findings, Merged);

  if (Edited) {
    keepNewProblems(Findings);
    Result.Edits =
        composeEdits(Result.Edits, Current.source().text(), Merged.Edits);
  } else {
    Result.Findings = std::move(Findings);
    Result.Edits = Merged.Edits;
  }
  if (!IsSettled)
    Edited = std::make_unique<SyntaxFile>(
        SourceFile(File.path().str(), Result.text()));
  return IsSettled;
}

Expected<FileTranslation> translateFile(const SyntaxFile &File,
                                        const Environment &Env,
                                        FactStore &Store, bool IsPorted,
                                        const FindingFilter &Filter,
                                        const PortableTree *Portable) {
  constexpr unsigned MostPasses = 32;
  Passes Work(File, Env, Store, IsPorted, Filter, Portable);
  for (const Include &I : File.directives().Includes)
    for (const SyntaxFile *Header : headersInScope(I, File, Env.Tree))
      Work.Result.ScopedHeaders.emplace_back(Header->path());
  for (unsigned Pass = 0; Pass < MostPasses; ++Pass)
    if (Work.runNext())
      return std::move(Work.Result);
  return llvm::createStringError(
      "its fixes keep overlapping, which is a fault in "
      "hipshift; please report it with this file");
}

} // namespace hipshift
