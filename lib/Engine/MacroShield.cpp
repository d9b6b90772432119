//===- MacroShield.cpp - Keeping the user's macros out of our headers -----===//

#include "Engine/MacroShield.h"
#include "Headers/SupportHeaders.h"
#include "RuleKit/RuntimeInclude.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift {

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
  addMacros(Tree.commandLine(), ~0U, Names);
  addMacros(Ctx.file(), Offset, Names);
  for (const Include &I : Ctx.file().directives().Includes)
    if (const SyntaxFile *Header = Tree.resolve(Ctx.file(), I);
        Header && I.span().End < Offset && !I.path().contains("hipshift/"))
      for (const SyntaxFile *Reached : Ctx.unit().reachableFrom(*Header))
        addMacros(*Reached, ~0U, Names);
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
        if (Header)
          addMacros(*Header, ~0U, Names);
      }
    }
  return Names;
}

Shield shieldFor(StringRef Header, unsigned Offset, const RuleContext &Ctx) {
  Shield Lines;
  if (!isSupportHeader(Header))
    return Lines;
  std::set<StringRef> Macros = macrosBefore(Offset, Ctx);
  for (const EmbeddedFile &Support : withDependencies({Header.str()})) {
    if (llvm::none_of(Macros, [&](StringRef Name) {
          return Support.Text.contains(Name);
        }))
      continue;
    SyntaxFile Ours(SourceFile(Support.Name.str(), Support.Text.str()));
    std::erase_if(Macros, [&](StringRef Name) {
      if (Ours.uses(Name).empty())
        return false;
      Lines.Before.insert(
          0, llvm::formatv("#pragma push_macro(\"{0}\")\n#undef {0}\n", Name)
                 .str());
      Lines.After += ("#pragma pop_macro(\"" + Name + "\")\n").str();
      return true;
    });
  }
  return Lines;
}

} // namespace hipshift
