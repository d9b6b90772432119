//===- ConversionSpelling.cpp - How text names a conversion ---------------===//

#include "Facts/Detail/ConversionSpelling.h"
#include "Facts/Detail/SharedText.h"
#include "Syntax/Keywords.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

using clang::Expr;
using llvm::dyn_cast;
using llvm::isa;
using Form = Conversion::Form;

const clang::FunctionDecl *functionAround(const Recorder &R) {
  for (const clang::DynTypedNode &Node : llvm::reverse(R.Path)) {
    if (const auto *Lambda = Node.get<clang::LambdaExpr>())
      return Lambda->getCallOperator();
    if (const auto *Function = Node.get<clang::FunctionDecl>())
      return Function;
  }
  return nullptr;
}

/// Whether \p User asks for one type, whatever the type of its operand is.
static bool decidesType(const clang::DynTypedNode &User) {
  const clang::FunctionDecl *Callee = nullptr;
  if (const auto *Call = User.get<clang::CallExpr>())
    Callee = Call->getDirectCallee();
  else if (const auto *Built = User.get<clang::CXXConstructExpr>())
    Callee = Built->getConstructor();
  if (!Callee)
    return User.get<clang::InitListExpr>() || User.get<clang::ReturnStmt>() ||
           User.get<clang::BinaryOperator>() ||
           User.get<clang::DesignatedInitExpr>() ||
           User.get<clang::CXXParenListInitExpr>();
  const auto Competes = [&](const clang::NamedDecl *D) {
    const clang::FunctionDecl *Overload = D->getAsFunction();
    const auto *Copy =
        llvm::dyn_cast_if_present<clang::CXXConstructorDecl>(Overload);
    return Overload && Overload->getNumParams() == Callee->getNumParams() &&
           !(Copy && Copy->isCopyOrMoveConstructor());
  };
  return llvm::count_if(Callee->getDeclContext()->getRedeclContext()->lookup(
                            Callee->getDeclName()),
                        Competes) <= 1;
}

/// Whether \p Tokens are a built-in type's keywords, or come before more. Their
/// range is no guide: an instantiation keeps only the first word of `unsigned
/// long`, and `unsigned static long` has a specifier in it.
static bool spellsKeywords(TokenRange Tokens) {
  return isBuiltinType(Tokens.back().next()) ||
         llvm::all_of(Tokens, [](const Token &T) {
           return isBuiltinType(T) || isSpecifier(T);
         });
}

namespace {

/// Finds how the text around one conversion can name its destination.
class Spelling {
public:
  Spelling(const Expr &Operand, clang::QualType To, Conversion Found,
           Recorder &R)
      : Operand(Operand), To(To), Found(std::move(Found)), R(R) {}

  void record() {
    const clang::DynTypedNode &User = findUser();
    if (!nameFromUser(User))
      nameType(User);
    R.add(Where ? Where : R.P.expansion(Operand.getSourceRange()),
          std::move(Found));
  }

private:
  /// The written construct that asks for the conversion.
  const clang::DynTypedNode &findUser() {
    for (const clang::DynTypedNode &Node : llvm::reverse(R.Path)) {
      const auto *Built = Node.get<clang::CXXConstructExpr>();
      const auto *List = Node.get<clang::InitListExpr>();
      const bool IsImplicit =
          Node.get<Expr>() == &Operand || Node.get<clang::ImplicitCastExpr>() ||
          Node.get<clang::FullExpr>() ||
          Node.get<clang::MaterializeTemporaryExpr>() ||
          (Built && !isa<clang::CXXTemporaryObjectExpr>(Built) &&
           isDestination(Built->getType()));
      IsInBraces |= List || (Built && Built->isListInitialization());
      if (!IsImplicit && !(List && isDestination(List->getType())))
        return Node;
    }
    return R.Path.back();
  }

  /// Whether \p Type is the destination, or an array of it.
  bool isDestination(clang::QualType Type) const {
    const clang::ASTContext &Context = R.P.context();
    return !Type.isNull() &&
           Context.hasSameUnqualifiedType(Context.getBaseElementType(Type), To);
  }

  bool nameFromUser(const clang::DynTypedNode &User) {
    if (const auto *Cast = User.get<clang::ExplicitCastExpr>())
      return IsInBraces ? copyType(Cast->getTypeInfoAsWritten(), User)
                        : useCast(*Cast);
    if (const auto *Cast = User.get<clang::CXXUnresolvedConstructExpr>())
      return useFunctionalCast(*Cast, *Cast->getTypeSourceInfo());
    if (const auto *Built = User.get<clang::CXXTemporaryObjectExpr>())
      return copyType(Built->getTypeSourceInfo(), User);
    if (const auto *Declared = User.get<clang::DeclaratorDecl>())
      return copyType(Declared->getTypeSourceInfo(), User);
    if (const auto *Op = User.get<clang::BinaryOperator>())
      return Op->isAssignmentOp() && useTarget(*Op, *Op->getLHS());
    if (const auto *Op = User.get<clang::CXXOperatorCallExpr>())
      return Op->isAssignmentOp() && isDestination(Op->getArg(0)->getType()) &&
             useTarget(*Op, *Op->getArg(0));
    if (const auto *Member = User.get<clang::CXXCtorInitializer>())
      return useMember(*Member);
    const clang::FunctionDecl *Function = functionAround(R);
    return User.get<clang::ReturnStmt>() && Function &&
           Function->getFunctionTypeLoc() &&
           copyType(Function->getFunctionTypeLoc().getReturnLoc(),
                    User.getSourceRange());
  }

  /// Sets Where, and gives the place of \p Part in the same text.
  std::optional<Place> locate(clang::SourceRange Whole,
                              clang::SourceRange Part) {
    const SmallVector<Place, 2> Both =
        writtenWithin(Whole, {Operand.getSourceRange(), Part}, R.P);
    if (Both.empty())
      return std::nullopt;
    Where = Both[0];
    return Both[1];
  }

  bool useSyntax(Form How, const Expr &Whole, clang::SourceRange Part) {
    const std::optional<Place> Syntax = locate(Whole.getSourceRange(), Part);
    if (!Syntax)
      return false;
    // A macro may stand for a cast's own tokens.
    const TokenRange Tokens = Syntax->tokens();
    if ((How == Form::CStyleCast && !Tokens.front().is("(")) ||
        (How == Form::StaticCast && !Tokens.front().is("static_cast")) ||
        (How == Form::FunctionalCast && !Tokens.back().next().is("(")))
      return false;
    Found.How = How;
    Found.Syntax = Syntax->Range;
    return true;
  }

  bool useCast(const clang::ExplicitCastExpr &Cast) {
    if (!isDestination(Cast.getTypeAsWritten()))
      return false;
    if (const auto *Old = dyn_cast<clang::CStyleCastExpr>(&Cast))
      return useSyntax(Form::CStyleCast, Cast,
                       {Old->getLParenLoc(), Old->getRParenLoc()});
    if (isa<clang::CXXStaticCastExpr>(Cast))
      return useSyntax(Form::StaticCast, Cast, Cast.getBeginLoc());
    return useFunctionalCast(Cast, *Cast.getTypeInfoAsWritten());
  }

  bool useFunctionalCast(const Expr &Cast, const clang::TypeSourceInfo &Type) {
    return useSyntax(Form::FunctionalCast, Cast,
                     Type.getTypeLoc().getSourceRange());
  }

  bool copyType(const clang::TypeSourceInfo *Type,
                const clang::DynTypedNode &User) {
    return Type && copyType(Type->getTypeLoc(), User.getSourceRange());
  }

  bool copyType(clang::TypeLoc Type, clang::SourceRange User) {
    while (auto Array = Type.getUnqualifiedLoc().getAs<clang::ArrayTypeLoc>())
      Type = Array.getElementLoc();
    if (!isDestination(Type.getType()) || Type.getContainedAutoTypeLoc())
      return false;
    const std::optional<Place> Written = locate(User, Type.getSourceRange());
    if (!Written)
      return false;
    Found.How = Form::Implicit;
    if (spellsKeywords(Written->tokens())) {
      Found.Type = spellType(To.getCanonicalType(), R.P);
      return true;
    }
    for (const Token &T : Written->tokens()) {
      if (!Found.Type.empty() && T.previous().Range.End != T.Range.Begin)
        Found.Type += ' ';
      Found.Type += T.Text;
    }
    return true;
  }

  bool useTarget(const Expr &Assignment, const Expr &Target) {
    IsCompound = isa<clang::CompoundAssignOperator>(Assignment);
    if (!locate(Assignment.getSourceRange(), Target.getSourceRange()) ||
        Target.refersToBitField())
      return false;
    if (IsCompound || isGeneric() || !R.Certain.ofType(Target))
      return useSyntax(Form::Assignment, Assignment, Target.getSourceRange());
    return false;
  }

  bool useMember(const clang::CXXCtorInitializer &Member) {
    if (!Member.isAnyMemberInitializer() ||
        Member.getAnyMember()->getType()->isArrayType() ||
        !isDestination(Member.getAnyMember()->getType()))
      return false;
    const std::optional<Place> Name =
        locate(Member.getSourceRange(), Member.getMemberLocation());
    if (!Name || !isGeneric())
      return false;
    Found.How = Form::Implicit;
    Found.Type =
        ("decltype(this->" + Name->File->text(Name->tokens()) + ")").str();
    return true;
  }

  /// Whether another use of the same text may have another destination.
  bool isGeneric() const {
    return R.IsInInstantiation || Where->tokens().front().InDirective;
  }

  void nameType(const clang::DynTypedNode &User) {
    if (!locate(User.getSourceRange(), Operand.getSourceRange()) || IsCompound)
      return;
    if (!isGeneric()) {
      Found.How = Form::Implicit;
      Found.Type = spellType(To, R.P);
    } else if (decidesType(User)) {
      Found.How = Form::Deduced;
    }
  }

  const Expr &Operand;
  clang::QualType To;
  Conversion Found;
  Recorder &R;
  std::optional<Place> Where;
  bool IsInBraces = false, IsCompound = false;
};

} // namespace

void recordSpelled(const Expr &Operand, clang::QualType To, Conversion Found,
                   Recorder &R) {
  Spelling(Operand, To, std::move(Found), R).record();
}

} // namespace hipshift
