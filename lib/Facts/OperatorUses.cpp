//===- OperatorUses.cpp - Every use of a project's operators --------------===//

#include "Facts/OperatorUses.h"
#include "Facts/Certainty.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift {
namespace {

/// Stops the traversal at the first use that could not be rewritten.
class UseFinder : public clang::DynamicRecursiveASTVisitor {
public:
  UseFinder(const Parse &P, ArrayRef<const Token *> Keywords)
      : P(P), Keywords(Keywords),
        Written(P.expressions().begin(), P.expressions().end()) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitPointerTypeLoc(clang::PointerTypeLoc Pointer) override {
    Explained.insert(tokenAt(Pointer.getStarLoc()));
    return true;
  }

  bool VisitUnaryOperator(clang::UnaryOperator *E) override {
    return explain(*E, E->getOperatorLoc());
  }

  bool VisitBinaryOperator(clang::BinaryOperator *E) override {
    return explain(*E, E->getOperatorLoc());
  }

  bool VisitCXXOperatorCallExpr(clang::CXXOperatorCallExpr *E) override {
    const Token *Keyword = keywordOf(E->getDirectCallee());
    if (!explain(*E, E->getOperatorLoc()))
      return false;
    if (!Keyword)
      return true;
    OperatorUse Use{Keyword, tokenAt(E->getOperatorLoc()), {}};
    if (!Use.Symbol || !Written.contains(E))
      return false;
    for (const clang::Expr *Argument : E->arguments()) {
      std::optional<Span> Range = P.spanOf(Argument->getSourceRange());
      if (!Range)
        return false;
      Use.Operands.push_back(*Range);
    }
    if (Reported.insert(Use.Symbol).second)
      Uses.push_back(std::move(Use));
    return true;
  }

  /// Whether \p T, which is spelled as one of the operators, is known either
  /// to be among the uses or not to be one.
  bool isExplained(const Token &T) const {
    return Explained.contains(&T) || T.previous().is("operator") ||
           T.next().isOneOf({")", ",", ">"});
  }

  std::vector<OperatorUse> Uses;

private:
  const Token *tokenAt(clang::SourceLocation Where) const {
    if (!Where.isFileID() || P.fileAt(Where) != &P.unit().file())
      return nullptr;
    return P.tokensAt(Where).begin();
  }

  const Token *keywordOf(const clang::FunctionDecl *Callee) const {
    const Token *Name = Callee ? tokenAt(Callee->getLocation()) : nullptr;
    return llvm::is_contained(Keywords, Name) ? Name : nullptr;
  }

  bool explain(const clang::Expr &E, clang::SourceLocation Where) {
    TokenRange Symbol = P.tokensAt(Where);
    if (Symbol.empty() || llvm::none_of(Keywords, [&](const Token *Keyword) {
          return Keyword->next().is(Symbol.front().Text);
        }))
      return true;
    // The operators' own instantiations are seen, since all their uses are.
    const Function *Around = P.fileAt(Where)->functionOf(Symbol.front());
    bool IsInOwnBody = Around && llvm::is_contained(Keywords, Around->Name);
    if (E.isTypeDependent() && !IsInOwnBody)
      return false;
    if (!E.containsErrors() && (!Written.contains(&E) || isCertain(P, E)))
      Explained.insert(Symbol.begin());
    return true;
  }

  const Parse &P;
  ArrayRef<const Token *> Keywords;
  llvm::DenseSet<const clang::Expr *> Written;
  llvm::SmallPtrSet<const Token *, 16> Explained;
  llvm::SmallPtrSet<const Token *, 16> Reported;
};

} // namespace

std::optional<std::vector<OperatorUse>>
findOperatorUses(Facts &F, ArrayRef<const Token *> Keywords) {
  const Parse *P = F.parseOf(*Keywords.front());
  if (!P || !llvm::all_of(Keywords, [&](const Token *Keyword) {
        return P->covers(*Keyword);
      }))
    return std::nullopt;
  UseFinder Finder(*P, Keywords);
  if (!Finder.TraverseAST(P->context()))
    return std::nullopt;
  for (const Token &T :
       TokenRange(Keywords.front(), P->unit().file().tokens().end()))
    for (const Token *Keyword : Keywords)
      if (T.is(Keyword->next().Text) && !T.InDirective &&
          !Finder.isExplained(T))
        return std::nullopt;
  return std::move(Finder.Uses);
}

} // namespace hipshift
