//===- GitHub.cpp - Annotations for GitHub Actions ------------------------===//

#include "Report/CheckReports.h"
#include "Source/Encoding.h"
#include "Support/Paths.h"

namespace hipshift {

/// Keeps \p Text from ending its field, or from starting another command.
static std::string escaped(StringRef Text, StringRef Special) {
  std::string Result;
  for (char C : decodeText(Text))
    Result += Special.contains(C) ? "%" + llvm::toHex(StringRef(&C, 1))
                                  : std::string(1, C);
  return Result;
}

static std::string fileProperty(StringRef Path, StringRef Base) {
  return "file=" + escaped(relativePath(Path, Base), "%\r\n:,");
}

static std::string message(StringRef Text) {
  return "::" + escaped(Text, "%\r\n");
}

void printGitHubAnnotations(raw_ostream &Out, const Check &Result,
                            StringRef Base) {
  CharacterPositions Places;
  for (const Diagnostic &D : Result.Diagnostics) {
    Position Begin = Places.at(*D.File, D.What.Range.Begin);
    Position End = Places.at(*D.File, D.What.Range.End);
    Out << "::" << levelName(D.Level) << ' '
        << fileProperty(D.Entry->Path, Base) << ",line=" << Begin.Line
        << ",endLine=" << End.Line;
    // GitHub takes columns only within one line.
    if (Begin.Line == End.Line)
      Out << ",col=" << Begin.Column << ",endColumn=" << End.Column;
    Out << ",title=" << D.What.Source->Id << message(D.What.Message) << '\n';
  }
  for (const FileProblem &Problem : Result.Problems)
    Out << "::error " << fileProperty(absolutePath(Problem.Name), Base)
        << message(Problem.Message) << '\n';
}

} // namespace hipshift
