//===- TemplateGroups.cpp - Templates that tell types apart ---------------===//

#include "Rules/Type/Detail/TemplateGroups.h"
#include "RuleKit/VectorTypes.h"

namespace hipshift {

using Kind = Declaration::Kind;

const Token *templateIdAround(const Token &T) {
  constexpr int Farthest = 100;
  for (const Token *Less = &T; &T - Less < Farthest && !Less->isEnd() &&
                               !Less->isOneOf({";", "{", "}"});
       --Less)
    if (const Token *Greater = findClosingAngle(*Less);
        Greater && Greater > &T && !Less->previous().is("template"))
      return Less - 1;
  return nullptr;
}

bool namesType(const Token &T, StringRef Type, const TranslationUnit &Unit) {
  return T.isIdentifier() &&
         (T.is(Type) || llvm::is_contained(resolveType(Unit, T.Text), Type));
}

static TokenRange argumentsOf(const Token &Name) {
  const Token *Greater = findClosingAngle(Name.next());
  return Greater ? TokenRange(&Name.next(2), Greater) : TokenRange();
}

static StringRef traitOf(const Token &Name) {
  StringRef Trait = Name.Text;
  Trait.consume_back("_v");
  return llvm::is_contained({"is_same", "same_as", "is_pointer", "is_integral",
                             "is_unsigned", "is_arithmetic", "integral"},
                            Trait)
             ? Trait
             : "";
}

/// The name that \p Template declares. For a member that is defined outside its
/// class, the name of the class.
static const Token *nameOfTemplate(TokenRange Template,
                                   const SyntaxFile &File) {
  if (Template.empty())
    return nullptr;
  if (const Function *F = File.functionOf(Template[0]);
      F && holds(F->Head, Template[0])) {
    const Token *Less = F->Name->previous().is("::") && !F->Name->next().is("<")
                            ? findOpeningAngle(F->Name->previous(2))
                            : nullptr;
    return Less ? Less - 1 : F->Name;
  }
  for (const Token *T = endOfTemplateHead(Template[1]) + 1; T < Template.end();
       T = &T->afterGroup()) {
    const Token *Last = argumentsOf(*T).empty() ? T : argumentsOf(*T).end();
    if (T->isIdentifier() &&
        Last->next().isOneOf({"{", ":", ";", "=", "final"}))
      return T;
    T = Last;
  }
  return nullptr;
}

namespace {

class GroupFinder {
public:
  GroupFinder(const MergedType &Type, const TranslationUnit &Unit)
      : Type(Type), Unit(Unit) {}

  TemplateGroup run(const Token &Start) {
    constexpr size_t MostTemplates = 64;
    addUse(Start, *Unit.fileOf(Start));
    for (size_t Next = 0; Next < Group.Names.size(); ++Next) {
      if (Next == MostTemplates)
        return {Group.Names, /*TestsType=*/true, /*TakesOnlyTags=*/false};
      addTemplate(Group.Names[Next], filesFor(Group.Names[Next]));
    }
    return Group;
  }

private:
  /// Any file may use or specialise a template that a header declares.
  SmallVector<const SyntaxFile *> filesFor(StringRef Name) const {
    const auto Declares = [&](const SyntaxFile *File) {
      return llvm::any_of(File->uses(Name), [&](const Token *Use) {
        return nameOfTemplate(templateAround(*Use), *File) == Use;
      });
    };
    return Unit.tree().includers(Unit.file()).empty() &&
                   llvm::none_of(Unit.files().drop_front(), Declares)
               ? llvm::to_vector(Unit.files())
               : Unit.filesAndInputs();
  }

  bool has(TokenRange Tokens, StringRef Name) const {
    return llvm::any_of(
        Tokens, [&](const Token &T) { return namesType(T, Name, Unit); });
  }

  bool namesOther(TokenRange Tokens) const {
    if (!Type.isHandle())
      return has(Tokens, Type.Twin);
    return mentions(Tokens, "*") || mentions(Tokens, "long") ||
           has(Tokens, "unsigned long") || has(Tokens, "unsigned long long") ||
           llvm::any_of(Tokens, [&](const Token &T) {
             return llvm::any_of(Unit.declarations(T.Text), [](const auto &D) {
               return D.What == Kind::TypeAlias &&
                      (mentions(D.Type, "*") || mentions(D.Pointers, "*"));
             });
           });
  }

  /// Adds the template at \p Name, and those whose parameters it is given.
  void addUse(const Token &Name, const SyntaxFile &File) {
    const TokenRange Arguments = argumentsOf(Name);
    const Macro *Around = File.macroOf(Name);
    unsigned Parameters = 0;
    for (const Token &T : Arguments) {
      const std::optional<Declaration> D = nearestDeclaration(T, File);
      if (D && D->What == Kind::TemplateParameter) {
        const Token *Outer = nameOfTemplate(templateAround(*D->Name), File);
        if (Outer)
          Group.Names.insert(Outer->Text);
        Group.TakesOnlyTags &= Outer != nullptr;
        ++Parameters;
      } else if (T.isOneOf({"decltype", "typename"}) ||
                 (T.isIdentifier() && Around && Around->hasParameter(T.Text)) ||
                 (D && D->What == Kind::TypeAlias &&
                  (mentions(D->Type, "decltype") ||
                   !templateAround(*D->Name).empty()))) {
        Group.TakesOnlyTags = false;
      }
    }
    if (const StringRef Trait = traitOf(Name); Trait.empty())
      Group.Names.insert(Name.Text);
    else if (Trait.contains("same"))
      Group.TestsType |=
          Parameters > 1 || has(Arguments, Type.Name) || namesOther(Arguments);
    else
      Group.TestsType |= Type.isHandle();
  }

  /// Follows each use of a type parameter of \p Template.
  void addParameterUses(TokenRange Template, const SyntaxFile &File) {
    const Token *HeadEnd = endOfTemplateHead(Template[1]);
    for (const Token &Parameter : TokenRange(Template.begin(), HeadEnd)) {
      if (!Parameter.isIdentifier() ||
          !Parameter.previous().isOneOf({"class", "typename", "..."}))
        continue;
      for (const Token &T : TokenRange(&Parameter + 1, Template.end())) {
        if (!T.is(Parameter.Text) || T.previous(2).is("sizeof"))
          continue;
        const Token *Id = templateIdAround(T);
        if (Id && !Id->Text.ends_with("_cast"))
          addUse(*Id, File);
        else
          Group.TakesOnlyTags = false;
      }
    }
  }

  void addTemplate(StringRef Name, ArrayRef<const SyntaxFile *> Files) {
    SmallVector<std::pair<const Token *, const SyntaxFile *>> Uses;
    bool HasPrimary = false, IsGeneric = false, IsOverloaded = false;
    unsigned Overloads = 0;
    for (const SyntaxFile *File : Files)
      for (const Token *Use : File->uses(Name)) {
        TokenRange Template = templateAround(*Use), Selector;
        if (nameOfTemplate(Template, *File) != Use)
          Template = {};
        const Function *F = File->functionOf(*Use);
        const TokenRange Parameters =
            F && F->Name == Use ? contentsOf(*F->Parameters) : TokenRange();
        const bool IsExplicit = !Template.empty() && Template[2].is(">");
        if (!argumentsOf(*Use).empty())
          Uses.emplace_back(Use, File);
        if (!Template.empty()) {
          addParameterUses(Template, *File);
          Selector = argumentsOf(*Use);
          HasPrimary |= Selector.empty() && !IsExplicit;
        }
        if (IsExplicit && Selector.empty())
          Selector = Parameters;
        // A macro can specialise it for any type.
        const Macro *Around = File->macroOf(*Use);
        Group.TestsType |=
            has(Selector, Type.Name) || namesOther(Selector) ||
            (Around && Use->previous().isOneOf({"struct", "class"}) &&
             llvm::any_of(argumentsOf(*Use), [&](const Token &T) {
               return Around->hasParameter(T.Text);
             }));
        if (Parameters.empty() || IsExplicit || !F->Body || !Unit.fileOf(*Use))
          continue;
        // An overload for the type competes with those that take any type, or
        // any integer.
        ++Overloads;
        IsOverloaded |= has(Parameters, Type.Name) || namesOther(Parameters);
        IsGeneric |=
            !Template.empty() || (!Type.isHandle() && Parameters.size() <= 2 &&
                                  Parameters[0].isOneOf({"int", "unsigned"}));
      }
    const bool Competes = IsOverloaded && IsGeneric && Overloads > 1;
    Group.TestsType |= Competes;
    Group.TakesOnlyTags &= HasPrimary && !Competes;
    // The uses of a library's template, such as std::vector, are unrelated.
    if (HasPrimary)
      for (const auto &[Use, File] : Uses)
        addUse(*Use, *File);
  }

  const MergedType &Type;
  const TranslationUnit &Unit;
  TemplateGroup Group;
};

} // namespace

TemplateGroup findTemplateGroup(const Token &Name, const MergedType &Type,
                                const TranslationUnit &Unit) {
  return GroupFinder(Type, Unit).run(Name);
}

} // namespace hipshift
