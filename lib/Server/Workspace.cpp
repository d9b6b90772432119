//===- Workspace.cpp - The engine, applied to open buffers ----------------===//

#include "Server/Workspace.h"
#include "Build/BuildFiles.h"
#include "Check/Policy.h"
#include "Engine/ProjectRoot.h"
#include "Engine/Selection.h"
#include "Engine/Shift.h"
#include "Headers/Stamp.h"
#include "Output/Output.h"
#include "Rules/Registry.h"
#include "Settings/Precedence.h"
#include "Support/CrashGuard.h"
#include "Support/Paths.h"
#include "llvm/Support/BuryPointer.h"

namespace hipshift {

static std::string projectKey(const Document &Doc) {
  return findProjectRoot(Doc.Path).value_or(Doc.Path);
}

Expected<Workspace::Project &> Workspace::projectOf(const Document &Doc) {
  std::string Key = projectKey(Doc);
  if (auto Known = Projects.find(Key); Known != Projects.end())
    return *Known->second;
  Expected<Settings> Chosen = Settings::find(Doc.Path, allRules());
  if (!Chosen)
    return Chosen.takeError();
  Expected<TranslationOptions> Options = optionsForPath(Doc.Path);
  if (!Options)
    return Options.takeError();
  return *(Projects[Key] = std::make_unique<Project>(Project{
               *Chosen, *Options, Translation::around(Doc.Path, *Options)}));
}

static MissingHeaders missingHeaders(const Translation &T) {
  MissingHeaders Missing{T.root().str()};
  for (const EmbeddedFile &Header : T.supportHeaders())
    if (!isUpToDate(Header, T.root()))
      Missing.Texts.emplace(Header.Name, Header.Text);
  return Missing;
}

Revision Workspace::rewrite(const Document &Doc, View As,
                            FindingFilter Filter) {
  return run(Doc, {As, std::move(Filter)});
}

std::optional<Revision> Workspace::check(const Document &Doc,
                                         std::function<bool()> IsInterrupted) {
  std::atomic<bool> WasInterrupted = false;
  Revision Result = run(Doc, {.IsInterrupted = [&] {
                          if (!WasInterrupted && IsInterrupted())
                            WasInterrupted = true;
                          return WasInterrupted.load();
                        }});
  return WasInterrupted ? std::nullopt : std::optional(std::move(Result));
}

/// One edit that turns \p Old into \p New.
static Edit difference(StringRef Old, StringRef New) {
  const unsigned Begin = std::ranges::mismatch(Old, New).in1 - Old.begin();
  while (std::min(Old.size(), New.size()) > Begin && Old.back() == New.back()) {
    Old = Old.drop_back();
    New = New.drop_back();
  }
  return {{Begin, static_cast<unsigned>(Old.size())}, New.substr(Begin).str()};
}

Revision Workspace::draft(const Document &Doc) {
  const Edit Typed = difference(Doc.ParsedText, Doc.Text);
  const Shift Move(Typed);
  // A fact about text that the edit touches may no longer fit its tokens.
  const auto MoveUntouched = [&](Span Place) {
    return Place.End < Typed.Range.Begin || Place.Begin > Typed.Range.End
               ? Move(Place)
               : std::nullopt;
  };
  Revision Result = run(
      Doc,
      {.Facts = Doc.ParsedFacts.value_or(FileFacts()).moved(MoveUntouched)});
  Result.IsDraft = true;
  return Result;
}

Revision Workspace::run(const Document &Doc, Request Asked) {
  Expected<Project &> Found = projectOf(Doc);
  if (!Found)
    return {.Problem = toString(Found.takeError())};
  if (isBuildFile(Doc.Path) || Found->Chosen.excludes(Doc.Path))
    return {};

  TranslationOptions Options = Found->Options;
  Options.AssumeCuda = Doc.IsHalfTranslated;
  Options.IsInterrupted = std::move(Asked.IsInterrupted);
  Options.KeepsFacts = true;
  Translation &T = Found->Files;
  bool IsPortableTree = Options.For.IsPortable && isInPortableTree(Doc.Path);
  auto AwaitsPort = [&] { return !IsPortableTree && !T.isHipTree(); };
  SourceFile Source(Doc.Path, Doc.Text);
  Policy Wanted(Source, Found->Chosen);
  if (Asked.As != View::Translate) {
    Options.Lints = true;
    addFilter(Options, [&](Finding &F, const SourceFile &, Span Place) {
      return !Wanted.silences(F, Place.Begin, AwaitsPort());
    });
  }
  if (Asked.Filter)
    addFilter(Options, std::move(Asked.Filter));

  if (!survives([&] {
        T.translateText(Doc.Path, Doc.Text, Options, std::move(Asked.Facts));
      })) {
    // What the crash left behind is not safe to destroy.
    llvm::BuryPointer(std::move(Projects.extract(projectKey(Doc)).mapped()));
    return {.Problem = "hipshift crashed on this text; please report it"};
  }
  if (!T.problems().empty())
    return {.Problem = T.problems().front().Message};
  const FileTranslation &Result = *T.items().front().Result;
  Revision Graded{{}, Result.Edits, missingHeaders(T), Result.WasPorted};
  Graded.Facts = Result.Facts;
  for (const Finding &F : Result.Findings) {
    // CUDA that awaits an exact translation is nothing to alarm anyone with.
    bool IsRoutine = F.hasSafeFix() && AwaitsPort() && !Result.WasPorted &&
                     !Found->Chosen.levelOf(F.Source->Id);
    Graded.Findings.push_back({F, IsRoutine ? F.Level : Wanted.levelOf(F)});
  }
  return Graded;
}

Error writeHeaders(const MissingHeaders &Headers) {
  SmallVector<EmbeddedFile> Files;
  for (const auto &[Name, Text] : Headers.Texts)
    Files.push_back({Name, Text});
  Error Failures = Error::success();
  for (const FileProblem &Problem : writeSupportHeaders(Files, Headers.Root))
    Failures = llvm::joinErrors(
        std::move(Failures),
        llvm::createStringError(Problem.Name + ": " + Problem.Message));

  return Failures;
}

std::optional<TranslationUnit> Workspace::unitOf(const Document &Doc) {
  auto Held = [&]() -> std::optional<TranslationUnit> {
    auto Known = Projects.find(projectKey(Doc));
    if (Known == Projects.end())
      return std::nullopt;
    const SourceTree &Tree = Known->second->Files.tree();
    auto File = llvm::expectedToOptional(Tree.load(Doc.Path));
    if (!File || (*File)->source().text() != Doc.Text)
      return std::nullopt;
    return TranslationUnit(**File, Tree);
  };
  if (std::optional<TranslationUnit> Unit = Held())
    return Unit;
  draft(Doc);
  return Held();
}

} // namespace hipshift
