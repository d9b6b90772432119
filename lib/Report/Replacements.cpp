//===- Replacements.cpp - Fixes for clang-apply-replacements --------------===//

#include "Report/Replacements.h"
#include "Headers/Stamp.h"
#include "Source/Encoding.h"
#include "Support/Paths.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/YAMLParser.h"

namespace hipshift {

/// Joins adjacent edits, which clang-apply-replacements treats as a conflict.
static std::vector<Edit> joinTouching(ArrayRef<Edit> Sorted) {
  std::vector<Edit> Joined;
  for (const Edit &E : Sorted) {
    if (Joined.empty() || Joined.back().Range.End != E.Range.Begin) {
      Joined.push_back(E);
      continue;
    }
    Joined.back().Range.End = E.Range.End;
    Joined.back().Text += E.Text;
  }
  return Joined;
}

/// YAML cannot hold invalid UTF-8, so splits \p Whole around such bytes, which
/// stay in place in the file. False if the replaced range lacks one of them.
static bool splitAroundBytes(const Edit &Whole, const SourceFile &File,
                             std::vector<Edit> &Parts) {
  StringRef Text = Whole.Text;
  Span Range = Whole.Range;
  for (size_t Valid = 0; !llvm::json::isUTF8(Text, &Valid);) {
    size_t Kept = File.text(Range).find(Text[Valid]);
    if (Kept == StringRef::npos)
      return false;
    if (Kept || Valid)
      Parts.push_back({{Range.Begin, unsigned(Range.Begin + Kept)},
                       Text.take_front(Valid).str()});
    Range.Begin += Kept + 1;
    Text = Text.drop_front(Valid + 1);
  }
  Parts.push_back({Range, Text.str()});
  return true;
}

static std::string yamlString(StringRef Text) {
  return '"' + llvm::yaml::escape(Text, /*EscapePrintable=*/false) + '"';
}

/// The finding whose fix lies nearest to \p E, if the file has one with a fix.
static const Finding *causeOf(const Edit &E, ArrayRef<Finding> Findings) {
  const Finding *Nearest = nullptr;
  unsigned Least = ~0U;
  for (const Finding &F : Findings) {
    if (!F.Remedy)
      continue;
    for (const Edit &Own : F.Remedy->Edits)
      if (unsigned Distance =
              llvm::AbsoluteDifference(Own.Range.Begin, E.Range.Begin);
          Distance < Least)
        std::tie(Nearest, Least) = std::pair(&F, Distance);
    Nearest = Nearest ? Nearest : &F;
  }
  return Nearest;
}

static Error printFile(raw_ostream &Out, const TreeEntry &Entry,
                       const FileTranslation &Result) {
  std::map<const Finding *, std::vector<Edit>> ByCause;
  for (const Edit &E : joinTouching(Result.Edits))
    if (!llvm::json::isUTF8(Entry.Path) ||
        !splitAroundBytes(E, *Result.Original,
                          ByCause[causeOf(E, Result.Findings)]))
      return llvm::createStringError(
          "cannot export the fixes for '" + Entry.Name +
          "': YAML cannot hold text that is not UTF-8; use --fix");
  std::string Path = yamlString(Entry.Path);
  for (const auto &[Cause, Edits] : ByCause) {
    Out << "\n  - DiagnosticName: " << (Cause ? Cause->Source->Id : "hipshift")
        << "\n    Level: "
        << (Cause && Cause->Level == Severity::Error ? "Error" : "Warning")
        << "\n    DiagnosticMessage:"
        << "\n      Message: "
        << yamlString(Cause ? decodeText(Cause->Message) : "")
        << "\n      FilePath: " << Path
        << "\n      FileOffset: " << (Cause ? Cause->Range.Begin : 0)
        << "\n      Replacements:";
    for (const Edit &E : Edits)
      Out << "\n        - FilePath: " << Path
          << "\n          Offset: " << E.Range.Begin
          << "\n          Length: " << E.Range.size()
          << "\n          ReplacementText: " << yamlString(E.Text);
  }
  return Error::success();
}

Expected<std::string> replacementsYaml(const Translation &T) {
  std::string List;
  llvm::raw_string_ostream Out(List);
  for (const Translation::Item &I : T.items())
    if (I.Result)
      if (Error Failure = printFile(Out, I.Entry, *I.Result))
        return Failure;
  return "---\nMainSourceFile: ''\nDiagnostics:" +
         (List.empty() ? " []" : List) + "\n...\n";
}

std::vector<EmbeddedFile> missingSupportFiles(const Translation &T) {
  std::vector<EmbeddedFile> Files = T.supportHeaders();
  llvm::erase_if(Files, [&](const EmbeddedFile &Needed) {
    return isUpToDate(Needed, T.root());
  });
  return Files;
}

} // namespace hipshift
