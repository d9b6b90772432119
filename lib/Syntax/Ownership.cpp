//===- Ownership.cpp - Whose name is this? --------------------------------===//

#include "Syntax/Ownership.h"
#include "Syntax/Namespaces.h"
#include "llvm/Support/Path.h"

namespace hipshift {

using Kind = Declaration::Kind;

/// NVTX is all headers and needs no CUDA, so a project's copy works on AMD.
static bool isFromCopyOfNvtx(const Declaration &D) {
  return D.Name->Text.starts_with_insensitive("nvtx") &&
         llvm::sys::path::filename(D.File->path()).starts_with("nvToolsExt");
}

/// Whether the global \p D stands in for the vendor's declaration, or repeats
/// it, rather than being a thing of the user's own.
static bool isStandIn(const Declaration &D) {
  // `#define cudaFree hipFree` is a port of the user's own.
  const bool IsPort =
      D.What == Kind::Macro && llvm::any_of(D.Value, [](const Token &T) {
        return T.Text.starts_with("hip");
      });
  if (IsPort || isFromCopyOfNvtx(D) ||
      D.File->platformOf(*D.Name) == Platform::AmdOnly)
    return false;
  if (D.File->branchOf(*D.Name))
    return true;
  // `typedef struct CUstream_st *cudaStream_t`, or `cudaError_t cudaFree(...)`.
  return !mentions(D.Type, "{") && llvm::any_of(D.Type, [](const Token &T) {
    return T.isOneOf({"cudaError_t", "cudaError", "CUresult"}) ||
           (T.Text.starts_with("CU") && T.Text.ends_with("_st")) ||
           (T.previous().is("struct") && T.next().is("*") &&
            T.Text.starts_with("cu"));
  });
}

/// Whether \p D is a namespace's stand-in for one of the API's names, in a
/// branch that \p Use, of \p File, does not need.
static bool isOptionalFor(const Declaration &D, const Token &Use,
                          const SyntaxFile &File) {
  const Branch *Own = D.File->branchOf(*D.Name);
  if (!Own || D.In->What != Scope::Kind::Namespace ||
      !Use.Text.starts_with_insensitive("cu") ||
      D.File->platformOf(*D.Name) != Platform::Both)
    return false;
  for (const Branch *B = File.branchOf(Use); B; B = File.branchOf(*B->Name))
    if (B == Own || (B->Name->is(Own->Name->Text) &&
                     File.text(B->Arguments) == D.File->text(Own->Arguments)))
      return false;
  // With one in another branch, no build may be left with CUDA's.
  return llvm::none_of(D.File->uses(Use.Text), [&](const Token *Other) {
    return D.File->areAlternatives(*Other, *D.Name) &&
           isDeclaration(*Other, *D.File);
  });
}

/// Whether the unqualified \p Name lies where it finds \p Member of a class or
/// namespace.
bool Ownership::findsMember(const Token &Name,
                            const Declaration &Member) const {
  const SyntaxFile &File = Unit.file();
  const Scope &S = *Member.In;
  // Only a class's variables and functions can be used before they appear.
  if (Member.File == &File && &Name < Member.Visible.begin() &&
      &Name != Member.Name && !Name.InDirective &&
      (S.What == Scope::Kind::Namespace || Member.What == Kind::TypeAlias))
    return false;
  for (const Token *Brace = Name.enclosing(); Brace; Brace = Brace->enclosing())
    if (const Scope *Around = File.scopeOpenedBy(*Brace))
      if (Around == &S || (!S.Name.empty() && Around->Name == S.Name))
        return true;
  if (S.Name.empty())
    return false;
  const Function *Around = File.functionOf(Name);
  return (Around && Around->qualifier() == S.Name) ||
         llvm::any_of(File.uses(S.Name), [&](const Token *Use) {
           return Use < &Name && Use->previous(2).is("using") &&
                  Use->next().is(";") &&
                  (!Use->enclosing() || !File.functionOf(*Use) ||
                   holds(contentsOf(*Use->enclosing()), Name));
         });
}

/// Whether `n::Name` is the global, which `using ::Name` has brought into `n`.
static bool isImportedGlobal(const Token &Name, const TranslationUnit &Unit) {
  const auto Imports = [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(Name.Text), [](const Token *Use) {
      return Use->previous(2).is("using") && Use->previous().is("::");
    });
  };
  return llvm::any_of(Unit.files(), Imports) && isMemberOf(Name, "", Unit);
}

Owner Ownership::ownerOf(const Token &Name) const {
  const Macro *InMacro = Unit.file().macroOf(Name);
  if (Name.previous().isOneOf({".", "->"}) ||
      (isQualified(Name) && !isImportedGlobal(Name, Unit)) ||
      (InMacro && InMacro->hasParameter(Name.Text)))
    return Owner::User;

  const bool IsGlobal = Name.previous().is("::");
  Owner Result = Owner::Vendor;
  for (const Declaration &D : Unit.declarations(Name.Text)) {
    if (D.IsLocal) {
      if (!IsGlobal && D.isVisibleAt(Name))
        return Owner::User;
    } else if (!D.In && isStandIn(D)) {
      Result = D.Name == &Name ? Owner::StandIn : Result;
    } else if (D.In && isOptionalFor(D, Name, Unit.file())) {
      continue;
    } else if (!D.In || (!IsGlobal && findsMember(Name, D))) {
      return Owner::User;
    } else if ((!IsGlobal || isQualified(Name)) && Result == Owner::Vendor) {
      Result = Owner::ProbablyVendor;
    }
  }
  return Result;
}

} // namespace hipshift
