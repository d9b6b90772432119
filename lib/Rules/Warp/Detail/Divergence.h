//===- Divergence.h - Which values differ between threads -------*- C++ -*-===//
//
// Follows threadIdx through one function's assignments. It errs towards
// Uniform, as its answers serve only to raise warnings.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULES_WARP_DETAIL_DIVERGENCE_H
#define HIPSHIFT_RULES_WARP_DETAIL_DIVERGENCE_H

#include "Syntax/ControlFlow.h"
#include "Syntax/TranslationUnit.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift::warp {

enum class Varies : uint8_t { Never, ByWarp, ByLane };

class Divergence {
public:
  /// \p F has a body.
  Divergence(const Function &F, const TranslationUnit &Unit);

  const ControlFlow &flow() const { return Flow; }
  Varies variationOf(TokenRange Expression) const;
  /// Whether only one thread of a block reaches \p T.
  bool isForOneThread(const Token &T) const;
  /// Whether at most one lane of each warp reaches \p T.
  bool isForOneLane(const Token &T) const;

private:
  Varies variationOfName(const Token &Name) const;
  /// Whether \p Operator and its right operand treat a warp's lanes alike.
  bool mergesLanes(const Token &Operator) const;
  /// Whether a test of `x == n` guards \p T, for an `x` that \p Accepts.
  bool isGuarded(const Token &T,
                 llvm::function_ref<bool(TokenRange)> Accepts) const;
  bool repeatsInBlock(TokenRange Expression) const;

  const TranslationUnit &Unit;
  ControlFlow Flow;
  llvm::DenseMap<StringRef, Varies> Variables;
  /// Variables such as `threadIdx.x % 32`, equal in some threads of a block.
  llvm::DenseSet<StringRef> Repeating;
};

} // namespace hipshift::warp

#endif // HIPSHIFT_RULES_WARP_DETAIL_DIVERGENCE_H
