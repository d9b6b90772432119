//===- Facts.cpp - What a parse knows about a site ------------------------===//

#include "Facts/Facts.h"
#include "Facts/Certainty.h"
#include "Facts/Parse.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace hipshift {

Facts::Facts(const TranslationUnit &Unit, const Mappings &Names)
    : Unit(Unit), Names(Names) {}

Facts::~Facts() = default;

/// The passes are: the root for the device, the root for the host, and the same
/// for a header on its own, in case the root skips it.
const Parse *Facts::pass(unsigned Index) {
  if (Parses[Index])
    return Parses[Index]->get();
  bool ForHost = Index % 2, Alone = Index / 2;
  bool SidesDiffer = llvm::any_of(Unit.files(), [](const SyntaxFile *File) {
    return !File->uses("__CUDA_ARCH__").empty();
  });
  std::unique_ptr<Parse> &Result = Parses[Index].emplace();
  if ((ForHost && !SidesDiffer) ||
      (Alone &&
       (&Unit.root() == &Unit.file() || (pass(0) && pass(0)->enteredFile()))))
    return nullptr;

  llvm::CrashRecoveryContext Recovery;
  Crashed |= !Recovery.RunSafely([&] {
    Result = std::make_unique<Parse>(
        Unit, Names, Alone ? Unit.file() : Unit.root(), !ForHost);
  });
  return Result.get();
}

const Parse *Facts::parseOf(const Token &T) {
  if (T.InDirective)
    return nullptr;
  for (unsigned Index = 0; Index < Passes; ++Index)
    if (const Parse *P = pass(Index); P && P->covers(T))
      return P;
  return nullptr;
}

SmallVector<const Parse *, 2> Facts::parses() {
  SmallVector<const Parse *, 2> All;
  for (unsigned Index = 0; Index < Passes; ++Index)
    if (Index % 2 == 0 || !Unit.file().uses("__CUDA_ARCH__").empty())
      if (const Parse *P = pass(Index); P && P->enteredFile())
        All.push_back(P);
  return All;
}

/// Applies \p Question to the expression, with its implicit conversions, if
/// what the parse says about it holds in every build.
template <class Callable>
static auto ask(Facts &F, TokenRange Tokens, Callable Question) {
  const Parse *P = Tokens.empty() ? nullptr : F.parseOf(Tokens.front());
  const clang::Expr *E = P ? P->expressionAt(spanOf(Tokens)) : nullptr;
  using Answer = decltype(Question(*P, *E));
  return E && isCertain(*P, *E) ? Question(*P, *E) : Answer();
}

std::optional<TypeFact> Facts::type(TokenRange Expression) {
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
  const Parse *P = parseOf(Name);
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
