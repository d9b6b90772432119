//===- Check.cpp - What a tree's findings amount to -----------------------===//

#include "Check/Check.h"
#include "Engine/Merge.h"
#include "Support/Enclosing.h"
#include "llvm/ADT/MapVector.h"

namespace hipshift {

static bool isInBuild(const TreeEntry &Entry) {
  return Entry.What != TreeEntry::Kind::Source && !Entry.isSkipped();
}

/// The least finding that counts in the build files of a HIP tree, if any does.
static std::optional<Severity> leastInBuild(const Translation &T) {
  if (findFolderWith("hipshift/hip.cmake", T.root()) ||
      findFolderWith("hipshift/hipcc.sh", T.root()))
    return Severity::Translated;
  // A hand-written build often has a path for nvcc, which is no fault.
  const bool HasPathForNvcc =
      llvm::any_of(T.items(), [](const Translation::Item &I) {
        return isInBuild(I.Entry) && I.Result && !I.Result->Edits.empty();
      });
  return HasPathForNvcc ? std::nullopt : std::optional(Severity::Error);
}

Check::Check(const Translation &T, const Settings &Project, TreeKind Kind)
    : Kind(Kind), Problems(T.problems()) {
  for (FileProblem &Problem : Problems)
    if (StringRef Cause = Problem.Message;
        Cause.consume_front("not translated"))
      Problem.Message = ("not checked" + Cause).str();
  const std::optional<Severity> InBuild =
      Kind == TreeKind::Hip ? leastInBuild(T) : Severity::Translated;
  for (const Translation::Item &I : T.items())
    if (I.Result)
      add(I.Entry, *I.Result, Project,
          isInBuild(I.Entry) ? InBuild : Severity::Translated);
}

void Check::add(const TreeEntry &Entry, const FileTranslation &Result,
                const Settings &Project, std::optional<Severity> Least) {
  const auto Counts = [&](const Finding &F) {
    return Least && F.Level >= *Least;
  };
  CheckedFile File{Policy(*Result.Original, Project), Entry.Name,
                   Kind == TreeKind::Cuda && !Result.WasPorted,
                   Least != Severity::Translated &&
                       llvm::none_of(Result.Findings, Counts)};
  if (File.IsLeftAlone) {
    ByPath.emplace(Entry.Path, std::move(File));
    return;
  }
  Files += !Entry.isSkipped();
  if (File.AwaitsPort)
    File.Automatic = Result.FixCounts;
  for (const Finding &F : llvm::make_filter_range(Result.Findings, Counts)) {
    bool IsSilenced = File.Wishes.silences(F, F.Range.Begin, File.AwaitsPort);
    bool IsAutomatic = File.AwaitsPort && F.Level == Severity::Translated;
    if (unsigned &Count = File.Automatic[F.Source->Id];
        Count && F.Remedy && (IsSilenced || !IsAutomatic))
      --Count;
    if (IsSilenced)
      ++Suppressed;
    else if (!IsAutomatic)
      Diagnostics.push_back(
          {&Entry, Result.Original, F, File.Wishes.levelOf(F)});
  }
  ByPath.emplace(Entry.Path, std::move(File));
}

bool Check::fails(Severity Threshold) const {
  return !Problems.empty() ||
         llvm::any_of(Diagnostics, [&](const Diagnostic &D) {
           return D.Level >= Threshold;
         });
}

Tally Check::tally() const {
  Tally Result;
  auto Count = [&](StringRef Rule, StringRef File, unsigned Effort::*Column,
                   unsigned Amount) {
    for (Effort *Row :
         {&Result.ByRule[Rule], &Result.ByFile[File], &Result.Total})
      Row->*Column += Amount;
  };
  for (const CheckedFile &File : llvm::make_second_range(ByPath))
    for (auto [Rule, Edits] : File.Automatic)
      if (Edits)
        Count(Rule, File.Name, &Effort::Automatic, Edits);
  for (const Diagnostic &D : Diagnostics)
    Count(D.What.Source->Id, D.Entry->Name,
          D.Level == Severity::Error ? &Effort::Errors : &Effort::Warnings, 1);
  return Result;
}

FindingFilter Check::fixFilter(bool AlsoUnsafe) const {
  return
      [this, AlsoUnsafe](Finding &F, const SourceFile &Original, Span Place) {
        if (!AlsoUnsafe && !F.hasSafeFix())
          F.Remedy.reset();
        auto Known = ByPath.find(Original.path());
        if (Known == ByPath.end())
          return true;
        const CheckedFile &File = Known->second;
        return !File.IsLeftAlone &&
               !File.Wishes.silences(F, Place.Begin, File.AwaitsPort);
      };
}

/// Where the byte at \p Offset is once the edits are made.
static unsigned editedOffset(ArrayRef<Edit> Sorted, unsigned Offset) {
  int Shift = 0;
  for (const Edit &E : Sorted) {
    if (Offset < E.Range.End)
      return std::min(Offset, E.Range.Begin) + Shift;
    Shift += E.Text.size() - E.Range.size();
  }
  return Offset + Shift;
}

void Check::noteFixes(const Translation &Applied, bool AlsoUnsafe) {
  llvm::erase_if(Diagnostics, [&](const Diagnostic &D) {
    // A translation that comes with a warning still wants its review.
    return D.What.hasSafeFix() ||
           (AlsoUnsafe && D.What.Remedy && D.What.Source->OnlyLints);
  });
  for (CheckedFile &File : llvm::make_second_range(ByPath))
    File.Automatic.clear();

  llvm::StringMap<std::pair<const SourceFile *, ArrayRef<Edit>>> Changed;
  for (const Translation::Item &I : Applied.items()) {
    if (!I.Result)
      continue;
    Fixed += llvm::sum_of(llvm::make_second_range(I.Result->FixCounts), 0U);
    if (I.Result->Edits.empty())
      continue;
    FixedFiles.push_back(
        std::make_unique<SourceFile>(I.Entry.Path, I.Result->text()));
    Changed[I.Entry.Path] = {FixedFiles.back().get(), I.Result->Edits};
  }
  for (Diagnostic &D : Diagnostics) {
    UnsafeFixesLeft += !AlsoUnsafe && D.What.Remedy;
    D.What.Remedy.reset();
    if (auto [File, Edits] = Changed.lookup(D.Entry->Path); File) {
      Span &Range = D.What.Range;
      unsigned Begin = editedOffset(Edits, Range.Begin);
      Range = {Begin, std::max(Begin, editedOffset(Edits, Range.End))};
      D.File = File;
    }
  }
}

void Check::completeFixes(const Translation &T, const Target &For) {
  Mappings Names;
  Environment Env{T.tree(), Names, For, T.root().str()};
  llvm::MapVector<const SyntaxFile *, SmallVector<Finding *>> NeedHeaders;
  for (Diagnostic &D : Diagnostics) {
    std::optional<Fix> &Remedy = D.What.Remedy;
    if (Remedy && Remedy->Includes.empty())
      finishEdits(Remedy->Edits, *D.File);
    else if (Remedy)
      NeedHeaders[llvm::cantFail(T.tree().load(D.Entry->Path))].push_back(
          &D.What);
  }
  auto Files = llvm::to_vector(NeedHeaders.keys());
  T.tree().forEach(Files, /*Jobs=*/1, [&](size_t Index) {
    RuleContext Ctx(*Files[Index], Env, false);
    for (Finding *F : NeedHeaders[Files[Index]])
      F->Remedy->Edits = mergeFixes(*F, Ctx).Edits;
  });
}

} // namespace hipshift
