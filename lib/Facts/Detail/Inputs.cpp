//===- Inputs.cpp - The files that a parse reads --------------------------===//

#include "Facts/Detail/Inputs.h"
#include "Syntax/IncludeSpelling.h"

namespace hipshift {

/// The build defines this, from Facts/Prelude.
std::string_view precompiledPrelude();

/// Joins spaced chevrons, and turns the braces of `<<<{a, b}, c>>>` into
/// parentheses, which keeps a and b in the AST.
static void repairLaunches(const SyntaxFile &File, char *Text) {
  auto Join = [&](TokenRange Chevrons) {
    for (const Token &T : Chevrons)
      std::fill_n(Text + T.Range.Begin, T.Range.size(), ' ');
    std::fill_n(Text + Chevrons[0].Range.Begin, 3, Chevrons[0].Text.front());
  };
  for (const Launch &L : File.launches()) {
    Join(L.Open);
    Join(L.Close);
    for (TokenRange Item : L.Configuration.Items)
      if (!Item.empty() && Item.front().is("{") && Item.back().is("}")) {
        Text[Item.front().Range.Begin] = '(';
        Text[Item.back().Range.Begin] = ')';
      }
  }
}

/// Turns `hipshift::f` into `hipshift__f`. Clang keeps the expression around a
/// function that the prelude lacks only if its name is not qualified.
static void unqualifyHelpers(const SyntaxFile &File, char *Text) {
  for (const Token *Name : File.uses("hipshift"))
    if (Name->next().is("::") &&
        Name->next(2).Range.Begin == Name->Range.End + 2)
      std::fill_n(Text + Name->Range.End, 2, '_');
}

/// Rewrites the test of \p Chosen as `#if 1`, and those before it as `#if 0`.
static void turnOn(const Branch &Chosen, const SyntaxFile &File, char *Text) {
  for (int Index : File.conditionalOf(Chosen).Branches) {
    const Branch &Arm = File.directives().Branches[Index];
    if (!Arm.Arguments.empty() && !Arm.Name->is("else")) {
      const Span Test{Arm.Name->Range.Begin, spanOf(Arm.Arguments).End};
      std::string Forced = Arm.Name->Text.starts_with("if") ? "if " : "elif ";
      Forced += &Arm == &Chosen ? '1' : '0';
      Forced.resize(Test.size(), ' ');
      llvm::copy(Forced, Text + Test.Begin);
    }
    if (&Arm == &Chosen)
      return;
  }
}

static std::unique_ptr<llvm::MemoryBuffer>
textOf(const SyntaxFile &File, ArrayRef<BranchRef> On, const SourceTree &Tree) {
  StringRef Original = File.source().text();
  std::vector<Edit> Includes;
  for (const Include &I : File.directives().Includes)
    if (const std::optional<std::string> Path = spellingOnLinux(I, File, Tree))
      Includes.push_back({I.header().Range, I.header().Text.front() + *Path +
                                                I.header().Text.back()});
  if (File.launches().empty() && Includes.empty() &&
      !llvm::is_contained(llvm::make_first_range(On), &File) &&
      File.uses("hipshift").empty())
    return llvm::MemoryBuffer::getMemBuffer(Original);
  auto Buffer =
      llvm::WritableMemoryBuffer::getNewUninitMemBuffer(Original.size());
  char *Text = Buffer->getBufferStart();
  llvm::copy(Original, Text);
  for (const Edit &E : Includes)
    llvm::copy(E.Text + std::string(E.Range.size() - E.Text.size(), ' '),
               Text + E.Range.Begin);
  repairLaunches(File, Text);
  unqualifyHelpers(File, Text);
  for (auto [In, Index] : On)
    if (In == &File)
      turnOn(File.directives().Branches[Index], File, Text);
  return Buffer;
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
makeInputs(const TranslationUnit &Unit, ArrayRef<BranchRef> On,
           const Preamble *Start) {
  // Adding a file hashes it, which is too slow to do with this one each time.
  static const auto Prelude = [] {
    auto Own = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    Own->addFile(
        PreludePath, 0,
        llvm::MemoryBuffer::getMemBuffer(precompiledPrelude(), "",
                                         /*RequiresNullTerminator=*/false));
    return Own;
  }();
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const SyntaxFile *File : Unit.files())
    Files->addFile(File->path(), 0, textOf(*File, On, Unit.tree()));
  if (Start) {
    Files->addFile(Start->File->path(), 0,
                   textOf(*Start->File, {}, Unit.tree()));
    Files->addFile(PreamblePath, 0,
                   llvm::MemoryBuffer::getMemBuffer(
                       {Start->Precompiled.data(), Start->Precompiled.size()},
                       "", /*RequiresNullTerminator=*/false));
  }
  auto All = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Prelude);
  All->pushOverlay(Files);
  return All;
}

} // namespace hipshift
