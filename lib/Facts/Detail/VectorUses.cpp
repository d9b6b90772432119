//===- VectorUses.cpp - Where a vector must be a plain struct -------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Detail/VectorRecords.h"
#include "Facts/Records/Vectors.h"
#include "clang/AST/DeclCXX.h"

namespace hipshift {

namespace {

struct Layout {
  uint64_t Size = 0;
  uint64_t Alignment = 1;
  /// Of the members, at every depth.
  SmallVector<uint64_t> Offsets;
};

} // namespace

/// The prelude's vectors have CUDA's alignment, so Clang cannot tell HIP's
/// layout. A bit-field counts as a whole member.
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
  if (Record && (Record->isInvalidDecl() || isPlaceholder(*Record)))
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

static void addLayout(const clang::CXXRecordDecl &Record, Recorder &R) {
  constexpr uint64_t InCuda = 16, InHip = 32;
  const Parse &P = R.P;
  clang::QualType Type = P.context().getCanonicalTagType(&Record);
  std::optional<Layout> Cuda = layOut(P, Type, InCuda);
  if (!Cuda || Cuda->Alignment < InCuda)
    return;
  std::optional<Layout> Hip = layOut(P, Type, InHip);
  if (Cuda->Size == Hip->Size && Cuda->Offsets == Hip->Offsets)
    return;
  for (const clang::FieldDecl *Field : Record.fields())
    if (layOut(P, Field->getType(), InCuda)->Alignment !=
        layOut(P, Field->getType(), InHip)->Alignment)
      return R.add(P.expansion(Field->getLocation()),
                   ShiftedLayout{Cuda->Size, Hip->Size});
}

void recordVectorUses(const clang::Decl &D, Recorder &R) {
  if (D.isInvalidDecl())
    return;
  if (const auto *Record = llvm::dyn_cast<clang::CXXRecordDecl>(&D);
      Record && Record->isCompleteDefinition() && !Record->isLambda() &&
      !Record->field_empty())
    addLayout(*Record, R);
  if (const auto *Bound = llvm::dyn_cast<clang::DecompositionDecl>(&D))
    R.add(R.P.spelling(D.getLocation()),
          Binding{vectorRecord(R.P, Bound->getType()) != nullptr},
          R.P.describe(Bound->getType()) &&
              (!Bound->getInit() || R.Certain.ofType(*Bound->getInit())));
}

} // namespace hipshift
