//===- Conversions.cpp - Numbers that change their type -------------------===//

#include "Facts/Records/Conversions.h"
#include "Facts/Detail/ConversionSpelling.h"
#include "Facts/Detail/ValueRanges.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include <cfloat>

namespace hipshift {

using clang::Expr;
using llvm::dyn_cast;
using llvm::isa;

StringRef cudaClassName(clang::QualType Type, const Parse &P) {
  const clang::RecordDecl *Class = Type->getAsRecordDecl();
  return Class && !P.fileAt(Class->getLocation()) ? Class->getName() : "";
}

static bool isHalf(clang::QualType Type, const Parse &P) {
  return llvm::is_contained({"__half", "__nv_bfloat16"},
                            cudaClassName(Type, P));
}

static bool isMarked(const clang::FunctionDecl &Function, StringRef Keyword) {
  return llvm::any_of(Function.redecls(), [&](const clang::FunctionDecl *D) {
    return llvm::any_of(D->specific_attrs<clang::AnnotateAttr>(),
                        [&](const clang::AnnotateAttr *A) {
                          return A->getAnnotation() == Keyword;
                        });
  });
}

bool mayRunOnDevice(const Recorder &R) {
  const bool IsCuda = !isForHostCompiler(R.P.unit().file());
  const auto IsForDevice = [&](const clang::FunctionDecl &D) {
    return D.hasAttr<clang::CUDAGlobalAttr>() || isMarked(D, "__device__") ||
           // Every lambda is constexpr.
           (IsCuda && D.isConstexpr() && !clang::isLambdaCallOperator(&D));
  };
  const clang::DeclContext *Around = functionAround(R);
  if (!Around)
    return IsCuda && llvm::any_of(R.Path, [](const clang::DynTypedNode &Node) {
             return Node.get<clang::FieldDecl>() != nullptr;
           });
  for (; Around; Around = Around->getParent())
    if (const auto *Function = dyn_cast<clang::FunctionDecl>(Around);
        Function && IsForDevice(*Function))
      return true;
  return false;
}

/// \p E before the conversions that are not written.
static const Expr &asWritten(const Expr &E) {
  const Expr &Inner = *E.IgnoreImplicit();
  const auto *Call = dyn_cast<clang::CXXMemberCallExpr>(&Inner);
  return Call &&
                 llvm::isa_and_present<clang::CXXConversionDecl>(
                     Call->getMethodDecl()) &&
                 Call->getEndLoc() ==
                     Call->getImplicitObjectArgument()->getEndLoc()
             ? asWritten(*Call->getImplicitObjectArgument())
             : Inner;
}

/// Whether rounding \p Value to float first gives the same bfloat16.
static bool roundsOnce(const ValueRange &Value) {
  constexpr double Exact = 1 << FLT_MANT_DIG;
  if (Value.IsWhole && Value.Low >= -Exact && Value.High <= Exact)
    return true;
  if (!Value.isConstant() || std::abs(Value.Low) > FLT_MAX)
    return Value.isConstant();
  const auto Nearest = static_cast<float>(Value.Low);
  return Nearest == Value.Low ||
         (llvm::bit_cast<uint32_t>(Nearest) & 0xffff) != 0x8000;
}

static bool isWithin(const ValueRange &Value, clang::QualType Integer,
                     const clang::ASTContext &Context) {
  const bool IsSigned = Integer->isSignedIntegerOrEnumerationType();
  const double End =
      std::ldexp(1, static_cast<int>(Context.getIntWidth(Integer)) - IsSigned);
  return std::trunc(Value.Low) >= (IsSigned ? -End : 0) && Value.High < End;
}

/// Whether \p E, whose type is not known, is sure to be floating point.
static bool hasFloatingTerm(const Expr &Written, const Parse &P) {
  const Expr &E = *Written.IgnoreParenImpCasts();
  if (!E.isTypeDependent())
    return E.getType()->isRealFloatingType();
  if (const auto *Call = dyn_cast<clang::CXXOperatorCallExpr>(&E))
    return llvm::is_contained({clang::OO_Plus, clang::OO_Minus, clang::OO_Star,
                               clang::OO_Slash},
                              Call->getOperator()) &&
           llvm::any_of(Call->arguments(), [&](const Expr *Term) {
             return hasFloatingTerm(*Term, P);
           });
  if (const auto *Call = dyn_cast<clang::CallExpr>(&E))
    return llvm::is_contained({"round", "rint", "nearbyint", "floor", "ceil",
                               "trunc", "fmin", "fmax", "fabs", "sqrt", "pow"},
                              libraryName(*Call, P));
  const auto *Op = dyn_cast<clang::BinaryOperator>(&E);
  return Op && (Op->isAdditiveOp() || Op->isMultiplicativeOp()) &&
         (hasFloatingTerm(*Op->getLHS(), P) ||
          hasFloatingTerm(*Op->getRHS(), P));
}

/// The type that \p E, the walk's node, will be converted to once its own is
/// known, or null.
static clang::QualType typeWanted(const Expr &E, const Recorder &R) {
  const clang::DynTypedNode &User = R.Path.end()[-2];
  if (const auto *Cast = User.get<clang::ExplicitCastExpr>())
    return Cast->getType();
  if (const auto *Cast = User.get<clang::CXXUnresolvedConstructExpr>())
    return Cast->getTypeAsWritten();
  if (const auto *Op = User.get<clang::BinaryOperator>();
      Op && Op->getOpcode() == clang::BO_Assign && Op->getRHS() == &E)
    return Op->getLHS()->getType();
  if (const auto *Variable = User.get<clang::VarDecl>();
      Variable && Variable->getInit() == &E)
    return Variable->getType();
  const clang::FunctionDecl *Function =
      User.get<clang::ReturnStmt>() ? functionAround(R) : nullptr;
  return Function ? Function->getReturnType() : clang::QualType();
}

static void addConversion(const Expr &Operand, clang::QualType From,
                          clang::QualType To, const ValueRange &Value,
                          Recorder &R) {
  const std::optional<TypeFact> Source = R.P.describe(From),
                                Destination = R.P.describe(To);
  if (!Source || !Destination)
    return;
  const clang::ASTContext &Context = R.P.context();
  Conversion Found{.From = *Source,
                   .To = *Destination,
                   .MayRunOnDevice = mayRunOnDevice(R),
                   .IsConstant = !Operand.isInstantiationDependent() &&
                                 !isa<clang::CompoundAssignOperator>(
                                     *R.Path.back().get<Expr>()) &&
                                 Operand.isEvaluatable(Context),
                   .Fits = To->isRecordType() ? roundsOnce(Value)
                                              : isWithin(Value, To, Context),
                   .MayBeNaN = Value.MayBeNaN,

                   .IsInferred = Operand.isTypeDependent()};
  if (!To->isRecordType())
    Found.To.Bits = Context.getTypeSize(To);
  recordSpelled(Operand, To, std::move(Found), R);
}

static bool isInteger(clang::QualType Type) {
  return !Type->isDependentType() && Type->isIntegralOrEnumerationType() &&
         !Type->isBooleanType();
}

static void addToInteger(const Expr &Real, clang::QualType To,
                         ValueRanges &Ranges, Recorder &R) {
  const Expr &Operand = asWritten(Real);
  addConversion(Operand,
                Real.isTypeDependent()           ? R.P.context().FloatTy
                : isHalf(Operand.getType(), R.P) ? Operand.getType()
                                                 : Real.getType(),
                To, Ranges.of(Real), R);
  recordCut(Operand, Ranges, R);
}

/// Whether the walk's node is assigned, in a function that Clang compiles for
/// both sides and the host may call.
static bool isAssignedOnBothSides(const Recorder &R) {
  const auto User = llvm::find_if(llvm::reverse(R.Path), [](const auto &Node) {
    return Node.template get<clang::CallExpr>() || !Node.template get<Expr>();
  });
  const auto *Op = User->get<clang::CXXOperatorCallExpr>();
  const clang::FunctionDecl *Function = functionAround(R);
  if (!Op || Op->getOperator() != clang::OO_Equal || !Function)
    return false;
  return mayRunOnDevice(R) ? isMarked(*Function, "__host__")
                           : clang::isLambdaCallOperator(Function);
}

static void addToBFloat16(const Expr &Operand, clang::QualType To,
                          ValueRanges &Ranges, Recorder &R) {
  const clang::QualType From = Operand.getType();
  if (From->isRealType() &&
      !From->isSpecificBuiltinType(clang::BuiltinType::Float))
    addConversion(Operand, From, To, Ranges.of(Operand), R);
}

static void addToHalf(const clang::CXXConstructExpr &Built, ValueRanges &Ranges,
                      Recorder &R) {
  const Expr &Operand = asWritten(*Built.getArg(0));
  const clang::QualType From = Operand.getType(), To = Built.getType();
  if (R.P.context().hasSameUnqualifiedType(From, To))
    return;
  if (!isHalf(From, R.P) && cudaClassName(To, R.P) == "__nv_bfloat16")
    addToBFloat16(Operand, To, Ranges, R);
  else if (isHalf(From, R.P) ||
           (From->isIntegerType() &&
            Built.getSourceRange() == Operand.getSourceRange() &&
            isAssignedOnBothSides(R)))
    addConversion(Operand, From, To, {}, R);
}

/// The prelude's atomics take any value as it is, and CUDA's convert it.
static void addAtomicOperand(const clang::CallExpr &Call, ValueRanges &Ranges,
                             Recorder &R) {
  const Expr &Value = *Call.getArg(1);
  const clang::QualType To = Call.getArg(0)->getType()->getPointeeType();
  if (Call.isTypeDependent() || To.isNull())
    return;
  if (isInteger(To) && Value.getType()->isRealFloatingType())
    addToInteger(Value, To, Ranges, R);
  else if (cudaClassName(To, R.P) == "__nv_bfloat16")
    addToBFloat16(asWritten(Value), To, Ranges, R);
}

/// Whether the function rounds to a whole number, but not to the nearest.
static bool cutsArgument(StringRef Name) {
  if (!Name.consume_front("float2") && !Name.consume_front("double2"))
    return llvm::is_contained({"floor", "ceil", "trunc"}, Name);
  const auto [Type, Rounding] = Name.split('_');
  return llvm::is_contained({"int", "uint", "ll", "ull"}, Type) &&
         Rounding != "rn";
}

void recordConversion(const Expr &E, ValueRanges &Ranges, Recorder &R) {
  if (R.Path.back().get<Expr>() != &E)
    return;
  if (E.isTypeDependent())
    if (const clang::QualType To = typeWanted(E, R);
        !To.isNull() && isInteger(To) && hasFloatingTerm(E, R.P))
      addToInteger(E, To, Ranges, R);
  if (const auto *Cast = dyn_cast<clang::CastExpr>(&E)) {
    if (Cast->getCastKind() == clang::CK_FloatingToIntegral)
      addToInteger(*Cast->getSubExpr(), E.getType(), Ranges, R);
  } else if (const auto *Op = dyn_cast<clang::CompoundAssignOperator>(&E)) {
    if (!E.isTypeDependent() && isInteger(E.getType()) &&
        Op->getComputationResultType()->isRealFloatingType()) {
      addConversion(asWritten(*Op->getRHS()), Op->getComputationResultType(),
                    E.getType(), Ranges.ofComputation(*Op), R);
      recordCut(E, Ranges, R);
    }
  } else if (const auto *Built = dyn_cast<clang::CXXConstructExpr>(&E)) {
    if (Built->getNumArgs() == 1 && isHalf(E.getType(), R.P))
      addToHalf(*Built, Ranges, R);
  } else if (const auto *Call = dyn_cast<clang::CallExpr>(&E)) {
    if (Call->getNumArgs() == 1 && cutsArgument(libraryName(*Call, R.P)))
      recordCut(*Call->getArg(0), Ranges, R);
    if (Call->getNumArgs() == 2 &&
        libraryName(*Call, R.P).starts_with("atomic"))
      addAtomicOperand(*Call, Ranges, R);
  }
}

} // namespace hipshift
