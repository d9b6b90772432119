//===- CheckJson.cpp - Findings and effort, for programs ------------------===//

#include "Headers/SupportHeaders.h"
#include "Report/CheckReports.h"
#include "Source/Encoding.h"
#include "llvm/Support/JSON.h"

namespace hipshift {

using llvm::json::OStream;

constexpr int FormatVersion = 1;

static void printFix(OStream &Json, const Finding &F) {
  Json.attribute("safe", F.hasSafeFix());
  Json.attributeArray("edits", [&] {
    for (const Edit &E : F.Remedy->Edits)
      Json.object([&] {
        Json.attribute("offset", E.Range.Begin);
        Json.attribute("length", E.Range.size());
        Json.attribute("text", decodeText(E.Text));
      });
  });
  Json.attributeArray("supportHeaders", [&] {
    for (StringRef Header : F.Remedy->Includes)
      if (isSupportHeader(Header))
        Json.value(Header);
  });
}

static void printDiagnostic(OStream &Json, const Diagnostic &D) {
  Position Begin = D.File->position(D.What.Range.Begin);
  Position End = D.File->position(D.What.Range.End);
  Json.attribute("file", decodeText(D.Entry->Name));
  Json.attribute("line", Begin.Line);
  Json.attribute("column", Begin.Column);
  Json.attribute("endLine", End.Line);
  Json.attribute("endColumn", End.Column);
  Json.attribute("rule", D.What.Source->Id);
  Json.attribute("level", levelName(D.Level));
  Json.attribute("message", decodeText(D.What.Message));
  if (D.What.Remedy)
    Json.attributeObject("fix", [&] { printFix(Json, D.What); });
}

static void printEffort(OStream &Json, const Effort &Work) {
  Json.attribute("errors", Work.Errors);
  Json.attribute("warnings", Work.Warnings);
  Json.attribute("automatic", Work.Automatic);
}

static void printTable(OStream &Json, StringRef Key,
                       const std::map<StringRef, Effort> &Table) {
  for (const auto &[Name, Work] : Table)
    Json.object([&] {
      Json.attribute(Key, decodeText(Name));
      printEffort(Json, Work);
    });
}

void printCheckJson(raw_ostream &Out, const Check &Result, bool Passed) {
  constexpr StringLiteral Kinds[] = {"cuda", "portable", "hip"};
  Tally Work = Result.tally();
  OStream Json(Out, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("version", FormatVersion);
    Json.attribute("tree", Kinds[llvm::to_underlying(Result.Kind)]);
    Json.attribute("passed", Passed);
    Json.attributeArray("findings", [&] {
      for (const Diagnostic &D : Result.Diagnostics)
        Json.object([&] { printDiagnostic(Json, D); });
    });
    Json.attributeArray("problems", [&] {
      for (const FileProblem &Problem : Result.Problems)
        Json.object([&] {
          Json.attribute("file", decodeText(Problem.Name));
          Json.attribute("message", decodeText(Problem.Message));
        });
    });
    Json.attributeObject("summary", [&] {
      Json.attribute("files", Result.Files);
      printEffort(Json, Work.Total);
      Json.attribute("fixed", Result.Fixed);
      Json.attribute("baselined", Result.Baselined);
      Json.attribute("suppressed", Result.Suppressed);
      Json.attributeArray("byRule",
                          [&] { printTable(Json, "rule", Work.ByRule); });
      Json.attributeArray("byFile",
                          [&] { printTable(Json, "file", Work.ByFile); });
    });
  });
  Out << '\n';
}

} // namespace hipshift
