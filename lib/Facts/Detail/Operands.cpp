//===- Operands.cpp - Names, calls and their operands ---------------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Records/Names.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

using llvm::dyn_cast;
using llvm::isa;

/// The name in `f`, `ns::f<T>`, `(f)` or an implicit `this->f`, if \p E is one.
static clang::DeclarationNameInfo nameIn(const clang::Expr &E) {
  if (const auto *Resolved = dyn_cast<clang::DeclRefExpr>(&E))
    return Resolved->getNameInfo();
  if (const auto *Member = dyn_cast<clang::MemberExpr>(&E);
      Member && Member->isImplicitAccess())
    return Member->getMemberNameInfo();
  if (const auto *Pending = dyn_cast<clang::UnresolvedLookupExpr>(&E))
    return Pending->getNameInfo();
  if (const auto *Member = dyn_cast<clang::UnresolvedMemberExpr>(&E);
      Member && Member->isImplicitAccess())
    return Member->getMemberNameInfo();
  return {};
}

void recordName(const clang::Expr &E, Recorder &R) {
  const clang::DeclarationNameInfo Name = nameIn(E);
  const clang::IdentifierInfo *Word = Name.getName().getAsIdentifierInfo();
  const bool IsFunction =
      Word && (isa<clang::OverloadExpr>(E) || E.getType()->isFunctionType());
  if (!R.isCudaName(Word) && !(IsFunction && R.isInRoot(Name.getLoc())))
    return;
  const auto Add = [&](const clang::NamedDecl *D) {
    const clang::Decl *First = D->getUnderlyingDecl()->getCanonicalDecl();
    // A using-declaration can hide CUDA's min and max behind the library's.
    const bool IsLibrarys =
        First->isInStdNamespace() && (Word->isStr("min") || Word->isStr("max"));
    R.add(R.P.spelling(Name.getLoc()),
          NameUse{IsLibrarys || R.P.fileAt(First->getLocation())});
  };
  if (const auto *Candidates = dyn_cast<clang::OverloadExpr>(&E))
    llvm::for_each(Candidates->decls(), Add);
  else if (const auto *Member = dyn_cast<clang::MemberExpr>(&E))
    Add(Member->getMemberDecl());
  else
    Add(llvm::cast<clang::DeclRefExpr>(E).getDecl());
}

static OperandFact describeOperand(const clang::Expr &Converted, Recorder &R) {
  const clang::Expr &E = *Converted.IgnoreUnlessSpelledInSource();
  // The object of `derived.field` counts as the class that has the field.
  const auto *Cast = dyn_cast<clang::CastExpr>(&Converted);
  OperandFact Result{R.P.describe(Cast && Cast->getCastKind() ==
                                              clang::CK_UncheckedDerivedToBase
                                      ? Cast->getType()
                                      : E.getType())};
  if (!Result.Type || isa<clang::InitListExpr>(E) || !R.Certain.ofType(E))
    return {};
  clang::Expr::EvalResult Constant;
  if (Result.Type->isNumber() && !E.isValueDependent() &&
      E.EvaluateAsInt(Constant, R.P.context()) && R.Certain.ofValue(E))
    Result.Value = Constant.Val.getInt().tryExtValue();
  return Result;
}

static void addOperands(clang::SourceLocation Anchor,
                        ArrayRef<const clang::Expr *> Items, Recorder &R) {
  std::optional<Place> Where = R.P.spelling(Anchor);
  if (!Where)
    return;
  Operands Found;
  for (const clang::Expr *Item : Items)
    if (!isa<clang::CXXDefaultArgExpr>(Item))
      Found.Items.push_back(describeOperand(*Item, R));
  R.add(Where, std::move(Found));
}

static void recordCall(const clang::Expr &E, const clang::Expr &Callee,
                       ArrayRef<const clang::Expr *> Arguments, Recorder &R) {
  const clang::DeclarationNameInfo Name = nameIn(*Callee.IgnoreParenImpCasts());
  const clang::IdentifierInfo *Word = Name.getName().getAsIdentifierInfo();
  if (const auto *Launch = dyn_cast<clang::CUDAKernelCallExpr>(&E))
    recordKernelUse(*Launch, R.P.spelling(Name.getLoc()), R);
  // The project may overload a function on two of CUDA's enumerations.
  const auto IsCudaEnum = [&](const clang::Expr *Argument) {
    const clang::EnumDecl *Enum = Argument->getType()->getAsEnumDecl();
    return Enum && !R.P.fileAt(Enum->getLocation());
  };
  if (!Word || !(R.isCudaName(Word) || llvm::any_of(Arguments, IsCudaEnum)))
    return;
  addOperands(Name.getLoc(), Arguments, R);
  if (const auto *Call = dyn_cast<clang::CallExpr>(&E)) {
    recordSignUse(*Call, Word->getName(), R.P.spelling(Name.getLoc()), R);
    recordKernelUse(*Call, R.P.spelling(Name.getLoc()), R);
    // Projects that serve several vendors give this function another name.
    if (const clang::SourceLocation Alias =
            R.P.context().getSourceManager().getFileLoc(Name.getLoc());
        Word->isStr("cudaFuncSetAttribute") && Alias != Name.getLoc()) {
      addOperands(Alias, Arguments, R);
      recordKernelUse(*Call, R.P.spelling(Alias), R);
    }
  }
}

static void recordOperator(clang::OverloadedOperatorKind Kind,
                           clang::SourceLocation Symbol,
                           const clang::Expr *Left, const clang::Expr *Right,
                           Recorder &R) {
  const clang::Expr *Value = Right->IgnoreImplicit();
  const auto *Built = dyn_cast<clang::CXXConstructExpr>(Value);
  if (Kind == clang::OO_LessLess || Kind == clang::OO_GreaterGreater
          ? isa<clang::ParenExpr, clang::CallExpr>(Value)
          : Kind == clang::OO_Equal &&
                (isa<clang::InitListExpr>(Value) ||
                 (Built && Built->isListInitialization())))
    addOperands(Symbol, {Left, Right}, R);
}

template <class Access>
static void recordField(const Access &Member, Recorder &R) {
  const clang::IdentifierInfo *Field =
      Member.getMemberNameInfo().getName().getAsIdentifierInfo();
  if (Field && Field->isStr("warpSize") && !Member.isImplicitAccess())
    for (clang::SourceLocation Anchor :
         {Member.getOperatorLoc(), Member.getMemberLoc()})
      addOperands(Anchor, Member.getBase(), R);
}

void recordOperands(const clang::Expr &E, Recorder &R) {
  if (const auto *Call = dyn_cast<clang::CXXOperatorCallExpr>(&E)) {
    if (Call->isInfixBinaryOp())
      recordOperator(Call->getOperator(), Call->getOperatorLoc(),
                     Call->getArg(0), Call->getArg(1), R);
  } else if (const auto *Call = dyn_cast<clang::CallExpr>(&E)) {
    recordCall(E, *Call->getCallee(), {Call->getArgs(), Call->getNumArgs()}, R);
  } else if (const auto *Broken = dyn_cast<clang::RecoveryExpr>(&E)) {
    // A call that did not resolve comes as its callee and its arguments.
    if (ArrayRef<const clang::Expr *> Parts = Broken->subExpressions();
        !Parts.empty() && isa<clang::OverloadExpr>(Parts.front()))
      recordCall(E, *Parts.front(), Parts.drop_front(), R);
  } else if (const auto *Op = dyn_cast<clang::BinaryOperator>(&E)) {
    recordOperator(
        clang::BinaryOperator::getOverloadedOperator(Op->getOpcode()),
        Op->getOperatorLoc(), Op->getLHS(), Op->getRHS(), R);
  } else if (const auto *Built = dyn_cast<clang::CXXConstructExpr>(&E)) {
    if (Built->isListInitialization() &&
        Built->getConstructor()->getParent()->getName() == "dim3")
      addOperands(Built->getParenOrBraceRange().getBegin(),
                  {Built->getArgs(), Built->getNumArgs()}, R);
  } else if (const auto *Member = dyn_cast<clang::MemberExpr>(&E)) {
    recordField(*Member, R);
  } else if (const auto *Member =
                 dyn_cast<clang::CXXDependentScopeMemberExpr>(&E)) {
    recordField(*Member, R);
  }
}

void recordOperands(const clang::Decl &D, Recorder &R) {
  const auto *Operator = dyn_cast<clang::FunctionDecl>(&D);
  if (!Operator || !Operator->isOverloadedOperator())
    return;
  Operands Found;
  for (const clang::ParmVarDecl *Parameter : Operator->parameters())
    Found.Items.push_back({R.P.describe(Parameter->getType())});
  // Another build may give an alias another type.
  R.add(R.P.spelling(D.getLocation()), std::move(Found), /*IsCertain=*/false);
}

} // namespace hipshift
