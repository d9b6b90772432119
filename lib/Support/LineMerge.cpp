//===- LineMerge.cpp - A three-way merge of texts -------------------------===//

#include "Support/LineMerge.h"
#include "Support/LineDiff.h"

namespace hipshift {

using Lines = ArrayRef<StringRef>;

static constexpr StringLiteral Opening = "<<<<<<< hand edits",
                               Divider = "=======",
                               Closing = ">>>>>>> upstream";

static StringRef lineEndOf(StringRef Text) {
  if (!Text.contains('\n'))
    return Text.contains('\r') ? "\r" : "\n";
  return Text.split('\n').first.ends_with("\r") ? "\r\n" : "\n";
}

static std::string withLineEnd(StringRef Text, StringRef End) {
  std::string Result;
  for (StringRef Line : splitLines(Text)) {
    bool IsEnded = Line.consume_back("\n");
    IsEnded |= Line.consume_back("\r");
    Result += Line;
    Result += IsEnded ? End : "";
  }
  return Result;
}

static void append(std::string &Text, Lines More) {
  for (StringRef Line : More)
    Text += Line;
}

static void appendConflict(std::string &Text, Lines Mine, Lines Theirs,
                           StringRef End) {
  auto Mark = [&](StringRef Marker) {
    if (!Text.empty() && Text.back() != '\n' && Text.back() != '\r')
      Text += End;
    Text += (Marker + End).str();
  };
  while (!Mine.empty() && !Theirs.empty() && Mine.front() == Theirs.front()) {
    Text += Mine.consume_front();
    Theirs.consume_front();
  }
  size_t Tail = 0;
  while (Tail < std::min(Mine.size(), Theirs.size()) &&
         Mine.drop_back(Tail).back() == Theirs.drop_back(Tail).back())
    ++Tail;
  Mark(Opening);
  append(Text, Mine.drop_back(Tail));
  Mark(Divider);
  append(Text, Theirs.drop_back(Tail));
  Mark(Closing);
  append(Text, Mine.take_back(Tail));
}

static std::string merge(Lines Base, Lines Mine, Lines Theirs, StringRef End) {
  std::vector<int> InMine = matchLines(Base, Mine),
                   InTheirs = matchLines(Base, Theirs);
  InMine.push_back(Mine.size());
  InTheirs.push_back(Theirs.size());

  // The lines that all three share divide the texts into parts.
  std::string Text;
  size_t B = 0, M = 0, T = 0;
  for (size_t Shared = 0; Shared <= Base.size(); ++Shared) {
    if (InMine[Shared] == NoLine || InTheirs[Shared] == NoLine)
      continue;
    Lines Old = Base.slice(B, Shared - B),
          MyPart = Mine.slice(M, InMine[Shared] - M),
          TheirPart = Theirs.slice(T, InTheirs[Shared] - T);
    if (MyPart == Old || MyPart == TheirPart)
      append(Text, TheirPart);
    else if (TheirPart == Old)
      append(Text, MyPart);
    else
      appendConflict(Text, MyPart, TheirPart, End);
    append(Text, Base.drop_front(Shared).take_front());
    B = Shared + 1;
    M = InMine[Shared] + 1;
    T = InTheirs[Shared] + 1;
  }
  return Text;
}

std::string mergeLines(StringRef Base, StringRef Edited, StringRef Upstream) {
  constexpr StringLiteral ByteOrderMark = "\xEF\xBB\xBF";
  bool BaseHasMark = Base.consume_front(ByteOrderMark),
       EditedHasMark = Edited.consume_front(ByteOrderMark),
       UpstreamHasMark = Upstream.consume_front(ByteOrderMark);
  bool HasMark = EditedHasMark == BaseHasMark ? UpstreamHasMark : EditedHasMark;

  // An editor or a checkout that changes line ends has not edited every line.
  StringRef End = lineEndOf(Edited);
  bool EndsDiffer = lineEndOf(Base) != End || lineEndOf(Upstream) != End;
  auto Adapted = [&](StringRef Text) {
    return EndsDiffer ? withLineEnd(Text, End) : Text.str();
  };
  return (HasMark ? ByteOrderMark.str() : "") +
         merge(splitLines(Adapted(Base)), splitLines(Edited),
               splitLines(Adapted(Upstream)), End);
}

std::vector<unsigned> findConflicts(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  std::vector<unsigned> Starts;
  bool IsInside = false;
  std::vector<StringRef> All = splitLines(Text);
  for (auto [Index, Line] : llvm::enumerate(All)) {
    StringRef Bare = Line.trim();
    if (Bare != Opening && Bare != Closing)
      continue;
    if (Bare == Opening || !IsInside)
      Starts.push_back(Index + 1);
    IsInside = Bare == Opening;
  }
  return Starts;
}

} // namespace hipshift
