//===- NarrowingSites.cpp - Lists that tokens cannot clear of narrowing ---===//

#include "RuleKit/NarrowingSites.h"
#include "Facts/PlainTypes.h"
#include "RuleKit/ListSites.h"

namespace hipshift {

static bool isFloatingLiteral(TokenRange Item) {
  if (Item.front().isOneOf({"-", "+"}))
    Item.consume_front();
  return Item.size() == 1 && Item[0].What == Token::Kind::Number &&
         !evaluate(Item);
}

static bool allAre(const std::optional<Scalars> &Targets, Scalar::Kind What) {
  return Targets &&
         llvm::all_of(*Targets, [&](Scalar S) { return S.What == What; });
}

static bool fits(TokenRange Item, const std::optional<Scalars> &Targets,
                 const TranslationUnit &Unit) {
  // A nested list has its own turn.
  if (Item.empty() ||
      (Item.front().is("{") && Item.front().partner() == &Item.back()))
    return true;
  if (std::optional<Integer> N = Unit.evaluate(Item))
    return Targets
               ? llvm::all_of(*Targets, [&](Scalar S) { return S.holds(*N); })
               : llvm::isUInt<7>(N->Value);
  // Host compilers reject a floating constant for an integer, as Clang does.
  if (isFloatingLiteral(Item))
    return Unit.root().source().language() == Language::Cxx ||
           allAre(Targets, Scalar::Kind::Floating);
  return llvm::all_of(Item, [](const Token &T) {
    return T.What == Token::Kind::String || T.What == Token::Kind::Character ||
           T.isOneOf({"NULL", "nullptr"});
  });
}

SmallVector<const Token *> findNarrowingSites(const TranslationUnit &Unit) {
  PlainTypes Types(Unit);
  return findListSites(Unit, [&](const Token &Brace) {
    std::optional<Scalars> Targets = Types.ofInitialized(Brace);
    return !allAre(Targets, Scalar::Kind::Pointer) &&
           !llvm::all_of(
               splitList(contentsOf(Brace)).Items,
               [&](TokenRange Item) { return fits(Item, Targets, Unit); });
  });
}

} // namespace hipshift
