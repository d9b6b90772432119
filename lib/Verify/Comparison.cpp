//===- Comparison.cpp - Whether two runs produced the same ----------------===//

#include "Verify/Comparison.h"
#include "Verify/Numbers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace hipshift {
namespace {
using Difference = std::optional<std::string>;

struct Line {
  size_t Number;
  StringRef Text; ///< With its line end.
};

std::vector<Line> linesOf(StringRef Text, ArrayRef<std::string> Ignore) {
  std::vector<llvm::Regex> Patterns(Ignore.begin(), Ignore.end());
  std::vector<Line> Lines;
  for (size_t Number = 1; !Text.empty(); ++Number) {
    StringRef Body = Text.split('\n').first;
    if (llvm::none_of(Patterns, [&](auto &P) { return P.match(Body); }))
      Lines.push_back({Number, Text.take_front(Body.size() + 1)});
    Text = Text.substr(Body.size() + 1);
  }
  return Lines;
}

/// Quotes the part of a line around \p Column.
std::string excerpt(StringRef Text, size_t Column) {
  constexpr size_t Context = 40;
  size_t Begin = Column > Context ? Column - Context : 0;
  bool HasEnd = Text.consume_back("\n");
  std::string Result = Begin ? "...\"" : "\"";
  llvm::raw_string_ostream(Result).write_escaped(
      Text.substr(Begin, 2 * Context), /*UseHexEscapes=*/true);
  if (Text.size() > Begin + 2 * Context)
    return Result + "\"...";
  return Result + (HasEnd ? "\"" : "\" with no line end");
}

size_t commonPrefix(StringRef A, StringRef B) {
  return llvm::mismatch(A, B).first - A.begin();
}

Difference compareLine(const Line &Want, const Line &Got,
                       const std::optional<Tolerance> &Within) {
  if (Want.Text == Got.Text)
    return std::nullopt;
  size_t Same = commonPrefix(Want.Text, Got.Text);
  std::optional<Columns> At =
      Within ? firstDisagreement(Want.Text, Got.Text, *Within)
             : Columns{Same, Same};
  if (!At)
    return std::nullopt;
  return llvm::formatv(
      "line {0}, column {1}: expected {2}, got {3}", Got.Number, At->Actual + 1,
      excerpt(Want.Text, At->Reference), excerpt(Got.Text, At->Actual));
}

Difference compareText(StringRef Reference, StringRef Actual,
                       const Manifest &Rules) {
  std::vector<Line> Want = linesOf(Reference, Rules.IgnoreLines);
  std::vector<Line> Got = linesOf(Actual, Rules.IgnoreLines);
  for (auto [WantLine, GotLine] : llvm::zip(Want, Got))
    if (Difference Found = compareLine(WantLine, GotLine, Rules.Within))
      return Found;
  if (Want.size() > Got.size())
    return llvm::formatv("line {0}: expected {1}, got the end",
                         Want[Got.size()].Number,
                         excerpt(Want[Got.size()].Text, 0));
  if (Want.size() < Got.size())
    return llvm::formatv("line {0}: expected the end, got {1}",
                         Got[Want.size()].Number,
                         excerpt(Got[Want.size()].Text, 0));
  return std::nullopt;
}

Difference compareElements(StringRef Reference, StringRef Actual,
                           ElementType Type,
                           const std::optional<Tolerance> &Within) {
  if (Reference.size() != Actual.size())
    return llvm::formatv("size: expected {0} bytes, got {1}", Reference.size(),
                         Actual.size());
  size_t Size = sizeOf(Type);
  if (Actual.size() % Size)
    return llvm::formatv("size: {0} bytes do not make elements of {1}",
                         Actual.size(), Size);
  for (size_t At = 0; At < Actual.size(); At += Size) {
    if (Reference.substr(At, Size) == Actual.substr(At, Size))
      continue;
    double Want = decode(Type, &Reference.data()[At]);
    double Got = decode(Type, &Actual.data()[At]);
    if (!Within || !agree(Want, Got, *Within))
      return llvm::formatv("{0} {1}: expected {2}, got {3}",
                           Size == 1 ? "byte" : "element", At / Size,
                           spellElement(Type, Want), spellElement(Type, Got));
  }
  return std::nullopt;
}

/// Gives \p Recorded the encoding, byte-order mark and line ends of \p Actual,
/// since an editor or a checkout may have changed them.
std::string asWritten(StringRef Recorded, StringRef Actual) {
  constexpr StringLiteral Bom = "\xEF\xBB\xBF";
  ArrayRef<char> Bytes(Recorded.data(), Recorded.size());
  std::string Decoded;
  if (llvm::hasUTF16ByteOrderMark(Bytes) && Bytes.size() % 2 == 0 &&
      llvm::convertUTF16ToUTF8String(Bytes, Decoded))
    Recorded = Decoded;
  if (!Actual.starts_with(Bom))
    Recorded.consume_front(Bom);
  SmallVector<StringRef> Lines;
  Recorded.split(Lines, "\r\n");
  std::string Text = llvm::join(Lines, Actual.contains("\r\n") ? "\r\n" : "\n");
  if (!Text.empty() && Text.back() != '\n' && Actual.ends_with("\n"))
    Text += '\n';
  return Text;
}

Difference compareContent(StringRef Reference, bool IsRecorded,
                          StringRef Actual, ElementType Type,
                          const Manifest &Rules) {
  if (Reference == Actual)
    return std::nullopt;
  if (Type != ElementType::Text)
    return compareElements(Reference, Actual, Type, Rules.Within);
  if (Actual.contains('\0'))
    return compareElements(Reference, Actual, ElementType::U8, std::nullopt);
  if (IsRecorded)
    return compareText(asWritten(Reference, Actual), Actual, Rules);
  return compareText(Reference, Actual, Rules);
}

} // namespace

Difference firstDifference(const Outcome &Reference, const Outcome &Actual,
                           const Manifest &Rules) {
  if (Reference.ExitStatus != Actual.ExitStatus)
    return llvm::formatv("exit status: expected {0}, got {1}",
                         Reference.ExitStatus, Actual.ExitStatus);
  if (Rules.SelfCheck)
    return std::nullopt;
  if (Difference Found =
          compareContent(Reference.Output, Reference.IsRecorded, Actual.Output,
                         ElementType::Text, Rules))
    return "standard output, " + *Found;

  for (const OutputFile &File : Rules.Outputs) {
    auto Want = Reference.Files.find(File.Name);
    auto Got = Actual.Files.find(File.Name);
    if (Got == Actual.Files.end())
      return File.Name + " was not written";
    if (Want == Reference.Files.end())
      return File.Name + " is not in the recording; run with --record";
    if (Difference Found = compareContent(Want->second, Reference.IsRecorded,
                                          Got->second, File.Type, Rules))
      return File.Name + ", " + *Found;
  }
  return std::nullopt;
}

} // namespace hipshift
