//===- ValueRanges.cpp - What the code shows about a number ---------------===//

#include "Facts/Detail/ValueRanges.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"
#include <algorithm>
#include <cfloat>

namespace hipshift {

using clang::BinaryOperator;
using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::is_contained;
using llvm::isa;

/// How many expressions and statements one question may look at.
constexpr unsigned MostSteps = 400;

StringRef libraryName(const clang::CallExpr &Call, const Parse &P) {
  const auto IsProjects = [&](const clang::Decl *D) {
    return P.fileAt(D->getLocation()) != nullptr;
  };
  const Expr *Callee = Call.getCallee()->IgnoreParenImpCasts();
  const clang::IdentifierInfo *Word = nullptr;
  if (const auto *Pending = dyn_cast<clang::UnresolvedLookupExpr>(Callee);
      Pending && llvm::none_of(Pending->decls(), IsProjects))
    Word = Pending->getName().getAsIdentifierInfo();
  else if (const auto *Found = dyn_cast<clang::DeclRefExpr>(Callee);
           Found && !IsProjects(Found->getDecl()))
    Word = Found->getDecl()->getIdentifier();
  StringRef Name = Word ? Word->getName() : "";
  Name.consume_front("hipshift");
  Name = Name.ltrim('_');
  if (Name != "erf" && Name != "modf")
    Name.consume_back("f");
  return Name;
}

/// Whether the code after \p S is never reached from it.
static bool jumpsAway(const Stmt *S) {
  if (const auto *Block = dyn_cast_if_present<clang::CompoundStmt>(S))
    return jumpsAway(Block->body_back());
  return llvm::isa_and_present<clang::ReturnStmt, clang::BreakStmt,
                               clang::ContinueStmt>(S);
}

class ValueRanges::Evaluation {
public:
  explicit Evaluation(ValueRanges &Owner)
      : Owner(Owner), Context(Owner.P.context()) {}

  ValueRange of(const Expr &Written) {
    const Expr &E = *Written.IgnoreParens();
    ValueRange Result =
        asType(++Steps > MostSteps ? ValueRange() : compute(E), E);
    for (const auto &[Test, Holds] : llvm::to_vector(Tests))
      Result = narrow(Result, E, *Test, Holds);
    return Result;
  }

private:
  /// A variable, at one of its uses.
  struct Local {
    const clang::DeclRefExpr &Use;
    const clang::VarDecl &Variable;
    const Body &Code;
    ArrayRef<const Expr *> Writes;

    bool isWrittenIn(const Stmt *S) const {
      return llvm::any_of(Writes, [&](const Stmt *Within) {
        while (Within && Within != S)
          Within = Code.Parents.getParent(Within);
        return Within != nullptr;
      });
    }
  };

  /// \p Value once it has the type of \p E.
  ValueRange asType(ValueRange Value, const Expr &E) const {
    const clang::QualType Type = E.getType();
    if (!Type.isNull() &&
        Type->isSpecificBuiltinType(clang::BuiltinType::Float))
      for (double *Bound : {&Value.Low, &Value.High})
        *Bound = std::abs(*Bound) > FLT_MAX ? *Bound * HUGE_VAL
                                            : static_cast<float>(*Bound);
    if (Type.isNull() || Type->isDependentType() ||
        !Type->isIntegralOrEnumerationType())
      return Value;
    const clang::FieldDecl *Field = E.getSourceBitField();
    const ValueRange All =
        integersOf(Field && !Field->getBitWidth()->isValueDependent()
                       ? Field->getBitWidthValue()
                       : Context.getIntWidth(Type),
                   Type->isSignedIntegerOrEnumerationType());
    Value.Low = std::trunc(Value.Low);
    Value.High = std::trunc(Value.High);
    return All.contains(Value.Low) && All.contains(Value.High) &&
                   !Value.MayBeNaN
               ? wholeNumbers(Value.Low, Value.High)
               : All;
  }

  std::optional<ValueRange> constant(const Expr &E) {
    Expr::EvalResult Found;
    if (E.isInstantiationDependent() || E.containsErrors() ||
        E.getType().isNull() || !E.getType()->isArithmeticType() ||
        !E.EvaluateAsRValue(Found, Context) ||
        !(Found.Val.isInt() || Found.Val.isFloat()))
      return std::nullopt;
    if (!Owner.Certain.ofValue(E))
      return ValueRange();
    double Value = 0;
    if (Found.Val.isInt()) {
      Value = Found.Val.getInt().roundToDouble(Found.Val.getInt().isSigned());
    } else {
      bool IsInexact = false;
      llvm::APFloat &Number = Found.Val.getFloat();
      Number.convert(llvm::APFloat::IEEEdouble(),
                     llvm::APFloat::rmNearestTiesToEven, &IsInexact);
      Value = Number.convertToDouble();
    }
    if (std::isnan(Value))
      return ValueRange();
    return ValueRange{Value, Value, Value == std::trunc(Value), false};
  }

  ValueRange compute(const Expr &E) {
    if (std::optional<ValueRange> Value = constant(E))
      return *Value;
    if (isa<clang::FullExpr, clang::MaterializeTemporaryExpr>(E))
      return of(*llvm::cast<Expr>(*E.child_begin()));
    if (const auto *Cast = dyn_cast<clang::CastExpr>(&E))
      return is_contained({clang::CK_NoOp, clang::CK_LValueToRValue,
                           clang::CK_IntegralCast, clang::CK_FloatingCast,
                           clang::CK_IntegralToFloating,
                           clang::CK_FloatingToIntegral},
                          Cast->getCastKind())
                 ? of(*Cast->getSubExpr())
                 : ValueRange();
    if (const auto *Op = dyn_cast<clang::UnaryOperator>(&E);
        Op && Op->getOpcode() == clang::UO_Minus)
      return negated(of(*Op->getSubExpr()));
    if (const auto *Op = dyn_cast<BinaryOperator>(&E))
      return ofOperator(*Op);
    if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(&E))
      return join(ofArm(*Choice->getTrueExpr(), *Choice, true),
                  ofArm(*Choice->getFalseExpr(), *Choice, false));
    if (const auto *Call = dyn_cast<clang::CallExpr>(&E))
      return ofCall(*Call);
    if (const auto *Member = dyn_cast<clang::MemberExpr>(&E))
      return ofLaunchSize(*Member);
    if (const auto *Use = dyn_cast<clang::DeclRefExpr>(&E))
      return ofVariable(*Use);
    return {};
  }

  ValueRange ofOperator(const BinaryOperator &Op) {
    const ValueRange Left = of(*Op.getLHS()), Right = of(*Op.getRHS());
    ValueRange Result = combine(Op.getOpcode(), Left, Right);
    if (Op.getOpcode() == clang::BO_Mul && isSame(*Op.getLHS(), *Op.getRHS()))
      Result.Low = std::max(Result.Low, 0.0);
    return Result;
  }

  ValueRange ofArm(const Expr &Arm, const clang::ConditionalOperator &Choice,
                   bool Holds) {
    const llvm::SaveAndRestore Outer(Tests);
    if (!Choice.HasSideEffects(Context, /*IncludePossibleEffects=*/false))
      Tests.emplace_back(Choice.getCond(), Holds);
    return of(Arm);
  }

  ValueRange ofCall(const clang::CallExpr &Call) {
    const StringRef Name = libraryName(Call, Owner.P);
    const ArrayRef<const Expr *> Results = Owner.resultsOf(Call);
    if (Name.empty() && Results.empty())
      return {};
    SmallVector<ValueRange, 3> Values;
    for (const Expr *Argument : Call.arguments())
      Values.push_back(of(*Argument));
    const clang::FunctionDecl *Callee = Call.getDirectCallee();
    if (!Name.empty()) {
      ValueRange Result = apply(Name, Values);
      // The standard library's min and max can pass a NaN on.
      if (Callee && Callee->isInStdNamespace() &&
          is_contained({"min", "max", "clamp"}, Name))
        Result.MayBeNaN =
            llvm::any_of(Values, std::mem_fn(&ValueRange::MayBeNaN));
      return Result;
    }
    const llvm::SaveAndRestore OuterTests(Tests, {});
    const llvm::SaveAndRestore OuterArguments(Arguments);
    Arguments.clear();
    if (!isa<clang::CXXOperatorCallExpr>(Call))
      for (const auto &[Parameter, Value] :
           llvm::zip(Callee->getDefinition()->parameters(), Values))
        Arguments[Parameter] = Value;
    ValueRange Result = of(*Results.front());
    for (const Expr *Other : Results.drop_front())
      Result = join(Result, of(*Other));
    return Result;
  }

  ValueRange ofLaunchSize(const clang::MemberExpr &Member) const {
    const auto *Base = dyn_cast<clang::DeclRefExpr>(Member.getBase());
    if (!Base || Owner.P.fileAt(Base->getDecl()->getLocation()))
      return {};
    const std::string Name = Base->getDecl()->getNameAsString();
    const double First = Name.ends_with("Dim") ? 1 : 0;
    if (Name == "threadIdx" || Name == "blockDim")
      return wholeNumbers(First, First + 1023);
    return Name == "blockIdx" || Name == "gridDim"
               ? wholeNumbers(First, INT32_MAX)
               : ValueRange();
  }

  ValueRange ofVariable(const clang::DeclRefExpr &Use) {
    const auto *Variable = dyn_cast<clang::VarDecl>(Use.getDecl());
    if (!Variable || !Variable->hasLocalStorage() || Variable->hasAttrs() ||
        (Variable->getType()->isReferenceType() &&
         !isa<clang::ParmVarDecl>(Variable)))
      return {};
    const Body *Code = Owner.bodyOf(Variable->getParentFunctionOrMethod());
    const ArrayRef<const Expr *> Writes = Owner.writesOf(*Variable);
    if (!Code || Code->HasLabel || Code->Escaped.contains(Variable))
      return {};
    // Those tests were made at another time than the variable's assignments.
    const llvm::SaveAndRestore Outer(Tests, {});
    return before({Use, *Variable, *Code, Writes}, Use);
  }

  ValueRange initialValue(const clang::VarDecl &Variable) {
    if (isa<clang::ParmVarDecl>(Variable))
      return Arguments.lookup(&Variable);
    return Variable.hasInit() ? of(*Variable.getInit()) : ValueRange();
  }

  /// The value of \p V when \p S starts.
  ValueRange before(const Local &V, const Stmt &S) {
    const Stmt *Parent = V.Code.Parents.getParent(&S);
    if (++Steps > MostSteps)
      return {};
    if (!Parent)
      return V.Writes.empty() || (isa<clang::ParmVarDecl>(V.Variable) &&
                                  isa<clang::CompoundStmt>(S))
                 ? initialValue(V.Variable)
                 : ValueRange();
    if (const auto *Block = dyn_cast<clang::CompoundStmt>(Parent);
        Block && !llvm::isa_and_present<clang::SwitchStmt>(
                     V.Code.Parents.getParent(Block))) {
      const auto *Own = llvm::find(Block->body(), &S);
      for (const Stmt *Earlier :
           llvm::reverse(ArrayRef(Block->body_begin(), Own)))
        if (declares(*Earlier, V) || V.isWrittenIn(Earlier) ||
            isa<clang::IfStmt>(Earlier))
          return after(V, *Earlier);
      return before(V, *Block);
    }
    const Expr *Test = nullptr;
    const Stmt *Then = nullptr;
    if (const auto *If = dyn_cast<clang::IfStmt>(Parent);
        If && !If->getInit() && !If->getConditionVariable())
      std::tie(Test, Then) = std::pair(If->getCond(), If->getThen());
    if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(Parent))
      std::tie(Test, Then) =
          std::pair(Choice->getCond(), Choice->getTrueExpr());
    if (Test && !V.isWrittenIn(Test))
      return &S == Test ? before(V, *Parent)
                        : narrow(before(V, *Parent), V.Use, *Test, &S == Then);
    if (declares(*Parent, V) && V.Writes.empty())
      return initialValue(V.Variable);
    return V.isWrittenIn(Parent) &&
                   (!is_contained(V.Writes, Parent) || V.isWrittenIn(&S))
               ? ValueRange()
               : before(V, *Parent);
  }

  /// The value of \p V when \p S has run to its end.
  ValueRange after(const Local &V, const Stmt &S) {
    const auto *If = dyn_cast<clang::IfStmt>(&S);
    if (If && If->getCond() && !If->getInit() &&
        !V.isWrittenIn(If->getCond()) &&
        (V.isWrittenIn(If) || jumpsAway(If->getThen()))) {
      const ValueRange Otherwise =
          If->getElse() ? after(V, *If->getElse())
                        : narrow(before(V, S), V.Use, *If->getCond(), false);
      return jumpsAway(If->getThen())
                 ? Otherwise
                 : join(after(V, *If->getThen()), Otherwise);
    }
    if (!V.isWrittenIn(&S))
      return declares(S, V) ? initialValue(V.Variable) : before(V, S);
    if (const auto *Block = dyn_cast<clang::CompoundStmt>(&S))
      return after(V, *Block->body_back());
    const auto *Statement = dyn_cast<Expr>(&S);
    const auto *Op = Statement
                         ? dyn_cast<BinaryOperator>(Statement->IgnoreImplicit())
                         : nullptr;
    if (!Op || !is_contained(V.Writes, Op))
      return {};
    const ValueRange Right = of(*Op->getRHS());
    return asType(Op->isCompoundAssignmentOp()
                      ? combine(BinaryOperator::getOpForCompoundAssignment(
                                    Op->getOpcode()),
                                asType(before(V, S), V.Use), Right)
                      : Right,
                  V.Use);
  }

  static bool declares(const Stmt &S, const Local &V) {
    const auto *Group = dyn_cast<clang::DeclStmt>(&S);
    return Group && is_contained(Group->decls(), &V.Variable);
  }

  /// Whether both have one value, since they are written alike.
  bool isSame(const Expr &A, const Expr &B) const {
    llvm::FoldingSetNodeID First, Second;
    A.IgnoreParenImpCasts()->Profile(First, Context, /*Canonical=*/true);
    B.IgnoreParenImpCasts()->Profile(Second, Context, /*Canonical=*/true);
    return First == Second && !A.HasSideEffects(Context);
  }

  /// \p Value, which is that of \p Subject, given the outcome of \p Test.
  ValueRange narrow(ValueRange Value, const Expr &Subject, const Expr &Test,
                    bool Holds) {
    const auto *Op = dyn_cast<BinaryOperator>(Test.IgnoreParenImpCasts());
    if (Op && Op->getOpcode() == (Holds ? clang::BO_LAnd : clang::BO_LOr))
      return narrow(narrow(Value, Subject, *Op->getLHS(), Holds), Subject,
                    *Op->getRHS(), Holds);
    if (!Op || !Op->isRelationalOp())
      return Value;
    const bool IsLeft = isSame(*Op->getLHS(), Subject);
    // A comparison of unsigned numbers says nothing about a negative one.
    if ((!IsLeft && !isSame(*Op->getRHS(), Subject)) ||
        Op->getLHS()->getType()->isUnsignedIntegerType() !=
            Subject.getType()->isUnsignedIntegerType())
      return Value;
    const llvm::SaveAndRestore Outer(Tests, {});
    const ValueRange Bound = of(IsLeft ? *Op->getRHS() : *Op->getLHS());
    if (!Holds && Bound.MayBeNaN)
      return Value;
    const clang::BinaryOperatorKind Kind = Op->getOpcode();
    const bool IsLess = Kind == clang::BO_LT || Kind == clang::BO_LE;
    const bool IsStrict =
        (Kind == clang::BO_LT || Kind == clang::BO_GT) == Holds;
    // One step of a float, which rounding to that type keeps.
    const auto Inside = [&](double Limit, float Towards) {
      const bool IsFloat =
          Subject.getType()->isSpecificBuiltinType(clang::BuiltinType::Float) &&
          std::abs(Limit) <= FLT_MAX && static_cast<float>(Limit) == Limit;
      return !IsStrict ? Limit
             : IsFloat ? std::nextafter(static_cast<float>(Limit), Towards)
                       : std::nextafter(Limit, double{Towards});
    };
    if ((IsLess == IsLeft) == Holds)
      Value.High =
          std::clamp(Inside(Bound.High, -HUGE_VALF), Value.Low, Value.High);
    else
      Value.Low =
          std::clamp(Inside(Bound.Low, HUGE_VALF), Value.Low, Value.High);
    Value.MayBeNaN &= !Holds;
    return Value;
  }

  ValueRanges &Owner;
  const clang::ASTContext &Context;
  /// The conditions of the `?:` around the expression, with their outcomes.
  SmallVector<std::pair<const Expr *, bool>> Tests;
  llvm::DenseMap<const clang::VarDecl *, ValueRange> Arguments;
  unsigned Steps = 0;
};

ValueRanges::Body::Body(Stmt *Code) : Parents(Code) {
  SmallVector<std::pair<const Stmt *, bool>> Pending{{Code, false}};
  while (!Pending.empty()) {
    const auto [S, IsInLambda] = Pending.pop_back_val();
    HasLabel |= isa<clang::LabelStmt>(S);
    if (const auto *Use = dyn_cast<clang::DeclRefExpr>(S))
      addUse(*Use);
    if (const auto *Return = dyn_cast<clang::ReturnStmt>(S);
        Return && Return->getRetValue() && !IsInLambda)
      Results.push_back(Return->getRetValue());
    for (const Stmt *Child : S->children())
      if (Child)
        Pending.emplace_back(Child, IsInLambda || isa<clang::LambdaExpr>(S));
  }
}

void ValueRanges::Body::addUse(const clang::DeclRefExpr &Use) {
  if (!isa<clang::VarDecl>(Use.getDecl()) || Use.getType().isConstQualified())
    return;
  const Stmt *Parent = Parents.getParentIgnoreParens(&Use);
  if (const auto *Op = dyn_cast_if_present<BinaryOperator>(Parent)) {
    if (Op->isAssignmentOp() && Op->getLHS()->IgnoreParens() == &Use)
      Writes[Use.getDecl()].push_back(Op);
    return;
  }
  if (const auto *Op = dyn_cast_if_present<clang::UnaryOperator>(Parent);
      Op && Op->isIncrementDecrementOp())
    return Writes[Use.getDecl()].push_back(Op);
  while (llvm::isa_and_present<clang::ConditionalOperator>(Parent))
    Parent = Parents.getParentIgnoreParens(Parent);
  const auto *Cast = dyn_cast_if_present<clang::ImplicitCastExpr>(Parent);
  if (!Cast || (Cast->isGLValue() && !Cast->getType().isConstQualified()))
    Escaped.insert(Use.getDecl());
}

const ValueRanges::Body *
ValueRanges::bodyOf(const clang::DeclContext *Function) {
  const auto *Defined = dyn_cast_if_present<clang::FunctionDecl>(Function);
  Stmt *Code = Defined ? Defined->getBody() : nullptr;
  return Code ? &Bodies.try_emplace(Code, Code).first->second : nullptr;
}

ArrayRef<const Expr *> ValueRanges::writesOf(const clang::VarDecl &Variable) {
  if (const Body *Code = bodyOf(Variable.getParentFunctionOrMethod()))
    if (auto Found = Code->Writes.find(&Variable); Found != Code->Writes.end())
      return Found->second;
  return {};
}

ArrayRef<const Expr *> ValueRanges::resultsOf(const clang::CallExpr &Call) {
  const clang::FunctionDecl *Callee = Call.getDirectCallee();
  const auto *Method = dyn_cast_if_present<clang::CXXMethodDecl>(Callee);
  if (!Callee || !P.fileAt(Callee->getLocation()) ||
      (Method && Method->isVirtual()))
    return {};
  const Body *Code = bodyOf(Callee);
  return Code ? ArrayRef(Code->Results) : ArrayRef<const Expr *>();
}

ValueRange ValueRanges::of(const Expr &E) { return Evaluation(*this).of(E); }

ValueRange ValueRanges::ofComputation(const clang::CompoundAssignOperator &Op) {
  return combine(BinaryOperator::getOpForCompoundAssignment(Op.getOpcode()),
                 of(*Op.getLHS()), of(*Op.getRHS()));
}

} // namespace hipshift
