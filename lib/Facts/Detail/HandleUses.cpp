//===- HandleUses.cpp - Handles that are used as integers -----------------===//

#include "Facts/Detail/HandleValues.h"
#include "Facts/Detail/Recorder.h"
#include "Facts/Records/Handles.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

using enum HandleUse::Kind;

static bool isNull(const clang::Expr &Written) {
  const clang::Expr *E = Written.IgnoreParenImpCasts();
  const auto *Literal = llvm::dyn_cast<clang::IntegerLiteral>(E);
  return llvm::isa<clang::GNUNullExpr>(E) ||
         (Literal && Literal->getValue().isZero());
}

static bool needsParentheses(const clang::Expr &E) {
  return asOperation(E) || llvm::isa<clang::AbstractConditionalOperator>(E);
}

static std::string nameOf(const clang::Expr &Callee) {
  const clang::Expr *E = Callee.IgnoreParenImpCasts();
  std::string Name;
  if (const auto *Known = llvm::dyn_cast<clang::DeclRefExpr>(E))
    Name = Known->getNameInfo().getAsString();
  else if (const auto *Unknown = llvm::dyn_cast<clang::OverloadExpr>(E))
    Name = Unknown->getName().getAsString();
  return Name;
}

static bool isPrinter(const clang::Expr &Callee) {
  return nameOf(Callee).ends_with("printf");
}

/// Whether the first argument is a plan, or the address of one.
static bool takesPlan(StringRef Name) {
  return (Name.consume_front("cufft") || Name.consume_front("hipfft")) &&
         llvm::any_of(std::array{"Create", "Destroy", "Exec", "GetSize",
                                 "MakePlan", "Plan", "Set", "XtExec",
                                 "XtMakePlan", "XtSet"},
                      [&](StringRef Start) { return Name.starts_with(Start); });
}

namespace {

/// Follows each value to the place that takes it.
class UseFinder {
public:
  explicit UseFinder(Recorder &R) : P(R.P), R(R) {}

  void visit(const clang::Decl &D) {
    if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(&D))
      toType(Variable->getInit(), Variable->getType());
    if (const auto *Field = llvm::dyn_cast<clang::FieldDecl>(&D))
      toType(Field->getInClassInitializer(), Field->getType());
    if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(&D);
        Function && Function->doesThisDeclarationHaveABody())
      visitReturns(Function->getBody(), Function->getDeclaredReturnType());
    if (const auto *Constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&D))
      for (const clang::CXXCtorInitializer *Member : Constructor->inits())
        if (Member->isWritten() && Member->isMemberInitializer())
          toType(Member->getInit(), Member->getMember()->getType());
  }

  void visit(const clang::Expr &E) {
    if (std::optional<Operation> Op = asOperation(E))
      visitOperation(E, *Op);
    else if (const auto *Unary = llvm::dyn_cast<clang::UnaryOperator>(&E))
      visitUnary(*Unary);
    else if (const auto *Cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&E))
      visitCast(*Cast);
    else if (const auto *List = llvm::dyn_cast<clang::InitListExpr>(&E))
      visitList(List->isSemanticForm() ? *List : *List->getSemanticForm());
    else if (const auto *Call = llvm::dyn_cast<clang::CallExpr>(&E))
      visitCall(*Call);
    else if (const auto *New = llvm::dyn_cast<clang::CXXConstructExpr>(&E))
      passTo(New->getConstructor(), {New->getArgs(), New->getNumArgs()},
             New->getType());
    else if (const auto *Broken = llvm::dyn_cast<clang::RecoveryExpr>(&E))
      visitBroken(Broken->subExpressions());
    else if (const auto *Lambda = llvm::dyn_cast<clang::LambdaExpr>(&E))
      visitReturns(Lambda->getBody(),
                   Lambda->getCallOperator()->getDeclaredReturnType());
    else if (const auto *Choice =
                 llvm::dyn_cast<clang::ConditionalOperator>(&E))
      for (const clang::Expr *Arm :
           {Choice->getTrueExpr(), Choice->getFalseExpr()})
        toHandle(*Arm, handleOf(E));
  }

private:
  void add(HandleUse::Kind What, const clang::Expr &Written, StringRef Handle) {
    for (const clang::Expr *E :
         {Written.IgnoreImplicit(),
          Written.IgnoreImplicit()->IgnoreParenImpCasts()})
      if (std::optional<Place> Text = P.written(E->getSourceRange()))
        return R.add(Text, HandleUse{What, Handle.str(), needsParentheses(*E)});
    R.add(P.expansion(Written.getSourceRange()),
          HandleUse{Stuck, Handle.str()});
  }

  void toInteger(const clang::Expr &E) {
    if (StringRef Handle = handleOf(E); !Handle.empty())
      add(ToInteger, E, Handle);
  }

  /// \p E becomes a value of the arithmetic type \p To.
  void toNumber(const clang::Expr &E, clang::QualType To) {
    if (StringRef Handle = handleOf(E);
        isPlan(Handle) && P.context().getTypeSize(To) < 64)
      add(Narrow, E, Handle);
    else
      toInteger(E);
  }

  void passPlan(const clang::Expr &E) {
    clang::QualType Type = E.IgnoreParenImpCasts()->getType();
    if (Type.isNull() || !handleOf(E).empty() || isNull(E))
      return;
    if (Type->isPointerType() || Type->isArrayType())
      Type = Type->isArrayType()
                 ? Type->getAsArrayTypeUnsafe()->getElementType()
                 : Type->getPointeeType();
    if (!mayHideHandle(Type) && Type->isIntegerType() && handleOf(Type).empty())
      add(Narrow, E, "cufftHandle");
  }

  void toHandle(const clang::Expr &E, StringRef Handle) {
    clang::QualType Type = E.IgnoreParenImpCasts()->getType();
    if (Handle.empty() || !handleOf(E).empty() || isNull(E))
      return;
    std::optional<Operation> Op = asOperation(*E.IgnoreParenImpCasts());
    if ((Op && Op->isArithmetic()) ||
        (!mayHideHandle(Type) && Type->isIntegralOrEnumerationType()) ||
        (!Type.isNull() && Type->getContainedAutoType() &&
         Type->isIntegerType()))
      add(ToHandle, E, Handle);
  }

  /// Where the taker's type is unknown, an address stays an address.
  void toUnknown(const clang::Expr &E) { toHandle(E, addressOf(E)); }

  void toType(const clang::Expr *E, clang::QualType Type) {
    if (!E ||
        llvm::isa<clang::InitListExpr, clang::CXXDefaultArgExpr,
                  clang::CXXDefaultInitExpr, clang::ImplicitValueInitExpr>(E))
      return;
    if (!Type.isNull() && !Type->getContainedAutoType() &&
        !handleOf(Type).empty())
      toHandle(*E, handleOf(Type));
    else if (mayHideHandle(Type))
      toUnknown(*E);
    else if (clang::QualType Value = Type.getNonReferenceType();
             Value->isArithmeticType() && !Value->isBooleanType())
      toNumber(*E, Value);
  }

  void visitReturns(const clang::Stmt *S, clang::QualType Type) {
    if (!S || llvm::isa<clang::Expr>(S))
      return;
    if (const auto *Return = llvm::dyn_cast<clang::ReturnStmt>(S))
      toType(Return->getRetValue(), Type);
    for (const clang::Stmt *Child : S->children())
      visitReturns(Child, Type);
  }

  void visitUnary(const clang::UnaryOperator &E) {
    if (StringRef Handle = handleOf(*E.getSubExpr());
        E.isIncrementDecrementOp() && !Handle.empty())
      add(Stuck, E, Handle);
    else if (E.isArithmeticOp() && E.getOpcode() != clang::UO_LNot)
      toInteger(*E.getSubExpr());
  }

  void visitOperation(const clang::Expr &E, const Operation &Op) {
    StringRef Left = handleOf(*Op.Left);
    if (Op.Code == clang::BO_Assign) {
      if (Left.empty())
        toType(Op.Right, Op.Left->getType()->getContainedAutoType()
                             ? Op.Left->getType().getCanonicalType()
                             : Op.Left->getType());
      else
        toHandle(*Op.Right, Left);
    } else if (clang::BinaryOperator::isCompoundAssignmentOp(Op.Code)) {
      if (!Left.empty())
        addUpdate(E, Op, Left);
      toInteger(*Op.Right);
    } else if (Op.isArithmetic() ||
               (clang::BinaryOperator::isComparisonOp(Op.Code) &&
                (comparesAsInteger(*Op.Left, Op.Code) ||
                 comparesAsInteger(*Op.Right, Op.Code)))) {
      toInteger(*Op.Left);
      toInteger(*Op.Right);
    }
  }

  static bool comparesAsInteger(const clang::Expr &E,
                                clang::BinaryOperatorKind Code) {
    if (isNull(E))
      return clang::BinaryOperator::isRelationalOp(Code);
    return handleOf(E).empty() &&
           (!addressOf(E).empty() ||
            !mayHideHandle(E.IgnoreParenImpCasts()->getType()));
  }

  void addUpdate(const clang::Expr &E, const Operation &Op, StringRef Handle) {
    std::optional<Place> Whole = P.written(E.getSourceRange()),
                         Symbol = P.written(E.getExprLoc());
    // The target is written twice, but a container's `[]` does no harm.
    bool IncludePossibleEffects =
        !llvm::isa<clang::CXXOperatorCallExpr>(Op.Left);
    if (!Whole || !Symbol || !E.getExprLoc().isFileID() ||
        Op.Left->HasSideEffects(P.context(), IncludePossibleEffects))
      return add(Stuck, E, Handle);
    R.add(Whole, HandleUse{Update, Handle.str(),
                           needsParentheses(*Op.Right->IgnoreImplicit()),
                           Symbol->Range});
  }

  void visitCast(const clang::ExplicitCastExpr &Cast) {
    const clang::Expr &Value = *Cast.getSubExprAsWritten();
    clang::QualType To = Cast.getTypeAsWritten(), From = Value.getType();
    bool IsStatic = llvm::isa<clang::CXXStaticCastExpr>(Cast);
    if (StringRef Handle = handleOf(To); !Handle.empty()) {
      bool DropsConst = llvm::isa<clang::CXXReinterpretCastExpr>(Cast) &&
                        From->isPointerType() &&
                        From->getPointeeType().hasQualifiers();
      if (DropsConst || (IsStatic && handleOf(Value).empty() && !isNull(Value)))
        add(NamedCast, Cast, Handle);
    } else if (!mayHideHandle(To) && To->isArithmeticType() &&
               !To->isBooleanType() &&
               (IsStatic || To->isFloatingType() ||
                P.context().getTypeSize(To) < 64)) {
      toInteger(Value);
    }
  }

  void visitList(const clang::InitListExpr &List) {
    clang::QualType Type = List.getType();
    if (Type.isNull() || Type->isVoidType())
      return;
    if (const clang::CXXRecordDecl *Record = Type->getAsCXXRecordDecl()) {
      if (const clang::FieldDecl *Chosen = List.getInitializedFieldInUnion();
          Chosen && List.getNumInits() == 1)
        toType(List.getInit(0), Chosen->getType());
      else if (Record->hasDefinition() &&
               List.getNumInits() > Record->getNumBases())
        for (auto [Field, Item] :
             llvm::zip(Record->fields(),
                       List.inits().drop_front(Record->getNumBases())))
          toType(Item, Field->getType());
      return;
    }
    const clang::ArrayType *Array = Type->getAsArrayTypeUnsafe();
    for (const clang::Expr *Item : List.inits())
      toType(Item, Array ? Array->getElementType() : Type);
  }

  void visitCall(const clang::CallExpr &Call) {
    ArrayRef<const clang::Expr *> Arguments(Call.getArgs(), Call.getNumArgs());
    const clang::FunctionDecl *Callee = Call.getDirectCallee();
    if (isPrinter(*Call.getCallee()))
      return print(Arguments);
    if (!Arguments.empty() && !(Callee && P.fileAt(Callee->getLocation())) &&
        takesPlan(nameOf(*Call.getCallee())))
      passPlan(*Arguments.front());
    bool PassesObject = llvm::isa<clang::CXXOperatorCallExpr>(Call) &&
                        llvm::isa_and_present<clang::CXXMethodDecl>(Callee);
    const auto *Member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&Call);
    passTo(Callee, Arguments.drop_front(PassesObject),
           Member ? Member->getImplicitObjectArgument()
                        ->IgnoreParenImpCasts()
                        ->getType()
                  : clang::QualType());
  }

  /// A call that did not resolve comes as its callee and its arguments.
  void visitBroken(ArrayRef<const clang::Expr *> Parts) {
    if (!Parts.empty() && isPrinter(*Parts.front()))
      print(Parts.drop_front());
    else if (Parts.size() > 1 && takesPlan(nameOf(*Parts.front())))
      passPlan(*Parts[1]);
    else if (Parts.size() > 1)
      passTo(nullptr, Parts);
  }

  void print(ArrayRef<const clang::Expr *> Arguments) {
    for (const clang::Expr *Argument : Arguments)
      toInteger(*Argument);
  }

  /// \p Owner is the type of the object whose member \p Callee is, if any.
  void passTo(const clang::FunctionDecl *Callee,
              ArrayRef<const clang::Expr *> Arguments,
              clang::QualType Owner = {}) {
    for (auto [Index, Argument] : llvm::enumerate(Arguments)) {
      const clang::QualType Type = Callee && Index < Callee->getNumParams()
                                       ? Callee->getParamDecl(Index)->getType()
                                       : clang::QualType();
      // A map's key may have the type of its values.
      const auto *Method =
          llvm::dyn_cast_if_present<clang::CXXMethodDecl>(Callee);
      const bool IsElement = Method && !Owner.isNull() && !Type.isNull() &&
                             !Method->getParent()->getName().ends_with("map");
      if (StringRef Handle = IsElement ? handleIn(Owner, Type) : "";
          !Handle.empty())
        toHandle(*Argument->IgnoreImplicit(), Handle);
      else
        toType(Argument, Type);
    }
  }

  const Parse &P;
  Recorder &R;
};

} // namespace

void recordHandleUses(const clang::Expr &E, Recorder &R) {
  UseFinder(R).visit(E);
}

void recordHandleUses(const clang::Decl &D, Recorder &R) {
  UseFinder(R).visit(D);
}

} // namespace hipshift
