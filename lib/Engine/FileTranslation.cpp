//===- FileTranslation.cpp - Running the rules over one file --------------===//

#include "Engine/FileTranslation.h"
#include "Engine/ApiClassifier.h"
#include "Engine/Merge.h"
#include "Headers/SupportHeaders.h"
#include "Portable/PortableFixes.h"

#include "Rules/Registry.h"
#include <deque>

namespace hipshift {

static void noteSupportHeaders(const SyntaxFile &File,
                               const MergedFixes &Merged,
                               std::set<std::string> &Headers) {
  // Those that it already names count too, so a second run mends a lost folder.
  for (const Include &I : File.directives().Includes)
    if (size_t At = I.path().rfind("hipshift/"); At != StringRef::npos)
      Headers.emplace(I.path().substr(At));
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

Expected<FileTranslation> translateFile(const SyntaxFile &File,
                                        const Environment &Env, bool IsPorted,
                                        const FindingFilter &Filter,
                                        const PortableTree *Portable) {

  FileTranslation Result{&File.source()};
  Result.WasPorted = IsPorted;

  // Fixes that overlap are made in turn, each on the text that the last left.
  constexpr unsigned MostPasses = 32;
  std::deque<SyntaxFile> Versions;
  for (unsigned Pass = 0; Pass < MostPasses; ++Pass) {
    const SyntaxFile &Current = Pass ? Versions.back() : File;
    RuleContext Ctx(Current, Env, Result.WasPorted);
    std::vector<Finding> Findings = Ctx.run(sourceRules());
    if (Env.Lints && IsPorted)
      llvm::erase_if(Findings, [&](const Finding &F) {
        return isInCudaBranch(Current.tokenAt(F.Range.Begin), Current);
      });
    bool IsSettled =
        !Portable || keepCudaNames(Findings, Ctx, *Portable, Result.Aliases);
    filterFindings(Findings, Filter, File.source(), Result.Edits);
    MergedFixes Merged = mergeFixes(Findings, Ctx);
    Result.LostFacts |= Ctx.facts().hasCrashed();
    IsSettled = (IsSettled || Merged.Edits.empty()) && Merged.Deferred.empty();
    for (const Finding *F : Merged.Applied) {
      Result.FixCounts[F->Source->Id] +=
          !F->Remedy->Edits.empty() || F->Remedy->Aliases.empty();
      Result.Aliases.insert(F->Remedy->Aliases.begin(),
                            F->Remedy->Aliases.end());
      IsSettled &= !F->Source->UncoversMore;
    }
    noteSupportHeaders(Current, Merged, Result.SupportHeaders);
    Result.Edits =
        Pass ? composeEdits(Result.Edits, Current.source().text(), Merged.Edits)
             : std::move(Merged.Edits);
    if (Pass == 0)
      Result.Findings = std::move(Findings);
    if (IsSettled || Env.OnlyFindings)
      return Result;
    Versions.emplace_back(SourceFile(File.path().str(), Result.text()));
  }
  return llvm::createStringError(
      "its fixes keep overlapping, which is a fault in "
      "hipshift; please report it with this file");
}

} // namespace hipshift
