//===- Recorder.cpp - Turning an AST into facts ---------------------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Detail/Bodies.h"
#include "Facts/Detail/ConstantUses.h"
#include "Facts/Detail/GridSizes.h"
#include "Facts/Detail/Habits.h"
#include "Facts/Detail/HostCalls.h"
#include "Facts/Detail/TemplateUses.h"
#include "Facts/Detail/ValueRanges.h"
#include "Facts/Records/Handles.h"
#include "Facts/Records/Names.h"
#include "Mappings/Intrinsics.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

bool Recorder::isCudaName(const clang::IdentifierInfo *Name) {
  if (!Name)
    return false;
  const auto IsInPrelude = [&](const clang::Decl *D) {
    return !P.fileAt(D->getCanonicalDecl()->getLocation());
  };
  auto [Entry, IsNew] = CudaNames.try_emplace(Name);
  if (IsNew)
    Entry->second =
        Name->getName().starts_with("__") || findIntrinsic(Name->getName()) ||
        (Name->isFromAST() &&
         llvm::any_of(P.context().getTranslationUnitDecl()->lookup(Name),
                      IsInPrelude));
  return Entry->second;
}

namespace {

class Walk : public clang::DynamicRecursiveASTVisitor {
public:
  explicit Walk(const Parse &P)
      : R(P), Constants(R), Uses(R), Ranges(P, R.Certain), Puns(R) {
    R.Target = &Found;
    const SyntaxFile &Root = P.unit().file();
    HasOperators = !Root.uses("operator").empty();
    HasHandles = llvm::any_of(handleNames(),
                              [&](StringRef Name) { return P.hasSeen(Name); });
    // A wrapper for Fortran keeps its plans in integers, and names no handle.
    for (StringRef Verb :
         {"Create", "Destroy", "Plan1d", "Plan2d", "Plan3d", "PlanMany"})
      for (StringRef Library : {"cufft", "hipfft"})
        HasHandles |= P.hasSeen((Library + Verb).str());
  }

  FactsByFile run() {
    for (clang::Decl *D : R.P.declarations())
      walk(*D);
    R.Target = &Found;
    recordRepairs(R);
    recordRejections(R);
    Calls.record(R);
    Grids.record(R);
    // If all uses of a template were seen, its instantiations tell everything.
    for (const auto &[Template, AsWritten] : Dependent)
      if (Template->specializations().empty() || !Uses.areAllSeen(*Template))
        for (const auto &[File, Own] : AsWritten)
          Found[File].join(Own);
    // Code that no parse sees can use a macro with other arguments.
    for (auto &[File, Own] : Found)
      Own.open([&](Span Where) {
        return !Where.empty() && File->tokenAt(Where.Begin).InDirective;
      });
    return std::move(Found);
  }

  bool TraverseDecl(clang::Decl *D) override {
    if (!D || D->isImplicit())
      return true;
    R.Path.push_back(clang::DynTypedNode::create(*D));
    if (const auto *Own = llvm::dyn_cast<clang::FunctionTemplateDecl>(D);
        Own && Uses.addDeclaration(*Own)) {
      Template = Own->getCanonicalDecl();
      DynamicRecursiveASTVisitorBase::TraverseDecl(D);
      Template = nullptr;
    } else {
      DynamicRecursiveASTVisitorBase::TraverseDecl(D);
    }
    R.Path.pop_back();
    return true;
  }

  bool TraverseConstructorInitializer(clang::CXXCtorInitializer *I) override {
    R.Path.push_back(clang::DynTypedNode::create(*I));
    DynamicRecursiveASTVisitorBase::TraverseConstructorInitializer(I);
    R.Path.pop_back();
    return true;
  }

  /// Clang's walk would skip the conversions, and what inner braces construct.
  bool TraverseInitListExpr(clang::InitListExpr *List) override {
    VisitExpr(List->getSyntacticForm() ? List->getSyntacticForm() : List);
    traverseValues(List->isSemanticForm() ? *List : *List->getSemanticForm());
    return true;
  }

  bool dataTraverseStmtPre(clang::Stmt *S) override {
    R.Path.push_back(clang::DynTypedNode::create(*S));
    return true;
  }
  bool dataTraverseStmtPost(clang::Stmt * /*S*/) override {
    R.Path.pop_back();
    return true;
  }

  bool VisitDecl(clang::Decl *D) override {
    const auto *Value = llvm::dyn_cast<clang::ValueDecl>(D);
    // A binding of something unknown has no type.
    if (Value && Value->getType().isNull())
      return true;
    aimAt(Value && Value->getType()->isInstantiationDependentType());
    recordSharedObject(*D, R);
    recordVectorUses(*D, R);
    Constants.add(*D);
    recordMergedTypes(*D, R);
    if (R.IsInInstantiation)
      return true;
    recordOperands(*D, R);
    recordDim3Uses(*D, R);
    if (HasHandles)
      recordHandleUses(*D, R);
    return true;
  }

  bool VisitExpr(clang::Expr *E) override {
    // What the braces initialise may be dependent where their values are not.
    aimAt(E->isInstantiationDependent() || llvm::isa<clang::InitListExpr>(E));
    Uses.addUse(*E, Template);
    Grids.add(*E, R);
    recordName(*E, R);
    recordOperands(*E, R);
    recordList(*E, R);
    recordConversion(*E, Ranges, R);
    recordRawBits(*E, R);
    R.Target = &Found;
    Constants.add(*E);
    recordConstantMember(*E, R);
    if (HasOperators)
      recordOperatorUse(*E, R);
    // These facts ask for casts, which one instantiation cannot justify.
    if (R.IsInInstantiation)
      return true;
    recordDim3Uses(*E, R);
    if (HasHandles)
      recordHandleUses(*E, R);
    return true;
  }

  bool VisitCXXRecordDecl(clang::CXXRecordDecl *Class) override {
    recordMovedMembers(*Class, R);
    return true;
  }

  bool
  TraverseTemplateArgumentLoc(const clang::TemplateArgumentLoc &A) override {
    if (A.getArgument().getKind() == clang::TemplateArgument::Type)
      recordHiddenType(A.getTypeSourceInfo(), R);
    return DynamicRecursiveASTVisitorBase::TraverseTemplateArgumentLoc(A);
  }

  bool VisitFunctionDecl(clang::FunctionDecl *F) override {
    recordHabits(*F, /*IsWithinDeviceCode=*/false);
    R.Target = &Found;
    recordLateDefaults(*F, R);
    Calls.add(*F);
    return true;
  }

  bool VisitLambdaExpr(clang::LambdaExpr *Lambda) override {
    const auto *Outer = llvm::dyn_cast<clang::FunctionDecl>(
        Lambda->getLambdaClass()->getParent());
    recordHabits(*Lambda->getCallOperator(), Outer && isDeviceFunction(*Outer));
    return true;
  }

  bool VisitPointerTypeLoc(clang::PointerTypeLoc Pointer) override {
    if (HasOperators && R.isInRoot(Pointer.getStarLoc()))
      R.add(R.P.written(Pointer.getStarLoc()), OperatorUse{});
    return true;
  }

private:
  void walk(clang::Decl &D) {
    auto *Class = llvm::dyn_cast<clang::CXXRecordDecl>(&D);
    const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(&D);
    const auto *Variable = llvm::dyn_cast<clang::VarDecl>(&D);
    R.IsInInstantiation =
        (Class && Class->getTemplateInstantiationPattern()) ||
        (Function && Function->isTemplateInstantiation()) ||
        (Variable && Variable->getTemplateInstantiationPattern());
    if (Class && R.IsInInstantiation) {
      // Its functions come on their own, if they are instantiated.
      VisitDecl(Class);
      VisitCXXRecordDecl(Class);
      for (clang::FieldDecl *Field : Class->fields())
        TraverseDecl(Field);
    } else if (auto *Special = llvm::dyn_cast<clang::VarDecl>(&D);
               Special && R.IsInInstantiation) {
      R.Path.push_back(clang::DynTypedNode::create(D));
      Constants.add(D);
      recordMergedTypes(D, R);
      TraverseStmt(Special->getInit());
      R.Path.pop_back();
    } else {
      TraverseDecl(&D);
    }
    assert(R.Path.empty() && "each push has its pop");
  }

  void recordHabits(const clang::FunctionDecl &F, bool IsWithinDeviceCode) {
    if (!F.doesThisDeclarationHaveABody() || !F.getBody())
      return;
    aimAt(F.isDependentContext());
    recordMissingReturn(F, R);
    if (!isDeviceFunction(F))
      return;
    recordUnsetVariables(F, R);
    // These two read a lambda along with the function around it.
    if (IsWithinDeviceCode)
      return;
    recordWideShifts(F, R);
    Puns.record(F);
  }

  void traverseValues(clang::InitListExpr &List) {
    for (clang::Expr *Value : List.inits())
      if (auto *Inner = llvm::dyn_cast_if_present<clang::InitListExpr>(Value);
          Inner && List.getSyntacticForm() && !Inner->getSyntacticForm() &&
          !Inner->getType()->isVoidType())
        traverseValues(*Inner); // Its braces are left out.
      else if (Value != List.getArrayFiller())
        TraverseStmt(Value);
  }

  void aimAt(bool IsDependent) {
    R.Target = Template && IsDependent ? &Dependent[Template] : &Found;
  }

  Recorder R;
  ConstantUses Constants;
  TemplateUses Uses;
  ValueRanges Ranges;
  GridSizes Grids;
  HostCalls Calls;
  PunRecorder Puns;
  FactsByFile Found;
  /// The template around the node, if its uses can be counted.
  const clang::FunctionTemplateDecl *Template = nullptr;
  /// What the dependent code of each such template gives as it is written.
  std::map<const clang::FunctionTemplateDecl *, FactsByFile> Dependent;
  bool HasOperators, HasHandles;
};

} // namespace

FactsByFile recordFacts(const Parse &P) { return Walk(P).run(); }

} // namespace hipshift
