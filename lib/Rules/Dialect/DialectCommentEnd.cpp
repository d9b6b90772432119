//===- DialectCommentEnd.cpp - Comments that swallow the next line --------===//

#include "RuleKit/RuleContext.h"
#include "llvm/Support/JSON.h"

namespace hipshift::rules {

/// Whether the last byte of \p Line is the second of a double-byte character.
static bool endsInPair(StringRef Line) {
  size_t At = 0;
  while (At + 1 < Line.size()) {
    const auto Byte = static_cast<unsigned char>(Line[At]);
    At += Byte > 0x80 ? 2 : 1;
  }
  // Half-width kana take one byte in Shift-JIS, whose first bytes lie around
  // them.
  const auto Lead = static_cast<unsigned char>(Line.drop_back().back());
  return At == Line.size() ? Lead > 0x80 : Lead > 0x80 && Lead < 0xA0;
}

static void check(RuleContext &Ctx) {
  const SourceFile &Source = Ctx.file().source();
  for (const Span Comment : Ctx.file().comments()) {
    const StringRef Text = Source.text(Comment);
    const StringRef Line =
        Text.take_until([](char C) { return C == '\r' || C == '\n'; });
    if (!Line.starts_with("//") || !Line.ends_with("\\") ||
        llvm::json::isUTF8(Line) || !endsInPair(Line))
      continue;
    const unsigned End = Comment.Begin + Line.size();
    Ctx.warn({End - 1, End},
             "this comment ends in a double-byte character whose second byte "
             "is a backslash, which hides the next "
             "line from Clang; a full stop now ends it, so check that the line "
             "is meant to run",
             Fix().insert(End, "."));
  }
}

extern const Rule DialectCommentEnd{
    .Id = "dialect-comment-end",
    .Summary = "Keeps a Shift-JIS or GBK comment from swallowing the next line",
    .Documentation = R"(
In Shift-JIS, GBK and Big5, the second byte of a character can be that of a backslash.
A compiler that knows the encoding ends a `//` comment there. Clang joins the next line
to it. hipshift adds a full stop to the comment, and translates that line.
)",
    .Check = check,
    .UncoversMore = true,
};

} // namespace hipshift::rules
