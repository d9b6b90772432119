//===- MovedMembers.cpp - Members that HIP places elsewhere ---------------===//
//
// The parse lays classes out as CUDA does. HIP's vectors have constructors, so
// a struct that holds one is no POD there: the ABI reuses its tail padding, and
// `packed` passes it over.
//
//===----------------------------------------------------------------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Detail/VectorRecords.h"
#include "Facts/Records/Layouts.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"

namespace hipshift {

using clang::CXXRecordDecl;
using clang::FieldDecl;
using Cause = MovedMember::Cause;

static const CXXRecordDecl *classOf(const FieldDecl &Field) {
  return Field.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
}

/// Whether Clang can lay \p Class out. The prelude's placeholders have no size.
static bool hasLayout(const CXXRecordDecl *Class) {
  return Class && Class->isCompleteDefinition() && !Class->isInvalidDecl() &&
         !Class->isDependentType() && !isPlaceholder(*Class);
}

static bool isPacked(const CXXRecordDecl &Class) {
  return Class.hasAttr<clang::PackedAttr>() ||
         Class.hasAttr<clang::MaxFieldAlignmentAttr>();
}

namespace {

/// A base class that is not empty, or a field.
struct Part {
  uint64_t Offset;
  const clang::CXXBaseSpecifier *Base = nullptr;
  const FieldDecl *Field = nullptr;

  const CXXRecordDecl &baseClass() const {
    return *Base->getType()->getAsCXXRecordDecl();
  }
};

/// How a base class ends in HIP.
struct Tail {
  uint64_t UsedBytes;
  /// The class whose padding follows those, if CUDA keeps it free.
  const CXXRecordDecl *Padded = nullptr;
};

class Layouts {
public:
  Layouts(const CXXRecordDecl &Class, Recorder &R)
      : Class(Class), R(R), AST(R.P.context()) {}

  void addBasePadding() {
    const SmallVector<Part> Parts = partsOf(Class);
    for (const auto &[Before, Next] : llvm::zip(Parts, llvm::drop_begin(Parts)))
      if (Before.Base && hasLayout(&Before.baseClass()))
        addFollower(Before, Next);
  }

  void addPacking() {
    for (const FieldDecl *Field : Class.fields()) {
      const CXXRecordDecl *Inner = classOf(*Field);
      if (!hasLayout(Inner) || Inner->hasAttr<clang::PackedAttr>() ||
          Field->hasAttr<clang::PackedAttr>() || alignmentOf(*Inner) == 1)
        continue;
      if (!Inner->isPOD() || holdsVector(*Inner))
        add(*Field,
            {Cause::Packing, "", /*Moves=*/Inner->isPOD(), Inner->isPOD()});
    }
  }

  void addHostAlignment() {
    const uint64_t Whole = hostAlignmentOf(Class);
    const FieldDecl *Widest = nullptr;
    uint64_t End = 0;
    for (const FieldDecl *Field : Class.fields()) {
      const uint64_t OnHost = hostAlignmentOf(*Field);
      if (OnHost < alignmentOf(*Field) && !Class.isUnion() &&
          llvm::alignTo(End, OnHost) != offsetOf(*Field))
        addHostAlignment(*Field);
      if (!Widest || alignmentOf(*Field) > alignmentOf(*Widest))
        Widest = Field;
      End = std::max(End, endOf(*Field));
    }
    if (Widest && Whole < alignmentOf(*Widest) &&
        llvm::alignTo(End, Whole) != bytes(layoutOf(Class).getSize()))
      addHostAlignment(*Widest);
  }

private:
  static uint64_t bytes(clang::CharUnits Units) { return Units.getQuantity(); }
  const clang::ASTRecordLayout &layoutOf(const CXXRecordDecl &Of) const {
    return AST.getASTRecordLayout(&Of);
  }
  uint64_t alignmentOf(const CXXRecordDecl &Of) const {
    return bytes(layoutOf(Of).getAlignment());
  }
  uint64_t alignmentOf(const FieldDecl &Field) const {
    return std::max(AST.getTypeAlign(Field.getType()),
                    Field.getMaxAlignment()) /
           8;
  }
  uint64_t offsetOf(const FieldDecl &Field) const {
    return AST.getFieldOffset(&Field) / 8;
  }
  uint64_t endOf(const FieldDecl &Field) const {
    return llvm::divideCeil(AST.getFieldOffset(&Field) +
                                (Field.isBitField()
                                     ? Field.getBitWidthValue()
                                     : AST.getTypeSize(Field.getType())),
                            8);
  }
  bool isVector(const CXXRecordDecl &Of) const {
    return vectorRecord(R.P, AST.getCanonicalTagType(&Of)) != nullptr;
  }
  bool isInC() const {
    return R.P.unit().file().source().language() == Language::C;
  }

  bool holdsVector(const CXXRecordDecl &Of) const {
    return isVector(Of) || llvm::any_of(Of.fields(), [&](const FieldDecl *F) {
             return hasLayout(classOf(*F)) && holdsVector(*classOf(*F));
           });
  }

  /// In the order of their offsets.
  SmallVector<Part> partsOf(const CXXRecordDecl &Of) const {
    SmallVector<Part> Parts;
    for (const clang::CXXBaseSpecifier &Base : Of.bases())
      if (const CXXRecordDecl *Each = Base.getType()->getAsCXXRecordDecl();
          !Each->isEmpty())
        Parts.push_back(
            {bytes(Base.isVirtual() ? layoutOf(Of).getVBaseClassOffset(Each)
                                    : layoutOf(Of).getBaseClassOffset(Each)),
             &Base});
    for (const FieldDecl *Field : Of.fields())
      if (!Field->isZeroSize(AST))
        Parts.push_back({offsetOf(*Field), nullptr, Field});
    std::ranges::stable_sort(Parts, {}, &Part::Offset);
    return Parts;
  }

  Tail tailOf(const CXXRecordDecl &Base) const {
    if (Base.isPOD() && holdsVector(Base)) {
      uint64_t End = 0;
      for (const FieldDecl *Field : Base.fields())
        End = std::max(End, endOf(*Field));
      return {End, &Base};
    }
    SmallVector<Part> Parts = partsOf(Base);
    llvm::erase_if(Parts,
                   [](const Part &P) { return P.Base && P.Base->isVirtual(); });
    if (Parts.empty() || !Parts.back().Base)
      return {bytes(layoutOf(Base).getNonVirtualSize())};
    Tail Inner = tailOf(Parts.back().baseClass());
    Inner.UsedBytes += Parts.back().Offset;
    return Inner;
  }

  void addFollower(const Part &Before, const Part &Next) {
    const Tail Last = tailOf(Before.baseClass());
    const uint64_t End = Before.Offset + Last.UsedBytes;
    const bool IsLoose =
        isPacked(Class) ||
        (Next.Field && (Next.Field->isBitField() ||
                        Next.Field->hasAttr<clang::PackedAttr>()));
    const uint64_t Natural = IsLoose      ? 1
                             : Next.Field ? alignmentOf(*Next.Field)
                                          : alignmentOf(Next.baseClass());
    const uint64_t Wanted = std::max(Natural, alignmentOf(Before.baseClass()));
    const std::optional<Place> Written = R.P.written(
        Before.Base->getTypeSourceInfo()->getTypeLoc().getSourceRange());
    MovedMember Found{
        Cause::BasePadding,
        Written ? Written->File->text(Written->tokens()).str() : "",
        /*Moves=*/Last.Padded &&
            llvm::alignTo(End, Natural) <
                std::min(Next.Offset,
                         llvm::alignTo(End, alignmentOf(*Last.Padded))),
        /*IsSafe=*/Written && Next.Field && !IsLoose &&
            isEditable(*Next.Field) && !hasPack() &&
            llvm::alignTo(End, Wanted) == Next.Offset};
    // An edit of the base class suits whatever follows it.
    if (Found.Moves && (!Found.IsSafe || R.IsInInstantiation) &&
        !Last.Padded->getTemplateInstantiationPattern())
      if (const clang::SourceLocation Brace =
              Last.Padded->getBraceRange().getEnd();
          const std::optional<Place> Close =
              Brace.isFileID() ? R.P.spelling(Brace) : std::nullopt) {
        R.add(Close, ReusedPadding{alignmentOf(*Last.Padded)});
        if (const SyntaxFile *File = R.P.fileAt(Class.getLocation()))
          Found.BaseFile = pathFrom(*File, *Close->File);
      }
    if (Next.Field)
      add(*Next.Field, std::move(Found));
    else if (Found.Moves)
      R.add(R.P.expansion(Next.Base->getBaseTypeLoc()), std::move(Found));
  }

  /// Whether a base of the class's template is a pack, which has no one name.
  bool hasPack() const {
    const CXXRecordDecl *Pattern = Class.getTemplateInstantiationPattern();
    return Pattern &&
           llvm::any_of(Pattern->bases(),
                        std::mem_fn(&clang::CXXBaseSpecifier::isPackExpansion));
  }

  uint64_t hostAlignmentOf(const CXXRecordDecl &Of) const {
    const bool Loses = isInC() ? isVector(Of) : Of.getName() == "__half2";
    uint64_t Alignment = Loses ? 1 : std::max(Of.getMaxAlignment() / 8, 1U);
    if (Of.getNumBases() > 0 || Of.isDynamicClass())
      return alignmentOf(Of);
    for (const FieldDecl *Field : Of.fields())
      Alignment = std::max(Alignment, hostAlignmentOf(*Field));
    return std::min(Alignment, alignmentOf(Of));
  }
  uint64_t hostAlignmentOf(const FieldDecl &Field) const {
    const CXXRecordDecl *Inner = classOf(Field);
    return hasLayout(Inner) && hostAlignmentOf(*Inner) < alignmentOf(*Inner)
               ? std::max<uint64_t>(hostAlignmentOf(*Inner),
                                    Field.getMaxAlignment() / 8)
               : alignmentOf(Field);
  }

  void addHostAlignment(const FieldDecl &Field) {
    add(Field, {isInC() ? Cause::VectorInC : Cause::HalfPair,
                std::to_string(alignmentOf(Field)), /*Moves=*/true,
                /*IsSafe=*/!R.IsInInstantiation});
  }

  /// An attribute that is there already would pass for the edit.
  static bool isEditable(const FieldDecl &Field) {
    return Field.getIdentifier() && Field.getLocation().isFileID() &&
           !Field.hasAttr<clang::AlignedAttr>();
  }

  void add(const FieldDecl &Field, MovedMember Found) {
    Found.IsSafe &= isEditable(Field);
    if (Found.Moves || (R.IsInInstantiation && !Found.IsSafe))
      R.add(R.P.expansion(Field.getLocation()), std::move(Found));
  }

  const CXXRecordDecl &Class;
  Recorder &R;
  const clang::ASTContext &AST;
};

} // namespace

void recordMovedMembers(const CXXRecordDecl &Class, Recorder &R) {
  if (!hasLayout(&Class) || Class.isLambda() || Class.isEmpty())
    return;
  Layouts Own(Class, R);
  if (Class.getNumBases() > 0)
    Own.addBasePadding();
  if (Class.hasAttr<clang::PackedAttr>())
    Own.addPacking();
  if (!isPacked(Class) && isForHostCompiler(R.P.unit().file()))
    Own.addHostAlignment();
}

} // namespace hipshift
