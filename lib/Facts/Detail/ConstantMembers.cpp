//===- ConstantMembers.cpp - Static members behind references -------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Records/Rejections.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

using llvm::dyn_cast;
using llvm::isa;

/// Whether Clang 19 can evaluate the address of \p Object, as it must even for
/// a static member.
static bool isPlainVariable(const clang::Expr &Object) {
  const clang::Expr *E = Object.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<clang::MemberExpr>(E))
    return !Member->isArrow() &&
           !Member->getMemberDecl()->getType()->isReferenceType() &&
           isPlainVariable(*Member->getBase());
  const auto *Name = dyn_cast<clang::DeclRefExpr>(E);
  return Name ? !Name->getDecl()->getType()->isReferenceType() : E->isPRValue();
}

/// Whether \p Child is a constant because of where it stands in \p Parent.
static bool mustBeConstant(const clang::Stmt &Child,
                           const clang::DynTypedNode &Parent) {
  if (const auto *Variable = Parent.get<clang::VarDecl>())
    // What is not the initial value is a bound or a template argument.
    return Variable->isConstexpr() || Variable->getInit() != &Child;
  if (const auto *D = Parent.get<clang::Decl>())
    return isa<clang::StaticAssertDecl, clang::TypedefNameDecl,
               clang::EnumConstantDecl>(D);
  const auto *S = Parent.get<clang::Stmt>();
  if (const auto *If = llvm::dyn_cast_if_present<clang::IfStmt>(S))
    return If->isConstexpr() && If->getCond() == &Child;
  // A name's only operands are its template arguments.
  return S &&
         (isa<clang::ConstantExpr, clang::DeclRefExpr,
              clang::DependentScopeDeclRefExpr>(S) ||
          (isa<clang::MemberExpr, clang::OverloadExpr,
               clang::CXXDependentScopeMemberExpr, clang::CXXConstructExpr>(
               S) &&
           !llvm::is_contained(S->children(), &Child)));
}

static bool isInConstant(ArrayRef<clang::DynTypedNode> Path) {
  for (; Path.size() > 1; Path = Path.drop_back()) {
    const auto *E = Path.back().get<clang::Expr>();
    if (!E || isa<clang::UnaryExprOrTypeTraitExpr>(E))
      return false;
    if (mustBeConstant(*E, Path[Path.size() - 2]))
      return true;
  }
  return false;
}

/// Whether \p Access can only name a static member, given that it is in a
/// constant. Clang drops a template argument that fails, so the instantiations
/// cannot tell.
static bool mustBeStatic(const clang::CXXDependentScopeMemberExpr &Access,
                         const Token &Operator, const Recorder &R) {
  // These do not evaluate their operands, and the host's arrays may vary in
  // size.
  for (const Token *Open = Operator.enclosing(); Open; Open = Open->enclosing())
    if ((Open->is("[") && !mayRunOnDevice(R)) ||
        Open->previous().isOneOf({"decltype", "noexcept", "requires", "typeof",
                                  "__typeof", "__typeof__"}))
      return false;
  const auto *Name =
      dyn_cast<clang::DeclRefExpr>(Access.getBase()->IgnoreParenImpCasts());
  return Name && isa<clang::ParmVarDecl>(Name->getDecl()) &&
         !Access.getQualifier() &&
         (Access.isArrow() ? Name->getType()->isPointerType()
                           : Name->getDecl()->getType()->isReferenceType());
}

void recordConstantMember(const clang::Expr &E, Recorder &R) {
  if (const auto *Dependent = dyn_cast<clang::CXXDependentScopeMemberExpr>(&E);
      Dependent && !Dependent->isImplicitAccess() && isInConstant(R.Path))
    // A macro may put its argument into a `decltype`.
    if (const clang::SourceLocation Where = Dependent->getOperatorLoc();
        Where.isFileID())
      if (std::optional<Place> At = R.P.spelling(Where);
          At && mustBeStatic(*Dependent, At->tokens().front(), R))
        R.add(At, ConstantMember{});
  const auto *Access = dyn_cast<clang::MemberExpr>(&E);
  if (Access && !Access->isImplicitAccess() && !Access->hasQualifier() &&
      !Access->getMemberDecl()->isCXXInstanceMember() &&
      (Access->isArrow() || !isPlainVariable(*Access->getBase())) &&
      !Access->getBase()->HasSideEffects(R.P.context(),
                                         /*IncludePossibleEffects=*/false) &&
      isInConstant(R.Path))
    R.add(R.P.spelling(Access->getOperatorLoc()), ConstantMember{});
}

} // namespace hipshift
