//===- WarpSpinWait.cpp - Lanes that wait for each other ------------------===//

#include "Rules/Warp/Detail/Separation.h"
#include "Rules/Warp/Detail/Synchronization.h"

namespace hipshift::rules {

using warp::Event;

/// Whether \p Store can be held up behind \p Wait in the same wavefront.
static bool isHeldUp(const Event &Store, const Event &Wait, const Routine &In,
                     warp::Divergence &Threads) {
  if (const std::optional<warp::Varies> By =
          warp::separation(*Store.At, *Wait.At, In, Threads))
    return *By >= warp::Varies::ByWarp;
  // A call that does both was judged where it is defined. A thread that resets
  // its own flag holds nobody up.
  const bool IsSamePlace = std::ranges::equal(Store.Operand, Wait.Operand, {},
                                              &Token::Text, &Token::Text);
  return Store.At > Wait.At &&
         (Wait.IsPerThread || (Store.IsPerThread && !IsSamePlace));
}

/// Whether \p Barrier lies outside every `if` of its routine.
static bool isForAll(const Event &Barrier, const Routine &In,
                     warp::Synchronization &Sync) {
  return llvm::none_of(
      Sync.Threads.flowOf(In.Body).Choices, [&](const Choice &C) {
        return holds(C.Then, *Barrier.At) || holds(C.Else, *Barrier.At);
      });
}

static void check(RuleContext &Ctx) {
  auto &Sync = Ctx.fileAnalysis<warp::Synchronization>();
  for (const Routine &R : Sync.routines()) {
    const warp::Summary &Own = Sync.summaryOf(R);
    llvm::SmallDenseSet<StringRef> Reported;
    for (const Event &Wait : Own.Events) {
      const auto Blocks = [&](const Event &Store) {
        // With a barrier between them, the store is done, or for a later round.
        const auto IsBarrier = [&](const Event &E) {
          return E.What == Event::Kind::Barrier &&
                 ((E.At > Wait.At && E.At <= Store.At) ||
                  (E.At > Store.At && E.At < Wait.At && isForAll(E, R, Sync)));
        };
        return (Store.What == Event::Kind::Write ||
                Store.What == Event::Kind::Update) &&
               Store.Object == Wait.Object &&
               llvm::none_of(Own.Events, IsBarrier) &&
               isHeldUp(Store, Wait, R, Sync.Threads);
      };
      if (Wait.What == Event::Kind::Wait && !Wait.IsDoubtful &&
          llvm::any_of(Own.Events, Blocks) && !Sync.runsInOneThread(R) &&
          Reported.insert(Wait.Object).second)
        Ctx.warn(Wait.At->Range, "this hangs on AMD if a lane of the same "
                                 "wavefront must first set '" +
                                     Wait.Object +
                                     "'; put the work and the store inside the "
                                     "loop, or use a barrier");
    }
  }
}

extern const Rule WarpSpinWait{
    .Id = "warp-spin-wait",
    .Summary = "Reports lanes of a wavefront that wait for each other",
    .Documentation = R"(
On NVIDIA a thread that spins lets all others run. The lanes of an AMD wavefront
move in lockstep: none leaves a loop until all do, and one arm of an `if` runs to
its end before the other. That goes for the two warps of a 64-lane wavefront too.

```cuda
while (!done[row - 1]) {}  // hangs
x[row] += x[row - 1];
done[row] = 1;

while (!done[row])         // each lane finishes inside the loop
  if (done[row - 1]) {
    x[row] += x[row - 1];
    done[row] = 1;
  }
```

Reported are waits for a flag that threads of the same block set later, or on the
other side of a test of the thread's index. The wait and the store may lie in
functions, macros and other sources. Waits for other blocks are not reported, and
`warp-lock` mends locks.
)",
    .Check = check,
};

} // namespace hipshift::rules
