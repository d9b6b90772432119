//===- Facts.cpp - What a parse knows about a site ------------------------===//

#include "Facts/Facts.h"
#include "Facts/Certainty.h"
#include "Facts/Dependence.h"
#include "Facts/Inputs.h"
#include "Facts/Parse.h"
#include "Facts/Slice.h"
#include "Support/CrashGuard.h"
#include "Syntax/Keywords.h"
#include "Syntax/Templates.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

static bool testsArchitecture(const SyntaxFile *File) {
  return !File->uses("__CUDA_ARCH__").empty() ||
         !File->uses("HIPSHIFT_CUDA_ARCH").empty();
}

/// The parses of one slice, each made when it is first needed.
class Facts::View {
public:
  View(Facts &Owner, Slice Kept) : Owner(Owner), Kept(std::move(Kept)) {}

  bool keeps(ArrayRef<const Token *> Sites) const {
    return llvm::all_of(Sites, [&](const Token *T) { return Kept.keeps(*T); });
  }

  const Parse *parseOf(const Token &T) {
    for (unsigned Index = 0; Index < Passes; ++Index)
      if (const Parse *P = pass(Index); P && P->covers(T))
        return P;
    return nullptr;
  }

  SmallVector<const Parse *, 2> parses() {
    SmallVector<const Parse *, 2> All;
    for (unsigned Index = 0; Index < Passes; ++Index)
      if (Index % 2 == 0 || testsArchitecture(&Owner.Unit.file()))
        if (const Parse *P = pass(Index); P && P->enteredFile())
          All.push_back(P);
    return All;
  }

private:
  const Parse *pass(unsigned Index);

  static constexpr unsigned Passes = 4;
  Facts &Owner;
  Slice Kept;
  std::array<std::optional<std::unique_ptr<Parse>>, Passes> Parses;
};

/// The passes are: the root for the device, the root for the host, and the same
/// for a header on its own, in case the root skips it.
const Parse *Facts::View::pass(unsigned Index) {
  if (Parses[Index])
    return Parses[Index]->get();
  const TranslationUnit &Unit = Owner.Unit;
  bool ForHost = Index % 2, Alone = Index / 2;
  bool SidesDiffer = llvm::any_of(Unit.files(), testsArchitecture);
  std::unique_ptr<Parse> &Result = Parses[Index].emplace();
  if ((ForHost && !SidesDiffer) ||
      (Alone &&
       (&Unit.root() == &Unit.file() || (pass(0) && pass(0)->enteredFile()))))
    return nullptr;

  Owner.Crashed |= !survives([&] {
    Result = std::make_unique<Parse>(
        Unit, prepareInputs(Unit, Kept, Owner.Names,
                            Alone ? Unit.file() : Unit.root(), !ForHost));
  });
  return Result.get();
}

Facts::Facts(const TranslationUnit &Unit, const Mappings &Names)
    : Unit(Unit), Names(Names) {}

Facts::~Facts() = default;

UnitPieces &Facts::pieces() {
  if (!Pieces)
    Pieces = std::make_unique<UnitPieces>(Unit);
  return *Pieces;
}

Facts::View &Facts::whole() {
  if (!Whole)
    Whole = std::make_unique<View>(*this, Slice(pieces()));
  return *Whole;
}

Facts::View *Facts::partWith(ArrayRef<const Token *> Sites) const {
  for (const std::unique_ptr<View> &Part : Parts)
    if (Part->keeps(Sites))
      return Part.get();
  return Whole.get();
}

Facts::View &Facts::addPart(Slice Kept) {
  // Starting Clang takes as long as parsing this many tokens.
  constexpr size_t CostOfStart = 400;
  size_t Own = Unit.file().tokens().size();
  // Even blanks take a little.
  size_t Cost = Kept.tokenCount() + CostOfStart + Own / 16;
  // Once the parts have cost what the whole would, more are likely to follow.
  // And beside that much of the headers, the whole file adds little.
  size_t Spent = CostOfParts + (Cost > 8 * Own + 10'000 ? Cost * 3 / 2 : 0);
  if (Spent > Own && Spent > Slice(pieces()).tokenCount())
    return whole();
  CostOfParts += Cost;
  return *Parts.emplace_back(std::make_unique<View>(*this, std::move(Kept)));
}

Facts::View &Facts::around(ArrayRef<const Token *> Sites) {
  if (View *Known = partWith(Sites))
    return *Known;
  SitesByPiece Grouped;
  SmallVector<const Token *> Sorted(Sites);
  llvm::sort(Sorted);
  for (const Token *Site : Sorted)
    Grouped[pieces().around(*Site, Unit.file())].push_back(Site);
  return addPart(Slice(pieces(), Grouped));
}

/// A rule that asks about one call of a function goes on to the others, so one
/// parse had better have them all.
static SmallVector<const Token *> withLikeCalls(const Token &T,
                                                const SyntaxFile &File) {
  SmallVector<const Token *> Sites{&T};
  const Token *Open = T.next().is("(") ? &T.next() : T.enclosing();
  if (Open && Open->is("(") && !isStatementKeyword(Open->previous()))
    llvm::copy_if(File.uses(Open->previous().Text), std::back_inserter(Sites),
                  [&](const Token *Use) { return isInBody(*Use, File); });
  return Sites;
}

const Parse *Facts::parseOf(const Token &T) {
  return T.InDirective ? nullptr : whole().parseOf(T);
}

const Parse *Facts::parseAround(const Token &T) {
  if (T.InDirective)
    return nullptr;
  View *Known = partWith(&T);
  return (Known ? *Known : around(withLikeCalls(T, Unit.file()))).parseOf(T);
}

SmallVector<const Parse *, 2> Facts::parses() { return whole().parses(); }

SmallVector<const Parse *, 2>
Facts::parsesAsWritten(ArrayRef<const Token *> Sites) {
  if (Sites.empty())
    return {};
  return around(Sites).parses();
}

SmallVector<const Parse *, 2>
Facts::parsesAround(ArrayRef<const Token *> Sites) {
  if (Sites.empty())
    return {};
  std::vector<TokenRange> Templates = templatesIn(Unit.file(), Unit);
  bool DependsOnUses = llvm::any_of(Sites, [&](const Token *T) {
    return !holds(Unit.file().tokens(), *T) || T->InDirective ||
           holds(Templates, *T);
  });
  if (!DependsOnUses)
    return parsesAsWritten(Sites);
  std::optional<SitesByPiece> Chains =
      Whole ? std::nullopt : findCallChains(pieces(), Sites);
  return Chains ? addPart(Slice(pieces(), *Chains)).parses() : parses();
}

/// Applies \p Question to the expression, with its implicit conversions, if
/// what the parse says about it holds in every build.
template <class Callable>
static auto ask(Facts &F, TokenRange Tokens, Callable Question) {
  const Parse *P = Tokens.empty() ? nullptr : F.parseAround(Tokens.front());
  const clang::Expr *E = P ? P->expressionAt(spanOf(Tokens)) : nullptr;
  using Answer = decltype(Question(*P, *E));
  return E && isCertain(*P, *E) ? Question(*P, *E) : Answer();
}

std::optional<TypeFact> Facts::type(TokenRange Expression) {
  if (isPlainlyDependent(Expression, Unit))
    return std::nullopt;
  return ask(*this, Expression, [](const Parse &P, const clang::Expr &E) {
    return P.describe(E.IgnoreUnlessSpelledInSource()->getType());
  });
}

std::optional<TypeFact> Facts::convertedType(TokenRange Expression) {
  return ask(*this, Expression, [](const Parse &P, const clang::Expr &E) {
    return P.describe(E.getType());
  });
}

std::optional<int64_t> Facts::value(TokenRange Expression) {
  return ask(
      *this, Expression,
      [](const Parse &P, const clang::Expr &E) -> std::optional<int64_t> {
        const clang::Expr *Written = E.IgnoreUnlessSpelledInSource();
        clang::Expr::EvalResult Result;
        if (Written->isValueDependent() ||
            !Written->EvaluateAsInt(Result, P.context()) ||
            !isCertainValue(P, *Written))
          return std::nullopt;
        return Result.Val.getInt().extOrTrunc(64).getExtValue();
      });
}

std::optional<bool> Facts::hasSideEffects(TokenRange Expression) {
  return ask(*this, Expression, [](const Parse &P, const clang::Expr &E) {
    return std::optional(E.HasSideEffects(P.context()));
  });
}

std::optional<bool> Facts::isDeclaredByUser(const Token &Name) {
  // A dependent call finds its function only when it is instantiated.
  if (std::optional<Call> Made = parseCall(Name);
      Made && Made->IsCertain &&
      llvm::any_of(Made->Arguments, [&](TokenRange Argument) {
        return isPlainlyDependent(Argument, Unit);
      }))
    return std::nullopt;
  const Parse *P = parseAround(Name);
  const clang::Expr *E = P ? P->expressionAt(Name.Range) : nullptr;
  if (!E)
    return std::nullopt;
  E = E->IgnoreUnlessSpelledInSource();
  const clang::Decl *Found = nullptr;
  if (const auto *Reference = llvm::dyn_cast<clang::DeclRefExpr>(E))
    Found = Reference->getDecl();
  else if (const auto *Member = llvm::dyn_cast<clang::MemberExpr>(E))
    Found = Member->getMemberDecl();
  if (!Found)
    return std::nullopt;
  return P->fileAt(Found->getLocation()) != nullptr;
}

} // namespace hipshift
