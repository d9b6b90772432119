//===- Removal.cpp - Removing code and leaving it tidy --------------------===//

#include "RuleKit/Removal.h"

namespace hipshift {

Fix removeWords(TokenRange Tokens, const SyntaxFile &File) {
  const SourceFile &Source = File.source();
  Span Text = spanOf(Tokens);
  Span Lines{Source.lineAt(Text.Begin).Begin, Source.lineAt(Text.End).End};
  StringRef After = Source.text({Text.End, Lines.End});
  // The last line of a macro must stay, or the macro would swallow the next.
  bool EndsMacro = File.macroOf(Tokens.front());
  if (!EndsMacro && After.trim().empty() &&
      Source.text({Lines.Begin, Text.Begin}).trim().empty())
    return Fix().remove(Lines);
  return Fix().remove(
      {Text.Begin, unsigned(Lines.End - After.ltrim(" \t").size())});
}

} // namespace hipshift
