//===- MissingValues.cpp - Results and variables that are not set ---------===//

#include "Facts/Detail/Bodies.h"
#include "Facts/Detail/Habits.h"
#include "Facts/Records/Habits.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Analysis/Analyses/UninitializedValues.h"
#include "clang/Analysis/AnalysisDeclContext.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

using llvm::dyn_cast;
using llvm::isa;

/// Whether the author means control not to get past \p S.
static bool endsPath(const clang::Stmt &S, const clang::ASTContext &Context) {
  if (const auto *Asm = dyn_cast<clang::GCCAsmStmt>(&S))
    return llvm::any_of(std::array{"trap", "exit"}, [&](StringRef Word) {
      return StringRef(Asm->getAsmString()).contains(Word);
    });
  // The prelude's assert is a cast to void.
  if (const auto *Assertion = dyn_cast<clang::CStyleCastExpr>(&S)) {
    const clang::Expr &Test = *Assertion->getSubExpr();
    bool Holds = true;
    return S.getBeginLoc().isMacroID() && Assertion->getType()->isVoidType() &&
           !Test.isInstantiationDependent() &&
           Test.EvaluateAsBooleanCondition(Holds, Context) && !Holds;
  }
  return isa<clang::ReturnStmt, clang::CXXThrowExpr>(S) ||
         llvm::is_contained({"__trap", "abort", "exit"}, calleeName(S));
}

static bool reachesEnd(const clang::CFG &Graph,
                       const clang::ASTContext &Context) {
  llvm::SmallSetVector<const clang::CFGBlock *, 16> Reached;
  Reached.insert(&Graph.getEntry());
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const clang::CFGBlock &Block = *Reached[Next];
    if (Block.hasNoReturnElement() ||
        llvm::any_of(Block, [&](const clang::CFGElement &Element) {
          auto Step = Element.getAs<clang::CFGStmt>();
          return Step && endsPath(*Step->getStmt(), Context);
        }))
      continue;
    // Clang has already cut the edge past a switch that covers its enumeration.
    for (const clang::CFGBlock *To : Block.succs())
      if (To)
        Reached.insert(To);
  }
  return Reached.contains(&Graph.getExit());
}

static std::string someResult(const clang::FunctionDecl &F, const Parse &P) {
  const clang::QualType Type = F.getReturnType();
  const clang::CXXRecordDecl *Class =
      Type.getNonReferenceType()->getAsCXXRecordDecl();
  if (Type->isReferenceType()) {
    const auto *Method = dyn_cast<clang::CXXMethodDecl>(&F);
    return Method && Method->isInstance() && Method->getParent() == Class
               ? "*this"
               : "";
  }
  // Nothing is deduced from braces.
  if (F.getDeclaredReturnType()->getContainedAutoType()) {
    if (F.isTemplateInstantiation() || !Type->isBuiltinType())
      return "";
    const std::string Name =
        Type.getCanonicalType().getAsString(P.context().getPrintingPolicy());
    return Name == "int"    ? "0"
           : Name == "bool" ? "false"
                            : "static_cast<" + Name + ">(0)";
  }
  return !Class || (Class->hasDefinition() && Class->hasDefaultConstructor())
             ? "{}"
             : "";
}

void recordMissingReturn(const clang::FunctionDecl &F, Recorder &R) {
  const auto *Body = dyn_cast<clang::CompoundStmt>(F.getBody());
  if (!Body || F.isDependentContext() || F.isInvalidDecl() || F.isMain() ||
      F.isNoReturn() || F.getReturnType()->isVoidType() ||
      !R.P.describe(F.getReturnType()) ||
      llvm::isa_and_present<clang::ReturnStmt>(Body->body_back()))
    return;
  clang::AnalysisDeclContext Analysis(nullptr, &F);
  Analysis.getCFGBuildOptions().setAllAlwaysAdd();
  const clang::CFG *Graph = Analysis.getCFG();
  if (!Graph || !reachesEnd(*Graph, R.P.context()))
    return;
  // An error near the end may have cost a `return`, or hide a call that aborts.
  const clang::SourceManager &Sources = R.P.context().getSourceManager();
  const clang::SourceLocation From = Sources.getExpansionLoc(
      (Body->body_empty() ? Body : Body->body_back())->getBeginLoc());
  const clang::SourceLocation To = Sources.getExpansionLoc(Body->getRBracLoc());
  if (llvm::none_of(R.P.complaints(), [&](const Complaint &C) {
        const clang::SourceLocation At = Sources.getExpansionLoc(C.Where);
        return From <= At && At <= To;
      }))
    R.add(R.P.spelling(Body->getRBracLoc()), MissingReturn{someResult(F, R.P)});
}

static bool isCast(const clang::Stmt &S, clang::CastKind Kind) {
  const auto *Cast = dyn_cast<clang::CastExpr>(&S);
  return Cast && Cast->getCastKind() == Kind;
}

static bool choosesLeader(const clang::IfStmt &If) {
  const clang::Expr *Test = If.getCond()->IgnoreParenImpCasts();
  const std::optional<Binary> Comparison = asBinary(Test);
  const auto *Not = dyn_cast<clang::UnaryOperator>(Test);
  return !If.getElse() && !If.isConstexpr() &&
         ((Comparison && Comparison->Op == clang::BO_EQ) ||
          (Not && Not->getOpcode() == clang::UO_LNot));
}

static bool startsUnset(const clang::VarDecl &Variable) {
  const auto *Built =
      llvm::dyn_cast_if_present<clang::CXXConstructExpr>(Variable.getInit());
  return Variable.isLocalVarDecl() && Variable.hasLocalStorage() &&
         !Variable.isInvalidDecl() &&
         !Variable.hasAttr<clang::AnnotateAttr>() && // As `__shared__` is.
         (!Variable.hasInit() || (Built && Built->getNumArgs() == 0 &&
                                  Built->getConstructor()->isTrivial() &&
                                  Built->getParenOrBraceRange().isInvalid()));
}

namespace {

class UnsetFinder : public clang::UninitVariablesHandler {
public:
  UnsetFinder(const clang::FunctionDecl &F, Recorder &R)
      : Body(*F.getBody()), Parents(F.getBody()), R(R) {}

  void handleUseOfUninitVariable(const clang::VarDecl *Variable,
                                 const clang::UninitUse &Use) override {
    if (!startsUnset(*Variable) || !Variable->getType()->isScalarType() ||
        Use.isConstPtrUse() || !isPassedOn(*Use.getUser()) ||
        (Use.getKind() == clang::UninitUse::Maybe &&
         !isSetUnderOtherTests(*Variable, *Use.getUser())))
      return;
    add(*Variable);
  }

  /// Clang's analysis leaves out arrays and classes. This finds those that only
  /// a leader sets, as in `if (lane == 0) pair.x = ...`.
  void checkParts(const clang::VarDecl &Variable) {
    const clang::IfStmt *Leader = nullptr;
    bool IsDone = false;
    forEachStatement(Body, [&](const clang::Stmt &S) {
      const auto *Use = dyn_cast<clang::DeclRefExpr>(&S);
      if (IsDone || !Use || Use->getDecl() != &Variable)
        return;
      const SmallVector<const clang::IfStmt *> Tests = testsAround(*Use);
      if (!Leader && !Tests.empty() && choosesLeader(*Tests.front()))
        Leader = Tests.front();
      if (llvm::is_contained(Tests, Leader))
        return;
      IsDone = true;
      const clang::Stmt *Part = Use;
      while (
          isa<clang::DeclRefExpr, clang::MemberExpr, clang::ArraySubscriptExpr>(
              Part) ||
          isCast(*Part, clang::CK_ArrayToPointerDecay))
        Part = Parents.getParent(Part);
      if (Leader && Tests.size() < testsAround(*Leader).size() &&
          isCast(*Part, clang::CK_LValueToRValue) && isPassedOn(*Part))
        add(Variable);
    });
  }

private:
  void add(const clang::VarDecl &Variable) {
    R.add(R.P.spelling(Variable.getLocation()),
          UnsetVariable{!mayBeJumpedOver(Variable)});
  }

  /// A copy may be passed on in turn. HIP's shuffles accept unset values.
  bool isPassedOn(const clang::Stmt &Use) const {
    const clang::Stmt *Around = Parents.getParent(&Use);
    while (llvm::isa_and_present<clang::Expr>(Around) &&
           !isa<clang::CallExpr, clang::CXXConstructExpr>(Around))
      Around = Parents.getParent(Around);
    return llvm::isa_and_present<clang::Expr, clang::ReturnStmt,
                                 clang::DeclStmt>(Around) &&
           !calleeName(*Around).contains("__shfl");
  }

  SmallVector<const clang::IfStmt *> testsAround(const clang::Stmt &S) const {
    SmallVector<const clang::IfStmt *> Tests;
    for (const clang::Stmt *At = &S; At; At = Parents.getParent(At))
      if (const auto *If = dyn_cast<clang::IfStmt>(At); If && If->getCond())
        Tests.push_back(If);
    return Tests;
  }

  /// Whether the only store has a test with no `else` that \p Use does not
  /// repeat. The tests of several stores tend to cover all cases.
  bool isSetUnderOtherTests(const clang::VarDecl &Variable,
                            const clang::Stmt &Use) const {
    std::set<unsigned> Known;
    for (const clang::IfStmt *If : testsAround(Use))
      forEachStatement(*If->getCond(), [&](const clang::Stmt &Part) {
        if (const auto *Test = dyn_cast<clang::Expr>(&Part))
          Known.insert(hashOf(*Test, R.P.context()));
      });
    const auto IsOther = [&](const clang::IfStmt *If) {
      return !If->getElse() &&
             !Known.contains(hashOf(*If->getCond(), R.P.context()));
    };
    SmallVector<const clang::Stmt *> Stores;
    forEachStatement(Body, [&](const clang::Stmt &S) {
      const auto *Store = dyn_cast<clang::BinaryOperator>(&S);
      if (Store && Store->getOpcode() == clang::BO_Assign &&
          variableNamedBy(*Store->getLHS()) == &Variable &&
          Store->getEndLoc() < Use.getBeginLoc())
        Stores.push_back(Store);
    });
    return Stores.size() == 1 && llvm::any_of(testsAround(*Stores[0]), IsOther);
  }

  bool mayBeJumpedOver(const clang::VarDecl &Variable) const {
    bool Result = false;
    forEachStatement(Body, [&](const clang::Stmt &S) {
      Result |=
          isa<clang::GotoStmt>(S) && S.getBeginLoc() < Variable.getLocation();
      const auto *Group = dyn_cast<clang::DeclStmt>(&S);
      if (!Group || !llvm::is_contained(Group->decls(), &Variable))
        return;
      const clang::Stmt *Block = Parents.getParent(Group);
      Result |=
          isa<clang::SwitchCase>(Block) ||
          llvm::isa_and_present<clang::SwitchStmt>(Parents.getParent(Block));
    });
    return Result;
  }

  const clang::Stmt &Body;
  clang::ParentMap Parents;
  Recorder &R;
};

} // namespace

void recordUnsetVariables(const clang::FunctionDecl &F, Recorder &R) {
  SmallVector<const clang::VarDecl *> Aggregates;
  bool HasScalars = false;
  for (const clang::Decl *D : F.decls())
    if (const auto *Local = dyn_cast<clang::VarDecl>(D);
        Local && startsUnset(*Local)) {
      if (Local->getType()->isScalarType())
        HasScalars = true;
      else
        Aggregates.push_back(Local);
    }
  if (F.isDependentContext() || (!HasScalars && Aggregates.empty()))
    return;
  UnsetFinder Finder(F, R);
  for (const clang::VarDecl *Aggregate : Aggregates)
    Finder.checkParts(*Aggregate);
  clang::AnalysisDeclContext Analysis(nullptr, &F);
  Analysis.getCFGBuildOptions().setAllAlwaysAdd();
  if (const clang::CFG *Graph = HasScalars ? Analysis.getCFG() : nullptr) {
    clang::UninitVariablesAnalysisStats Unused{};
    clang::runUninitializedVariablesAnalysis(F, *Graph, Analysis, Finder,
                                             Unused);
  }
}

} // namespace hipshift
