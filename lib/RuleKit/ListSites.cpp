//===- ListSites.cpp - Where a file's code applies braced lists -----------===//

#include "RuleKit/ListSites.h"
#include "Facts/PlainTypes.h"
#include "RuleKit/VectorTypes.h"
#include "Syntax/Templates.h"

namespace hipshift {

/// Whether \p Brace follows `enum`, `enum class Name : unsigned` or the like.
static bool opensEnum(const Token &Brace) {
  const Token *T = &Brace.previous();
  while (!T->is("enum") && (T->isIdentifier() || T->isOneOf({":", "::"})))
    --T;
  return T->is("enum");
}

bool opensList(const Token &Brace, const SyntaxFile &File) {
  const Token &Before = Brace.previous();
  // After parentheses, only a compound literal has a list.
  if (Before.is(")") && Before.partner())
    if (const Token &Head = Before.partner()->previous();
        Head.isOneOf({"]", ">"}) || (Head.isIdentifier() && !Head.is("return")))
      return false;
  if (Brace.next().is("}") || Before.isOneOf({"else", "do", "try", "const"}) ||
      opensEnum(Brace) || File.scopeOpenedBy(Brace))
    return false;
  if (const Function *Around = File.functionOf(Brace);
      Around && Around->Body == &Brace)
    return false;
  for (const Token *T = &Brace.next(); T < Brace.partner();
       T = &T->afterGroup())
    if (T->InDirective == Brace.InDirective &&
        T->isOneOf({";", "if", "for", "while", "switch", "case", "try"}))
      return false;
  // A class in a macro may hold nothing but functions.
  const Token &Last = Brace.partner()->previous();
  return !Last.is("}") || !Last.partner() ||
         !Last.partner()->previous().is(")") ||
         splitList(contentsOf(Brace)).Items.size() > 1;
}

/// `float2 v = {x, y}` means the same in HIP, whatever the values' types.
static bool fillsVector(const Token &Brace, PlainTypes &Types) {
  const Token &Name = Brace.previous(Brace.previous().is("=") ? 2 : 1);
  std::optional<VectorType> Vector = parseVectorName(Name.previous().Text);
  if (!Name.isIdentifier() || !Vector || Vector->Rank < 2 ||
      Brace.next().is("."))
    return false;
  std::optional<Scalars> Parts = Types.ofType(Name.previous());
  List Values = splitList(contentsOf(Brace));
  return Parts && llvm::all_of(*Parts, std::mem_fn(&Scalar::IsInVector)) &&
         Values.IsCertain && Values.Items.size() == Vector->Rank;
}

SmallVector<const Token *>
findListSites(const TranslationUnit &Unit,
              llvm::function_ref<bool(const Token &)> Matters) {
  PlainTypes Types(Unit);
  auto Search = [&](TokenRange Tokens, const SyntaxFile &File,
                    SmallVector<const Token *> &Found) {
    for (const Token &T : Tokens)
      if (T.isOpening() && T.is("{") && opensList(T, File) && Matters(T) &&
          !fillsVector(T, Types))
        Found.push_back(&T);
  };
  SmallVector<const Token *> InMacros;
  for (const SyntaxFile *File : Unit.files())
    for (const Macro &M : File->directives().Macros)
      Search(M.Body, *File, InMacros);

  SmallVector<const Token *> Sites = expansionsOf(InMacros, Unit.file(), Unit);
  Search(Unit.file().tokens(), Unit.file(), Sites);
  if (!mayInstantiate(Unit.file(), Unit))
    return Sites;
  for (const SyntaxFile *Header : Unit.reachableFrom(Unit.file())) {
    if (Header == &Unit.file())
      continue;
    std::vector<TokenRange> Templates = templatesIn(*Header, Unit);
    for (TokenRange Template : Templates)
      Search(Template, *Header, Sites);
    if (!Templates.empty())
      for (const Token *Use : expansionsOf(InMacros, *Header, Unit))
        if (holds(Templates, *Use))
          Sites.push_back(Use);
  }
  return Sites;
}

} // namespace hipshift
