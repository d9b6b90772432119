//===- Diagnostics.cpp - Findings as an editor shows them -----------------===//

#include "Server/Diagnostics.h"
#include "Engine/Selection.h"

namespace hipshift {

static lsp::DiagnosticSeverity severityOf(Severity Level) {
  switch (Level) {
  case Severity::Translated:
    return lsp::DiagnosticSeverity::Information;
  case Severity::Warning:
    return lsp::DiagnosticSeverity::Warning;
  case Severity::Error:
    return lsp::DiagnosticSeverity::Error;
  }
  llvm_unreachable("no such severity");
}

static json::Object diagnostic(lsp::Range Range, Severity Level,
                               StringRef Text) {
  return json::Object{{"range", Range},
                      {"severity", static_cast<int>(severityOf(Level))},
                      {"source", "hipshift"},
                      {"message", textValue(Text)}};
}

json::Value diagnosticOf(const GradedFinding &F, const Positions &Places) {
  json::Object Result = diagnostic(Places.range(F.Range), F.Grade, F.Message);
  Result["code"] = F.Source->Id;
  return Result;
}

json::Array diagnosticsOf(const Document &Doc) {
  json::Array All;
  if (!Doc.Checked->Problem.empty())
    All.push_back(diagnostic({}, Severity::Warning, Doc.Checked->Problem));
  Positions Places = Doc.positions();
  for (const GradedFinding &F : Doc.Checked->Findings)
    All.push_back(diagnosticOf(F, Places));
  return All;
}

SmallVector<const GradedFinding *> findingsAt(const Document &Doc, Span Part) {
  SmallVector<const GradedFinding *> Found;
  for (const GradedFinding &F : Doc.Checked->Findings)
    if (Part.empty() ? F.Range.contains(Part) : overlaps(F.Range, Part))
      Found.push_back(&F);
  return Found;
}

} // namespace hipshift
