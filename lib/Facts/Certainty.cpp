//===- Certainty.cpp - Whether a fact holds in every build ----------------===//

#include "Facts/Certainty.h"
#include "Syntax/Ownership.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift {
namespace {

/// Follows an expression to all the declarations that it rests on.
class DependenceCheck {
public:
  DependenceCheck(const Parse &P, const clang::Expr &Site, bool ForValue)
      : P(P), Site(P.tokensAt(Site.getSourceRange())), ForValue(ForValue) {}

  bool holds(const clang::Expr &E) {
    return !E.containsErrors() && isStable(E.getSourceRange()) && holdsBelow(E);
  }

private:
  bool isStable(clang::SourceRange Range) const {
    TokenRange Tokens = P.tokensAt(Range);
    if (llvm::any_of(Tokens, [](const Token &T) { return T.InDirective; }))
      return false;
    // Only the parts that reach the site count: not `CHECK` in `CHECK(f(x))`.
    if (std::optional<Span> Exact = P.spanOf(Range))
      Tokens = P.unit().file().tokensIn(*Exact);
    return !P.unit().usesVaryingMacro(Tokens);
  }

  bool holdsBelow(const clang::Stmt &Top) {
    SmallVector<const clang::Stmt *> Pending{&Top};
    while (!Pending.empty()) {
      const clang::Stmt *S = Pending.pop_back_val();
      if (const auto *E = llvm::dyn_cast<clang::Expr>(S);
          E && !holds(E->getType()))
        return false;
      if (const auto *Use = llvm::dyn_cast<clang::DeclRefExpr>(S);
          Use && !holds(*Use->getDecl()))
        return false;
      if (const auto *Use = llvm::dyn_cast<clang::MemberExpr>(S);
          Use && !holds(*Use->getMemberDecl()))
        return false;
      if (const auto *Size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(S);
          Size && ForValue &&
          !(holds(Size->getTypeOfArgument()) &&
            Size->getTypeOfArgument()->isScalarType()))
        return false;
      llvm::copy_if(S->children(), std::back_inserter(Pending),
                    [](const clang::Stmt *Child) { return Child; });
    }
    return true;
  }

  bool holds(clang::QualType Type) {
    if (Type.isNull())
      return true;
    const auto *Alias = Type->getAs<clang::TypedefType>();
    return !Alias || (holds(*Alias->getDecl()) && holds(Alias->desugar()));
  }

  bool holds(const clang::NamedDecl &D) {
    if (!Seen.insert(&D).second)
      return true;
    if (D.isInvalidDecl() || hasAlternative(D))
      return false;
    if (P.isPlaceholder(D))
      return llvm::isa<clang::FunctionDecl>(D);
    if (const auto *Enumerator = llvm::dyn_cast<clang::EnumConstantDecl>(&D)) {
      const auto *Enum = llvm::cast<clang::EnumDecl>(D.getDeclContext());
      return !ForValue || (isStable(Enum->getSourceRange()) &&
                           (!Enumerator->getInitExpr() ||
                            holds(*Enumerator->getInitExpr())));
    }
    if (!isStable({D.getBeginLoc(), D.getLocation()}))
      return false;
    if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(&D)) {
      const clang::Expr *Initializer = Variable->getAnyInitializer();
      bool Matters = ForValue || Variable->getType()->getContainedAutoType();
      return !Initializer || !Matters || holds(*Initializer);
    }
    const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(&D);
    const clang::Stmt *Body =
        Function && ForValue ? Function->getBody() : nullptr;
    return !Body || (isStable(Body->getSourceRange()) && holdsBelow(*Body));
  }

  /// Whether another branch, which the site could also be built with, mentions
  /// the name that \p D declares.
  bool hasAlternative(const clang::NamedDecl &D) const {
    TokenRange Name = P.tokensAt(D.getLocation());
    if (Name.empty() || !D.getIdentifier())
      return false;
    const SyntaxFile &File = *P.fileAt(D.getLocation());
    const Directives &All = File.directives();
    for (int Index = Name[0].Branch; Index >= 0;
         Index = All.Branches[Index].Parent) {
      const Branch &Taken = All.Branches[Index];
      if (!Taken.IsOptional ||
          (&File == &P.unit().file() && Taken.Body.contains(spanOf(Site))))
        break;
      for (const SyntaxFile *Other : P.unit().files())
        for (const Token *Use : Other->uses(D.getName()))
          if (Other->branchOf(*Use) &&
              !(Other == &File && Taken.Body.contains(Use->Range)) &&
              isDeclaration(*Use, *Other) && !isLocal(*Use, *Other, D))
            return true;
    }
    // Or the alternatives are in headers, of which an #if picks one.
    return D.isDefinedOutsideFunctionOrMethod() &&
           D.getDeclContext()->isFileContext() &&
           !llvm::isa<clang::FunctionDecl>(D) &&
           llvm::any_of(P.unit().files(), [&](const SyntaxFile *Other) {
             return Other != &File &&
                    llvm::any_of(Other->uses(D.getName()),
                                 [&](const Token *Use) {
                                   return !Other->functionOf(*Use) &&
                                          !Use->enclosing() &&
                                          isDeclaration(*Use, *Other) &&
                                          Use->next().is("=");
                                 });
           });
  }

  /// Whether \p Use declares a local that cannot be another version of \p D.
  static bool isLocal(const Token &Use, const SyntaxFile &File,
                      const clang::NamedDecl &D) {
    const Function *Around = File.functionOf(Use);
    return Around && Around->Name != &Use &&
           D.isDefinedOutsideFunctionOrMethod();
  }

  const Parse &P;
  TokenRange Site;
  bool ForValue;
  llvm::SmallPtrSet<const clang::Decl *, 16> Seen;
};

} // namespace

bool isCertain(const Parse &P, const clang::Expr &E) {
  return DependenceCheck(P, E, /*ForValue=*/false).holds(E);
}

bool isCertainValue(const Parse &P, const clang::Expr &E) {
  return DependenceCheck(P, E, /*ForValue=*/true).holds(E);
}

} // namespace hipshift
