//===- LockstepEdits.cpp - Placing lockstep.h's statements ----------------===//

#include "Rules/Warp/Detail/LockstepEdits.h"

namespace hipshift::warp {

void insertBefore(const Token &Next, const Twine &Statement,
                  const SyntaxFile &File, Fix &Into) {
  const SourceFile &Source = File.source();
  const unsigned At = Next.Range.Begin;
  const StringRef Indent = Source.indentationAt(At);
  if (Next.InDirective || Source.lineAt(At).Begin + Indent.size() != At)
    Into.insert(At, Statement + " ");
  else
    Into.insert(At, Statement + "\n" + Indent);
}

static bool endsLine(const Token &T, const SyntaxFile &File) {
  const Span Line = File.source().lineAt(T.Range.Begin);
  return !T.InDirective && T.next().Range.Begin >= Line.End &&
         !File.source().text({T.Range.End, Line.End}).contains("/*");
}

void insertAfter(const Token &Last, const Twine &Statement,
                 const Token &Aligned, const SyntaxFile &File, Fix &Into) {
  const SourceFile &Source = File.source();
  const Span Line = Source.lineAt(Last.Range.Begin);
  if (endsLine(Last, File))
    Into.insert(Line.Begin + Source.text(Line).rtrim("\r\n").size(),
                "\n" + Source.indentationAt(Aligned.Range.Begin) + Statement);
  else
    Into.insert(Last.Range.End, " " + Statement);
}

std::optional<Fix> reconverge(const Loop &L, const SyntaxFile &File) {
  constexpr StringLiteral Marker = "HIPSHIFT_RECONVERGE";
  if (L.Body.empty() || L.Body.front().next().is(Marker))
    return std::nullopt;
  Fix Remedy;
  const Token &First = L.Body.front();
  const SourceFile &Source = File.source();
  const bool HasOwnLine =
      !First.InDirective &&
      Source.position(First.Range.Begin).Line >
          Source.position(First.previous().Range.Begin).Line;
  const Token &Next = skipDirectives(First.next());
  if (First.is("{") && !Next.is("}") && endsLine(First, File))
    insertAfter(First, Marker + ";", Next, File, Remedy);
  else if (First.is("{"))
    insertBefore(First.next(), Marker + ";", File, Remedy);
  else if (HasOwnLine)
    Remedy
        .insert(First.previous().Range.End,
                " {\n" + Source.indentationAt(First.Range.Begin) + Marker + ";")
        .insert(L.Body.back().Range.End,
                "\n" + Source.indentationAt(L.Keyword->Range.Begin) + "}");
  else
    Remedy.wrap(L.Body, "{ " + Marker + "; ", " }");
  return Remedy.include(LockstepHeader);
}

Fix reconvergeAfter(const Token &If, const Token &Last,
                    const SyntaxFile &File) {
  Fix Remedy;
  insertBefore(If, "{ HIPSHIFT_RECONVERGE;", File, Remedy);
  insertAfter(Last, "}", If, File, Remedy);
  return Remedy.include(LockstepHeader);
}

} // namespace hipshift::warp
