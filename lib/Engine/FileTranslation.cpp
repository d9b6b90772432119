//===- FileTranslation.cpp - Running the rules over one file --------------===//

#include "Engine/FileTranslation.h"
#include "Engine/Merge.h"
#include "Engine/Ported.h"
#include "Headers/SupportHeaders.h"
#include <deque>

namespace hipshift {

static void noteSupportHeaders(const SyntaxFile &File,
                               const MergedFixes &Merged,
                               std::set<std::string> &Headers) {
  // Those that it already names count too, so a second run mends a lost folder.
  for (const Include &I : File.directives().Includes)
    if (size_t At = I.path().rfind("hipshift/"); At != StringRef::npos)
      Headers.emplace(I.path().substr(At));
  for (const Finding *F : Merged.Applied)
    for (const std::string &Header : F->Remedy->Includes)
      if (isSupportHeader(Header))
        Headers.insert(Header);
}

Expected<FileTranslation>
translateFile(const SyntaxFile &File, const Environment &Env, bool AssumeCuda) {
  if (const Token *Stray = File.directives().Unbalanced)
    return llvm::createStringError(
        "the #" + Stray->Text + " on line " +
        Twine(File.source().position(Stray->Range.Begin).Line) +
        " has no matching " +
        (Stray->Text.starts_with("if") ? "#endif" : "#if or #endif"));

  FileTranslation Result{&File};
  Result.WasPorted = File.source().language() == Language::Hip ||
                     (!AssumeCuda && isPorted(File, Env.Names, Env.For));

  // Fixes that overlap are made in turn, each on the text that the last left.
  constexpr unsigned MostPasses = 32;
  std::deque<SyntaxFile> Versions;
  for (unsigned Pass = 0; Pass < MostPasses; ++Pass) {
    const SyntaxFile &Current = Pass ? Versions.back() : File;
    RuleContext Ctx(Current, Env, Result.WasPorted);
    std::vector<Finding> Findings = Ctx.runRules();
    MergedFixes Merged = mergeFixes(Findings, Ctx);
    Result.LostFacts |= Ctx.facts().hasCrashed();
    for (const Finding *F : Merged.Applied)
      ++Result.FixCounts[F->Source->Id];
    noteSupportHeaders(Current, Merged, Result.SupportHeaders);
    Result.Edits =
        Pass ? composeEdits(Result.Edits, Current.source().text(), Merged.Edits)
             : std::move(Merged.Edits);
    if (Pass == 0)
      Result.Findings = std::move(Findings);
    if (Merged.Deferred.empty())
      return Result;
    Versions.emplace_back(SourceFile(File.path().str(), Result.text()));
  }
  return llvm::createStringError(
      "its fixes keep overlapping, which is a fault in "
      "hipshift; please report it with this file");
}

} // namespace hipshift
