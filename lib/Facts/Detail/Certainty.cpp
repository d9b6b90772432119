//===- Certainty.cpp - Whether a fact holds in every build ----------------===//

#include "Facts/Detail/Certainty.h"
#include "Syntax/Namespaces.h"
#include "Syntax/Ownership.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift {

/// \p File, or the nearest of its includers, that is included more than once.
static const SyntaxFile *firstSharedHeader(const SyntaxFile &File,
                                           const SourceTree &Tree) {
  llvm::SmallPtrSet<const SyntaxFile *, 4> Seen;
  for (const SyntaxFile *Header = &File; Seen.insert(Header).second;) {
    const ArrayRef<const SyntaxFile *> Users = Tree.includers(*Header);
    if (Users.empty())
      break;
    if (Users.size() > 1 ||
        llvm::count_if(Users[0]->directives().Includes, [&](const Include &I) {
          return Tree.resolve(*Users[0], I) == Header;
        }) > 1)
      return Header;
    Header = Users[0];
  }
  return nullptr;
}

/// Follows a site to all the declarations that it rests on, and stops at the
/// first that is in doubt.
class Certainty::Check : public clang::ConstDynamicRecursiveASTVisitor {
public:
  Check(Certainty &Owner, clang::SourceLocation Where, bool ForValue)
      : Owner(Owner), Where(Where), ForValue(ForValue) {}

  bool holds(const clang::Expr *E) {
    return !E || (!E->containsErrors() && Owner.isStable(E->getSourceRange()) &&
                  TraverseStmt(E));
  }

  bool TraverseType(clang::QualType Type, bool Qualifier = true) override {
    return Type.isNull() || !Seen.insert(Type.getTypePtr()).second ||
           DynamicRecursiveASTVisitorBase::TraverseType(Type, Qualifier);
  }
  bool VisitExpr(const clang::Expr *E) override {
    return TraverseType(E->getType());
  }
  bool VisitDeclRefExpr(const clang::DeclRefExpr *E) override {
    return holds(*E->getDecl()) && holds(*E->getFoundDecl());
  }
  bool TraverseNestedNameSpecifier(clang::NestedNameSpecifier Name) override {
    return holds(Name) &&
           DynamicRecursiveASTVisitorBase::TraverseNestedNameSpecifier(Name);
  }
  bool
  TraverseNestedNameSpecifierLoc(clang::NestedNameSpecifierLoc Name) override {
    return !Name || TraverseNestedNameSpecifier(Name.getNestedNameSpecifier());
  }
  bool VisitMemberExpr(const clang::MemberExpr *E) override {
    return holds(*E->getMemberDecl());
  }
  bool VisitUnaryExprOrTypeTraitExpr(
      const clang::UnaryExprOrTypeTraitExpr *E) override {
    return !ForValue || hasKnownSize(E->getTypeOfArgument());
  }
  bool VisitTypedefType(const clang::TypedefType *Alias) override {
    return holds(*Alias->getDecl()) && TraverseType(Alias->desugar());
  }
  bool VisitUsingType(const clang::UsingType *Alias) override {
    return holds(*Alias->getDecl()) && TraverseType(Alias->desugar());
  }
  bool VisitTagType(const clang::TagType *Tag) override {
    // The prelude does not know the types of most of the API's values.
    return !Tag->getDecl()->getName().starts_with("__opaque") &&
           (isPlaceholder(*Tag->getDecl())
                ? !Owner.validityOf(*Tag->getDecl()).IsBroken
                : holds(*Tag->getDecl()));
  }
  bool VisitTemplateSpecializationType(
      const clang::TemplateSpecializationType *Type) override {
    const clang::TemplateDecl *Template =
        Type->getTemplateName().getAsTemplateDecl();
    return (!Template || holds(*Template)) &&
           (!Type->isTypeAlias() || TraverseType(Type->getAliasedType()));
  }

private:
  /// Of the prelude's classes, only vectors and halves have CUDA's sizes.
  bool hasKnownSize(clang::QualType Type) {
    const clang::Type *Element = Type->getBaseElementTypeUnsafe();
    const clang::CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
    if (!Class || !Class->isCompleteDefinition() || Class->isInvalidDecl())
      return Element->isScalarType();
    if (!Owner.P.fileAt(Class->getLocation()))
      return !isPlaceholder(*Class) && !Class->field_empty() &&
             Class->field_begin()->getName().ltrim('_') == "x";
    return Owner.isStable(Class->getBraceRange()) &&
           llvm::all_of(Class->bases(),
                        [&](const clang::CXXBaseSpecifier &Base) {
                          return hasKnownSize(Base.getType());
                        }) &&
           llvm::all_of(Class->fields(), [&](const clang::FieldDecl *Field) {
             const clang::TypeSourceInfo *Written = Field->getTypeSourceInfo();
             return !Seen.insert(Field).second ||
                    (hasKnownSize(Field->getType()) &&
                     (!Written || TraverseTypeLoc(Written->getTypeLoc())));
           });
  }

  bool holds(clang::NestedNameSpecifier Name) {
    return Name.getKind() != clang::NestedNameSpecifier::Kind::Namespace ||
           llvm::isa<clang::NamespaceDecl>(
               Name.getAsNamespaceAndPrefix().Namespace) ||
           holds(*Name.getAsNamespaceAndPrefix().Namespace);
  }

  bool holds(const clang::NamedDecl &D) {
    if (!Seen.insert(&D).second)
      return true;
    if (!Owner.P.fileAt(D.getLocation()))
      return !(ForValue && isPlaceholder(D)) && !Owner.validityOf(D).IsBroken;
    if (Owner.isSuppliedByIncluder(Owner.P.fileAt(D.getLocation()),
                                   Owner.P.fileAt(Where)))
      return false;
    if (auto [IsBroken, Branch] = Owner.validityOf(D); IsBroken || Branch) {
      std::optional<Place> Site = Owner.P.expansion(Where);
      if (IsBroken || !Site || Site->File != Branch->File ||
          !Branch->Range.contains(Site->Range))
        return false;
    }
    if (const auto *Enumerator = llvm::dyn_cast<clang::EnumConstantDecl>(&D)) {
      const auto *Enum = llvm::cast<clang::EnumDecl>(D.getDeclContext());
      return !ForValue || (Owner.isStable(Enum->getSourceRange()) &&
                           holds(Enumerator->getInitExpr()));
    }
    if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(&D))
      return !(ForValue || Variable->getType()->getContainedAutoType()) ||
             holds(Variable->getAnyInitializer());
    const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(&D);
    const clang::Stmt *Body =
        Function && (ForValue ||
                     Function->getDeclaredReturnType()->getContainedAutoType())
            ? Function->getBody()
            : nullptr;
    return !Body ||
           (Owner.isStable(Body->getSourceRange()) && TraverseStmt(Body));
  }

  Certainty &Owner;
  clang::SourceLocation Where;
  bool ForValue;
  llvm::SmallPtrSet<const void *, 16> Seen;
};

/// Whether \p User is included in several places, and leaves it to them to
/// bring in \p Definer. One that no parse entered may bring something else.
bool Certainty::isSuppliedByIncluder(const SyntaxFile *Definer,
                                     const SyntaxFile *User) {
  const SourceTree &Tree = P.unit().tree();
  if (!User || Definer == User || Definer == &Tree.commandLine())
    return false;
  auto [Entry, IsNew] = Own.try_emplace(User);
  if (IsNew)
    if (const SyntaxFile *Shared = firstSharedHeader(*User, Tree))
      Entry->second = Tree.reachableFrom(*Shared);
  return !Entry->second.empty() && !llvm::is_contained(Entry->second, Definer);
}

/// Whether the text of \p Range means the same in every build.
bool Certainty::isStable(clang::SourceRange Range) {
  // Only the parts that reach the site count: not `CHECK` in `CHECK(f(x))`.
  std::optional<Place> Text = P.written(Range);
  if (!Text)
    Text = P.expansion(Range);
  if (!Text)
    return true;
  TokenRange Tokens = Text->tokens();
  return llvm::none_of(
             Tokens,
             [&](const Token &T) {
               return T.InDirective ||
                      (T.isIdentifier() &&
                       llvm::any_of(P.unit().macros(T.Text), [&](auto M) {
                         return isSuppliedByIncluder(M.File, Text->File);
                       }));
             }) &&
         !P.unit().usesVaryingMacro(Tokens);
}

/// Whether a file of \p Unit declares the name of \p D at a token that \p
/// IsRival accepts.
static bool
hasRival(const clang::NamedDecl &D, const TranslationUnit &Unit,
         llvm::function_ref<bool(const SyntaxFile &, const Token &)> IsRival) {
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(D.getName()), [&](const Token *Use) {
      const bool IsUsing =
          Use->next().is(";") && startOfQualifier(*Use).previous().is("using");
      const bool IsForward =
          Use->next().is(";") && Use->previous().isOneOf({"struct", "class"});
      return IsRival(*File, *Use) && !IsForward &&
             (IsUsing || isDeclaration(*Use, *File));
    });
  });
}

/// The prelude declares more than a build would. If the project has its own
/// `half` or `all`, Clang rejects that and goes on with the prelude's \p D.
static bool isTakenByProject(const clang::NamedDecl &D,
                             const TranslationUnit &Unit) {
  return D.getIdentifier() &&
         D.getDeclContext()->getRedeclContext()->isTranslationUnit() &&
         llvm::any_of(Unit.declarations(D.getName()), [&](const auto &Own) {
           return !Own.Name->enclosing() && !Own.IsLocal &&
                  !Own.File->branchOf(*Own.Name) &&
                  Own.What != Declaration::Kind::Macro &&
                  (Own.What != Declaration::Kind::Function ||
                   !D.isFunctionOrFunctionTemplate());
         });
}

/// The part of \p D that says what it is.
static clang::SourceRange headOf(const clang::NamedDecl &D) {
  if (llvm::isa<clang::TypedefNameDecl, clang::TypeAliasTemplateDecl,
                clang::NamespaceAliasDecl>(D))
    return D.getSourceRange();
  const auto *Class = llvm::dyn_cast<clang::CXXRecordDecl>(&D);
  if (Class && Class->isThisDeclarationADefinition() && Class->getNumBases() &&
      Class->getBraceRange().isValid())
    return {D.getBeginLoc(), Class->getBraceRange().getBegin()};
  return {D.getBeginLoc(), D.getLocation()};
}

/// Whether a using-directive within an #if names the namespace of \p D.
static bool isInOptionalNamespace(const clang::Decl &D,
                                  const TranslationUnit &Unit) {
  const auto *Around = llvm::dyn_cast<clang::NamespaceDecl>(D.getDeclContext());
  return Around && llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
           return llvm::any_of(
               File->uses(Around->getName()), [&](const Token *Use) {
                 return File->branchOf(*Use) &&
                        startOfQualifier(*Use).previous(2).is("using");
               });
         });
}

/// Whether a header, perhaps one that we lack, can take the place of \p Taken.
static bool hasIncludeInOtherArm(const Branch &Taken, const SyntaxFile &File) {
  return llvm::any_of(File.directives().Includes, [&](const Include &I) {
    const Branch *Arm = File.branchOf(I.header());
    return Arm && Arm != &Taken && Arm->Conditional == Taken.Conditional;
  });
}

Certainty::Validity Certainty::validityOf(const clang::NamedDecl &D) {
  auto [Entry, IsNew] = Known.try_emplace(&D);
  Validity &Found = Entry->second;
  if (!IsNew)
    return Found;
  std::optional<Place> Name = P.expansion(D.getLocation());
  if (!Name) {
    Found.IsBroken = isTakenByProject(D, P.unit());
    return Found;
  }
  Found.IsBroken = D.isInvalidDecl() || !isStable(headOf(D)) ||
                   isInOptionalNamespace(D, P.unit());
  if (Found.IsBroken || !D.getIdentifier())
    return Found;

  const SyntaxFile &File = *Name->File;
  const Token &Own = File.tokenAt(Name->Range.Begin);
  const bool IsLocal = !D.isDefinedOutsideFunctionOrMethod();
  const Branch *Taken = File.branchOf(Own);
  const auto IsInOtherBranch = [&](const SyntaxFile &In, const Token &Use) {
    const Function *Around = In.functionOf(Use);
    return In.branchOf(Use) &&
           !(Taken && &In == &File && Taken->Body.contains(Use.Range)) &&
           (IsLocal ? Around == File.functionOf(Own)
                    : !Around || Around->Name == &Use);
  };
  if (Taken && (hasRival(D, P.unit(), IsInOtherBranch) ||
                hasIncludeInOtherArm(*Taken, File)))
    Found.OnlyWithin = {&File, Taken->Body};
  if (!D.getDeclContext()->getRedeclContext()->isFileContext())
    return Found;
  // A branch may add an overload or a specialisation, or pick another header.
  const bool CanGrow =
      !Taken && llvm::isa<clang::FunctionDecl, clang::ClassTemplateDecl>(D);
  Found.IsBroken =
      hasRival(D, P.unit(), [&](const SyntaxFile &In, const Token &Use) {
        const Function *Around = In.functionOf(Use);
        return (CanGrow && IsInOtherBranch(In, Use)) ||
               (&In != &File && (!Around || Around->Name == &Use) &&
                !Use.enclosing() == !Own.enclosing() && !P.hasEntered(In));
      });
  return Found;
}

bool Certainty::ofType(const clang::Expr &E) {
  return Check(*this, E.getBeginLoc(), /*ForValue=*/false).holds(&E);
}

bool Certainty::ofValue(const clang::Expr &E) {
  return Check(*this, E.getBeginLoc(), /*ForValue=*/true).holds(&E);
}

bool Certainty::ofType(clang::QualType Type, clang::SourceRange Range) {
  return isStable(Range) &&
         Check(*this, Range.getBegin(), /*ForValue=*/false).TraverseType(Type);
}

} // namespace hipshift
