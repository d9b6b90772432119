//===- Ownership.cpp - Whose name is this? --------------------------------===//

#include "Syntax/Ownership.h"
#include "Syntax/Keywords.h"

namespace hipshift {

static bool startsStatement(const Token &T) {
  const Token &Before = T.previous();
  return Before.isEnd() || Before.isOneOf({";", "{", "}"});
}

/// The first token of the statement around \p T, within the same brackets.
static const Token &startOfStatement(const Token &T) {
  constexpr int Farthest = 200; // Keeps long tables linear.
  const Token *First = &T;
  while (&T - First < Farthest && First - 1 != T.enclosing() &&
         !First->previous().isEnd() && !First->previous().is(";")) {
    const Token &Before = First->previous();
    if (Before.is("}") && !First->is(","))
      break;
    First = Before.ToPartner < 0 ? Before.partner() : &Before;
  }
  return *First;
}

/// The tokens between the last statement and \p Brace.
static TokenRange headOf(const Token &Brace) {
  return {&startOfStatement(Brace), &Brace};
}

static bool isEnumerator(const Token &Name) {
  const Token *Brace = Name.enclosing();
  const Token &Before = Name.previous();
  return Brace && Brace->is("{") &&
         (Before.isOneOf({"{", ","}) || Before.isEnd()) &&
         mentions(headOf(*Brace), "enum") &&
         !Brace->previous().isOneOf({")", "="});
}

/// Whether a type ends at \p Last, so that a name after it is being declared.
static bool endsType(const Token &Last, const SyntaxFile &File) {
  const Token *T = &Last;
  bool IsIndirect = false;
  for (; T->isOneOf({"*", "&", "const", "__restrict__", "__restrict"}); --T)
    IsIndirect |= !T->isIdentifier();
  if (isBuiltinType(*T))
    return true;
  const Token *Less = findOpeningAngle(*T);
  if (Less)
    T = &Less->previous();
  if (!T->isIdentifier() || isStatementKeyword(*T) || isSpecifier(*T) ||
      isAttributeKeyword(*T) ||
      (T->InDirective && T->previous().isOneOf({"#", "define"})))
    return false;
  if (!IsIndirect && !Less)
    return true;
  // `a * b` is a product, unless it stands where only a declaration can.
  const Token &First = startOfPostfix(*T);
  const Function *Around = File.functionOf(First);
  return isSpecifier(First.previous()) ||
         (startsStatement(First) && !Last.next(2).is(",")) ||
         (Around && holds(Around->Head, First) &&
          First.previous().isOneOf({"(", ","}));
}

bool isDeclaration(const Token &Name, const SyntaxFile &File) {
  const Token &Before = Name.previous(), &After = Name.next();
  if (const Macro *M = File.macroOf(Name); M && M->Name == &Name)
    return true;
  if (Before.isOneOf({"struct", "class", "union", "enum", "namespace"}))
    return After.isOneOf({"{", ":", "final"});
  if (Before.is("using"))
    return After.is("=");
  if (After.is("(")) {
    const Function *Around = File.functionOf(Name);
    // A file that is included into a body has its calls at the top level.
    if (Around && Around->Name == &Name)
      return Around->Body || Name.enclosing() || !startsStatement(Name);
    // `MACRO f(x);` in a body is a call.
    return isBuiltinType(Before) && !isAttributeKeyword(Name);
  }
  if (!After.isOneOf({"=", ";", ",", ")", "[", "{", ":", ">", "}"}) &&
      !After.isEnd())
    return false;
  if (isEnumerator(Name))
    return true;
  if (Before.is("}")) // `typedef struct {...} Name;`
    return After.is(";") && Before.partner() &&
           mentions(headOf(*Before.partner()), "typedef");
  if (Before.is(",")) { // `int a, Name = 1;`
    const Token *Around = Name.enclosing();
    const Token *First = &startOfStatement(Name);
    while (isSpecifier(*First))
      ++First;
    return (!Around || Around->is("{")) && After.isOneOf({"=", ";", ","}) &&
           First->isIdentifier() && !isStatementKeyword(*First) &&
           First->next().isIdentifier() && !mentions({First, &Name}, "<") &&
           !mentions({First, &Name}, "<<<");
  }
  return !After.isEnd() && endsType(Before, File);
}

/// From \p Name to the end of the block or statement that follows \p From.
static TokenRange throughNextBlock(const Token &Name, const Token &From) {
  const Token *T = &From;
  while (T->What != Token::Kind::EndOfFile &&
         !(T->isEnd() && Name.InDirective) && !T->is(";") &&
         !(T->is("{") && T->afterGroup().Text != "," &&
           T->afterGroup().Text != "{"))
    T = &T->afterGroup();
  // From a bracket that is never closed, the search may end before the name.
  return {&Name, std::max(&Name + 1, &T->afterGroup())};
}

static bool isTemplateParameter(const Token &Name) {
  const Token &First = startOfStatement(Name);
  return First.is("template") && Name.next().isOneOf({",", ">", "="}) &&
         !mentions({&First, &Name}, ">");
}

/// Whether the declaration of a global \p Name stands in for the vendor's, or
/// repeats it, rather than being a thing of the user's own.
static bool isStandIn(const Token &Name, const SyntaxFile &File) {
  TokenRange Statement(&startOfStatement(Name), &Name);
  if (const Macro *M = File.macroOf(Name)) {
    Statement = M->Body;
    // `#define cudaFree hipFree` is a port of the user's own.
    if (llvm::any_of(Statement,
                     [](const Token &T) { return T.Text.starts_with("hip"); }))
      return false;
  }
  if (File.platformOf(Name) == Platform::AmdOnly)
    return false;
  if (File.branchOf(Name))
    return true;
  // `typedef struct CUstream_st *cudaStream_t`, or `cudaError_t cudaFree(...)`.
  return !Name.InDirective && llvm::any_of(Statement, [](const Token &T) {
    return T.isOneOf({"cudaError_t", "cudaError", "CUresult"}) ||
           (T.Text.starts_with("CU") && T.Text.ends_with("_st")) ||
           (T.previous().is("struct") && T.next().is("*") &&
            T.Text.starts_with("cu"));
  });
}

ArrayRef<Ownership::Declaration> Ownership::declarations(StringRef Name) {
  auto [Entry, IsNew] = Declarations.try_emplace(Name);
  if (!IsNew)
    return Entry->second;
  for (const SyntaxFile *File : Unit.files())
    for (const Token *Use : File->uses(Name)) {
      if (!isDeclaration(*Use, *File) ||
          File->platformOf(*Use) == Platform::NvidiaOnly)
        continue;
      Declaration D{Use};
      const Token *Around = Use->enclosing();
      if (isEnumerator(*Use)) {
        TokenRange Head = headOf(*Around);
        if (!mentions(Head, "class") && !mentions(Head, "struct"))
          Around = Around->enclosing();
      }
      for (; Around && (D.In = File->scopeOpenedBy(*Around)) &&
             D.In->Name.empty() && D.In->What == Scope::Kind::Namespace;
           D.In = nullptr)
        Around = Around->enclosing();

      const Macro *InMacro = File->macroOf(*Use);
      if (isTemplateParameter(*Use))
        D.LocalScope = throughNextBlock(*Use, *Use);
      else if (Around && Around->is("("))
        D.LocalScope = throughNextBlock(*Use, *Around);
      else if (Around && !D.In)
        D.LocalScope = {Use, std::max(Use + 1, &Around->afterGroup())};
      else if (InMacro && InMacro->Name != Use)
        D.LocalScope = {Use, InMacro->Body.end()};
      else if (!D.In)
        D.IsStandIn = isStandIn(*Use, *File);
      if (D.LocalScope.empty() || File == &Unit.file())
        Entry->second.push_back(D);
    }
  return Entry->second;
}

bool Ownership::isInside(const Token &Name, const Scope &S) const {
  const SyntaxFile &File = Unit.file();
  for (const Token *Brace = Name.enclosing(); Brace; Brace = Brace->enclosing())
    if (const Scope *Around = File.scopeOpenedBy(*Brace))
      if (Around == &S || (!S.Name.empty() && Around->Name == S.Name))
        return true;
  if (S.Name.empty())
    return false;
  const Function *Around = File.functionOf(Name);
  return (Around && Around->qualifier() == S.Name) ||
         llvm::any_of(File.uses(S.Name), [&](const Token *Use) {
           return Use < &Name && Use->previous(2).is("using") &&
                  Use->next().is(";");
         });
}

Owner Ownership::ownerOf(const Token &Name) {
  const Token &Before = Name.previous(), &Qualifier = Name.previous(2);
  const Macro *InMacro = Unit.file().macroOf(Name);
  if (Before.isOneOf({".", "->"}) ||
      (InMacro && InMacro->hasParameter(Name.Text)))
    return Owner::User;
  bool IsGlobal = Before.is("::");
  if (IsGlobal &&
      (findOpeningAngle(Qualifier) ||
       (Qualifier.isIdentifier() && !isStatementKeyword(Qualifier) &&
        !isSpecifier(Qualifier) && !isBuiltinType(Qualifier) &&
        !(InMacro && InMacro->Name == &Qualifier))))
    return Owner::User;

  Owner Result = Owner::Vendor;
  for (const Declaration &D : declarations(Name.Text)) {
    if (D.IsStandIn) {
      Result = D.Name == &Name ? Owner::StandIn : Result;
    } else if (!D.LocalScope.empty()) {
      if (!IsGlobal && holds(D.LocalScope, Name))
        return Owner::User;
    } else if (!D.In || (!IsGlobal && isInside(Name, *D.In))) {
      return Owner::User;
    } else if (!IsGlobal && Result == Owner::Vendor) {
      Result = Owner::ProbablyVendor;
    }
  }
  return Result;
}

} // namespace hipshift
