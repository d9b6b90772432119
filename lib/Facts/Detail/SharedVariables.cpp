//===- SharedVariables.cpp - Variables in shared memory -------------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Records/SharedMemory.h"
#include "clang/AST/Attr.h"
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

void recordKernelUse(const clang::CallExpr &Call, std::optional<Place> Name,
                     Recorder &R) {
  const auto *Kernel = Call.getNumArgs()
                           ? llvm::dyn_cast<clang::DeclRefExpr>(
                                 Call.getArg(0)->IgnoreParenCasts())
                           : nullptr;
  const clang::FunctionDecl *Declared =
      Kernel ? Kernel->getDecl()->getAsFunction() : nullptr;
  const clang::FunctionDecl *Function =
      Declared ? Declared->getDefinition() : nullptr;
  if (!Function)
    return;
  uint64_t Bytes = 0;
  for (const clang::Decl *D : Function->decls())
    if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(D);
        Variable && isShared(*Variable))
      Bytes +=
          R.P.context().getTypeSizeInChars(Variable->getType()).getQuantity();
  R.add(Name, KernelUse{Bytes});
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

void recordSharedObject(const clang::Decl &D, Recorder &R) {
  if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(&D);
      Variable && Variable->hasAttrs() && isShared(*Variable) &&
      needsConstruction(*Variable))
    R.add(R.P.written(D.getLocation()), SharedObject{});
}

} // namespace hipshift
