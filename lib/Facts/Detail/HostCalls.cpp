//===- HostCalls.cpp - Device code that calls host functions --------------===//

#include "Facts/Detail/HostCalls.h"
#include "Facts/Detail/Bodies.h"
#include "Facts/Records/Rejections.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

using clang::FunctionDecl;

static bool isMarkedForHost(const FunctionDecl &F) {
  return llvm::any_of(F.specific_attrs<clang::AnnotateAttr>(),
                      [](const clang::AnnotateAttr *Mark) {
                        return Mark->getAnnotation() == "__host__";
                      });
}

/// Whether \p Call is sure to call a function of the project's that no device
/// has.
static bool callsHost(const clang::CallExpr &Call, Recorder &R) {
  const FunctionDecl *F = Call.getDirectCallee();
  const FunctionDecl *Template =
      F && F->getPrimaryTemplate() ? F->getPrimaryTemplate()->getTemplatedDecl()
                                   : nullptr;
  // The project may only declare one of CUDA's functions again, or overload it.
  return F && R.P.fileAt(F->getFirstDecl()->getLocation()) &&
         F->getIdentifier() && !R.isCudaName(F->getIdentifier()) &&
         !F->isConstexpr() && !F->isImplicit() &&
         !isDeviceFunction(*F->getMostRecentDecl()) &&
         !(Template && isDeviceFunction(*Template->getMostRecentDecl())) &&
         R.Certain.ofType(*Call.getCallee());
}

static void
forEachCall(const FunctionDecl &F,
            llvm::function_ref<void(const clang::CallExpr &)> Visit) {
  llvm::DenseSet<const clang::Stmt *> Skipped;
  forEachStatement(*F.getBody(), [&](const clang::Stmt &S) {
    // These are not evaluated, or only when they are called.
    if (llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr,
                  clang::LambdaExpr>(S))
      forEachStatement(S, [&](const clang::Stmt &In) { Skipped.insert(&In); });
    else if (const auto *Call = llvm::dyn_cast<clang::CallExpr>(&S);
             Call && !Skipped.contains(Call))
      Visit(*Call);
  });
}

static void report(const clang::CallExpr &Call, StringRef Advice, bool IsDead,
                   Recorder &R) {
  if (std::optional<Place> Where = R.P.expansion(Call.getExprLoc()))
    R.add(Place{Where->File, Where->tokens().front().Range},
          Rejection{"device code calls the host's '" +
                        Call.getDirectCallee()->getNameAsString() + "'",
                    Advice.str(), IsDead});
}

void HostCalls::add(const FunctionDecl &F) {
  if (const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
      Pattern && Pattern != &F)
    Instantiated.insert(Pattern->getCanonicalDecl());
  if (!F.doesThisDeclarationHaveABody() || !F.getBody())
    return;
  if (!F.isDependentContext()) {
    if (F.hasAttr<clang::CUDAGlobalAttr>())
      Kernels.push_back(&F);
  } else if (isDeviceFunction(F) && !isMarkedForHost(F)) {
    Templates.push_back(&F);
  }
}

/// nvcc only warns of a host call in a `__host__ __device__` function that a
/// kernel reaches. Clang checks the others anyway; see dialect-host-call.
void HostCalls::recordReached(Recorder &R) const {
  llvm::SetVector<const FunctionDecl *> Reached(Kernels.begin(), Kernels.end());
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const FunctionDecl &F = *Reached[Next];
    const bool IsCheckedOnUse = F.isInlined() || F.isTemplateInstantiation() ||
                                !F.isExternallyVisible();
    forEachCall(F, [&](const clang::CallExpr &Call) {
      const FunctionDecl *Callee = Call.getDirectCallee();
      const FunctionDecl *Body = Callee ? Callee->getDefinition() : nullptr;
      if (Body && Body->getBody() && isDeviceFunction(*Body))
        Reached.insert(Body);
      else if (IsCheckedOnUse && isMarkedForHost(F) && callsHost(Call, R))
        report(Call, "put it under '#ifndef __HIP_DEVICE_COMPILE__'",
               /*IsDead=*/false, R);
    });
  }
}

void HostCalls::record(Recorder &R) const {
  recordReached(R);
  for (const FunctionDecl *F : Templates)
    if (!Instantiated.contains(F->getCanonicalDecl()))
      forEachCall(*F, [&](const clang::CallExpr &Call) {
        if (callsHost(Call, R))
          report(Call, "mend it, or remove the template", /*IsDead=*/true, R);
      });
}

} // namespace hipshift
