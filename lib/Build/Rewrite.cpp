//===- Rewrite.cpp - The changes to one statement of a build file ---------===//

#include "Build/Rewrite.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

namespace hipshift {

Span spanIn(const SourceFile &File, StringRef Part) {
  unsigned Begin = Part.data() - File.text().data();
  return {Begin, Begin + static_cast<unsigned>(Part.size())};
}

Span Rewrite::spanOf(StringRef Part) const { return spanIn(File, Part); }

bool Rewrite::touches(Span Range) const {
  auto Next = Edits.lower_bound({Range.Begin, Range.Begin});
  if (Next != Edits.end() &&
      (Next->first.Begin < Range.End || Next->first == Range))
    return true;
  return Next != Edits.begin() && std::prev(Next)->first.End > Range.Begin;
}

void Rewrite::replace(Span Range, const Twine &Text) {
  std::string New = Text.str();
  if (!touches(Range) && New != File.text(Range))
    Edits.emplace(Range, Change{{Range, std::move(New)}, false});
}

void Rewrite::replaceStart(StringRef Part, StringRef Text) {
  while (!Part.empty() && Text.consume_back(Part.take_back()))
    Part = Part.drop_back();
  replace(Part, Text);
}

void Rewrite::removeWord(Span Range) {
  auto Inner = Edits.lower_bound({Range.Begin, Range.Begin});
  while (Inner != Edits.end() && Range.contains(Inner->first))
    Inner = Edits.erase(Inner);
  if (!touches(Range))
    Edits.emplace(Range, Change{{Range, ""}, true});
}

void Rewrite::renameSources(StringRef Part) {
  for (size_t At = Part.find(".cu"); At != StringRef::npos;
       At = Part.find(".cu", At + 1))
    if (StringRef Next = Part.substr(At + 3, 1); Next == "*" || Next == "?")
      report(Severity::Warning, Part.substr(At, 4),
             "this pattern misses the renamed sources; add one for '.hip'");
    else if (Part.substr(At + 3).starts_with(".in") ||
             Part.substr(At + 3).starts_with(".cmake"))
      continue; // A template keeps its name.
    else if (Next.empty() || !isNameCharacter(Next.front()))
      replace(Part.substr(At, 3), ".hip");
}

void Rewrite::report(Severity Level, StringRef Part, const Twine &Message) {
  // Report once, though a word in nested calls is visited once for each.
  if (llvm::none_of(Findings,
                    [&](const Finding &F) { return F.Range == spanOf(Part); }))
    Findings.push_back({&Source, Level, spanOf(Part), Message.str(), {}});
}

void Rewrite::needNvcc(Severity Level, StringRef Part, const Twine &Message) {
  report(Level, Part, Message);
  ForNvcc.push_back(spanOf(Part));
}

void Rewrite::keepOriginal() {
  Edits.clear();
  if (needsNvcc())
    llvm::erase_if(Findings, [&](const Finding &F) {
      return llvm::is_contained(ForNvcc, F.Range);
    });
}

/// Drops trailing blanks, line ends and line continuations.
static StringRef trimSeparators(StringRef Text) {
  Text = Text.rtrim(" \t");
  while (Text.consume_back("\n")) {
    Text.consume_back("\r");
    Text.consume_back("\\");
    Text = Text.rtrim(" \t");
  }
  return Text;
}

/// Widens the removal of words over the separator that they no longer need.
static Span withSeparator(StringRef Text, Span Words) {
  StringRef Before = Text.take_front(Words.Begin);
  StringRef After = Text.drop_front(Words.End);
  // CMake's lists.
  if (After.starts_with(";-") || After.starts_with(";$"))
    return {Words.Begin, Words.End + 1};
  if (Before.ends_with(";"))
    return {Words.Begin - 1, Words.End};

  StringRef Next = After.ltrim(" \t");
  bool EndsLine = Next.empty() || Next.starts_with("\\\n") ||
                  Next.starts_with("\\\r") || Next[0] == '\n' ||
                  Next[0] == '\r';
  if (!EndsLine && Next.size() < After.size() && Next[0] != '#')
    return {Words.Begin, static_cast<unsigned>(Text.size() - Next.size())};

  // What follows must not end up in a comment on the line above.
  StringRef Previous = trimSeparators(Before);
  bool JoinsComment = !EndsLine &&
                      Before.drop_front(Previous.size()).contains('\n') &&
                      (Next[0] == '#' ||
                       Previous.substr(Previous.rfind('\n') + 1).contains('#'));
  if (JoinsComment)
    return Words;
  return {static_cast<unsigned>(Previous.size()), Words.End};
}

std::vector<Edit> Rewrite::edits() const {
  std::vector<Change> Merged;
  for (const auto &[Range, C] : Edits) {
    if (C.RemovesWord && !Merged.empty() && Merged.back().RemovesWord) {
      Span &Last = Merged.back().What.Range;
      StringRef Gap = trimSeparators(File.text({Last.End, Range.Begin}));
      if (Gap.empty() || Gap == ";") {
        Last.End = Range.End;
        continue;
      }
    }
    Merged.push_back(C);
  }

  std::vector<Edit> Result;
  for (auto [Index, C] : llvm::enumerate(Merged)) {
    if (C.RemovesWord) {
      Span &Range = C.What.Range;
      Range = withSeparator(File.text(), Range);
      if (!Result.empty())
        Range.Begin = std::max(Range.Begin, Result.back().Range.End);
      if (Index + 1 < Merged.size())
        Range.End = std::min(Range.End, Merged[Index + 1].What.Range.Begin);
    }
    Result.push_back(std::move(C.What));
  }
  return Result;
}

std::string Rewrite::result(Span Range) const {
  std::vector<Edit> Inside;
  for (Edit &E : edits())
    if (E.Range.End >= Range.Begin && E.Range.Begin <= Range.End)
      Inside.push_back({{std::max(E.Range.Begin, Range.Begin) - Range.Begin,
                         std::min(E.Range.End, Range.End) - Range.Begin},
                        std::move(E.Text)});
  std::string Text = applyEdits(File.text(Range), std::move(Inside));
  llvm::erase(Text, '\r');
  return Text;
}

bool isSupportFile(const SourceFile &File) {
  return llvm::sys::path::parent_path(File.path()).ends_with("/hipshift") &&
         File.text().starts_with("# hipshift: off");
}

std::vector<Span> findFences(const SourceFile &File) {
  constexpr StringLiteral Marker = "# hipshift: ";
  StringRef Text = File.text();
  unsigned Size = Text.size();
  std::vector<Span> Fences;
  for (size_t At = Text.find(Marker); At != StringRef::npos;
       At = Text.find(Marker, At + 1)) {
    StringRef State = Text.drop_front(At + Marker.size());
    bool IsOpen = !Fences.empty() && Fences.back().End == Size;
    if (!IsOpen && State.starts_with("off"))
      Fences.push_back({File.lineAt(At).Begin, Size});
    else if (IsOpen && State.starts_with("on"))
      Fences.back().End = At;
  }
  return Fences;
}

bool isFenced(ArrayRef<Span> Fences, unsigned Offset) {
  const Span *Fence =
      llvm::partition_point(Fences, [&](Span F) { return F.End <= Offset; });
  return Fence != Fences.end() && Fence->contains(Offset);
}

std::string supportPath(const SourceFile &File, StringRef Root,
                        StringRef Name) {
  return relativePath(joinPath(Root, Name),
                      llvm::sys::path::parent_path(File.path()));
}

SmallVector<StringRef> namesIn(StringRef Text) {
  SmallVector<StringRef> Names;
  while (!(Text = Text.drop_until(isNameCharacter)).empty()) {
    Names.push_back(Text.take_while(isNameCharacter));
    Text = Text.drop_front(Names.back().size());
  }
  return Names;
}

bool soundsLikeNvcc(StringRef Variable) {
  return Variable.contains_insensitive("nvcc") ||
         (Variable.contains_insensitive("cuda") &&
          (Variable.contains_insensitive("flags") ||
           Variable.contains_insensitive("opts")));
}

} // namespace hipshift
