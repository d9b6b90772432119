//===- VectorSites.cpp - Where a list may initialise a vector -------------===//

#include "RuleKit/VectorSites.h"
#include "Facts/PlainTypes.h"
#include "Facts/Reach.h"
#include "RuleKit/ListSites.h"
#include "RuleKit/VectorTypes.h"
#include "Syntax/Keywords.h"
#include "Syntax/Templates.h"

namespace hipshift {

static SmallVector<StringRef> vectorNames(const TranslationUnit &Unit) {
  SmallVector<StringRef> Names;
  for (const SyntaxFile *File : Unit.files())
    for (StringRef Name : File->names().keys())
      if (StringRef Type = Name;
          Type.consume_front("make_"), isVectorName(Type))
        Names.push_back(Name);
  return Names;
}

/// Whether \p Name is a vector type, an alias of one, or a template's
/// parameter.
static bool mayNameVector(StringRef Name, const TranslationUnit &Unit) {
  return llvm::any_of(Unit.file().uses(Name),
                      [](const Token *Use) {
                        return Use->previous().isOneOf({"class", "typename"}) &&
                               Use->next().isOneOf({",", ">", "="});
                      }) ||
         llvm::any_of(resolveType(Unit, Name), isVectorName);
}

/// Adds `Vector(1)`, `Vector name(1)`, and members' initialisers.
static void addParentheses(const TranslationUnit &Unit,
                           SmallVector<const Token *> &Sites) {
  llvm::DenseMap<StringRef, bool> Known, KnownMembers;
  auto IsVector = [&](const Token &T) {
    if (!T.isIdentifier())
      return false;
    auto [Entry, IsNew] = Known.try_emplace(T.Text);
    if (IsNew)
      Entry->second = mayNameVector(T.Text, Unit);
    return Entry->second;
  };
  auto IsVectorMember = [&](const Token &Name) {
    auto [Entry, IsNew] = KnownMembers.try_emplace(Name.Text);
    if (!IsNew)
      return Entry->second;
    return Entry->second =
               llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
                 return llvm::any_of(
                     File->uses(Name.Text), [&](const Token *Use) {
                       const Token &Before = Use->previous();
                       return Use->next().isOneOf({";", ",", "=", "{"}) &&
                              Use->enclosing() && Use->enclosing()->is("{") &&
                              (IsVector(Before) ||
                               Before.isOneOf({",", "const", ">"}) ||
                               Before.previous().is("::"));
                     });
               });
  };
  for (const Token &Open : Unit.file().tokens()) {
    if (!Open.isOpening() || !Open.is("(") || Open.next().is(")") ||
        !Open.previous().isIdentifier())
      continue;
    const Function *Around = Unit.file().functionOf(Open);
    if (Around && Around->Body && &Open <= Around->Parameters)
      continue;
    bool IsMember = Around && Around->Body && &Open < Around->Body &&
                    Open.enclosing() == Around->Body->enclosing();
    // A function's parameters start with a type, which a value cannot.
    const Token &First = Open.next();
    bool Declares = isSpecifier(First) ||
                    (First.isIdentifier() && First.next().isIdentifier()) ||
                    (First.next().isOneOf({"*", "&", ",", ")"}) &&
                     (isBuiltinType(First) || IsVector(First)));
    if (!Declares && ((IsMember && IsVectorMember(Open.previous())) ||
                      IsVector(Open.previous()) || IsVector(Open.previous(2))))
      Sites.push_back(&Open);
  }
}

SmallVector<const Token *> findVectorSites(Facts &F) {
  const TranslationUnit &Unit = F.unit();
  PlainTypes Types(Unit);
  SmallVector<const Token *> Sites =
      findListSites(Unit, [&](const Token &Brace) {
        std::optional<Scalars> Targets = Types.ofInitialized(Brace);
        return !Targets ||
               llvm::any_of(*Targets, std::mem_fn(&Scalar::IsInVector));
      });
  if (namesVectorType(Unit.file()))
    addParentheses(Unit, Sites);
  if (Sites.empty())
    return Sites;

  std::vector<TokenRange> Reaching =
      findReach(F, vectorNames(Unit)).Declarations;
  std::vector<TokenRange> Templates = templatesIn(Unit.file(), Unit);
  llvm::erase_if(Sites, [&](const Token *Site) {
    return holds(Unit.file().tokens(), *Site) && !Site->InDirective &&
           !holds(Reaching, *Site) && !holds(Templates, *Site);
  });
  return Sites;
}

} // namespace hipshift
