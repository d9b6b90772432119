//===- Pastes.cpp - Names that macros put together with ## ----------------===//

#include "Syntax/Pastes.h"
#include <set>

namespace hipshift {

using MacroNames = llvm::SmallSetVector<StringRef, 16>;

/// Adds the macros of \p Files whose bodies name one of \p Names, repeatedly.
static void addCallers(MacroNames &Names, ArrayRef<const SyntaxFile *> Files) {
  for (size_t Next = 0; Next < Names.size(); ++Next)
    for (const SyntaxFile *File : Files)
      for (const Token *Use : File->uses(Names[Next]))
        if (const Macro *Around = File->macroOf(*Use))
          Names.insert(Around->Name->Text);
}

static TokenRange withArguments(const Token &Name) {
  const Token *End = &Name.next();
  while (End->is("(") && End->isOpening())
    End = &End->afterGroup();
  return {&Name, End};
}

/// The macros' names that \p T is, or stands in the arguments of.
static SmallVector<const Token *> macrosAround(const Token &T,
                                               const TranslationUnit &Unit) {
  SmallVector<const Token *> Names{&T};
  for (const Token *Open = T.enclosing(); Open; Open = Open->enclosing())
    if (Open->is("("))
      Names.push_back(&Open->previous());
  llvm::erase_if(Names, [&](const Token *Name) {
    return Name->previous().is("define") || Unit.macros(Name->Text).empty();
  });
  return Names;
}

static void addUse(const Token &Name, const TranslationUnit &Unit,
                   std::vector<PastingUse> &Uses) {
  const Macro *Around = Unit.file().macroOf(Name);
  if (Name.InDirective && (!Around || Around->hasParameter(Name.Text)))
    return;
  const auto IsUnknown = [&](const Word &W) {
    return Around && W.IsPasted && llvm::any_of(W.Pieces, [&](const Token *T) {
             return holds(Around->Body, *T) && Around->hasParameter(T->Text);
           });
  };
  const TokenRange Tokens = withArguments(Name);
  for (unsigned Choice = 0, Choices = 1; Choice < Choices; ++Choice) {
    Expander Macros(Unit, Choice);
    Words Result = Macros.expand(toWords(Tokens));
    llvm::append_range(Result, Macros.pastedMacros());
    llvm::erase_if(Result, IsUnknown);
    Uses.push_back({Tokens, Choice, std::move(Result)});
    Choices = std::max(Choices, Macros.mostDefinitions());
  }
}

/// The uses in the unit's file of the macros in \p Names.
static std::vector<PastingUse> expandUses(const MacroNames &Names,
                                          const TranslationUnit &Unit) {
  std::set<const Token *> Starts;
  for (StringRef Name : Names)
    for (const Token *Use : Unit.file().uses(Name))
      for (const Token *Start : macrosAround(*Use, Unit))
        Starts.insert(Start);
  std::vector<PastingUse> Uses;
  for (const Token *Start : Starts)
    addUse(*Start, Unit, Uses);
  return Uses;
}

std::vector<PastingUse>
findPastingUses(const TranslationUnit &Unit,
                llvm::function_ref<bool(const Token &)> IsWanted) {
  MacroNames Names;
  for (const SyntaxFile *File : Unit.files())
    for (const Macro &M : File->directives().Macros)
      for (const Token &T : M.Body)
        if (T.next().is("##") && !T.is(",") && (!IsWanted || IsWanted(T)))
          Names.insert(M.Name->Text);
  addCallers(Names, Unit.files());
  return expandUses(Names, Unit);
}

bool isMadeByInnerUse(const Word &Name, const PastingUse &Use,
                      const TranslationUnit &Unit) {
  for (const Token *Piece : Name.Pieces)
    for (const Token *Inner : macrosAround(*Piece, Unit)) {
      if (Inner == Use.Tokens.begin())
        break;
      const SyntaxFile *File = Unit.fileOf(*Inner);
      if (!Unit.tree().isInput(File->path()) && File != &Unit.file())
        continue;
      // The file that holds it must see the same without this one.
      std::vector<PastingUse> Uses;
      addUse(*Inner, TranslationUnit(*File, Unit.tree()), Uses);
      for (const PastingUse &Other : Uses)
        if (llvm::any_of(Other.Result, [&](const Word &W) {
              return W.Pieces == Name.Pieces;
            }))
          return true;
    }
  return false;
}

std::vector<PastingUse> findUsesOfPiece(const Token &Piece,
                                        const TranslationUnit &Unit) {
  const SyntaxFile *File = Unit.fileOf(Piece);
  assert(File && "the piece lies outside the unit");
  std::vector<PastingUse> Uses;
  for (const Token *Name : macrosAround(Piece, Unit))
    if (File == &Unit.file())
      addUse(*Name, Unit, Uses);
  if (const Macro *Around = File->macroOf(Piece)) {
    const SmallVector<const SyntaxFile *> Files = Unit.filesAndInputs();
    MacroNames Names;
    Names.insert(Around->Name->Text);
    addCallers(Names, Files);
    for (const SyntaxFile *User : Files)
      if (llvm::any_of(Names,
                       [&](StringRef N) { return !User->uses(N).empty(); }))
        llvm::append_range(
            Uses, expandUses(Names, TranslationUnit(*User, Unit.tree())));
  }
  llvm::erase_if(Uses, [&](const PastingUse &Use) {
    return llvm::none_of(Use.Result, [&](const Word &W) {
      return llvm::is_contained(W.Pieces, &Piece);
    });
  });
  return Uses;
}

} // namespace hipshift
