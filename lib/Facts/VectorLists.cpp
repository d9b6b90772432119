//===- VectorLists.cpp - Braces that initialise vectors -------------------===//

#include "Facts/VectorLists.h"
#include "Facts/VectorRecords.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace hipshift {

static bool needSameText(const VectorInitializer &A,
                         const VectorInitializer &B) {
  bool NamesType = A.IsInElidedList || A.Rank == 1;
  return A.Rank == B.Rank && A.Given == B.Given && A.Values == B.Values &&
         A.IsInElidedList == B.IsInElidedList &&
         (!NamesType || A.Type == B.Type);
}

static SmallVector<clang::Expr *> givenValues(ArrayRef<clang::Expr *> Values) {
  return llvm::filter_to_vector(Values, [](const clang::Expr *Value) {
    return Value && !llvm::isa<clang::ImplicitValueInitExpr>(Value);
  });
}

namespace {

class ListFinder : public clang::DynamicRecursiveASTVisitor {
public:
  ListFinder() { ShouldVisitTemplateInstantiations = true; }

  void search(const Parse &In) {
    P = &In;
    TraverseAST(In.context());
  }

  bool TraverseDecl(clang::Decl *D) override {
    const auto *Function = llvm::dyn_cast_if_present<clang::FunctionDecl>(D);
    const auto *Class =
        llvm::dyn_cast_if_present<clang::ClassTemplateSpecializationDecl>(D);
    llvm::SaveAndRestore Outer(Instantiation);
    if (Function && Function->isTemplateInstantiation())
      Instantiation = Function->getPointOfInstantiation();
    else if (Class && !Class->isExplicitSpecialization())
      Instantiation = Class->getPointOfInstantiation();
    return clang::DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitInitListExpr(clang::InitListExpr *Written) override {
    const clang::InitListExpr *List =
        Written->isSemanticForm() ? Written : Written->getSemanticForm();
    if (!List || List->getType().isNull() || List->getType()->isVoidType() ||
        List->isTypeDependent() || List->containsErrors())
      return true;
    BracedList Found{};
    if (const clang::RecordDecl *Vector = vectorRecord(*P, List->getType())) {
      addVector(*Vector, List->inits(), Found);
    } else {
      addElided(*List, /*IsElided=*/false, Found);
      Found.HasElidedBraces = !Found.Vectors.empty();
    }
    record(Written->getLBraceLoc(), std::move(Found));
    return true;
  }

  /// Since C++20, `float4(1)` initialises as `float4{1}` does.
  bool VisitCXXParenListInitExpr(clang::CXXParenListInitExpr *List) override {
    if (const clang::RecordDecl *Vector = vectorRecord(*P, List->getType())) {
      BracedList Found{};
      addVector(*Vector, List->getUserSpecifiedInitExprs(), Found);
      record(List->getEndLoc(), std::move(Found));
    }
    return true;
  }

  bool VisitCXXConstructExpr(clang::CXXConstructExpr *Call) override {
    if (Call->isListInitialization())
      record(Call->getParenOrBraceRange().getBegin(), {});
    return true;
  }

  llvm::MapVector<const Token *, BracedList> Lists;

private:
  static bool addVector(const clang::RecordDecl &Vector,
                        ArrayRef<clang::Expr *> Values, BracedList &Found) {
    SmallVector<clang::Expr *> Given = givenValues(Values);
    if (Given.empty() || Given.front()->getType()->isRecordType())
      return false;
    Found.Vectors.push_back({Vector.getName().str(), rankOf(Vector),
                             static_cast<unsigned>(Given.size())});
    return true;
  }

  void addElided(const clang::InitListExpr &List, bool IsElided,
                 BracedList &Found) const {
    for (const clang::Expr *Item : List.inits()) {
      const auto *Inner = llvm::dyn_cast_if_present<clang::InitListExpr>(Item);
      if (!Inner || Inner->getSyntacticForm())
        continue;
      const clang::RecordDecl *Vector = vectorRecord(*P, Inner->getType());
      if (!Vector) {
        addElided(*Inner, /*IsElided=*/true, Found);
      } else if (addVector(*Vector, Inner->inits(), Found)) {
        SmallVector<clang::Expr *> Given = givenValues(Inner->inits());
        Found.Vectors.back().Values = P->spanOf(
            {Given.front()->getBeginLoc(), Given.back()->getEndLoc()});
        Found.Vectors.back().IsInElidedList = IsElided;
      }
    }
  }

  /// What in the unit's file leads to \p Where, in a header, or null.
  const Token *useOf(clang::SourceLocation Where) const {
    const SyntaxFile &Own = P->unit().file();
    for (clang::SourceLocation Use : {Where, Instantiation.value_or(Where)})
      if (P->fileAt(Use) == &Own)
        return P->tokensAt(Use).begin();
    // Another of the headers' templates stands in between.
    return Instantiation && &P->unit().root() == &Own ? Own.tokens().begin()
                                                      : nullptr;
  }

  /// \p Bracket is either of the list's two.
  void record(clang::SourceLocation Bracket, BracedList Found) {
    if (Bracket.isInvalid())
      return;
    const clang::SourceManager &Sources = P->context().getSourceManager();
    clang::SourceLocation Spelled = Sources.getSpellingLoc(Bracket);
    Found.File = P->fileAt(Spelled);
    if (!Found.File)
      return;
    const Token &T = Found.File->tokenAt(Sources.getFileOffset(Spelled));
    if (!T.partner())
      return;
    Found.Use = Found.Open = std::min(&T, T.partner());
    Found.IsGeneric = T.InDirective || Instantiation;

    if (Found.File != &P->unit().file()) {
      if (Found.Vectors.empty())
        return;
      Found.Use = useOf(Bracket);
    }

    auto [Entry, IsNew] = Lists.try_emplace(Found.Open, Found);
    if (IsNew)
      return;
    BracedList &Known = Entry->second;
    Known.IsGeneric &= Found.IsGeneric;
    Known.Use = Known.Use ? Known.Use : Found.Use;
    Known.Varies |=
        !std::ranges::equal(Known.Vectors, Found.Vectors, needSameText);
    // Keep the use that is most in need of a change.
    if (Known.Vectors.empty() ||
        (!Found.Vectors.empty() &&
         Found.Vectors.back().Given < Found.Vectors.back().Rank)) {
      Known.Vectors = std::move(Found.Vectors);
      Known.HasElidedBraces = Found.HasElidedBraces;
    }
  }

  const Parse *P = nullptr;
  std::optional<clang::SourceLocation> Instantiation;
};

} // namespace

std::vector<BracedList> findBracedLists(Facts &F,
                                        ArrayRef<const Token *> Sites) {
  ListFinder Finder;
  for (const Parse *P : F.parsesAround(Sites))
    Finder.search(*P);
  std::vector<BracedList> Lists;
  for (auto &[Open, List] : Finder.Lists)
    if (List.Use == Open || (List.Use && List.IsGeneric))
      Lists.push_back(std::move(List));
  return Lists;
}

} // namespace hipshift
