//===- PlainTypes.cpp - Types that tokens can tell ------------------------===//

#include "Facts/PlainTypes.h"
#include "Facts/Prelude.h"
#include "Syntax/Keywords.h"
#include "Syntax/Ownership.h"

namespace hipshift {

bool Scalar::holds(Integer N) const {
  bool IsNegative = !N.IsUnsigned && N.Value < 0;
  if (What == Kind::Pointer)
    return true;
  if (What == Kind::Unsigned)
    return !IsNegative && llvm::isUIntN(Bits, N.Value);
  return IsNegative == (N.Value < 0) && llvm::isIntN(Bits, N.Value);
}

static std::optional<Scalars> builtin(TokenRange Words) {
  using enum Scalar::Kind;
  auto Has = [&](StringRef Word) { return mentions(Words, Word); };
  if (Has("auto") || Has("void"))
    return std::nullopt;
  if (Has("float") || Has("double"))
    return Scalars{{Floating, Has("float") ? 24U : 53U}};
  if (Has("bool"))
    return Scalars{{Unsigned, 1}};
  unsigned Bits = Has("char") ? 8 : Has("short") ? 16 : Has("long") ? 64 : 32;
  return Scalars{{Has("unsigned") ? Unsigned : Signed, Bits}};
}

/// Adds \p Part to \p All, and says whether it was known.
static bool add(Scalars &All, const std::optional<Scalars> &Part) {
  if (Part)
    llvm::copy_if(*Part, std::back_inserter(All),
                  [&](Scalar S) { return !llvm::is_contained(All, S); });
  return Part.has_value();
}

bool PlainTypes::isMacro(const Token &T) const {
  return T.isIdentifier() && !Unit.macros(T.Text).empty();
}

std::optional<Scalars> PlainTypes::ofType(const Token &Last) {
  const Token *T = &Last;
  while (isSpecifier(*T) || T->isOneOf({"__restrict__", "__restrict"}))
    --T;
  if (T->is("*"))
    return Scalars{{Scalar::Kind::Pointer, 64}};
  if (T->is("}") && T->partner())
    return ofRecord(*T->partner());
  if (isBuiltinType(*T)) {
    while (isBuiltinType(T->previous()) || isSpecifier(T->previous()))
      --T;
    return isMacro(T->previous()) ? std::nullopt
                                  : builtin(tokensFrom(*T, Last));
  }
  if (!T->isIdentifier())
    return std::nullopt;
  // These have constructors, which take what a float does.
  if (holds(prelude().tokens(), *T) && T->isOneOf({"__half", "__nv_bfloat16"}))
    return Scalars{{Scalar::Kind::Floating, 24}};
  // A qualifier or template arguments may pick another type of that name.
  bool IsAmbiguous = T->next().is("<") ||
                     (T->previous().is("::") && !T->previous(2).is("std"));
  std::optional<Scalars> Named = ofName(T->Text);
  return IsAmbiguous && Named && !Named->empty() ? std::nullopt : Named;
}

std::optional<Scalars> PlainTypes::ofRecord(const Token &Body) {
  const Token *Key = &Body.previous();
  while (!Key->isOneOf({"struct", "class", "union"})) {
    if (Key->ToPartner < 0)
      Key = Key->partner();
    else if (!Key->isIdentifier() || Key->is("enum"))
      return std::nullopt;
    --Key;
  }
  if (Key->previous().is("enum"))
    return std::nullopt;

  Scalars All;
  bool FollowsPointer = false;
  for (const Token *T = &Body.next(); T < Body.partner();
       T = &T->afterGroup()) {
    if (T->isOneOf({";", ",", "*", "[", "::"}))
      continue;
    if (!T->isIdentifier() || isMacro(*T))
      return std::nullopt;
    // In `float x, y;`, the first name has spoken for the others.
    if (!T->next().isOneOf({";", ",", "["}) ||
        (T->previous().is(",") && !FollowsPointer))
      continue;
    FollowsPointer = T->previous().is("*") || isSpecifier(T->previous());
    if (!add(All, ofType(T->previous())))
      return std::nullopt;
  }
  if (holds(prelude().tokens(), Body))
    for (Scalar &Component : All)
      Component.IsInVector = true;
  return All;
}

std::optional<Scalars> PlainTypes::ofDeclaration(const Token &Name) {
  if (Name.next().is("{"))
    return ofRecord(Name.next());
  const Token *T = &Name;
  if (Name.previous().is("using")) {
    for (T += 2; T->isIdentifier() || T->isOneOf({"*", "::"});)
      ++T;
    return T->is(";") ? ofType(T->previous()) : std::nullopt;
  }
  while (!T->is("typedef") &&
         (T->isIdentifier() || T->isOneOf({"*", "::", "}"})))
    T = (T->partner() ? T->partner() : T) - 1;
  return T->is("typedef") ? ofType(Name.previous()) : std::nullopt;
}

static bool mayDeclare(const Token &Name, const SyntaxFile &File) {
  const Token &Before = Name.previous(), &After = Name.next();
  return isDeclaration(Name, File) ||
         (Before.isOneOf({"class", "typename", "..."}) &&
          After.isOneOf({",", ">", "="})) ||
         (Before.is(")") &&
          After.isOneOf({"{", ":"})); // `struct ALIGN(8) Name`
}

/// Whether \p Name may be declared in a way that mayDeclare does not see: among
/// several declarators, or by a macro.
bool PlainTypes::mayHideDeclaration(StringRef Name) const {
  auto IsDoubtful = [&](const Token *Use) {
    const Token *Open = Use->enclosing();
    if (Open && Open->is("(") && Open->previous().is("sizeof"))
      return false;
    return Use->next().isOneOf({",", ";", "[", ")", "__attribute__"}) ||
           isMacro(Use->next());
  };
  auto PastesTypeName = [](const Macro &M) {
    return mentions(M.Body, "##") && llvm::any_of(M.Body, [](const Token &T) {
             return T.isOneOf(
                 {"struct", "class", "union", "enum", "typedef", "using"});
           });
  };
  return !prelude().uses(Name).empty() ||
         llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
           return llvm::any_of(File->uses(Name), IsDoubtful) ||
                  llvm::any_of(File->directives().Macros, PastesTypeName);
         });
}

std::optional<Scalars> PlainTypes::ofName(StringRef Name) {
  // A type that refers to itself finds this entry, and is unknown.
  if (auto [Entry, IsNew] = ByName.try_emplace(Name); !IsNew)
    return Entry->second;
  Scalars All;
  for (const SyntaxFile *File : withPrelude(Unit))
    for (const Token *Use : File->uses(Name))
      if (mayDeclare(*Use, *File) && !add(All, ofDeclaration(*Use)))
        return std::nullopt;
  return All.empty() && mayHideDeclaration(Name) ? std::nullopt
                                                 : ByName[Name] = All;
}

std::optional<Scalars> PlainTypes::ofInitialized(const Token &Brace) {
  const Token *T = &Brace;
  while (T->enclosing() && T->enclosing()->is("{") &&
         (T->previous().isOneOf({"{", ","}) || T->previous().isEnd()))
    T = T->enclosing();
  T -= T->previous().is("=") ? 2 : 1;
  while (T->is("]") && T->partner())
    T = T->partner() - 1;
  if (!T->isIdentifier() || T->InDirective ||
      T->previous().isOneOf({"struct", "class", "union"}))
    return std::nullopt;
  for (const SyntaxFile *File : Unit.files())
    if (holds(File->tokens(), *T) && isDeclaration(*T, *File))
      return ofType(T->previous());
  return std::nullopt;
}

} // namespace hipshift
