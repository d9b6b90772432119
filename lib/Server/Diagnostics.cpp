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

static void write(json::OStream &Out, StringRef Key, lsp::Position At) {
  Out.attributeObject(Key, [&] {
    Out.attribute("line", At.line);
    Out.attribute("character", At.character);
  });
}

/// Streamed, because a thousand json::Objects take tens of milliseconds.
static void write(json::OStream &Out, const GradedFinding &F,
                  const Positions &Places) {
  Out.object([&] {
    Out.attributeObject("range", [&] {
      write(Out, "start", Places.position(F.Range.Begin));
      write(Out, "end", Places.position(F.Range.End));
    });
    Out.attribute("severity", static_cast<int>(severityOf(F.Grade)));
    Out.attribute("source", "hipshift");
    if (F.Source)
      Out.attribute("code", F.Source->Id);
    Out.attribute("message", asUtf8(F.Message));
  });
}

json::Value diagnosticOf(const GradedFinding &F, const Positions &Places) {
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  json::OStream Out(Stream);
  write(Out, F, Places);
  return llvm::cantFail(json::parse(Text));
}

void publishDiagnostics(Connection &Editor, const Document &Doc) {
  Positions Places = Doc.positions();
  Editor.notify("textDocument/publishDiagnostics", [&](json::OStream &Out) {
    Out.attribute("uri", Doc.Uri);
    Out.attribute("version", Doc.Version);
    Out.attributeArray("diagnostics", [&] {
      if (!Doc.Checked)
        return;
      if (!Doc.Checked->Problem.empty())
        write(Out, {{.Message = Doc.Checked->Problem}, Severity::Warning},
              Places);
      for (const GradedFinding &F : Doc.Checked->Findings)
        write(Out, F, Places);
    });
  });
}

SmallVector<const GradedFinding *> findingsAt(const Document &Doc, Span Part) {
  SmallVector<const GradedFinding *> Found;
  for (const GradedFinding &F : Doc.Checked->Findings)
    if (Part.empty() ? F.Range.contains(Part) : overlaps(F.Range, Part))
      Found.push_back(&F);
  return Found;
}

} // namespace hipshift
