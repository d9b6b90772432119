//===- WarpRoles.cpp - Producers and consumers in one wavefront -----------===//

#include "Rules/Warp/Detail/Handovers.h"
#include "Rules/Warp/Detail/LockstepEdits.h"
#include "Rules/Warp/Detail/Separation.h"

namespace hipshift::rules {

using warp::Handover;
using warp::Varies;

namespace {

class RoleCheck {
public:
  RoleCheck(const Routine &In, ArrayRef<Handover> All, RuleContext &Ctx)
      : In(In), All(All), Ctx(Ctx),
        Threads(Ctx.fileAnalysis<warp::Synchronization>().Threads),
        Flow(Threads.flowOf(In.Body)),
        HasWideTarget(
            llvm::any_of(Ctx.target().Architectures, [](const Architecture &A) {
              return A.WavefrontSize == 64;
            })) {}

  void run();

private:
  Varies variationOf(TokenRange Condition) {
    return Condition.empty() ? Varies::Never
                             : Threads.variationOf(Condition, Ctx.file());
  }
  bool splitsWavefront(Varies By) const {
    return By >= (HasWideTarget ? Varies::ByWarp : Varies::ByLane);
  }
  bool onlyArrives(const Choice &C) const;
  bool comesLater(const Handover &Arrival, const Handover &Wait,
                  const Token *After);
  bool isHeldUp(const Handover &Arrival, const Handover &Wait);
  bool formsChain(const Handover &Arrival, const Handover &Wait);
  void pinArrivals();
  void checkCounts();

  const Routine &In;
  ArrayRef<Handover> All;
  RuleContext &Ctx;
  warp::Divergence &Threads;
  const ControlFlow &Flow;
  bool HasWideTarget;
};

} // namespace

/// Whether \p C is an `if` with no `else`, whose threads arrive and never wait.
bool RoleCheck::onlyArrives(const Choice &C) const {
  const auto Inside = llvm::make_filter_range(
      All, [&](const Handover &H) { return holds(C.Then, *H.At); });
  return C.Else.empty() && C.Condition.begin()->previous(2).is("if") &&
         !Inside.empty() &&
         llvm::none_of(Inside, std::mem_fn(&Handover::Waits));
}

/// Whether threads that skip \p Wait may go on, from \p After, to release it.
bool RoleCheck::comesLater(const Handover &Arrival, const Handover &Wait,
                           const Token *After) {
  const std::optional<Varies> Apart =
      warp::separation(*Wait.At, *Arrival.At, In, Threads);
  return Arrival.At >= After && (!Apart || splitsWavefront(*Apart)) &&
         llvm::none_of(All, [&](const Handover &H) {
           return H.What == Handover::Kind::WholeBlock && H.At >= After &&
                  H.At < Arrival.At;
         });
}

/// Whether lanes that are masked off during \p Wait may be due at \p Arrival.
bool RoleCheck::isHeldUp(const Handover &Arrival, const Handover &Wait) {
  // Roles whose test we cannot follow.
  if (HasWideTarget && Arrival.At > Wait.At &&
      warp::separation(*Wait.At, *Arrival.At, In, Threads) == Varies::Unknown)
    return true;
  for (const Choice &C : Flow.Choices) {
    const TokenRange Other = warp::otherArm(C);
    const bool IsInThen = holds(C.Then, *Wait.At);
    if (!IsInThen && (!holds(Other, *Wait.At) || onlyArrives(C)))
      continue;
    const Varies By = variationOf(C.Condition);
    if (holds(IsInThen ? Other : C.Then, *Arrival.At)
            ? splitsWavefront(By) || (By == Varies::Unknown && HasWideTarget)
            : splitsWavefront(By) &&
                  comesLater(Arrival, Wait, (IsInThen ? C.Then : Other).end()))
      return true;
  }
  return llvm::any_of(Flow.Loops, [&](const Loop &L) {
    return holds(L.Body, *Wait.At) &&
           splitsWavefront(variationOf(L.Condition)) &&
           comesLater(Arrival, Wait, L.Repeated.end());
  });
}

/// Whether each warp waits at a barrier of its own, and then releases another.
bool RoleCheck::formsChain(const Handover &Arrival, const Handover &Wait) {
  return !Arrival.Waits && !Wait.Operand.empty() && !Arrival.Operand.empty() &&
         (Wait.What == Handover::Kind::Named || Wait.Variable) &&
         splitsWavefront(variationOf(Wait.Operand)) &&
         Ctx.file().text(Wait.Operand) != Ctx.file().text(Arrival.Operand) &&
         comesLater(Arrival, Wait, Wait.At + 1);
}

/// Left alone, the compiler may put a branch that arrives behind one that
/// waits.
void RoleCheck::pinArrivals() {
  for (const Choice &C : Flow.Choices) {
    if (!onlyArrives(C) || variationOf(C.Condition) == Varies::Never)
      continue;
    const auto WaitsInBranch = [&](const Handover &H) {
      return H.Waits && H.What != Handover::Kind::WholeBlock &&
             (mentions(C.Then, "return") || endsInJump(C.Then) ||
              llvm::any_of(Flow.Choices, [&](const Choice &Later) {
                return Later.Condition.begin() >= C.Then.end() &&
                       (holds(Later.Then, *H.At) ||
                        holds(warp::otherArm(Later), *H.At));
              }));
    };
    const Token &If = C.Condition.begin()->previous(2);
    if (If.previous(2).is("HIPSHIFT_RECONVERGE") ||
        llvm::none_of(All, WaitsInBranch))
      continue;
    Ctx.rewrite(If.Range,
                "on AMD, these threads may arrive only after others of their "
                "wavefront have begun to wait",
                warp::reconvergeAfter(If, C.Then.back(), Ctx.file()));
  }
}

/// NVIDIA pairs a barrier that has a count with one of its number that has
/// none.
void RoleCheck::checkCounts() {
  for (const Handover &Counted : All)
    for (const Handover &Whole : All)
      if (Counted.What == Handover::Kind::Named &&
          Whole.What == Handover::Kind::WholeBlock && Counted.Number &&
          Counted.Number == Whole.Number &&
          warp::separation(*Counted.At, *Whole.At, In, Threads)
                  .value_or(Varies::Never) > Varies::Unknown) {
        Ctx.warn(
            Whole.At->Range,
            "on AMD, this barrier does not meet the one of the same number "
            "that has a count; give both the count");
        return;
      }
}

void RoleCheck::run() {
  pinArrivals();
  checkCounts();
  for (const Handover &Wait : All)
    if (Wait.Waits && Wait.What != Handover::Kind::WholeBlock &&
        llvm::any_of(All, [&](const Handover &Arrival) {
          return Arrival.Arrives && Arrival.mayShareBarrier(Wait) &&
                 (isHeldUp(Arrival, Wait) || formsChain(Arrival, Wait));
        })) {
      Ctx.warn(Wait.At->Range,
               "this wait hangs on AMD if a thread of the same wavefront has "
               "yet to arrive; give each role a multiple of " +
                   Twine(HasWideTarget ? 64 : 32) + " threads");
      return;
    }
}

static void check(RuleContext &Ctx) {
  if (!warp::mayHaveHandovers(Ctx.unit()))
    return;
  auto &Sync = Ctx.fileAnalysis<warp::Synchronization>();
  warp::Handovers Found(Ctx.unit(), Sync);
  for (const Routine &R : Sync.routines())
    RoleCheck(R, Found.of(R), Ctx).run();
}

extern const Rule WarpRoles{
    .Id = "warp-roles",
    .Summary = "Reports producers and consumers that can share a wavefront",
    .Documentation = R"(
Named barriers, mbarriers and libcu++'s barriers and pipelines become counters on
which a wavefront spins. While some of its lanes wait, the others do not run. So on
a 64-lane GPU, a warp cannot wait for its neighbour in another branch.

```cuda
if (threadIdx.x < 32) produce(full, empty);  // reported; 64 or 128 is not
else                  consume(full, empty);
```

Nothing is reported where all threads take one path, where the roles part at a
multiple of 64 threads, or at a multiple of 32 if all targets have 32 lanes. A branch
that only arrives, and has no `else`, is made to run first with `HIPSHIFT_RECONVERGE`.

Also reported are warps that pass a turn along a row of barriers, and a barrier with
a count that is meant to meet one without.
)",
    .Check = check,
};

} // namespace hipshift::rules
