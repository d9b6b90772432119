//===- Text.cpp - Findings for people -------------------------------------===//

#include "Report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

std::string printable(StringRef Text) {
  std::string Result;
  for (const char C : Text)
    if (C == '[' && StringRef(Result).ends_with("##"))
      Result += "\\[";
    else if (static_cast<unsigned char>(C) < ' ' || C == 0x7f)
      Result += "\\x" + llvm::toHex(StringRef(&C, 1));
    else
      Result += C;
  return Text.ltrim().starts_with("::") ? "./" + Result : Result;
}

/// The part of \p Line around \p Column that is worth showing.
static Span windowAround(StringRef Line, unsigned Column) {
  constexpr unsigned Margin = 160;
  Span Window{0, static_cast<unsigned>(Line.size())};
  if (Line.size() <= size_t{2} * Margin)
    return Window;
  auto StartOfCharacter = [&](unsigned Offset) {
    while (Offset > 0 && Offset < Line.size() && (Line[Offset] & 0xC0) == 0x80)
      --Offset;
    return Offset;
  };
  return {StartOfCharacter(Column - std::min(Column, Margin)),
          StartOfCharacter(std::min(Column + Margin, Window.End))};
}

void printFinding(raw_ostream &Out, StringRef Name, const SourceFile &File,
                  const Finding &F) {
  Position At = File.position(F.Range.Begin);
  StringRef Line = File.text(File.lineAt(F.Range.Begin)).rtrim("\r\n");
  Span Window = windowAround(Line, At.Column - 1);
  Line = Line.slice(Window.Begin, Window.End);
  unsigned Column = At.Column - 1 - Window.Begin;
  std::pair<unsigned, unsigned> Marked{
      Column, std::min<size_t>(Column + F.Range.size(), Line.size())};
  llvm::SourceMgr Unused;
  // LLVM would print the caret's column, which counts from the window.
  std::string Place = ((Name == "-" ? "<stdin>" : printable(Name)) + ":" +
                       Twine(At.Line) + ":" + Twine(At.Column))
                          .str();
  // LLVM prints the line a character at a time.
  bool IsUnbuffered = Out.GetBufferSize() == 0;
  if (IsUnbuffered)
    Out.SetBufferSize(BUFSIZ);
  llvm::SMDiagnostic(Unused, {}, /*FN=*/"", At.Line, Column,
                     F.Level == Severity::Error ? llvm::SourceMgr::DK_Error
                                                : llvm::SourceMgr::DK_Warning,
                     F.Message + " [" + F.Source->Id.str() + "]", Line, Marked)
      .print(Place.c_str(), Out);
  if (IsUnbuffered)
    Out.SetUnbuffered();
}

void printProblem(raw_ostream &Out, const FileProblem &Problem) {
  llvm::WithColor::error(Out, printable(Problem.Name))
      << printable(Problem.Message) << '\n';
}

void printFindings(raw_ostream &Out, const Translation &T) {
  for (const auto &[Entry, Result] : T.items()) {
    if (!Result)
      continue;
    for (const Finding &F : Result->Findings)
      if (F.Level != Severity::Translated)
        printFinding(Out, Entry.Name, *Result->Original, F);
  }
}

bool reportsErrors(const Translation &T) {
  return llvm::any_of(T.items(), [](const Translation::Item &I) {
    return I.Result && llvm::any_of(I.Result->Findings, [](const Finding &F) {
             return F.Level == Severity::Error;
           });
  });
}

static StringRef describe(Skip Why) {
  constexpr StringLiteral Reasons[] = {"",
                                       "excluded",
                                       "ignored by git",
                                       "submodule",
                                       "build folder",
                                       "package folder",
                                       "behind a link",
                                       "of an unknown kind"};
  return Reasons[llvm::to_underlying(Why)];
}

void printSkipped(raw_ostream &Out, const Translation &T) {
  for (const auto &[Name, Why] : T.skippedFolders())
    Out << "Skipped the " << describe(Why) << ' ' << printable(Name) << ".\n";
  std::map<Skip, unsigned> Files;
  for (const auto &[Entry, Result] : T.items())
    if (Entry.isSkipped() && (Result || languageOf(Entry.Path)))
      ++Files[Entry.Skipped];
  if (Files.empty())
    return;
  Out << "Skipped "
      << counted(llvm::sum_of(llvm::make_second_range(Files), 0U), "file")
      << ": ";
  llvm::interleaveComma(Files, Out, [&](auto Row) {
    Out << Row.second
        << (Row.first == Skip::Submodule || Row.first == Skip::BuildFolder
                ? " in a "
                : " ")
        << describe(Row.first);
  });
  Out << ".\n";
}

} // namespace hipshift
