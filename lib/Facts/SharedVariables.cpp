//===- SharedVariables.cpp - Variables in shared memory -------------------===//

#include "Facts/SharedVariables.h"
#include "Facts/Parse.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

static bool isShared(const clang::VarDecl &Variable) {
  return !Variable.isInvalidDecl() && !Variable.getType()->isDependentType() &&
         !Variable.getType()->isIncompleteType() &&
         llvm::any_of(Variable.specific_attrs<clang::AnnotateAttr>(),
                      [](const clang::AnnotateAttr *A) {
                        return A->getAnnotation() == "__shared__";
                      });
}

std::optional<uint64_t> staticSharedBytes(Facts &F, TokenRange Kernel) {
  const Parse *P = Kernel.empty() ? nullptr : F.parseOf(Kernel.front());
  const clang::Expr *E = P ? P->expressionAt(spanOf(Kernel)) : nullptr;
  const auto *Name =
      E ? llvm::dyn_cast<clang::DeclRefExpr>(E->IgnoreParenCasts()) : nullptr;
  const clang::FunctionDecl *Declared =
      Name ? Name->getDecl()->getAsFunction() : nullptr;
  const clang::FunctionDecl *Function =
      Declared ? Declared->getDefinition() : nullptr;
  if (!Function)
    return std::nullopt;
  uint64_t Bytes = 0;
  for (const clang::Decl *D : Function->decls())
    if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(D);
        Variable && isShared(*Variable))
      Bytes +=
          P->context().getTypeSizeInChars(Variable->getType()).getQuantity();
  return Bytes;
}

/// CUDA's "empty constructor": nothing but other empty constructors runs.
static bool isEmpty(const clang::CXXConstructorDecl &Constructor) {
  const clang::FunctionDecl *Definition = nullptr;
  if (Constructor.isTrivial())
    return true;
  if (!Constructor.hasBody(Definition) || !Definition->hasTrivialBody() ||
      Constructor.getNumParams() > 0 ||
      Constructor.getParent()->isDynamicClass())
    return false;
  return llvm::all_of(
      llvm::cast<clang::CXXConstructorDecl>(Definition)->inits(),
      [](const clang::CXXCtorInitializer *Member) {
        const auto *Call =
            llvm::dyn_cast<clang::CXXConstructExpr>(Member->getInit());
        return Call && isEmpty(*Call->getConstructor());
      });
}

static bool needsConstruction(const clang::VarDecl &Variable) {
  const auto *Call = Variable.getInit()
                         ? llvm::dyn_cast<clang::CXXConstructExpr>(
                               Variable.getInit()->IgnoreImplicit())
                         : nullptr;
  if (!Call)
    return false;
  const clang::CXXDestructorDecl *Destructor =
      Call->getConstructor()->getParent()->getDestructor();
  const clang::FunctionDecl *Definition = nullptr;
  return !isEmpty(*Call->getConstructor()) ||
         (Destructor && !Destructor->isTrivial() &&
          Destructor->hasBody(Definition) && !Definition->hasTrivialBody());
}

std::vector<const Token *>
sharedObjectsWithConstructors(Facts &F, ArrayRef<const Token *> Sites) {
  struct Finder : clang::DynamicRecursiveASTVisitor {
    bool VisitVarDecl(clang::VarDecl *Variable) override {
      if (isShared(*Variable) && needsConstruction(*Variable))
        if (std::optional<Span> Name = P->spanOf(Variable->getLocation()))
          Names.push_back(&P->unit().file().tokenAt(Name->Begin));
      return true;
    }

    const Parse *P = nullptr;
    std::vector<const Token *> Names;
  } Find;
  Find.ShouldVisitTemplateInstantiations = true;
  for (const Parse *P : F.parsesAround(Sites)) {
    Find.P = P;
    Find.TraverseAST(P->context());
  }
  llvm::sort(Find.Names);
  Find.Names.erase(llvm::unique(Find.Names), Find.Names.end());
  return Find.Names;
}

} // namespace hipshift
