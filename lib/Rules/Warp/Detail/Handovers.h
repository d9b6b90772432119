//===- Handovers.h - Arriving at barriers, and waiting there ----*- C++ -*-===//
//
// Named barriers, mbarriers, and libcu++'s barriers, latches and pipelines. On
// AMD they are all counters in memory, on which a wavefront spins.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULES_WARP_DETAIL_HANDOVERS_H
#define HIPSHIFT_RULES_WARP_DETAIL_HANDOVERS_H

#include "Rules/Warp/Detail/Synchronization.h"

namespace hipshift::warp {

struct Handover {
  enum class Kind : uint8_t {
    Named,
    WholeBlock, ///< A named barrier with no count: AMD's hardware barrier.
    InMemory,
    Filled, ///< A pipeline's stage, on its way to the consumers.
    Emptied,
  };

  Kind What;
  bool Arrives, Waits;
  /// In the routine: the operation, or the call that leads to it.
  const Token *At;
  /// There: the barrier's number or its address. Empty if it is not known.
  TokenRange Operand;
  std::optional<int64_t> Number;
  /// The declaration of a barrier that is a variable of its own.
  const Token *Variable = nullptr;

  bool mayShareBarrier(const Handover &Other) const;
};

class Handovers {
public:
  Handovers(const TranslationUnit &Unit, Synchronization &Sync);

  /// With those of its callees, in the order of the text.
  ArrayRef<Handover> of(const Routine &R);

private:
  std::optional<Handover> ofCall(const Call &C, const SyntaxFile &File) const;
  void addCallees(const Token &Name, const Routine &In,
                  std::vector<Handover> &Into);
  void identify(Handover &H, const SyntaxFile &File) const;

  const TranslationUnit &Unit;
  Synchronization &Sync;
  bool SharesPipelines;
  std::map<const Token *, std::vector<Handover>> ByRoutine;
};

/// False if \p Unit surely has no barrier but __syncthreads.
bool mayHaveHandovers(const TranslationUnit &Unit);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULES_WARP_DETAIL_HANDOVERS_H
