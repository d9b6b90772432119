//===- Sarif.cpp - Findings as SARIF 2.1.0 --------------------------------===//

#include "Check/Baseline.h"
#include "Headers/SupportHeaders.h"
#include "Report/CheckReports.h"
#include "Source/Encoding.h"
#include "Support/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {

using llvm::json::Array;
using llvm::json::Object;

constexpr StringLiteral RootId = "%SRCROOT%";

static std::string uriPath(StringRef Path) {
  std::string Uri;
  for (char C : Path)
    Uri += llvm::isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + llvm::toHex(StringRef(&C, 1));
  return Uri;
}

/// Single braces would mark a placeholder.
static Object message(StringRef Text) {
  std::string Escaped;
  for (char C : decodeText(Text))
    Escaped.append(C == '{' || C == '}' ? 2 : 1, C);
  return Object{{"text", Escaped}};
}

static Object describe(const Rule &R) {
  StringRef Help = R.Documentation.trim();
  return Object{{"id", R.Id},
                {"shortDescription", Object{{"text", R.Summary}}},
                {"fullDescription", Object{{"text", Help.split("\n\n").first}}},
                {"help", Object{{"text", Help}, {"markdown", Help}}}};
}

namespace {

class SarifRun {
public:
  explicit SarifRun(StringRef Base) : Base(Base) {}

  Object build(const Check &Result, StringRef ToolVersion);

private:
  Object artifact(StringRef Path) const;
  Object region(const SourceFile &File, Span Range);
  Object fix(const Diagnostic &D);
  std::string fingerprint(const Diagnostic &D);
  Object result(const Diagnostic &D);

  StringRef Base;
  CharacterPositions Places;
  llvm::SetVector<const Rule *> Rules;
  llvm::SetVector<const SourceFile *> Files;
  llvm::StringMap<unsigned> Occurrences;
};

} // namespace

Object SarifRun::artifact(StringRef Path) const {
  if (!isWithin(Path, Base))
    return Object{{"uri", "file://" + uriPath(Path)}};
  return Object{{"uri", uriPath(relativePath(Path, Base))},
                {"uriBaseId", RootId}};
}

Object SarifRun::region(const SourceFile &File, Span Range) {
  Position Begin = Places.at(File, Range.Begin),
           End = Places.at(File, Range.End);
  return Object{{"startLine", Begin.Line},
                {"startColumn", Begin.Column},
                {"endLine", End.Line},
                {"endColumn", End.Column}};
}

Object SarifRun::fix(const Diagnostic &D) {
  Array Replacements;
  // From the end, so that no replacement moves the text of the next.
  for (const Edit &E : llvm::reverse(D.What.Remedy->Edits))
    Replacements.push_back(
        Object{{"deletedRegion", region(*D.File, E.Range)},
               {"insertedContent", Object{{"text", decodeText(E.Text)}}}});
  std::string Description =
      D.What.hasSafeFix() ? "Safe fix." : "Unsafe fix: review the result.";
  if (llvm::any_of(D.What.Remedy->Includes, isSupportHeader))
    Description +=
        " It uses a support header, which 'hipshift check --fix' writes.";
  return Object{{"description", message(Description)},
                {"artifactChanges",
                 Array{Object{{"artifactLocation", artifact(D.Entry->Path)},
                              {"replacements", std::move(Replacements)}}}}};
}

/// Stays the same when the line moves.
std::string SarifRun::fingerprint(const Diagnostic &D) {
  std::string Key = llvm::join_items('\n', relativePath(D.Entry->Path, Base),
                                     D.What.Source->Id, codeOf(D));
  return llvm::utohexstr(llvm::xxh3_64bits(Key), /*LowerCase=*/true) + ":" +
         std::to_string(++Occurrences[Key]);
}

Object SarifRun::result(const Diagnostic &D) {
  Rules.insert(D.What.Source);
  Files.insert(D.File);
  Object Place{{"artifactLocation", artifact(D.Entry->Path)},
               {"region", region(*D.File, D.What.Range)}};
  Object Result{
      {"ruleId", D.What.Source->Id},
      {"ruleIndex", llvm::find(Rules, D.What.Source) - Rules.begin()},
      {"level", levelName(D.Level)},
      {"message", message(D.What.Message)},
      {"locations", Array{Object{{"physicalLocation", std::move(Place)}}}},
      {"partialFingerprints", Object{{"hipshiftLine/v1", fingerprint(D)}}}};
  if (D.What.Remedy && !D.What.Remedy->Edits.empty())
    Result["fixes"] = Array{fix(D)};
  return Result;
}

Object SarifRun::build(const Check &Result, StringRef ToolVersion) {
  Array Results, Descriptions, Artifacts, Notifications;
  for (const Diagnostic &D : Result.Diagnostics)
    Results.push_back(result(D));
  for (const Rule *R : Rules)
    Descriptions.push_back(describe(*R));
  for (const SourceFile *File : Files)
    Artifacts.push_back(
        Object{{"location", artifact(File->path())},
               {"encoding", Places.isUtf8(*File) ? "utf-8" : "iso-8859-1"}});
  for (const FileProblem &Problem : Result.Problems) {
    Object Place{{"artifactLocation", artifact(absolutePath(Problem.Name))}};
    Notifications.push_back(Object{
        {"level", "error"},
        {"message", message(Problem.Message)},
        {"locations", Array{Object{{"physicalLocation", std::move(Place)}}}}});
  }
  Object Driver{{"name", "hipshift"},
                {"version", ToolVersion},
                {"rules", std::move(Descriptions)}};
  Object Invocation{{"executionSuccessful", Result.Problems.empty()},
                    {"toolExecutionNotifications", std::move(Notifications)}};
  Object Root{{"uri", "file://" + uriPath(Base.rtrim('/')) + "/"}};
  return Object{{"tool", Object{{"driver", std::move(Driver)}}},
                {"invocations", Array{std::move(Invocation)}},
                {"originalUriBaseIds", Object{{RootId, std::move(Root)}}},
                {"columnKind", "utf16CodeUnits"},
                {"artifacts", std::move(Artifacts)},
                {"results", std::move(Results)}};
}

void printSarif(raw_ostream &Out, const Check &Result, StringRef Base,
                StringRef ToolVersion) {
  llvm::json::OStream(Out, /*IndentSize=*/2)
      .value(
          Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Array{SarifRun(Base).build(Result, ToolVersion)}}});
  Out << '\n';
}

} // namespace hipshift
