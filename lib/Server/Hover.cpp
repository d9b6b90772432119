//===- Hover.cpp - What a CUDA name becomes -------------------------------===//

#include "Server/Hover.h"
#include "Core/Rule.h"
#include "Mappings/Intrinsics.h"
#include "Mappings/Mappings.h"
#include "Report/Explain.h"
#include "Server/Diagnostics.h"
#include "Syntax/Ownership.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

/// What `hipshift explain` says about \p T, if that is one of CUDA's names.
static std::string explainToken(const Token &T, const TranslationUnit &Unit) {
  Mappings Names;
  StringRef Topic = T.Text;
  bool IsKnown = false;
  if (T.What == Token::Kind::HeaderName) {
    Topic = Topic.trim("<>\"");
    IsKnown = Names.findHeader(Topic).has_value();
  } else if (T.isIdentifier()) {
    IsKnown = (Names.findName(Topic) || explainIntrinsic(Topic)) &&
              Ownership(Unit).ownerOf(T) != Owner::User;
  }
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  if (IsKnown)
    llvm::consumeError(explain(Out, Topic));
  return Text;
}

/// Plain text as a paragraph. In Markdown, `__x__` would be bold.
static std::string paragraph(StringRef Text, bool IsMarkdown) {
  std::string Escaped;
  for (char C : Text.trim()) {
    if (IsMarkdown && StringRef("\\`*_<[").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped + "\n\n";
}

/// The lines that the fix of \p F touches, as they will be.
static std::string preview(const Finding &F, const SourceFile &File) {
  Span Lines = File.lineAt(F.Range.Begin);
  std::vector<Edit> Edits = F.Remedy->Edits;
  for (const Edit &E : Edits)
    Lines = {std::min(Lines.Begin, File.lineAt(E.Range.Begin).Begin),
             std::max(Lines.End, File.lineAt(E.Range.End).End)};
  for (Edit &E : Edits)
    E.Range = {std::max(E.Range.Begin, Lines.Begin) - Lines.Begin,
               std::max(E.Range.End, Lines.Begin) - Lines.Begin};
  return StringRef(applyEdits(File.text(Lines), Edits)).trim().str();
}

static std::string describe(const Finding &F, const SourceFile &File,
                            bool IsMarkdown) {
  constexpr size_t MostLines = 10;
  const std::string Id = F.Source->Id.str();
  std::string Text = (IsMarkdown ? "**" + Id + "**" : Id) + ": " +
                     paragraph(F.Message, IsMarkdown);
  if (!F.Remedy || F.Remedy->Edits.empty())
    return Text;
  if (std::string Code = preview(F, File);
      StringRef(Code).count('\n') < MostLines)
    Text += (IsMarkdown ? "```cpp\n" + Code + "\n```" : Code) + "\n\n";
  return Text;
}

json::Value hoverAt(const Document &Doc, const TranslationUnit &Unit,
                    unsigned Offset, bool IsMarkdown) {
  const Token &T = Unit.file().tokenAt(Offset);
  if (!T.Range.contains(Offset))
    return nullptr;
  std::string Text;
  if (std::string Known = explainToken(T, Unit); !Known.empty())
    Text = paragraph(Known, IsMarkdown);
  for (const Finding *F : findingsAt(Doc, T.Range))
    Text += describe(*F, Unit.file().source(), IsMarkdown);
  if (Text.empty())
    return nullptr;
  return json::Object{
      {"contents", json::Object{{"kind", IsMarkdown ? "markdown" : "plaintext"},
                                {"value", asUtf8(StringRef(Text).trim())}}},
      {"range", Doc.positions().range(T.Range)}};
}

} // namespace hipshift
