//===- MacroShield.cpp - Keeping the user's macros out of new headers -----===//

#include "RuleKit/MacroShield.h"
#include "Headers/SupportHeaders.h"
#include "RuleKit/RuntimeInclude.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift {

ArrayRef<EmbeddedFile> libraryWords();

static void addMacros(const SyntaxFile &File, unsigned Before,
                      std::set<StringRef> &Names) {
  for (const Macro &M : File.directives().Macros)
    if (M.Name->Range.Begin < Before && isPlainMacro(M))
      Names.insert(M.Name->Text);
}

/// Those that the command line, the file and its includers define on the way.
static std::set<StringRef> macrosBefore(unsigned Offset,
                                        const RuleContext &Ctx) {
  const SourceTree &Tree = Ctx.unit().tree();
  std::set<StringRef> Names;
  llvm::SmallDenseSet<StringRef, 16> Read{Ctx.file().path()};
  const auto AddHeader = [&](const SyntaxFile *Header, const Include &I) {
    if (Header && !I.path().contains("hipshift/") &&
        !Read.contains(Header->path()))
      for (const SyntaxFile *Reached : Tree.reachableFrom(*Header))
        if (Read.insert(Reached->path()).second)
          addMacros(*Reached, ~0U, Names);
  };
  addMacros(Tree.commandLine(), ~0U, Names);
  addMacros(Ctx.file(), Offset, Names);
  for (const Include &I : Ctx.file().directives().Includes)
    if (I.span().End < Offset)
      AddHeader(Tree.resolve(Ctx.file(), I), I);
  llvm::SmallSetVector<const SyntaxFile *, 8> Chain;
  Chain.insert(&Ctx.file());
  for (size_t Next = 0; Next < Chain.size(); ++Next)
    for (const SyntaxFile *Includer : Tree.includers(*Chain[Next])) {
      Chain.insert(Includer);
      for (const Include &I : Includer->directives().Includes) {
        const SyntaxFile *Header = Tree.resolve(*Includer, I);
        if (Header && Header->path() == Chain[Next]->path()) {
          addMacros(*Includer, I.span().Begin, Names);
          break;
        }
        AddHeader(Header, I);
      }
    }
  return Names;
}

/// The words that only ROCm has in \p Header, or in what \p Ours include.
static SmallVector<StringRef> wordsOfRocm(StringRef Header,
                                          ArrayRef<EmbeddedFile> Ours) {
  SmallVector<StringRef> Words;
  for (StringRef Paragraph : llvm::split(libraryWords().front().Text, "\n\n")) {
    const auto [Library, List] = Paragraph.split('\n');
    const std::string Spelling = ("<" + Library + ">").str();
    if (Header.starts_with(Library) ||
        llvm::any_of(Ours, [&](const EmbeddedFile &File) {
          return File.Text.contains(Spelling);
        }))
      llvm::SplitString(List, Words);
  }
  return Words;
}

Shield shieldFor(StringRef Header, unsigned Offset, const RuleContext &Ctx) {
  std::vector<EmbeddedFile> Ours;
  if (isSupportHeader(Header))
    Ours = withDependencies({Header.str()});
  const SmallVector<StringRef> Words = wordsOfRocm(Header, Ours);
  Shield Lines;
  if (Ours.empty() && Words.empty())
    return Lines;
  std::set<StringRef> Macros = macrosBefore(Offset, Ctx);
  const auto SetAside = [&](llvm::function_ref<bool(StringRef)> IsUsed) {
    std::erase_if(Macros, [&](StringRef Name) {
      if (!IsUsed(Name))
        return false;
      Lines.Before.insert(
          0, llvm::formatv("#pragma push_macro(\"{0}\")\n#undef {0}\n", Name)
                 .str());
      Lines.After += ("#pragma pop_macro(\"" + Name + "\")\n").str();
      return true;
    });
  };
  for (const EmbeddedFile &Support : Ours) {
    if (llvm::none_of(Macros, [&](StringRef Name) {
          return Support.Text.contains(Name);
        }))
      continue;
    const SyntaxFile File(SourceFile(Support.Name.str(), Support.Text.str()));
    SetAside([&](StringRef Name) { return !File.uses(Name).empty(); });
  }
  SetAside([&](StringRef Name) { return llvm::is_contained(Words, Name); });
  return Lines;
}

SmallVector<Edit, 2> shieldInclude(const Include &I, StringRef Header,
                                   const RuleContext &Ctx) {
  const SourceFile &Source = Ctx.file().source();
  const unsigned Start = Source.lineAt(I.span().Begin).Begin;
  const auto [Before, After] = shieldFor(Header, Start, Ctx);
  if (Before.empty())
    return {};
  const unsigned End = Source.lineAt(I.span().End).End;
  return {{{Start, Start}, Before},
          {{End, End}, End == I.span().End ? "\n" + After : After}};
}

} // namespace hipshift
