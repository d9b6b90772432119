//===- Dependence.cpp - Types that only an instantiation has --------------===//

#include "Facts/Dependence.h"
#include "Syntax/Ownership.h"

namespace hipshift {

namespace {

class Dependence {
public:
  Dependence(const Function &Around, const TranslationUnit &Unit)
      : Around(Around), Unit(Unit) {
    addTypeParametersBefore(*Around.Name);
    for (const Token *Brace = Around.Name->enclosing(); Brace;
         Brace = Brace->enclosing())
      addTypeParametersBefore(*Brace);
  }

  /// One dependent operand is enough, unless a cast or `sizeof` hides it.
  bool showsIn(TokenRange Expression) const {
    if (TypeParameters.empty() || mentions(Expression, "sizeof"))
      return false;
    for (const Token *T = Expression.begin(); T < Expression.end();
         T = &T->afterGroup()) {
      if (T->previous().is(")") && (T->isIdentifier() || T->is("(")))
        return false;
      if (T->isIdentifier() && !T->previous().isOneOf({".", "->", "::"}) &&
          (isTypeParameter(*T) || isDependentVariable(*T)))
        return true;
      if (T->is("(") && T->partner() && passesOnDependence(*T) &&
          showsIn(contentsOf(*T)))
        return true;
    }
    return false;
  }

private:
  void addTypeParametersBefore(const Token &End) {
    for (const Token *T = &End - 1; !T->isEnd() && !T->isOneOf({";", "{", "}"});
         --T)
      if (T->previous().isOneOf({"typename", "class"}) &&
          T->next().isOneOf({",", ">", "="}))
        TypeParameters.push_back(T->Text);
  }
  bool isTypeParameter(const Token &T) const {
    return llvm::is_contained(TypeParameters, T.Text);
  }

  bool isDependentVariable(const Token &Name) const {
    const SyntaxFile &File = Unit.file();
    ArrayRef<const Token *> Uses = File.uses(Name.Text);
    bool IsDeclared = false;
    for (const auto *Use = llvm::lower_bound(Uses, Around.Name);
         Use != Uses.end() && *Use < &Name; ++Use) {
      const Token *Last = *Use - 1;
      while (Last->isOneOf({"&", "*", "const"}))
        --Last;
      const Token *Less = findOpeningAngle(*Last);
      // `T sum(0);` declares too.
      if (!isDeclaration(**Use, File) &&
          !(isTypeParameter(*Last) && (*Use)->previous().isIdentifier()))
        continue;
      if (llvm::none_of(tokensFrom(Less ? *Less : *Last, *Last),
                        [&](const Token &T) { return isTypeParameter(T); }))
        return false;
      IsDeclared = true;
    }
    return IsDeclared;
  }

  /// Whether \p Open groups an operand, or calls a function of the project's.
  bool passesOnDependence(const Token &Open) const {
    const Token &Callee = Open.previous();
    if (!Callee.isIdentifier())
      return !Callee.is(">");
    return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
      return llvm::any_of(File->uses(Callee.Text), [&](const Token *Use) {
        const Function *F = File->functionOf(*Use);
        return F && F->Name == Use && F->Head.front().is("template");
      });
    });
  }

  const Function &Around;
  const TranslationUnit &Unit;
  SmallVector<StringRef> TypeParameters;
};

} // namespace

bool isPlainlyDependent(TokenRange Expression, const TranslationUnit &Unit) {
  const Function *Around =
      Expression.empty() ? nullptr : Unit.file().functionOf(Expression.front());
  return Around && Dependence(*Around, Unit).showsIn(Expression);
}

} // namespace hipshift
