//===- VectorUses.cpp - Where a vector must be a plain struct -------------===//

#include "Facts/VectorUses.h"
#include "Facts/VectorRecords.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

std::optional<bool> bindsVector(Facts &F, const Token &Bracket) {
  const Parse *P = F.parseOf(Bracket);
  if (!P)
    return std::nullopt;
  for (const clang::Decl *D : P->declarations())
    if (const auto *Binding = llvm::dyn_cast<clang::DecompositionDecl>(D);
        Binding && !Binding->isInvalidDecl() &&
        P->spanOf(D->getLocation()) == Bracket.Range &&
        P->describe(Binding->getType()))
      return vectorRecord(*P, Binding->getType()) != nullptr;
  return std::nullopt;
}

static void addComponents(const Parse &P, const clang::Stmt *Within,
                          llvm::SetVector<const Token *> &Found) {
  if (!Within || llvm::isa<clang::UnaryExprOrTypeTraitExpr>(Within) ||
      Within->getStmtClass() == clang::Stmt::LambdaExprClass)
    return;
  if (const auto *Read = llvm::dyn_cast<clang::MemberExpr>(Within);
      Read && vectorRecord(P, Read->getBase()->getType()))
    if (TokenRange Name = P.tokensAt(Read->getMemberLoc());
        !Name.empty() && P.fileAt(Read->getMemberLoc()) == &P.unit().file())
      Found.insert(Name.begin());
  for (const clang::Stmt *Child : Within->children())
    addComponents(P, Child, Found);
}

static void addBounds(const Parse &P, const clang::DeclaratorDecl &D,
                      llvm::SetVector<const Token *> &Found) {
  if (const clang::TypeSourceInfo *Written = D.getTypeSourceInfo())
    for (clang::TypeLoc Part = Written->getTypeLoc(); Part;
         Part = Part.getNextTypeLoc())
      if (auto Array = Part.getAs<clang::ConstantArrayTypeLoc>())
        addComponents(P, Array.getSizeExpr(), Found);
}

std::vector<const Token *> componentsReadAsConstants(Facts &F) {
  llvm::SetVector<const Token *> Found;
  for (const Parse *P : F.parses()) {
    for (const clang::Expr *E : P->expressions())
      if (llvm::isa<clang::ConstantExpr>(E))
        addComponents(*P, E, Found);
    for (const clang::Decl *D : P->declarations()) {
      if (const auto *Assertion = llvm::dyn_cast<clang::StaticAssertDecl>(D))
        addComponents(*P, Assertion->getAssertExpr(), Found);
      if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(D);
          Variable && Variable->isConstexpr())
        addComponents(*P, Variable->getInit(), Found);
      if (const auto *Declarator = llvm::dyn_cast<clang::DeclaratorDecl>(D))
        addBounds(*P, *Declarator, Found);
    }
  }
  return {Found.begin(), Found.end()};
}

namespace {

struct Layout {
  uint64_t Size = 0;
  uint64_t Alignment = 1;
  /// Of the members, at every depth.
  SmallVector<uint64_t> Offsets;
};

} // namespace

/// The prelude's vectors have no alignment of their own, so Clang cannot tell.
/// A bit-field counts as a whole member.
static std::optional<Layout> layOut(const Parse &P, clang::QualType Type,
                                    uint64_t WidestAlignment) {
  if (Type->isDependentType() || Type->isIncompleteType() ||
      Type->containsErrors())
    return std::nullopt;
  const clang::ASTContext &AST = P.context();
  if (const clang::ConstantArrayType *Array =
          AST.getAsConstantArrayType(Type)) {
    std::optional<Layout> Result =
        layOut(P, Array->getElementType(), WidestAlignment);
    if (Result)
      Result->Size *= Array->getZExtSize();
    return Result;
  }
  const clang::CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  const clang::RecordDecl *Vector = vectorRecord(P, Type);
  if (Record && (Record->isInvalidDecl() || P.isPlaceholder(*Record)))
    return std::nullopt;
  if (!Record || Vector) {
    clang::TypeInfoChars Info = AST.getTypeInfoInChars(Type);
    Layout Result{static_cast<uint64_t>(Info.Width.getQuantity()),
                  static_cast<uint64_t>(Info.Align.getQuantity())};
    if (Record && rankOf(*Vector) != 3)
      Result.Alignment = std::min(Result.Size, WidestAlignment);
    return Result;
  }

  Layout Result{.Alignment = std::max(Record->getMaxAlignment() / 8, 1U)};
  auto Add = [&](clang::QualType MemberType, uint64_t Requested) {
    std::optional<Layout> Member = layOut(P, MemberType, WidestAlignment);
    if (!Member)
      return false;
    uint64_t Alignment = std::max(Member->Alignment, Requested);
    uint64_t Offset =
        Record->isUnion() ? 0 : llvm::alignTo(Result.Size, Alignment);
    Result.Offsets.push_back(Offset);
    Result.Size = std::max(Result.Size, Offset + Member->Size);
    Result.Alignment = std::max(Result.Alignment, Alignment);
    return true;
  };
  if (Record->isDynamicClass())
    Add(AST.VoidPtrTy, 0);
  for (const clang::CXXBaseSpecifier &Base : Record->bases())
    if (!Add(Base.getType(), 0))
      return std::nullopt;
  for (const clang::FieldDecl *Field : Record->fields())
    if (!Add(Field->getType(), Field->getMaxAlignment() / 8))
      return std::nullopt;
  Result.Size = llvm::alignTo(Result.Size, Result.Alignment);
  return Result;
}

static std::optional<ShiftedLayout>
findShift(const Parse &P, const clang::CXXRecordDecl &Record) {
  constexpr uint64_t InCuda = 16, InHip = 32;
  clang::QualType Type = P.context().getCanonicalTagType(&Record);
  std::optional<Layout> Cuda = layOut(P, Type, InCuda),
                        Hip = layOut(P, Type, InHip);
  if (!Cuda || !Hip ||
      (Cuda->Size == Hip->Size && Cuda->Offsets == Hip->Offsets))
    return std::nullopt;
  for (const clang::FieldDecl *Field : Record.fields())
    if (TokenRange Name = P.tokensAt(Field->getLocation());
        !Name.empty() && layOut(P, Field->getType(), InCuda)->Alignment !=
                             layOut(P, Field->getType(), InHip)->Alignment)
      return ShiftedLayout{Name.begin(), Cuda->Size, Hip->Size};
  return std::nullopt;
}

std::vector<ShiftedLayout> findShiftedLayouts(Facts &F,
                                              ArrayRef<const Token *> Sites) {
  std::vector<ShiftedLayout> Found;
  for (const Parse *P : F.parsesAround(Sites))
    for (const clang::Decl *D : P->declarations())
      if (const auto *Record = llvm::dyn_cast<clang::CXXRecordDecl>(D);
          Record && Record->isCompleteDefinition() && !Record->isLambda())
        if (std::optional<ShiftedLayout> Shift = findShift(*P, *Record);
            Shift &&
            !llvm::is_contained(
                llvm::map_range(Found, std::mem_fn(&ShiftedLayout::Member)),
                Shift->Member))
          Found.push_back(*Shift);
  return Found;
}

} // namespace hipshift
