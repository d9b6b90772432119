//===- Continuations.cpp - Keeping a macro's backslashes in line ----------===//

#include "Engine/Continuations.h"

namespace hipshift {

/// The column of \p Offset, counting UTF-8 characters and tab stops of 8.
static int columnOf(StringRef Text, size_t Offset) {
  int Column = 0;
  for (char C : Text.slice(Text.rfind('\n', Offset) + 1, Offset))
    Column += C == '\t' ? 8 - Column % 8 : (C & 0xC0) != 0x80;
  return Column;
}

/// The spaces before the backslash that ends the line at \p Offset, if any.
static Span paddingAt(const SourceFile &File, unsigned Offset) {
  const Span Line = File.lineAt(Offset);
  StringRef Text = File.text(Line).rtrim("\r\n");
  if (!Text.consume_back("\\"))
    return {};
  return {unsigned(Line.Begin + Text.rtrim(' ').size()),
          unsigned(Line.Begin + Text.size())};
}

static bool isAligned(Span Padding, const SourceFile &File) {
  const Span Line = File.lineAt(Padding.End);
  return llvm::any_of(std::array{Line.Begin - 1, Line.End}, [&](unsigned At) {
    const Span Other = At < File.text().size() ? paddingAt(File, At) : Span();
    // Two lines with one space each may be equally long by chance.
    return Other.End != 0 && std::max(Padding.size(), Other.size()) > 1 &&
           columnOf(File.text(), Other.End) ==
               columnOf(File.text(), Padding.End);
  });
}

void alignContinuations(std::vector<Edit> &Edits, const SourceFile &File) {
  std::vector<Edit> Added;
  std::string Edited;
  int Growth = 0;
  for (const auto &[Index, E] : llvm::enumerate(Edits)) {
    Growth += E.Text.size() - E.Range.size();
    const Span Padding = paddingAt(File, E.Range.End);
    const bool IsLastOfLine =
        Index + 1 == Edits.size() || Edits[Index + 1].Range.Begin > Padding.End;
    if (Padding.End == 0 || E.Range.End > Padding.End || !IsLastOfLine ||
        !isAligned(Padding, File))
      continue;
    if (Edited.empty())
      Edited = applyEdits(File.text(), Edits);
    const int Excess = columnOf(Edited, Padding.End + Growth) -
                       columnOf(File.text(), Padding.End);
    // One space stays.
    const int Spare = Padding.End - std::max(Padding.Begin, E.Range.End) - 1;
    if (Excess < 0)
      Added.push_back({{Padding.End, Padding.End}, std::string(-Excess, ' ')});
    else if (const int Taken = std::min(Excess, Spare); Taken > 0)
      Added.push_back({{Padding.End - Taken, Padding.End}, ""});
  }
  llvm::append_range(Edits, Added);
  sortEdits(Edits);
}

} // namespace hipshift
