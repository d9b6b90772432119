//===- Routines.cpp - Functions, lambdas and macros, and their calls ------===//

#include "Syntax/Routines.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

static Routine routineOf(const Function &F, const SyntaxFile &File) {
  return {&File,
          F.Name,
          F.Parameters ? contentsOf(*F.Parameters) : TokenRange(),
          {F.Head.end()->is("{") ? F.Body + 1 : F.Head.end(), F.Last},
          &F};
}

static Routine routineOf(const Macro &M, const SyntaxFile &File) {
  return {&File, M.Name, M.Parameters, M.Body};
}

std::optional<Routine> lambdaNamed(const Token &Name, const SyntaxFile &File) {
  if (!Name.isIdentifier() || !Name.next().is("=") || !Name.next(2).is("["))
    return std::nullopt;
  TokenRange Parameters;
  for (const Token *T = &Name.next(2); !T->isEnd() && !T->is(";");
       T = &T->afterGroup()) {
    if (T->is("{"))
      return Routine{&File, &Name, Parameters, contentsOf(*T)};
    if (T->is("(") && !Parameters.data())
      Parameters = contentsOf(*T);
  }
  return std::nullopt;
}

std::vector<Routine> routinesOf(const SyntaxFile &File) {
  std::vector<Routine> Found;
  for (const Function &F : File.outline().Functions)
    if (F.Body && F.Body->isOpening())
      Found.push_back(routineOf(F, File));
  for (const Macro &M : File.directives().Macros)
    Found.push_back(routineOf(M, File));
  for (const Token *Auto : File.uses("auto"))
    if (std::optional<Routine> Lambda = lambdaNamed(Auto->next(), File))
      Found.push_back(*Lambda);
  std::ranges::sort(Found, {}, &Routine::Name);
  return Found;
}

static bool isMember(const Function &F, const SyntaxFile &File) {
  const Token *Brace = F.Name->enclosing();
  const Scope *In = Brace ? File.scopeOpenedBy(*Brace) : nullptr;
  return !F.qualifier().empty() || (In && In->What == Scope::Kind::Class);
}

/// The arguments of `Class name(...)`, `Class name{...}` or `Class name;`.
static const Token *constructionAt(const Token &Class) {
  const Token *Close = findClosingAngle(Class.next());
  const Token &Variable = (Close ? *Close : Class).next();
  return Variable.isIdentifier() && Variable.next().isOneOf({"(", "{", ";"})
             ? &Variable.next()
             : nullptr;
}

/// The last `(` of `Class()(...)` or `Class{}(...)`.
static const Token *callOfTemporary(const Token &Class) {
  const Token *Close = findClosingAngle(Class.next());
  const Token &Made = (Close ? *Close : Class).next();
  return Made.isOneOf({"(", "{"}) && Made.isOpening() &&
                 Made.afterGroup().is("(") && Made.afterGroup().isOpening()
             ? &Made.afterGroup()
             : nullptr;
}

/// The call operators of the classes that one of \p Words names.
static SmallVector<Routine, 1> callOperators(TokenRange Words,
                                             const TranslationUnit &Unit) {
  SmallVector<Routine, 1> Found;
  for (const Token &Word : Words)
    for (const Declaration &D : Unit.declarations(Word.Text))
      if (D.What == Declaration::Kind::Class)
        for (const Token *Use : D.File->uses("operator")) {
          const Function *F = D.File->functionOf(*Use);
          const Scope *In = Use->enclosing()
                                ? D.File->scopeOpenedBy(*Use->enclosing())
                                : nullptr;
          if (F && F->Name == Use && Use->next().is("(") && F->Body &&
              F->Body->isOpening() && In && Word.is(In->Name))
            Found.push_back(routineOf(*F, *D.File));
        }
  return Found;
}

SmallVector<TokenRange, 4> argumentsAt(const Token &Name) {
  if (const Token *Open = callOfTemporary(Name);
      Open && Open->previous(2).isOneOf({"(", "{"}))
    return splitList(contentsOf(*Open)).Items;
  if (std::optional<Call> C = parseCall(Name))
    return C->Arguments;
  const Token *Open = constructionAt(Name);
  return Open ? splitList(contentsOf(*Open)).Items
              : SmallVector<TokenRange, 4>();
}

std::optional<unsigned> Routine::parameterIndex(StringRef Spelling) const {
  for (auto [Index, Item] : llvm::enumerate(splitList(Parameters).Items))
    for (const Token &T : Item)
      if (T.is(Spelling) &&
          (isMacro() || T.next().isOneOf({",", ")", "=", "["})))
        return Index;
  return std::nullopt;
}

/// Of the functions that `Class::Name` may call, keeps that class's own.
static void keepOwnMembers(const Token &Name, SmallVector<Routine, 1> &Found) {
  if (!Name.previous().is("::"))
    return;
  const Token *Open = findOpeningAngle(Name.previous(2));
  const Token &Class = Open ? Open->previous() : Name.previous(2);
  const auto IsForeign = [&](const Routine &R) {
    const Token *Brace = R.Name->enclosing();
    const Scope *In = Brace ? R.File->scopeOpenedBy(*Brace) : nullptr;
    return In && In->What == Scope::Kind::Class && !Class.is(In->Name);
  };
  // An alias, a parameter or a derived class has none of its own.
  if (llvm::any_of(Found, [&](const Routine &R) {
        return isMember(*R.AsFunction, *R.File) &&
               R.AsFunction->qualifier().empty() && !IsForeign(R);
      }))
    llvm::erase_if(Found, IsForeign);
}

SmallVector<Routine, 1> calleesAt(const Token &Name, const SyntaxFile &File,
                                  const TranslationUnit &Unit) {
  SmallVector<Routine, 1> Found;
  if (!Name.isIdentifier())
    return Found;
  const std::optional<Call> C = parseCall(Name);
  for (auto [In, M] : Unit.macros(Name.Text))
    if (C || !M->IsFunctionLike)
      Found.push_back(routineOf(*M, *In));
  if (Found.empty() && callOfTemporary(Name))
    Found = callOperators(Name, Unit);
  if (!Found.empty() || (!C && !constructionAt(Name)))
    return Found;

  if (std::optional<Declaration> Variable = nearestDeclaration(Name, File);
      Variable && Variable->IsLocal) {
    if (Variable->Name == &Name)
      return Found;
    if (std::optional<Routine> Lambda = lambdaNamed(*Variable->Name, File))
      return {*Lambda};
    return callOperators(Variable->Type, Unit);
  }

  bool IsElsewhere = false;
  const auto Search = [&](const SyntaxFile &In) {
    for (const Token *Use : In.uses(Name.Text)) {
      const Function *F = In.functionOf(*Use);
      if (!F || F->Name != Use ||
          (Name.previous().isOneOf({".", "->"}) && !isMember(*F, In)))
        continue;
      if (F->Body && F->Body->isOpening())
        Found.push_back(routineOf(*F, In));
      else
        IsElsewhere |= Unit.canExpandTo(F->Head, "__device__");
    }
  };
  // Only the files that declare the name can hold most of its definitions.
  llvm::SmallSetVector<const SyntaxFile *, 8> Searched;
  const auto SearchAll = [&](ArrayRef<const SyntaxFile *> Files) {
    for (const SyntaxFile *In : Files)
      if ((In == &Unit.file() || In->path() != Unit.file().path()) &&
          Searched.insert(In))
        Search(*In);
  };
  SearchAll(&File);
  for (const Declaration &D : Unit.declarations(Name.Text))
    if (!D.IsLocal)
      SearchAll(D.File);
  if (Found.empty() && !llvm::is_contained(Unit.files(), &File))
    SearchAll(Unit.tree().reachableFrom(File));
  if (IsElsewhere)
    SearchAll(Unit.files());
  if (IsElsewhere && Found.empty())
    SearchAll(Unit.tree().inputs());
  keepOwnMembers(Name, Found);
  return Found;
}

} // namespace hipshift
