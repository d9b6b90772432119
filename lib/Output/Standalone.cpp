//===- Standalone.cpp - A translation that needs no other file ------------===//

#include "Output/Standalone.h"
#include "Syntax/SyntaxFile.h"

namespace hipshift {

/// The name of the support header that \p I would mean.
static std::string headerName(const Include &I, bool InSupportHeader) {
  if (size_t At = I.path().rfind("hipshift/"); At != StringRef::npos)
    return I.path().substr(At).str();
  return InSupportHeader && !I.isAngled() ? ("hipshift/" + I.path()).str() : "";
}

/// \p Open holds the headers being expanded, which may include each other.
static std::string expand(StringRef Text, ArrayRef<EmbeddedFile> Headers,
                          SmallVector<StringRef> &Open) {
  SyntaxFile File(SourceFile("", Text.str()));
  std::vector<Edit> Edits;
  for (const Include &I : File.directives().Includes) {
    const auto *Header = std::ranges::find(
        Headers, StringRef(headerName(I, !Open.empty())), &EmbeddedFile::Name);
    if (Header == Headers.end())
      continue;
    Edit &Inlined = Edits.emplace_back(Edit{I.span()});
    if (llvm::is_contained(Open, Header->Name))
      continue;
    Open.push_back(Header->Name);
    Inlined.Text = expand(Header->Text, Headers, Open);
    Open.pop_back();
    // A support header starts by switching hipshift off.
    if (Open.empty())
      Inlined.Text += "// hipshift: on\n";
  }
  finishEdits(Edits, File.source());
  return applyEdits(Text, Edits);
}

void printStandalone(raw_ostream &Out, StringRef Text,
                     ArrayRef<EmbeddedFile> Headers) {
  SmallVector<StringRef> Open;
  Out << expand(Text, Headers, Open);
}

} // namespace hipshift
