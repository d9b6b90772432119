//===- Separation.cpp - Code that different threads run -------------------===//

#include "Rules/Warp/Detail/Separation.h"

namespace hipshift::warp {

TokenRange otherArm(const Choice &C) {
  const Token *Open = C.Condition.begin()->enclosing();
  const Token *Block = Open ? Open->enclosing() : nullptr;
  if (!C.Else.empty() || !endsInJump(C.Then) || !Block || !Block->partner())
    return C.Else;
  return {C.Then.end(), Block->partner()};
}

/// `x` and `!x`, `x < n` and `x >= n`, or `x == 0` and `x == 1`.
static bool excludeEachOther(TokenRange A, TokenRange B) {
  if (A.size() > B.size())
    std::swap(A, B);
  if (A.size() + 1 == B.size() && B.front().is("!"))
    return std::ranges::equal(A, B.drop_front(), {}, &Token::Text,
                              &Token::Text);
  const auto [InA, InB] =
      std::ranges::mismatch(A, B, {}, &Token::Text, &Token::Text);
  if (InA == A.end() || !std::ranges::equal(TokenRange(InA + 1, A.end()),
                                            TokenRange(InB + 1, B.end()), {},
                                            &Token::Text, &Token::Text))
    return false;
  const std::string Pair =
      (std::min(InA->Text, InB->Text) + " " + std::max(InA->Text, InB->Text))
          .str();
  return InA->previous().is("==") ||
         llvm::is_contained({"< >=", "<= >", "!= ==", "== >"}, Pair);
}

std::optional<Varies> separation(const Token &A, const Token &B,
                                 const Routine &In, Divergence &Threads) {
  const ArrayRef<Choice> Choices = Threads.flowOf(In.Body).Choices;
  const auto [First, Second] = std::minmax({&A, &B});
  for (const Choice &C : Choices) {
    if (!holds(C.Then, *First) || holds(C.Then, *Second))
      continue;
    if (holds(otherArm(C), *Second) ||
        llvm::any_of(Choices, [&](const Choice &Later) {
          return holds(Later.Then, *Second) &&
                 excludeEachOther(C.Condition, Later.Condition);
        }))
      return Threads.variationOf(C.Condition, *In.File);
  }
  return std::nullopt;
}

} // namespace hipshift::warp
