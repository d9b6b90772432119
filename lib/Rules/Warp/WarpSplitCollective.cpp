//===- WarpSplitCollective.cpp - Threads that meet at different calls -----===//

#include "Rules/Warp/Detail/LockstepEdits.h"
#include "Rules/Warp/Detail/Separation.h"
#include "Rules/Warp/Detail/Synchronization.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace hipshift::rules {

using warp::Event;
using warp::Varies;

static bool isBarrier(const Event &E) { return E.What == Event::Kind::Barrier; }

static std::string nameOf(const Event &E) {
  if (!E.At->isIdentifier() || E.At->Text.ltrim('_') == E.Object.ltrim('_'))
    return ("this '" + (E.At->isIdentifier() ? E.At->Text : E.Object) + "'")
        .str();
  return (Twine(isBarrier(E) ? "the barrier" : "the collective") + " in '" +
          E.At->Text + "'")
      .str();
}

/// Whether two collectives name one set of lanes, whichever lane calls them.
static bool haveSameLanes(const Event &A, const Event &B, const Routine &In,
                          warp::Divergence &Threads) {
  if (A.Mask || A.Operand.empty() ||
      In.File->text(A.Operand) != In.File->text(B.Operand))
    return A.Mask && A.Mask == B.Mask;
  // Only a rank in the tile tells its lanes apart for certain.
  if (!A.Object.ends_with("_sync") && A.Object != "syncwarp")
    return llvm::any_of(Threads.flowOf(In.Body).Choices, [&](const Choice &C) {
      return C.separates(*A.At, *B.At) &&
             mentions(C.Condition, "thread_rank") &&
             mentions(C.Condition, A.Operand.back().Text);
    });
  const TokenRange Value = warp::definitionOf(A.Operand, *In.File);
  return Value.front().is("__ballot_sync");
}

/// Reports the calls that NVIDIA pairs with one in another branch.
static bool checkPairs(ArrayRef<Event> Meetings, const Routine &In,
                       RuleContext &Ctx) {
  warp::Divergence &Threads = Ctx.fileAnalysis<warp::Synchronization>().Threads;
  llvm::SmallPtrSet<const Token *, 4> Paired;
  for (const auto [Index, Second] : llvm::enumerate(Meetings))
    for (const Event &First : Meetings.take_front(Index)) {
      const bool Match = isBarrier(First)
                             ? isBarrier(Second)
                             : First.Object == Second.Object &&
                                   haveSameLanes(First, Second, In, Threads);
      if (!Match || warp::separation(*First.At, *Second.At, In, Threads)
                            .value_or(Varies::Never) <
                        (isBarrier(First) ? Varies::ByWarp : Varies::ByLane))
        continue;
      if (Paired.insert(First.At).second)
        Ctx.warn(Second.At->Range,
                 "on AMD, lanes at " + nameOf(Second) +
                     " do not meet those at the one in the other branch; make "
                     "one call, outside the branches");
      break;
    }
  return !Paired.empty();
}

/// Whether \p Skipping stores into shared memory that \p Waiting uses.
static bool handsOver(TokenRange Skipping, TokenRange Waiting,
                      const TranslationUnit &Unit) {
  return llvm::any_of(Skipping, [&](const Token &T) {
    const Token *Open = T.enclosing();
    const bool IsPassed =
        Open && Open->is("(") &&
        !calleesAt(Open->previous(), Unit.file(), Unit).empty() &&
        (T.previous().is("&") || !T.next().is("["));
    return T.isIdentifier() &&
           (warp::isWritten(T) || IsPassed ||
            T.previous(3).Text.starts_with("atomic")) &&
           mentions(Waiting, T.Text) &&
           llvm::any_of(Unit.lookUp(T), [&](const Declaration &D) {
             return mentions(D.Type, "__shared__") &&
                    (!IsPassed || warp::isWritten(T) || T.previous().is("&") ||
                     D.Name->next().is("["));
           });
  });
}

static bool isEarlyExit(const Choice &C) {
  return C.Else.empty() && endsInJump(C.Then) && mentions(C.Then, "return");
}

/// Threads that store and return must do so before the others pass a barrier.
/// Left alone, the compiler may put their branch at the kernel's end.
static void pinEarlyExits(ArrayRef<Event> Meetings, const Routine &In,
                          RuleContext &Ctx) {
  warp::Divergence &Threads = Ctx.fileAnalysis<warp::Synchronization>().Threads;
  if (llvm::none_of(Meetings, isBarrier))
    return;
  for (const Choice &C : Threads.flowOf(In.Body).Choices) {
    const Token &If = C.Condition.begin()->previous(2);
    const Event *Barrier = llvm::find_if(
        Meetings, [&](const Event &E) { return isBarrier(E) && E.At > &If; });
    if (If.is("if") && isEarlyExit(C) && Barrier != Meetings.end() &&
        !holds(C.Then, *Barrier->At) &&
        !If.previous(2).is("HIPSHIFT_RECONVERGE") &&
        handsOver(C.Then, {Barrier->At, In.Body.end()}, Ctx.unit()) &&
        Threads.variationOf(C.Condition, Ctx.file()) != Varies::Never) {
      Ctx.rewrite(If.Range,
                  "on AMD, the barrier below may not wait for the threads that "
                  "return here",
                  warp::reconvergeAfter(If, C.Then.back(), Ctx.file()));
    }
  }
}

/// Reports a barrier that waits for a warp which never gets there: that warp
/// counts as arrived at another barrier, or when it exits.
static void checkSkipped(const Event &Barrier, const warp::Summary &Own,
                         const Routine &In, RuleContext &Ctx) {
  warp::Divergence &Threads = Ctx.fileAnalysis<warp::Synchronization>().Threads;
  const auto Skips = [&](TokenRange Condition, TokenRange Waiting,
                         TokenRange Skipping) {
    // A test of a global index guards against sizes that such programs avoid.
    if (!holds(Waiting, *Barrier.At) ||
        warp::dependsOnBlock(Condition, Ctx.file(), Ctx.unit()))
      return false;
    const Varies By = Threads.variationOf(Condition, Ctx.file());
    return By >= Varies::ByWarp &&
           ((By == Varies::ByWarp &&
             llvm::any_of(Own.within(Skipping), isBarrier)) ||
            handsOver(Skipping, {Barrier.At, Waiting.end()}, Ctx.unit()));
  };
  const auto After = [&](TokenRange Tokens) {
    return TokenRange(std::min(Tokens.end(), In.Body.end()), In.Body.end());
  };
  const ControlFlow &Flow = Threads.flowOf(In.Body);
  if (llvm::any_of(
          Flow.Choices,
          [&](const Choice &C) {
            const TokenRange Other = warp::otherArm(C);
            return Skips(C.Condition, C.Then,
                         endsInJump(C.Then) ? Other : After(C.Then)) ||
                   (!isEarlyExit(C) && Skips(C.Condition, Other, C.Then)) ||
                   (!C.Else.empty() &&
                    Skips(C.Condition, Other, After(Other))) ||
                   llvm::any_of(Flow.Loops, [&](const Loop &L) {
                     return holds(L.Body, *C.Condition.begin()) &&
                            C.Then.size() <= 4 && mentions(C.Then, "break") &&
                            Skips(C.Condition, L.Repeated, After(L.Repeated));
                   });
          }) ||
      llvm::any_of(Flow.Loops, [&](const Loop &L) {
        return Skips(L.Condition, L.Repeated, After(L.Repeated));
      }))
    Ctx.warn(Barrier.At->Range,
             "on AMD, " + nameOf(Barrier) +
                 " does not wait for the threads of its wavefront that skip "
                 "it; let all threads pass the same barriers");
}

static void check(RuleContext &Ctx) {
  auto &Sync = Ctx.fileAnalysis<warp::Synchronization>();
  for (const Routine &R : Sync.routines()) {
    const warp::Summary &Own = Sync.summaryOf(R);
    const auto Meetings =
        llvm::filter_to_vector(Own.Events, [](const Event &E) {
          return E.isMeeting() && !E.IsDoubtful;
        });
    pinEarlyExits(Meetings, R, Ctx);
    if (checkPairs(Meetings, R, Ctx))
      continue;
    const size_t Before = Ctx.findings().size();
    for (const Event &E : Meetings)
      if (isBarrier(E) && Ctx.findings().size() == Before)
        checkSkipped(E, Own, R, Ctx);
  }
}

extern const Rule WarpSplitCollective{
    .Id = "warp-split-collective",
    .Summary = "Reports threads of a wavefront that meet at different calls",
    .Documentation = R"(
Since Volta, lanes in different branches can take part in one shuffle, vote or
`__syncwarp`, if their calls have the same mask. Warps can meet at different
barriers, and one that exits counts as arrived. An AMD wavefront runs one branch to
its end before the other, so each call sees only its own lanes.

```cuda
if (lane < 16) x = __shfl_xor_sync(0xffffffff, a, 16);  // reported
else           x = __shfl_xor_sync(0xffffffff, b, 16);

x = __shfl_xor_sync(0xffffffff, lane < 16 ? a : b, 16);  // the same everywhere
```

Reported are:

- one collective with one mask, or of one tile, on both sides of a test that differs between
  the lanes of a warp;
- barriers on both sides of a test that differs between the two warps of a wavefront;
- a barrier that some threads skip, if they go on to another barrier or to fill shared
  memory for those that wait.

Threads that fill shared memory and return before a barrier need no report: their
branch gets `HIPSHIFT_RECONVERGE`, as in `warp-leader-loop`.

The calls may lie in functions, macros and other sources. A test that splits a block at
a multiple of 64 threads is not reported.
)",
    .Check = check,
};

} // namespace hipshift::rules
