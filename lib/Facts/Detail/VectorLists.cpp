//===- VectorLists.cpp - What braces initialise ---------------------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Detail/VectorRecords.h"
#include "Facts/Records/Lists.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace hipshift {

using llvm::dyn_cast;

static SmallVector<clang::Expr *> givenValues(ArrayRef<clang::Expr *> Values) {
  return llvm::filter_to_vector(Values, [](const clang::Expr *Value) {
    return Value && !llvm::isa<clang::ImplicitValueInitExpr>(Value);
  });
}

/// Adds nothing for a copy of another vector.
static bool addVector(const clang::RecordDecl &Vector,
                      ArrayRef<clang::Expr *> Values, BracedList &Found) {
  SmallVector<clang::Expr *> Given = givenValues(Values);
  if (Given.empty() || Given.front()->getType()->isRecordType())
    return false;
  Found.Vectors.push_back({Vector.getName().str(), rankOf(Vector),
                           static_cast<unsigned>(Given.size())});
  return true;
}

/// Adds the vectors within \p List that have no braces of their own.
static void addElided(const Parse &P, const clang::InitListExpr &List,
                      bool IsElided, BracedList &Found) {
  for (const clang::Expr *Item : List.inits()) {
    const auto *Inner = llvm::dyn_cast_if_present<clang::InitListExpr>(Item);
    if (!Inner || Inner->getSyntacticForm())
      continue;
    const clang::RecordDecl *Vector = vectorRecord(P, Inner->getType());
    if (!Vector) {
      addElided(P, *Inner, /*IsElided=*/true, Found);
    } else if (addVector(*Vector, Inner->inits(), Found)) {
      SmallVector<clang::Expr *> Given = givenValues(Inner->inits());
      if (std::optional<Place> Values = P.written(
              {Given.front()->getBeginLoc(), Given.back()->getEndLoc()}))
        Found.Vectors.back().Values = Values->Range;
      Found.Vectors.back().IsInElidedList = IsElided;
      Found.HasElidedBraces = true;
    }
  }
}

/// The type that the text before the node's braces gives them, or null.
static const clang::TypeSourceInfo *writtenType(const Recorder &R) {
  for (const clang::DynTypedNode &Node : llvm::reverse(R.Path)) {
    if (const auto *Temporary = Node.get<clang::CXXTemporaryObjectExpr>())
      return Temporary->getTypeSourceInfo();
    if (&Node == &R.Path.back() || Node.get<clang::FullExpr>() ||
        Node.get<clang::CXXBindTemporaryExpr>())
      continue;
    if (const auto *Cast = Node.get<clang::CXXFunctionalCastExpr>())
      return Cast->getTypeInfoAsWritten();
    if (const auto *Cast = Node.get<clang::CXXUnresolvedConstructExpr>())
      return Cast->getTypeSourceInfo();
    if (const auto *New = Node.get<clang::CXXNewExpr>())
      return New->isArray() ? nullptr : New->getAllocatedTypeSourceInfo();
    if (const auto *Declared = Node.get<clang::DeclaratorDecl>())
      return Declared->getTypeSourceInfo();
    if (const auto *Member = Node.get<clang::CXXCtorInitializer>())
      return Member->isAnyMemberInitializer()
                 ? Member->getAnyMember()->getTypeSourceInfo()
                 : Member->getTypeSourceInfo();
    break;
  }
  return nullptr;
}

static bool isBaseInitializer(const Recorder &R) {
  const auto *Member = R.Path.size() < 2
                           ? nullptr
                           : R.Path.end()[-2].get<clang::CXXCtorInitializer>();
  return Member && !Member->isAnyMemberInitializer();
}

/// Whether no instantiation makes \p List fill a vector with numbers.
static bool isNeverVector(const clang::InitListExpr &List, clang::QualType Type,
                          const Parse &P) {
  const clang::QualType Plain = Type.getNonReferenceType().getCanonicalType();
  if (Plain->isDependentType()
          ? Plain->isPointerType() ||
                llvm::isa<clang::TemplateSpecializationType,
                          clang::InjectedClassNameType>(Plain)
          : !vectorRecord(P, Plain))
    return true;
  if (List.getNumInits() != 1)
    return false;
  const clang::QualType Value = List.getInit(0)->getType();
  return Value->isPointerType() || Value->isNullPtrType() ||
         P.context().hasSameUnqualifiedType(Value.getNonReferenceType(), Plain);
}

/// \p Bracket is either of the list's two.
static std::optional<Place> opening(clang::SourceLocation Bracket,
                                    const Parse &P) {
  std::optional<Place> Either = P.spelling(Bracket);
  const Token *T = Either ? Either->tokens().begin() : nullptr;
  if (!T || !T->partner())
    return std::nullopt;
  return Place{Either->File, std::min(T, T->partner())->Range};
}

static void add(std::optional<Place> Open, clang::QualType Type,
                BracedList Found, bool HasOneValue, Recorder &R) {
  if (!Open)
    return;
  if (Open->File != &R.P.unit().file() && !Found.Vectors.empty() &&
      (Found.HasElidedBraces ||
       Found.Vectors.front().Given < Found.Vectors.front().Rank) &&
      !(HasOneValue && Open->tokens().front().next().is("0")))
    R.add(R.startOfRoot(),
          HeaderList{pathFrom(R.P.unit().file(), *Open->File),
                     Open->File->source().position(Open->Range.Begin).Line,
                     Found.Vectors.front().Type});
  if (isBaseInitializer(R))
    R.add(Open, BaseInitializer{});
  if (std::optional<TypeFact> Described = R.P.describe(Type))
    Found.Type = Described->Name;
  const clang::TypeSourceInfo *Written = writtenType(R);
  // With more values, a wrong guess would not compile, or would be harmless.
  R.add(Open, std::move(Found),
        !HasOneValue || !Written ||
            R.Certain.ofType(Written->getType(),
                             Written->getTypeLoc().getSourceRange()));
}

static void recordBraces(const clang::InitListExpr &AsWritten, Recorder &R) {
  const clang::InitListExpr &List =
      AsWritten.isSemanticForm() ? AsWritten : *AsWritten.getSemanticForm();
  std::optional<Place> Open = opening(AsWritten.getLBraceLoc(), R.P);
  const bool HasOneValue = AsWritten.getNumInits() == 1;
  BracedList Found;
  if (List.getType()->isVoidType() || List.isTypeDependent()) {
    // Clang has not matched the values with a type yet.
    const clang::TypeSourceInfo *Written = writtenType(R);
    if (Written && isNeverVector(AsWritten, Written->getType(), R.P))
      return add(Open, {}, Found, HasOneValue, R);
    if (isBaseInitializer(R))
      R.add(Open, BaseInitializer{});
    return R.open<BracedList>(Open);
  }
  if (const clang::RecordDecl *Vector = vectorRecord(R.P, List.getType()))
    addVector(*Vector, List.inits(), Found);
  else
    addElided(R.P, List, /*IsElided=*/false, Found);
  add(Open, List.getType(), std::move(Found), HasOneValue, R);
}

void recordList(const clang::Expr &E, Recorder &R) {
  if (const auto *List = dyn_cast<clang::InitListExpr>(&E)) {
    if (List->getNumInits())
      recordBraces(*List, R);
  } else if (const auto *Call = dyn_cast<clang::CXXConstructExpr>(&E)) {
    if (Call->isListInitialization() && Call->getNumArgs())
      add(opening(Call->getParenOrBraceRange().getBegin(), R.P), E.getType(),
          {}, Call->getNumArgs() == 1, R);
  } else if (const auto *List = dyn_cast<clang::CXXParenListInitExpr>(&E)) {
    // Since C++20, `float4(1)` initialises as `float4{1}` does.
    BracedList Found;
    if (const clang::RecordDecl *Vector = vectorRecord(R.P, E.getType());
        Vector && addVector(*Vector, List->getUserSpecifiedInitExprs(), Found))
      add(opening(E.getEndLoc(), R.P), E.getType(), std::move(Found),
          /*HasOneValue=*/false, R);
  }
}

} // namespace hipshift
