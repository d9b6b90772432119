//===- DialectDoubleByte.cpp - Characters that end in a backslash ---------===//

#include "RuleKit/RuleContext.h"
#include "llvm/Support/JSON.h"

namespace hipshift::rules {

/// The offsets of the backslashes in \p Text that are the second byte of a
/// character.
static SmallVector<unsigned> hiddenBackslashes(StringRef Text) {
  SmallVector<unsigned> Found;
  bool WasPaired = false;
  for (unsigned At = 0; At + 1 < Text.size(); ++At) {
    const auto Byte = static_cast<unsigned char>(Text[At]);
    // After a kana of one byte, Shift-JIS seems out of step.
    const bool IsFirst =
        Byte > 0x80 &&
        (!WasPaired ||
         (Byte < 0xA0 && At > 0 && Text[At + 1] == '\\' &&
          static_cast<unsigned char>(Text[At - 1]) - 0xA1U < 0x3F));
    if (IsFirst && Text[At + 1] == '\\')
      Found.push_back(At + 1);
    WasPaired = IsFirst;
  }
  return Found;
}

static StringRef restOfLine(const SourceFile &Source, unsigned From) {
  return Source.text({From, Source.lineAt(From).End}).rtrim();
}

static void checkComment(Span Comment, bool MayBeUtf8, RuleContext &Ctx) {
  const SourceFile &Source = Ctx.file().source();
  const StringRef Line = restOfLine(Source, Comment.Begin);
  if (!Line.starts_with("//") || !Line.ends_with("\\") ||
      !llvm::is_contained(hiddenBackslashes(Line), Line.size() - 1))
    return;
  const unsigned End = Comment.Begin + Line.size();
  if (MayBeUtf8) {
    const StringRef Hidden = Source.text({End, Comment.End}).trim();
    if (!Hidden.empty() && !Hidden.starts_with("//"))
      Ctx.warn({End - 1, End},
               "Clang joins the next line to this comment, but in Shift-JIS or "
               "GBK the backslash is half of a character; end the comment with "
               "a full stop if that line is code, else start it with '//'");
    return;
  }
  Ctx.warn({End - 1, End},
           "this comment ends in a double-byte character whose second byte is "
           "a backslash, which hides the next "
           "line from Clang; a full stop now ends it, so check that the line "
           "is meant to run",
           Fix().insert(End, "."));
}

static void checkString(const Token &String, RuleContext &Ctx) {
  const StringRef Line = restOfLine(Ctx.file().source(), String.Range.Begin);
  for (const unsigned At : hiddenBackslashes(Line))
    if (At < String.Range.size() && Line.substr(At + 1).starts_with("\"") &&
        Line.drop_front(At + 2).count('"') % 2 == 0)
      // The rest of the line is misread, so this edit must outrank all others
      // there.
      return Ctx.warn(
          String.Range,
          "this string ends in a double-byte character whose second byte is a "
          "backslash, which Clang "
          "takes for an escape; it is now doubled, so check the string's other "
          "characters",
          Fix().replace(
              {String.Range.Begin, unsigned(String.Range.Begin + Line.size())},
              Line.take_front(At) + "\\" + Line.drop_front(At)));
}

static void check(RuleContext &Ctx) {
  const bool MayBeUtf8 = llvm::json::isUTF8(Ctx.file().source().text());
  for (const Span Comment : Ctx.file().comments())
    checkComment(Comment, MayBeUtf8, Ctx);
  if (MayBeUtf8)
    return;
  for (const Token &T : Ctx.file().tokens())
    if (T.Text.starts_with("\""))
      checkString(T, Ctx);
}

extern const Rule DialectDoubleByte{
    .Id = "dialect-double-byte",
    .Summary = "Keeps Shift-JIS or GBK text from swallowing the code after it",
    .Documentation = R"(
In Shift-JIS, GBK and Big5, the second byte of a character can be that of a backslash.
A compiler that knows the encoding reads one character. Clang joins the next line to a
`//` comment that ends so, and reads on past the end of such a string. hipshift adds a
full stop to the comment, or doubles the byte in the string, and translates what was hidden.
A file that is valid UTF-8 too can be read both ways, so there such a comment is only reported.
)",
    .Check = check,
    .UncoversMore = true,
};

} // namespace hipshift::rules
