//===- Definitions.cpp - The named thing that each token is part of -------===//

#include "Syntax/Definitions.h"
#include "Syntax/Declarations.h"
#include "Syntax/Statements.h"

namespace hipshift {

/// The first token of the declaration that holds \p T.
static const Token &startOfDeclaration(const Token &T) {
  const Token *First = &T;
  while (!First->previous().isEnd() &&
         !First->previous().isOneOf({";", "{", "}"}))
    --First;
  return *First;
}

void Definitions::add(TokenRange Tokens, const Definition &What) {
  std::fill_n(
      Owners.begin() + (Tokens.begin() - File.tokens().begin()),
      std::min<size_t>(Tokens.size(), File.tokens().end() - Tokens.begin()),
      All.size());
  All.push_back(What);
}

void Definitions::addValues() {
  for (const Token &T : File.tokens()) {
    if (!T.isIdentifier() || T.InDirective ||
        !T.next().isOneOf({"=", "{", ";"}) || around(T).AsFunction)
      continue;
    const std::optional<Declaration> D = parseDeclaration(T, File);
    if (!D || D->IsLocal)
      continue;
    const Definition What{
        T.Text, D->In && D->In->What == Scope::Kind::Class ? D->In->Name : ""};
    if (D->What == Declaration::Kind::TypeAlias)
      add({&startOfDeclaration(T), statementFrom(T).end()}, What);
    else if (!T.next().is(";") && (D->What == Declaration::Kind::Variable ||
                                   D->What == Declaration::Kind::Enumerator))
      add(D->Value.empty() ? expressionFrom(T) : TokenRange(&T, D->Value.end()),
          What);
  }
}

void Definitions::addStores() {
  for (const Token *Field : File.uses("warpSize")) {
    if (!Field->previous().isOneOf({".", "->"}) || !around(*Field).AsFunction)
      continue;
    const Token &Equals = startOfPostfix(Field->previous(2)).previous();
    const Token &Target = Equals.previous();
    if (!Equals.is("=") || !Target.isIdentifier() ||
        isDeclaration(Target, File))
      continue;
    const std::optional<Declaration> D = nearestDeclaration(Target, File);
    if (!D || !D->IsLocal)
      add(tokensFrom(Target, *Field),
          {.Name = Target.Text,
           .IsStore = true,
           .IsField = Target.previous().isOneOf({".", "->"}) &&
                      !Target.previous(2).is("this")});
  }
}

Definitions::Definitions(const SyntaxFile &File)
    : File(File), All(1), Owners(File.tokens().size()) {
  // Each takes its tokens from those that were added before.
  for (const Scope &S : File.outline().Scopes)
    if (S.What == Scope::Kind::Class && !S.Name.empty())
      add({&startOfDeclaration(*S.Body), &S.Body->afterGroup()}, {S.Name});
  for (const Function &F : File.outline().Functions) {
    const Definition Outer = around(*F.Name);
    if (Outer.AsFunction)
      continue;
    const StringRef Class = F.qualifier().empty() ? Outer.Name : F.qualifier();
    add(F.tokens(), {F.Name->is("operator") ? Class : F.Name->Text, Class, &F});
  }
  addValues();
  addStores();
  for (const Macro &M : File.directives().Macros)
    add({M.Name, std::max(M.Name + 1, M.Body.end())}, {M.Name->Text});
}

} // namespace hipshift
