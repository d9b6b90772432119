//===- Actions.cpp - Quick fixes and translations on offer ----------------===//

#include "Server/Actions.h"
#include "Engine/Selection.h"
#include "Server/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {

namespace {

class Offers {
public:
  Offers(Document &Doc, const ActionRequest &Request, Workspace &Files)
      : Doc(Doc), Request(Request), Files(Files), Places(Doc.positions()) {}

  void addQuickFixes();
  void addSelection();
  void addWholeFile();

  json::Array Actions;

private:
  bool wants(StringRef Kind) const;
  json::Value workspaceEdit(ArrayRef<Edit> Edits) const;
  size_t offer(const MissingHeaders &Headers);
  /// Null if \p Result changes nothing.
  json::Object *add(StringRef Title, StringRef Kind, const Revision &Result);

  Document &Doc;
  const ActionRequest &Request;
  Workspace &Files;
  Positions Places;
};

} // namespace

bool Offers::wants(StringRef Kind) const {
  // Editors show actions on the whole source only when asked.
  if (Request.Only.empty())
    return !Request.IsAutomatic || !Kind.starts_with("source");
  return llvm::any_of(Request.Only, [&](const std::string &Wanted) {
    return Kind == Wanted || Kind.starts_with(Wanted + ".");
  });
}

json::Value Offers::workspaceEdit(ArrayRef<Edit> Edits) const {
  json::Array Changes;
  // Editors disagree on the order of edits that touch, so those are joined.
  for (const Edit &E : composeEdits({}, Doc.Text, Edits))
    Changes.push_back(json::Object{{"range", Places.range(E.Range)},
                                   {"newText", asUtf8(E.Text)}});
  if (!Request.TakesVersions)
    return json::Object{
        {"changes", json::Object{{Doc.Uri, std::move(Changes)}}}};
  json::Object Versioned{{"uri", Doc.Uri}, {"version", Doc.Version}};
  return json::Object{
      {"documentChanges",
       json::Array{json::Object{{"textDocument", std::move(Versioned)},
                                {"edits", std::move(Changes)}}}}};
}

size_t Offers::offer(const MissingHeaders &Headers) {
  std::vector<MissingHeaders> &Offered = Doc.HeadersOnOffer;
  if (!llvm::is_contained(Offered, Headers))
    Offered.push_back(Headers);
  return llvm::find(Offered, Headers) - Offered.begin();
}

json::Object *Offers::add(StringRef Title, StringRef Kind,
                          const Revision &Result) {
  // In portable style, a fix may change nothing but the generated header.
  bool NeedsHeaders = !Result.Headers.Texts.empty();
  if (Result.Edits.empty() && (!NeedsHeaders || Result.Findings.empty()))
    return nullptr;
  if (Kind != FileKind && !Result.WasPorted)
    Doc.HalfTranslations.insert(
        llvm::xxh3_64bits(applyEdits(Doc.Text, Result.Edits)));
  json::Object Action{{"title", asUtf8(Title)},
                      {"kind", Kind},
                      {"edit", workspaceEdit(Result.Edits)}};
  if (NeedsHeaders)
    Action["command"] = json::Object{
        {"title", "Write hipshift's support headers"},
        {"command", WriteHeadersCommand},
        {"arguments", json::Array{Doc.Uri, offer(Result.Headers)}}};
  Actions.push_back(std::move(Action));
  return Actions.back().getAsObject();
}

static std::string titleOf(const Finding &F, StringRef Text) {
  constexpr size_t LongestQuote = 60;
  std::string Site = Text.slice(F.Range.Begin, F.Range.End).str();
  bool Fits = !Site.empty() && Site.size() <= LongestQuote &&
              Site.find_first_of("\r\n") == std::string::npos;
  return (Twine(F.hasSafeFix() ? "Translate" : "Fix") +
          (Fits ? " '" + Site + "'" : " this") +
          (F.hasSafeFix() ? "" : ", then review it") + " [" + F.Source->Id +
          "]")
      .str();
}

void Offers::addQuickFixes() {
  // Each costs a translation, and a long menu helps nobody.
  constexpr size_t MostQuickFixes = 8;
  if (!wants(QuickFixKind))
    return;
  SmallVector<const GradedFinding *> Here = findingsAt(Doc, Request.Part);
  llvm::erase_if(Here, [](const Finding *F) { return !F->Remedy; });
  for (const GradedFinding *Chosen :
       ArrayRef(Here).take_front(MostQuickFixes)) {
    Revision Result = Files.rewrite(
        Doc, Workspace::View::Check,
        [&](Finding &F, const SourceFile &, Span Place) {
          return F.Source == Chosen->Source && Place == Chosen->Range;
        });
    if (json::Object *Action =
            add(titleOf(*Chosen, Doc.Text), QuickFixKind, Result)) {
      (*Action)["diagnostics"] = json::Array{diagnosticOf(*Chosen, Places)};
      if (Request.TakesPreferred)
        (*Action)["isPreferred"] = Chosen->hasSafeFix();
    }
  }
}

void Offers::addSelection() {
  if (Request.Part.empty() || !wants(SelectionKind))
    return;
  add("Translate selection to HIP", SelectionKind,
      Files.rewrite(Doc, Workspace::View::Translate,
                    [&](Finding &, const SourceFile &, Span Place) {
                      return overlaps(Place, Request.Part);
                    }));
}

void Offers::addWholeFile() {
  // Editors apply what they ask for on saving, unseen. That must not turn CUDA
  // into HIP.
  if (wants(FileKind) &&
      (!Request.IsAutomatic || llvm::is_contained(Request.Only, FileKind)))
    add("Translate file to HIP", FileKind,
        Files.rewrite(Doc, Workspace::View::Translate));
  if (wants(FixAllKind) &&
      (Doc.Checked->WasPorted || isInPortableTree(Doc.Path)))
    add("Apply all of hipshift's safe fixes", FixAllKind,
        Files.rewrite(Doc, Workspace::View::Check,
                      [](Finding &F, const SourceFile &, Span) {
                        return F.hasSafeFix();
                      }));
}

json::Array actionsFor(Document &Doc, const ActionRequest &Request,
                       Workspace &Files) {
  Offers Found(Doc, Request, Files);
  Found.addQuickFixes();
  Found.addSelection();
  Found.addWholeFile();
  return std::move(Found.Actions);
}

} // namespace hipshift
