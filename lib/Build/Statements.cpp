//===- Statements.cpp - From translated statements to fixes ---------------===//

#include "Build/Statements.h"

namespace hipshift {

using Role = Statement::Role;

bool Statement::keepOriginal() {
  bool UsesCuda = isChanged() || NeedsNvcc;
  Changes.keepOriginal();
  IsRemoved = IsHarmless = false;
  Prelude.clear();
  return UsesCuda;
}

static bool namesHip(StringRef Condition) {
  SmallVector<StringRef> Parts;
  for (StringRef Name : namesIn(Condition))
    Name.split(Parts, '_');
  return llvm::any_of(Parts, [](StringRef Part) {
    return Part.equals_insensitive("hip") || Part.equals_insensitive("rocm");
  });
}

/// Calls \p Visit for each block from its `if` to its end, inner ones first.
static void forEachBlock(ArrayRef<Statement> Statements,
                         llvm::function_ref<void(size_t, size_t)> Visit) {
  SmallVector<size_t> Open;
  for (auto [Index, S] : llvm::enumerate(Statements)) {
    if (S.What == Role::If)
      Open.push_back(Index);
    else if (S.What == Role::EndIf && !Open.empty())
      Visit(Open.pop_back_val(), Index);
  }
}

std::vector<Span> findPortedBlocks(ArrayRef<Statement> Statements) {
  std::vector<Span> Blocks;
  forEachBlock(Statements, [&](size_t First, size_t Last) {
    int Depth = 0;
    bool IsPorted = false;
    for (const Statement &S : Statements.slice(First, Last - First)) {
      Depth += (S.What == Role::If) - (S.What == Role::EndIf);
      IsPorted |= Depth == 1 && namesHip(S.Condition);
    }
    if (!IsPorted)
      return;
    Span Block{Statements[First].Lines.Begin, Statements[Last].Lines.End};
    while (!Blocks.empty() && Block.contains(Blocks.back()))
      Blocks.pop_back();
    Blocks.push_back(Block);
  });
  return Blocks;
}

void keepErrors(ArrayRef<Finding> Found, std::vector<Finding> &Findings) {
  llvm::copy_if(Found, std::back_inserter(Findings),
                [](const Finding &F) { return F.Level == Severity::Error; });
}

static void record(const Statement &S, StringRef Message, Fix Remedy,
                   std::vector<Finding> &Findings) {
  const SourceFile &File = S.Changes.file();
  StringRef Line = File.text(File.lineAt(S.Lines.Begin)).trim();
  Findings.push_back({&S.Changes.rule(), Severity::Translated,
                      spanIn(File, Line), Message.str(), std::move(Remedy)});
}

/// Where the comment above a statement starts. One that opens the file is about
/// the file, and stays on top.
static unsigned aboveComment(const Statement &S, unsigned PreviousEnd) {
  const SourceFile &File = S.Changes.file();
  unsigned Begin = S.Lines.Begin;
  while (Begin > std::max(PreviousEnd, File.contentBegin())) {
    Span Line = File.lineAt(Begin - 1);
    StringRef Text = File.text(Line).ltrim(" \t");
    if (!Text.starts_with("#") || Text.contains("]]") || Text.contains("=]"))
      break;
    Begin = Line.Begin;
  }
  return Begin == File.contentBegin() ? S.Lines.Begin : Begin;
}

static void addSetup(ArrayRef<Statement> Statements,
                     std::vector<Finding> &Findings) {
  unsigned PreviousEnd = 0;
  for (const Statement &S : Statements) {
    if (!S.Setup.empty())
      record(S, "a HIP build must first find ROCm and choose its GPUs",
             Fix().insert(aboveComment(S, PreviousEnd), S.Setup), Findings);
    PreviousEnd = S.Lines.End;
  }
}

constexpr StringLiteral Differs = "this reads differently in a HIP build";

/// \p Flag of each statement, also set for a block whose whole body has it.
static std::vector<bool> withEmptiedBlocks(ArrayRef<Statement> Statements,
                                           bool Statement::*Flag) {
  std::vector<bool> Removed;
  for (const Statement &S : Statements)
    Removed.push_back(S.*Flag);
  forEachBlock(Statements, [&](size_t First, size_t Last) {
    bool LosesAny = false, KeepsAny = false;
    for (size_t I = First + 1; I < Last; ++I)
      if (Statements[I].What == Role::Plain)
        (Removed[I] ? LosesAny : KeepsAny) = true;
    if (LosesAny && !KeepsAny)
      std::fill(Removed.begin() + First, Removed.begin() + Last + 1, true);
  });
  return Removed;
}

void fixInPlace(ArrayRef<Statement> Statements,
                std::vector<Finding> &Findings) {
  addSetup(Statements, Findings);
  std::vector<bool> Removed =
      withEmptiedBlocks(Statements, &Statement::IsRemoved);
  for (auto [Index, S] : llvm::enumerate(Statements)) {
    if (Removed[Index]) {
      record(S, "only a CUDA build has a use for this", Fix().remove(S.Lines),
             Findings);
    } else if (S.isChanged()) {
      Fix Remedy{S.Changes.edits()};
      if (!S.Prelude.empty())
        Remedy.insert(S.Lines.Begin, S.Prelude);
      record(S, Differs, std::move(Remedy), Findings);
    }
  }
}

/// Lines that continue a string cannot be indented, so then none are.
static std::string indented(StringRef Lines, StringRef Indentation) {
  SmallVector<StringRef> Parts;
  Lines.rtrim("\r\n").split(Parts, '\n');
  if (Lines.contains("[[") || Lines.contains("[=") ||
      llvm::any_of(Parts, [](StringRef Line) {
        return (Line.count('"') - Line.count("\\\"")) % 2;
      }))
    Indentation = "";
  std::string Text;
  for (StringRef Line : Parts)
    Text += ((Line.trim().empty() ? "" : Indentation) + Line.rtrim('\r') + "\n")
                .str();
  return Text;
}

static void branch(ArrayRef<Statement> Group, const Branches &Syntax,
                   std::vector<Finding> &Findings) {
  const SourceFile &File = Group.front().Changes.file();
  Span Lines{Group.front().Lines.Begin, Group.back().Lines.End};
  std::string Hip;
  for (const Statement &S : Group)
    if (!S.IsRemoved)
      Hip += S.Prelude + S.Changes.result(S.Lines);
  // In a Makefile, a tab would make a recipe of the line.
  StringRef Margin = File.indentationAt(Lines.Begin);
  if (Syntax.Indentation.empty() && Margin.contains('\t'))
    Margin = "";
  std::string Opening = Hip.empty() ? Syntax.IfNot
                                    : Syntax.If + "\n" +
                                          indented(Hip, Syntax.Indentation) +
                                          Margin.str() + Syntax.Else;
  std::string Text =
      (Margin + Opening + "\n" +
       indented(File.text(Lines), Syntax.Indentation) + Margin + Syntax.EndIf +
       (File.text(Lines).ends_with("\n") ? "\n" : ""))
          .str();
  record(Group.front(), Differs, Fix().replace(Lines, Text), Findings);
}

void recheckHipForms(ArrayRef<Statement> Statements, const Branches &Syntax,
                     llvm::function_ref<void(size_t, Statement &)> Translate,
                     std::vector<Finding> &Findings) {
  if (Statements.empty())
    return;
  const SourceFile &File = Statements.front().Changes.file();
  const std::vector<Span> Fences = findFences(File);
  std::vector<Finding> Found;
  bool IsHipForm = false;
  for (auto [Index, S] : llvm::enumerate(Statements)) {
    if (S.What != Role::Plain) {
      IsHipForm = File.text(S.Lines).trim() == Syntax.If;
    } else if (IsHipForm && !isFenced(Fences, S.Lines.Begin)) {
      Statement Reading{S.What, S.Lines, S.Condition,
                        Rewrite(File, S.Changes.rule(), Found)};
      Translate(Index, Reading);
    }
  }
  keepErrors(Found, Findings);
}

void fixBothWays(ArrayRef<Statement> Statements, const Branches &Syntax,
                 std::vector<Finding> &Findings) {
  addSetup(Statements, Findings);
  std::vector<bool> Stays =
      withEmptiedBlocks(Statements, &Statement::IsHarmless);
  auto NeedsBranch = [](const Statement &S) {
    return S.What == Role::Plain && !S.IsHarmless && S.isChanged();
  };
  while (!Statements.empty()) {
    const Statement &S = Statements.front();
    size_t Count = 1;
    if (NeedsBranch(S)) {
      while (Count < Statements.size() && NeedsBranch(Statements[Count]) &&
             Statements[Count].Setup.empty() &&
             Statements[Count].Lines.Begin == Statements[Count - 1].Lines.End)
        ++Count;
      branch(Statements.take_front(Count), Syntax, Findings);
    } else if (S.isChanged() && !Stays[Stays.size() - Statements.size()]) {
      record(S, Differs, Fix{S.Changes.edits()}, Findings);
    }
    Statements = Statements.drop_front(Count);
  }
}

} // namespace hipshift
