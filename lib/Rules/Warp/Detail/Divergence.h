//===- Divergence.h - Which values differ between threads -------*- C++ -*-===//
//
// Follows threadIdx through variables, macros, arguments and results.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULES_WARP_DETAIL_DIVERGENCE_H
#define HIPSHIFT_RULES_WARP_DETAIL_DIVERGENCE_H

#include "Syntax/ControlFlow.h"
#include "Syntax/Routines.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift::warp {

/// The smallest group of threads that a value is seen to tell apart. Only Never
/// spares an edit, and only ByWarp and above justify a warning.
enum class Varies : uint8_t {
  Never,
  Unknown,
  ByWavefront,
  ByWarp,
  ByLane,
  /// By lane, and in no order: what each lane loads, or a hash of its number.
  ByData
};

class Divergence {
public:
  explicit Divergence(const TranslationUnit &Unit) : Unit(Unit) {}

  const ControlFlow &flowOf(TokenRange Body);
  Varies variationOf(TokenRange Expression, const SyntaxFile &File);
  /// Whether only one thread of a block reaches \p T.
  bool isForOneThread(const Token &T, const Routine &In);

private:
  Varies ofName(const Token &Name, const SyntaxFile &File);
  Varies ofResult(const Routine &Callee, const Token &Name,
                  const SyntaxFile &File);
  Varies ofBody(const Routine &Callee);
  /// Of a name in \p M that is a variable of the functions that use \p M.
  Varies ofCaptured(StringRef Name, const Macro &M, const SyntaxFile &File);
  Varies ofVariable(const Declaration &D);
  Varies ofAssignments(const Declaration &D);
  void raise(const Declaration &D);
  Varies ofParameter(const Declaration &D);
  /// What is left of \p Left after \p Operator and its right operand.
  Varies coarsen(Varies Left, const Token &Operator, const SyntaxFile &File);
  /// Whether a test of `x == n` guards \p T, for an `x` that \p Accepts.
  bool isGuarded(const Token &T, const Routine &In,
                 llvm::function_ref<bool(TokenRange)> Accepts);

  const TranslationUnit &Unit;
  /// While one call's result is worked out: its arguments, by parameter.
  llvm::StringMap<Varies> Arguments;
  unsigned Depth = 0;
  /// By body, depth and arguments. Without it, calls take exponential time.
  using CallResults =
      std::map<std::tuple<const Token *, unsigned, std::vector<Varies>>,
               Varies>;
  std::shared_ptr<CallResults> Results = std::make_shared<CallResults>();
  llvm::DenseMap<const Token *, Varies> Variables;
  /// The variables whose answer is final, and those that this round has met.
  llvm::DenseSet<const Token *> Settled, Round;
  bool HasRisen = false;
  std::map<const Token *, ControlFlow> Flows;
};

/// The names in the calls and launches of \p Callee, in the whole tree.
SmallVector<std::pair<const SyntaxFile *, const Token *>>
callsOf(const Function &Callee, const TranslationUnit &Unit);

/// Whether \p Expression is computed from the block's index.
bool dependsOnBlock(TokenRange Expression, const SyntaxFile &File,
                    const TranslationUnit &Unit, unsigned Depth = 0);

/// The value of a constant, also behind a `const` variable's name.
std::optional<int64_t> constantOf(TokenRange Expression, const SyntaxFile &File,
                                  const TranslationUnit &Unit);

/// The initialiser of the variable that is all of \p Expression, if it has one,
/// else \p Expression.
TokenRange definitionOf(TokenRange Expression, const SyntaxFile &File);

/// Whether the variable \p Name, or a part of it, is assigned there.
bool isWritten(const Token &Name);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULES_WARP_DETAIL_DIVERGENCE_H
