//===- Diff.cpp - Edits as a patch for git apply --------------------------===//
//
// The edits already say what changed, so no search for a shortest difference
// is needed and the time is linear.
//
//===----------------------------------------------------------------------===//

#include "Source/Diff.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace hipshift {
namespace {

constexpr unsigned ContextLines = 3;

using Lines = SmallVector<StringRef, 0>;

/// Old lines Begin to End give way to NewText.
struct Change {
  unsigned Begin;
  unsigned End;
  std::string NewText;
};

} // namespace

/// Lines as git sees them: each keeps its LF, and a CR is part of its text.
static Lines splitLines(StringRef Text) {
  Lines Result;
  while (!Text.empty()) {
    Result.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size() - 1) + 1));
    Text = Text.drop_front(Result.back().size());
  }
  return Result;
}

static std::string quotedPath(StringRef Side, StringRef Path) {
  auto NeedsEscape = [](unsigned char C) {
    return C < ' ' || C == '"' || C == '\\';
  };
  if (llvm::none_of(Path, NeedsEscape))
    return (Side + Path).str();
  std::string Quoted;
  llvm::raw_string_ostream Out(Quoted);
  Out << '"' << Side;
  for (char C : Path)
    NeedsEscape(C) ? Out << llvm::format("\\%03o", C) : Out << C;
  Out << '"';
  return Quoted;
}

enum class Body { None, Edits, NewFile };

static void printHeader(raw_ostream &Out, StringRef Path, StringRef NewPath,
                        Body Follows) {
  std::string Old = quotedPath("a/", Path), New = quotedPath("b/", NewPath);
  // The tab tells patch where a name with spaces ends.
  StringRef End = Path.contains(' ') ? "\t\n" : "\n";
  Out << "diff --git " << Old << ' ' << New << '\n';
  if (Path != NewPath)
    Out << "rename from " << quotedPath("", Path) << "\nrename to "
        << quotedPath("", NewPath) << '\n';
  if (Follows == Body::None)
    return;
  if (Follows == Body::NewFile)
    Out << "new file mode 100644\n--- /dev/null\n";
  else
    Out << "--- " << Old << End;
  Out << "+++ " << New << End;
}

static void printLines(raw_ostream &Out, char Mark, ArrayRef<StringRef> Text) {
  for (StringRef Line : Text) {
    Out << Mark << Line;
    if (!Line.ends_with("\n"))
      Out << "\n\\ No newline at end of file\n";
  }
}

/// Widens edits to whole lines, and drops the lines that come out the same.
static std::vector<Change> findChanges(StringRef Text, ArrayRef<StringRef> Old,
                                       ArrayRef<Edit> Edits) {
  auto Start = [&](unsigned Line) -> unsigned {
    return Line < Old.size() ? Old[Line].data() - Text.data() : Text.size();
  };
  unsigned Line = 0;
  auto LineOf = [&](unsigned Offset) {
    while (Line + 1 < Old.size() && Start(Line + 1) <= Offset)
      ++Line;
    return Line;
  };

  std::vector<Change> Changes;
  while (!Edits.empty()) {
    unsigned Begin = LineOf(Edits.front().Range.Begin), End = Begin;
    unsigned Base = Start(Begin);
    std::vector<Edit> Group;
    while (!Edits.empty() && LineOf(Edits.front().Range.Begin) <= End) {
      const Edit &E = Edits.consume_front();
      Group.push_back({{E.Range.Begin - Base, E.Range.End - Base}, E.Text});
      End = std::min<unsigned>(LineOf(E.Range.End) + 1, Old.size());
    }
    std::string Edited = applyEdits(Text.slice(Base, Start(End)), Group);
    Lines All = splitLines(Edited);
    ArrayRef<StringRef> New = All;
    for (; Begin < End && !New.empty() && New.front() == Old[Begin]; ++Begin)
      New.consume_front();
    for (; Begin < End && !New.empty() && New.back() == Old[End - 1]; --End)
      New.consume_back();
    if (Begin < End || !New.empty())
      Changes.push_back({Begin, End, llvm::join(New, "")});
  }
  return Changes;
}

void printDiff(raw_ostream &Out, StringRef Path, StringRef Text,
               ArrayRef<Edit> Edits) {
  printRenameDiff(Out, Path, Path, Text, Edits);
}

void printRenameDiff(raw_ostream &Out, StringRef Path, StringRef NewPath,
                     StringRef Text, ArrayRef<Edit> Edits) {
  assert(std::ranges::is_sorted(Edits, {},
                                [](const Edit &E) { return E.Range.Begin; }));
  Lines OldLines = splitLines(Text);
  ArrayRef<StringRef> Old = OldLines;
  std::vector<Change> Changes = findChanges(Text, Old, Edits);
  if (Changes.empty() && Path == NewPath)
    return;
  printHeader(Out, Path, NewPath, Changes.empty() ? Body::None : Body::Edits);

  int Growth = 0;
  for (ArrayRef<Change> Rest = Changes; !Rest.empty();) {
    unsigned First = std::max(Rest.front().Begin, ContextLines) - ContextLines;
    unsigned NewFirst = First + Growth, Printed = First;
    std::string Hunk;
    llvm::raw_string_ostream Body(Hunk);
    while (!Rest.empty() && Rest.front().Begin <= Printed + 2 * ContextLines) {
      const Change &C = Rest.consume_front();
      Lines New = splitLines(C.NewText);
      printLines(Body, ' ', Old.slice(Printed, C.Begin - Printed));
      printLines(Body, '-', Old.slice(C.Begin, C.End - C.Begin));
      printLines(Body, '+', New);
      Growth += int(New.size()) - int(C.End - C.Begin);
      Printed = C.End;
    }
    ArrayRef<StringRef> After =
        Old.drop_front(Printed).take_front(ContextLines);
    printLines(Body, ' ', After);
    unsigned Last = Printed + After.size(), NewLast = Last + Growth;
    // An empty range is numbered by the line before it.
    Out << "@@ -" << First + (Last > First) << ',' << Last - First << " +"
        << NewFirst + (NewLast > NewFirst) << ',' << NewLast - NewFirst
        << " @@\n"
        << Hunk;
  }
}

void printNewFileDiff(raw_ostream &Out, StringRef Path, StringRef Text) {
  Lines New = splitLines(Text);
  printHeader(Out, Path, Path, Body::NewFile);
  Out << "@@ -0,0 +1," << New.size() << " @@\n";
  printLines(Out, '+', New);
}

} // namespace hipshift
