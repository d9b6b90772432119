//===- MergedTypes.cpp - Uses of types that HIP merges --------------------===//

#include "Facts/Records/MergedTypes.h"
#include "Facts/Detail/Recorder.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/TypeLoc.h"

namespace hipshift {

static bool isApiType(const clang::NamedDecl &D, const Parse &P) {
  return D.getIdentifier() && !P.fileAt(D.getLocation()) &&
         D.getName().starts_with_insensitive("cu");
}

void recordHiddenType(const clang::TypeSourceInfo *Written, Recorder &R) {
  if (!Written || R.IsInInstantiation || Written->getType()->isDependentType())
    return;
  // Tokens can follow aliases that are no members.
  bool IsHidden = false;
  const clang::Type *Type =
      Written->getType().getNonReferenceType().getTypePtr();
  const clang::NamedDecl *Found = nullptr;
  while (!Found) {
    const auto *Alias = llvm::dyn_cast<clang::TypedefType>(Type);
    const clang::Type *Inner =
        Type->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr();
    if (const clang::NamedDecl *Named =
            Alias           ? static_cast<clang::NamedDecl *>(Alias->getDecl())
            : Inner == Type ? Type->getAsTagDecl()
                            : nullptr;
        Named && isApiType(*Named, R.P))
      Found = Named;
    else if (Inner == Type)
      return;
    else
      IsHidden |= !Alias || Alias->getDecl()->isCXXClassMember();
    Type = Inner;
  }
  const StringRef Name =
      Found->getName() == "cudaError_enum" ? "CUresult" : Found->getName();
  if (const std::optional<Place> Where =
          R.P.written(Written->getTypeLoc().getSourceRange());
      IsHidden && Where && !mentions(Where->tokens(), Name))
    R.add(Where, HiddenApiType{Name.str()});
}

void recordMergedTypes(const clang::Decl &D, Recorder &R) {
  const auto *Variable = llvm::dyn_cast<clang::VarDecl>(&D);
  if (Variable && llvm::isa<clang::ParmVarDecl>(D))
    return recordHiddenType(Variable->getTypeSourceInfo(), R);
  if (!Variable || !R.IsInInstantiation || !Variable->hasGlobalStorage() ||
      Variable->getType().isConstQualified())
    return;
  const auto *Function =
      llvm::dyn_cast<clang::FunctionDecl>(D.getDeclContext());
  clang::PrintingPolicy Policy = R.P.context().getPrintingPolicy();
  Policy.PrintAsCanonical = true;
  std::string Instance;
  llvm::raw_string_ostream Stream(Instance);
  if (Function)
    Function->getNameForDiagnostic(Stream, Policy, /*Qualified=*/true);
  else
    Variable->getNameForDiagnostic(Stream, Policy, /*Qualified=*/true);
  R.add(R.P.spelling(D.getLocation()), TemplateStatic{Instance});
}

} // namespace hipshift
