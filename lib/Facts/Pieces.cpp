//===- Pieces.cpp - A file, cut into its declarations ---------------------===//

#include "Facts/Pieces.h"
#include "Facts/Prelude.h"
#include "Syntax/Keywords.h"

namespace hipshift {

static bool opensNamespace(const Token &Brace, const SyntaxFile &File) {
  const Scope *Opened = File.scopeOpenedBy(Brace);
  return Opened && Opened->What == Scope::Kind::Namespace;
}

static Piece pieceFrom(const Token &First, const SyntaxFile &File) {
  for (const Token *T = &First;; T = &T->afterGroup()) {
    if (T->What == Token::Kind::EndOfFile)
      return {&File, {&First, T}};
    if (T->InDirective)
      continue;
    if (T->isOneOf({";", "}"}) || (T->is("{") && opensNamespace(*T, File)))
      return {&File, tokensFrom(First, *T)};
    if (const Function *F = T->is("{") ? File.functionOf(*T) : nullptr;
        F && F->Body == T && T->partner())
      return {&File, tokensFrom(First, *T->partner()), T};
  }
}

/// Whether the directives among \p Tokens have no effect beyond them.
static bool hasOnlyInnerDirectives(TokenRange Tokens, const SyntaxFile &File) {
  const std::vector<Directive> &All = File.directives().All;
  for (auto D =
           std::ranges::lower_bound(All, Tokens.begin(), {}, &Directive::Name);
       D != All.end() && D->Name < Tokens.end(); ++D)
    if (!D->Name->isOneOf({"if", "ifdef", "ifndef", "elif", "else", "endif"}) &&
        !(D->Name->is("pragma") && D->Name->next().isOneOf({"unroll", "omp"})))
      return false;
  return Tokens.front().Branch == Tokens.back().Branch;
}

/// Whether \p Declaration does nothing but declare the names that show in it.
static bool isPlain(TokenRange Declaration, const MacroTable &Macros) {
  auto HasOtherEffects = [](const Token &T) {
    return T.isOneOf(
        {"namespace", "try", "catch", "requires", "_Pragma", "__pragma"});
  };
  auto AddsDeclarations = [&](const Token &T) {
    return T.isOneOf({"{", "}", ";", "operator", "##"}) ||
           (T.is(",") && !T.enclosing()) || HasOtherEffects(T);
  };
  for (const Token *T = Declaration.begin(); T < Declaration.end();
       T = &T->afterGroup())
    if (HasOtherEffects(*T) || (T->is("using") && T->next().is("enum")) ||
        Macros.expandsTo(*T, AddsDeclarations))
      return false;
  return Declaration.front().isIdentifier();
}

static bool standsAlone(const Piece &P, const MacroTable &Macros) {
  const Token &First = P.Tokens.front();
  return (P.Body ? P.Body->Branch == First.Branch : P.Tokens.back().is(";")) &&
         (!First.enclosing() || opensNamespace(*First.enclosing(), *P.File)) &&
         hasOnlyInnerDirectives(P.Tokens, *P.File) && isPlain(P.Tokens, Macros);
}

/// No expression names an operator. But one that takes a `float3` needs an
/// operand of that type, and the type has to be named somewhere.
static SmallVector<StringRef, 2> operandType(const Token &Keyword,
                                             const SyntaxFile &File) {
  const Token &Parameters = Keyword.next(2);
  if (!Parameters.is("(") || !Parameters.partner())
    return {};
  for (TokenRange Parameter : splitList(contentsOf(Parameters)).Items) {
    Parameter = Parameter.drop_while(isSpecifier);
    if (Parameter.empty() || !Parameter[0].isIdentifier())
      continue;
    StringRef Type = Parameter[0].Text;
    for (const Token *Use : prelude().uses(Type))
      // A constructor converts other types, but the prelude's own operators
      // have no class of the user's on the other side.
      if (Use->previous().is("struct") && Use->next().is("{") &&
          (&File == &prelude() || !mentions(contentsOf(Use->next()), Type)))
        return {Type};
  }
  return {};
}

static bool isPlainName(const Token &T) {
  return T.isIdentifier() && !isSpecifier(T) && !isBuiltinType(T) &&
         !isAttributeKeyword(T);
}

/// Whether \p Name stands where a declaration has the name that it introduces.
static bool mayBeDeclared(const Token &Name) {
  const Token *Close = findClosingAngle(Name.next());
  const Token &After = Close ? Close->next() : Name.next();
  return isPlainName(Name) &&
         (After.isOneOf({"(", "[", "{", "=", ";", ",", ":", "final"}) ||
          isAttributeKeyword(After) || After.InDirective ||
          (Name.previous().isOneOf({"struct", "class", "union"}) &&
           !After.isOneOf({"*", "&"})));
}

/// The first token after any `template <...>` at \p First. Where the end is not
/// plain to see, the parameters are merely taken for declared names.
static const Token *skipTemplateHeads(const Token *First) {
  while (First->is("template") && First->next().is("<") &&
         endOfTemplateHead(First->next())->Text.starts_with(">"))
    First = endOfTemplateHead(First->next()) + 1;
  return First;
}

static SmallVector<StringRef, 2> namesOf(TokenRange Declaration,
                                         const SyntaxFile &File,
                                         const MacroTable &Macros) {
  SmallVector<StringRef, 2> Names;
  bool IsEnum = false, InInitializer = false;
  for (const Token *T = skipTemplateHeads(Declaration.begin());
       T < Declaration.end(); T = &T->afterGroup()) {
    if (T->is("operator"))
      return operandType(*T, File);
    IsEnum |= T->is("enum");
    if (T->isOneOf({"=", ",", ">", ">>"})) // `>` ends `template <int N = 1>`.
      InInitializer = T->is("=");
    if (InInitializer)
      continue;
    if (mayBeDeclared(*T))
      Names.push_back(T->Text);
    // Enumerators, and declarators such as `(*handler)(int)`.
    if (T->isOpening() &&
        (T->is("{") ? IsEnum
                    : T->is("(") && (T->next().isOneOf({"*", "&"}) ||
                                     T->afterGroup().isOneOf({"(", "["}))))
      for (const Token &Inner : contentsOf(*T))
        if (isPlainName(Inner))
          Names.push_back(Inner.Text);
  }
  if (llvm::any_of(Names,
                   [&](StringRef Name) { return !Macros.find(Name).empty(); }))
    Names.clear();
  return Names;
}

SmallVector<StringRef, 2> declaredNames(TokenRange Declaration,
                                        const SyntaxFile &File,
                                        const MacroTable &Macros) {
  if (!isPlain(Declaration, Macros))
    return {};
  return namesOf(Declaration, File, Macros);
}

bool isInBody(const Token &T, const SyntaxFile &File) {
  const Function *Around = File.functionOf(T);
  return Around && Around->Body && Around->Body < &T && &T < Around->Last;
}

std::vector<Piece> cutIntoPieces(const SyntaxFile &File,
                                 const MacroTable &Macros) {
  std::vector<Piece> Pieces;
  for (const Token *T = File.tokens().begin(); T < File.tokens().end();) {
    if (T->InDirective) {
      ++T;
      continue;
    }
    Piece &P = Pieces.emplace_back(pieceFrom(*T, File));
    P.StandsAlone = standsAlone(P, Macros);
    if (P.StandsAlone)
      P.Names = namesOf(P.Tokens, File, Macros);
    else
      P.Body = nullptr;
    T = P.Tokens.end();
  }
  return Pieces;
}

} // namespace hipshift
