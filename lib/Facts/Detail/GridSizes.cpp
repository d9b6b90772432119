//===- GridSizes.cpp - Launches with 2^32 threads on an axis --------------===//
//
// CUDA's limits on y and z keep those axes below 2^32, so a dim3 is just its x.
//
//===----------------------------------------------------------------------===//

#include "Facts/Detail/GridSizes.h"
#include "Facts/Detail/Habits.h"
#include "Facts/Records/Launches.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

using llvm::dyn_cast;
/// The calls that led here, innermost first.
using CallStack = ArrayRef<const clang::CallExpr *>;

static StringRef nameOf(const clang::NamedDecl *D) {
  return D && D->getIdentifier() ? D->getName() : StringRef();
}

static bool isDim3(clang::QualType Type) {
  return nameOf(Type->getAsCXXRecordDecl()) == "dim3";
}

/// Whether \p E is \p Variable, or its x.
static bool designates(const clang::Expr *E, const clang::VarDecl &Variable) {
  E = E->IgnoreParens();
  if (const auto *Member = dyn_cast<clang::MemberExpr>(E);
      Member && nameOf(Member->getMemberDecl()) == "x")
    E = Member->getBase();
  const auto *Use = dyn_cast<clang::DeclRefExpr>(E);
  return Use && Use->getDecl() == &Variable;
}

/// Adds what is assigned to \p Variable in \p S, and null for any other use
/// that may change it.
static void findChanges(const clang::Stmt *S, const clang::VarDecl &Variable,
                        llvm::SmallVectorImpl<const clang::Expr *> &Changes) {
  const auto *Assignment = dyn_cast<clang::BinaryOperator>(S);
  const auto *Overloaded = dyn_cast<clang::CXXOperatorCallExpr>(S);
  for (const clang::Stmt *Child : S->children()) {
    const auto *Operand = llvm::dyn_cast_if_present<clang::Expr>(Child);
    if (!Operand || !designates(Operand, Variable)) {
      if (Child)
        findChanges(Child, Variable, Changes);
    } else if (Assignment && Assignment->getOpcode() == clang::BO_Assign) {
      Changes.push_back(Assignment->getRHS());
    } else if (Overloaded && Overloaded->getOperator() == clang::OO_Equal) {
      Changes.push_back(Overloaded->getArg(1));
    } else if (!llvm::isa<clang::ImplicitCastExpr, clang::MemberExpr,
                          clang::LambdaExpr, clang::RecoveryExpr>(S)) {
      Changes.push_back(nullptr);
    }
  }
}

namespace {

/// Folds integers as Clang does, and also follows variables that get only one
/// value, parameters, and functions that only return an expression.
class Folder {
public:
  explicit Folder(const clang::ASTContext &Context) : Context(Context) {}

  std::optional<int64_t> fold(const clang::Expr *E, CallStack Stack);

  /// A function whose caller would have told more.
  const clang::FunctionDecl *Unbound = nullptr;

private:
  std::optional<int64_t> foldNode(const clang::Expr &E, CallStack Stack);
  std::optional<int64_t> foldVariable(const clang::VarDecl &Variable,
                                      CallStack Stack);
  std::optional<int64_t> foldOperator(const clang::BinaryOperator &Operator,
                                      CallStack Stack);
  std::optional<int64_t> foldCall(const clang::CallExpr &Call, CallStack Stack);

  const clang::ASTContext &Context;
  unsigned StepsLeft = 300;
};

} // namespace

std::optional<int64_t> Folder::fold(const clang::Expr *E, CallStack Stack) {
  if (!E || E->isInstantiationDependent() || StepsLeft == 0)
    return std::nullopt;
  --StepsLeft;
  const clang::QualType Type = E->getType();
  // As in `ceil(n / 256.0)`, which whole numbers give to within one block.
  if (llvm::APFloat Real(0.0);
      Type->isRealFloatingType() && E->EvaluateAsFloat(Real, Context)) {
    llvm::APSInt Whole(64, /*isUnsigned=*/false);
    bool IsExact = false;
    Real.convertToInteger(Whole, llvm::APFloat::rmTowardZero, &IsExact);
    return IsExact ? Whole.tryExtValue() : std::nullopt;
  }
  if (!Type->isIntegralOrEnumerationType())
    return isDim3(Type) || Type->isRealFloatingType() ? foldNode(*E, Stack)
                                                      : std::nullopt;
  if (clang::Expr::EvalResult Result; E->EvaluateAsInt(Result, Context))
    return Result.Val.getInt().tryExtValue();
  const std::optional<int64_t> Value = foldNode(*E, Stack);
  if (!Value || Type->isBooleanType())
    return Value ? std::optional<int64_t>(*Value != 0) : std::nullopt;
  return Context.MakeIntValue(*Value, Type).tryExtValue();
}

std::optional<int64_t> Folder::foldNode(const clang::Expr &E, CallStack Stack) {
  if (const clang::Expr *Inner = E.IgnoreParens(); Inner != &E)
    return fold(Inner, Stack);
  if (const auto *Cast = dyn_cast<clang::CastExpr>(&E))
    return fold(Cast->getSubExpr(), Stack);
  if (const clang::Expr *Inner = E.IgnoreImplicit(); Inner != &E)
    return fold(Inner, Stack);
  if (const auto *Default = dyn_cast<clang::CXXDefaultArgExpr>(&E))
    return fold(Default->getExpr(), Stack);
  if (const auto *New = dyn_cast<clang::CXXConstructExpr>(&E))
    return New->getNumArgs() ? fold(New->getArg(0), Stack) : std::nullopt;
  if (const auto *List = dyn_cast<clang::InitListExpr>(&E))
    return List->getNumInits() ? fold(List->getInit(0), Stack) : std::nullopt;
  if (const auto *Member = dyn_cast<clang::MemberExpr>(&E))
    return nameOf(Member->getMemberDecl()) == "x"
               ? fold(Member->getBase(), Stack)
               : std::nullopt;
  if (const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(&E)) {
    const auto *Array =
        dyn_cast<clang::MemberExpr>(Element->getBase()->IgnoreParenImpCasts());
    // Both vendors report this limit, though AMD cannot launch it.
    if (Array && nameOf(Array->getMemberDecl()) == "maxGridSize" &&
        fold(Element->getIdx(), Stack) == 0)
      return INT32_MAX;
    return std::nullopt;
  }
  if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(&E)) {
    const std::optional<int64_t> Holds = fold(Choice->getCond(), Stack);
    if (!Holds)
      return std::nullopt;
    return fold(*Holds ? Choice->getTrueExpr() : Choice->getFalseExpr(), Stack);
  }
  if (const auto *Operator = dyn_cast<clang::BinaryOperator>(&E))
    return foldOperator(*Operator, Stack);
  if (const auto *Call = dyn_cast<clang::CallExpr>(&E))
    return foldCall(*Call, Stack);
  const auto *Use = dyn_cast<clang::DeclRefExpr>(&E);
  const auto *Variable =
      Use ? dyn_cast<clang::VarDecl>(Use->getDecl()) : nullptr;
  return Variable ? foldVariable(*Variable, Stack) : std::nullopt;
}

std::optional<int64_t> Folder::foldVariable(const clang::VarDecl &Variable,
                                            CallStack Stack) {
  const auto *Owner = dyn_cast<clang::FunctionDecl>(Variable.getDeclContext());
  SmallVector<const clang::Expr *> Changes;
  if (!Variable.getType().isConstQualified()) {
    if (!Owner || !Owner->getBody())
      return std::nullopt;
    findChanges(Owner->getBody(), Variable, Changes);
  }
  const auto *Parameter = dyn_cast<clang::ParmVarDecl>(&Variable);
  if (!Parameter) {
    const clang::Expr *First = Variable.getAnyInitializer();
    if (Changes.empty())
      return fold(First, Stack);
    // A first value of 0 or 1 only stands in for the one that is assigned.
    const bool IsUnset = !First || fold(First, Stack).value_or(2) < 2;
    return IsUnset && Changes.size() == 1 ? fold(Changes[0], Stack)
                                          : std::nullopt;
  }
  if (!Owner || !Changes.empty())
    return std::nullopt;
  for (const auto [Depth, Call] : llvm::enumerate(Stack))
    if (clang::declaresSameEntity(Call->getDirectCallee(), Owner)) {
      const unsigned Index = Parameter->getFunctionScopeIndex() +
                             (llvm::isa<clang::CXXOperatorCallExpr>(Call) &&
                              llvm::isa<clang::CXXMethodDecl>(Owner));
      return Index < Call->getNumArgs()
                 ? fold(Call->getArg(Index), Stack.drop_front(Depth + 1))
                 : std::nullopt;
    }
  Unbound = Owner->getCanonicalDecl();
  return std::nullopt;
}

std::optional<int64_t>
Folder::foldOperator(const clang::BinaryOperator &Operator, CallStack Stack) {
  const std::optional<int64_t> Left = fold(Operator.getLHS(), Stack),
                               Right = fold(Operator.getRHS(), Stack);
  if (!Left || !Right || *Left < 0 || *Right < 0)
    return std::nullopt;
  const uint64_t A = *Left, B = *Right;
  switch (Operator.getOpcode()) {
  case clang::BO_Add:
    return A + B;
  case clang::BO_Sub:
    return A - B;
  case clang::BO_Mul:
    return A * B;
  case clang::BO_Div:
    return B ? std::optional<int64_t>(A / B) : std::nullopt;
  case clang::BO_Rem:
    return B ? std::optional<int64_t>(A % B) : std::nullopt;
  case clang::BO_Shl:
    return B < 64 ? A << B : 0;
  case clang::BO_Shr:
    return B < 64 ? A >> B : 0;
  case clang::BO_LT:
    return A < B;
  case clang::BO_LE:
    return A <= B;
  case clang::BO_GT:
    return A > B;
  case clang::BO_GE:
    return A >= B;
  case clang::BO_EQ:
    return A == B;
  case clang::BO_NE:
    return A != B;
  default:
    return std::nullopt;
  }
}

std::optional<int64_t> Folder::foldCall(const clang::CallExpr &Call,
                                        CallStack Stack) {
  const clang::FunctionDecl *Callee = Call.getDirectCallee();
  if (llvm::is_contained({"ceil", "ceilf"}, nameOf(Callee)) &&
      Call.getNumArgs() == 1)
    return fold(Call.getArg(0), Stack);
  if (nameOf(Callee) == "min" && Call.getNumArgs() == 2) {
    const std::optional<int64_t> A = fold(Call.getArg(0), Stack),
                                 B = fold(Call.getArg(1), Stack);
    return A && B ? std::min(A, B) : std::nullopt;
  }
  const auto *Body = llvm::dyn_cast_if_present<clang::CompoundStmt>(
      Callee ? Callee->getBody() : nullptr);
  if (!Body || Body->body_empty())
    return std::nullopt;
  const auto *Return = dyn_cast<clang::ReturnStmt>(Body->body_back());
  if (!Return || !llvm::all_of(llvm::drop_end(Body->body()),
                               llvm::IsaPred<clang::DeclStmt, clang::Expr>))
    return std::nullopt;
  SmallVector<const clang::CallExpr *> Deeper{&Call};
  llvm::append_range(Deeper, Stack);
  return fold(Return->getRetValue(), Deeper);
}

void GridSizes::add(const clang::Expr &E, const Recorder &R) {
  const auto *Call = dyn_cast<clang::CallExpr>(&E);
  const clang::FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee)
    return;
  constexpr std::tuple<StringLiteral, unsigned, unsigned> Launchers[] = {
      {"cudaConfigureCall", 0, 1}, // What `<<<...>>>` calls.
      {"cudaLaunchKernel", 1, 2},
      {"hipLaunchKernel", 1, 2},
      {"cuLaunchKernel", 1, 4},
      {"hipModuleLaunchKernel", 1, 4}};
  Calls[Callee->getCanonicalDecl()].push_back(Call);
  if (const auto *Launch = dyn_cast<clang::CUDAKernelCallExpr>(Call);
      Launch && Launch->getConfig() && Launch->getConfig()->getNumArgs() > 1)
    Kernels.emplace_back(Callee, Launch->getConfig()->getArg(1));
  for (const auto &[Name, Grid, Block] : Launchers) {
    if (nameOf(Callee) != Name || Block >= Call->getNumArgs())
      continue;
    Site Launch{Call, Call->getArg(Grid), Call->getArg(Block)};
    for (size_t I = 0; I + 1 < R.Path.size(); ++I)
      if (const auto *If = R.Path[I].get<clang::IfStmt>())
        Launch.Guards.emplace_back(
            If->getCond(), R.Path[I + 1].get<clang::Stmt>() != If->getElse());
    Launches.push_back(std::move(Launch));
  }
}

void GridSizes::check(const Site &Launch, CallStack Stack, unsigned &Budget,
                      Recorder &R) const {
  Folder Values(R.P.context());
  const std::optional<int64_t> Blocks = Values.fold(Launch.Grid, Stack);
  const std::optional<int64_t> Threads =
      Blocks ? Values.fold(Launch.Block, Stack) : std::nullopt;
  if (Blocks && Threads) {
    constexpr int64_t MostThreads = 1024;
    const auto IsPassed = [&](std::pair<const clang::Expr *, bool> Guard) {
      return Values.fold(Guard.first, Stack) != int64_t(!Guard.second);
    };
    // CUDA refuses what lies beyond these limits too.
    if (*Blocks > 0 && *Blocks <= INT32_MAX && *Threads > 0 &&
        *Threads <= MostThreads && *Blocks * *Threads > UINT32_MAX &&
        llvm::all_of(Launch.Guards, IsPassed))
      R.add(R.P.expansion(Launch.Call->getSourceRange()),
            HugeGrid{uint64_t(*Blocks), uint64_t(*Threads)});
    return;
  }
  constexpr size_t Deepest = 4;
  const auto Callers = Calls.find(Values.Unbound);
  if (Callers == Calls.end() || Stack.size() == Deepest)
    return;
  for (const clang::CallExpr *Caller : Callers->second) {
    if (Budget == 0)
      return;
    --Budget;
    SmallVector<const clang::CallExpr *> Longer(Stack);
    Longer.push_back(Caller);
    check(Launch, Longer, Budget, R);
  }
}

void GridSizes::record(Recorder &R) const {
  for (const Site &Launch : Launches) {
    unsigned Budget = 64;
    check(Launch, {}, Budget, R);
  }
  llvm::MapVector<const clang::FunctionDecl *, int64_t> Widest;
  for (const auto &[Kernel, Block] : Kernels)
    if (const int64_t Threads =
            Folder(R.P.context()).fold(Block, {}).value_or(0);
        Threads > 32)
      Widest[Kernel] = std::max(Widest.lookup(Kernel), Threads);
  for (const auto &[Kernel, Threads] : Widest)
    recordThreadShifts(*Kernel, Threads, R);
}

} // namespace hipshift
