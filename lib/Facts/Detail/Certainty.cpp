//===- Certainty.cpp - Whether a fact holds in every build ----------------===//

#include "Facts/Detail/Certainty.h"
#include "Syntax/Ownership.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift {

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
    return holds(*E->getDecl());
  }
  bool VisitMemberExpr(const clang::MemberExpr *E) override {
    return holds(*E->getMemberDecl());
  }
  /// The prelude's classes do not have CUDA's sizes.
  bool VisitUnaryExprOrTypeTraitExpr(
      const clang::UnaryExprOrTypeTraitExpr *E) override {
    return !ForValue || E->getTypeOfArgument()->isScalarType();
  }
  bool VisitTypedefType(const clang::TypedefType *Alias) override {
    return holds(*Alias->getDecl()) && TraverseType(Alias->desugar());
  }
  bool VisitUsingType(const clang::UsingType *Alias) override {
    return holds(*Alias->getDecl()) && TraverseType(Alias->desugar());
  }
  bool VisitTagType(const clang::TagType *Tag) override {
    return (isPlaceholder(*Tag->getDecl()) &&
            !Owner.validityOf(*Tag->getDecl()).IsBroken) ||
           holds(*Tag->getDecl());
  }
  bool VisitTemplateSpecializationType(
      const clang::TemplateSpecializationType *Type) override {
    return !Type->isTypeAlias() ||
           (holds(*Type->getTemplateName().getAsTemplateDecl()) &&
            TraverseType(Type->getAliasedType()));
  }

private:
  bool holds(const clang::NamedDecl &D) {
    if (!Seen.insert(&D).second)
      return true;
    if (!Owner.P.fileAt(D.getLocation()))
      return !(ForValue && isPlaceholder(D)) && !Owner.validityOf(D).IsBroken;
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

/// Whether the text of \p Range means the same in every build.
bool Certainty::isStable(clang::SourceRange Range) const {
  // Only the parts that reach the site count: not `CHECK` in `CHECK(f(x))`.
  std::optional<Place> Text = P.written(Range);
  if (!Text)
    Text = P.expansion(Range);
  if (!Text)
    return true;
  TokenRange Tokens = Text->tokens();
  return llvm::none_of(Tokens, std::mem_fn(&Token::InDirective)) &&
         !P.unit().usesVaryingMacro(Tokens);
}

/// Whether a file of \p Unit declares the name of \p D at a token that \p
/// IsRival accepts.
static bool
hasRival(const clang::NamedDecl &D, const TranslationUnit &Unit,
         llvm::function_ref<bool(const SyntaxFile &, const Token &)> IsRival) {
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(D.getName()), [&](const Token *Use) {
      return IsRival(*File, *Use) && isDeclaration(*Use, *File);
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
  // An alias can have its meaning after its name.
  const bool IsAlias =
      llvm::isa<clang::TypedefNameDecl, clang::TypeAliasTemplateDecl>(D);
  Found.IsBroken =
      D.isInvalidDecl() ||
      !isStable({D.getBeginLoc(), IsAlias ? D.getEndLoc() : D.getLocation()});
  if (Found.IsBroken || !D.getIdentifier())
    return Found;

  const SyntaxFile &File = *Name->File;
  const Token &Own = File.tokenAt(Name->Range.Begin);
  const bool IsLocal = !D.isDefinedOutsideFunctionOrMethod();
  if (const Branch *Taken = File.branchOf(Own);
      Taken &&
      hasRival(D, P.unit(), [&](const SyntaxFile &In, const Token &Use) {
        const Function *Around = In.functionOf(Use);
        return In.branchOf(Use) &&
               !(&In == &File && Taken->Body.contains(Use.Range)) &&
               (IsLocal ? Around == File.functionOf(Own)
                        : !Around || Around->Name == &Use);
      }))
    Found.OnlyWithin = {&File, Taken->Body};
  // Or the rivals are in headers, of which an #if picks one.
  Found.IsBroken =
      D.getDeclContext()->isFileContext() &&
      !llvm::isa<clang::FunctionDecl, clang::TagDecl>(D) &&
      hasRival(D, P.unit(), [&](const SyntaxFile &In, const Token &Use) {
        return &In != &File && !In.functionOf(Use) &&
               !Use.enclosing() == !Own.enclosing() &&
               (IsAlias || Use.next().is("=")) && !P.hasEntered(In);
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
