//===- WarpLeaderLoop.cpp - Loops that the optimiser would split ----------===//

#include "Rules/Warp/Detail/LockstepEdits.h"
#include "Rules/Warp/Detail/Synchronization.h"

namespace hipshift::rules {

using warp::Event;

namespace {

/// Looks for branches that only some threads take, at one end of a loop's
/// round.
class EdgeSearch {
public:
  enum class Result { Nothing, Branch, Meeting };

  EdgeSearch(RuleContext &Ctx, const Loop &L, bool IsFromStart)
      : Sync(Ctx.fileAnalysis<warp::Synchronization>()), Outer(L.Keyword),
        IsFromStart(IsFromStart) {}

  /// What comes first in \p Parts, which run in this order.
  Result search(SmallVector<TokenRange, 3> Parts, const Routine &In);

private:
  Result at(const Token &T, const Routine &In);
  bool isOptional(const Token &T, TokenRange Part, const Routine &In);

  warp::Synchronization &Sync;

  const Token *Outer;
  bool IsFromStart;
  llvm::DenseMap<const Token *, Result> Callees;
};

} // namespace

using enum EdgeSearch::Result;

EdgeSearch::Result EdgeSearch::at(const Token &T, const Routine &In) {
  const auto Splits = [&](TokenRange Condition, TokenRange Last) {
    // A macro may hold just the head of an `if`.
    return !Condition.empty() &&
           &T == &(IsFromStart || Last.empty() ? Condition : Last).back() &&
           Sync.Threads.variationOf(Condition, *In.File) != warp::Varies::Never;
  };
  const ControlFlow &Flow = Sync.Threads.flowOf(In.Body);
  // Threads that leave the loop miss no meeting in it.
  for (const Choice &C : Flow.Choices)
    if (!(C.Else.empty() && C.Then.size() <= 4 && endsInJump(C.Then) &&
          !mentions(C.Then, "continue")) &&
        Splits(C.Condition, C.Else.empty() ? C.Then : C.Else))
      return Branch;
  for (const Loop &L : Flow.Loops)
    if (L.Keyword != Outer && Splits(L.Condition, L.Repeated))
      return Branch;
  // A functor may do anything.
  if (const auto Called = T.isIdentifier() && T.next().is("(")
                              ? nearestDeclaration(T, *In.File)
                              : std::nullopt;
      Called && Called->What == Declaration::Kind::Parameter)
    return Branch;
  Result Found = Nothing;
  for (const Routine &Callee : Sync.calleesOf(T, *In.File)) {
    if (Callees.try_emplace(Callee.Name, Nothing).second) {
      const Result Inside = search({Callee.Body}, Callee);
      Callees[Callee.Name] = Inside;
    }
    if (Callees[Callee.Name] == Branch)
      return Branch;
    Found = std::max(Found, Callees[Callee.Name]);
  }
  const std::optional<Event> Own = Sync.readerOf(*In.File).at(T);
  return Own && Own->isMeeting() ? Meeting : Found;
}

bool EdgeSearch::isOptional(const Token &T, TokenRange Part,
                            const Routine &In) {
  const ControlFlow &Flow = Sync.Threads.flowOf(In.Body);
  const bool IsInCallee = !holds(In.Body, *Outer);
  return mentions({Part.begin(), &T}, IsInCallee ? "return" : "continue") ||
         llvm::any_of(Flow.Choices,
                      [&](const Choice &C) {
                        return holds(Part, *C.Condition.begin()) &&
                               (holds(C.Then, T) || holds(C.Else, T));
                      }) ||
         llvm::any_of(Flow.Loops, [&](const Loop &L) {
           return L.Keyword != Outer && holds(Part, *L.Keyword) &&
                  !L.Keyword->is("do") && holds(L.Body, T);
         });
}

EdgeSearch::Result EdgeSearch::search(SmallVector<TokenRange, 3> Parts,
                                      const Routine &In) {
  if (!IsFromStart)
    std::ranges::reverse(Parts);
  for (const TokenRange Part : Parts)
    for (size_t Index = 0; Index < Part.size(); ++Index) {
      const Token &T = Part[IsFromStart ? Index : Part.size() - 1 - Index];
      const Result Found = at(T, In);
      // The arguments come before the call.
      if (Found == Meeting && IsFromStart &&
          search(SmallVector<TokenRange, 3>(argumentsAt(T)), In) == Branch)
        return Branch;
      // Threads can go round a meeting in a branch or a loop.
      if (Found == Branch || (Found == Meeting && !isOptional(T, Part, In)))
        return Found;
    }
  return Nothing;
}

static void check(RuleContext &Ctx) {
  auto &Sync = Ctx.fileAnalysis<warp::Synchronization>();
  for (const Routine &R : Sync.routines()) {
    const ControlFlow &Flow = Sync.Threads.flowOf(R.Body);
    for (const Loop &L : Sync.loopsOf(R)) {
      if (warp::runsOnce(L) || warp::isCounted(L, Flow) ||
          llvm::none_of(Sync.summaryOf(R).within(L.Repeated),
                        std::mem_fn(&Event::isMeeting)))
        continue;
      // The optimiser may move the test of a `while` to either end.
      if (EdgeSearch(Ctx, L, true).search({L.Condition, L.Body}, R) != Branch &&
          EdgeSearch(Ctx, L, true)
                  .search({L.Step, L.Body.empty() ? L.Repeated : L.Body}, R) !=
              Branch)
        continue;
      if (EdgeSearch(Ctx, L, false)
                  .search({L.Body.empty() ? L.Repeated : L.Body}, R) !=
              Branch &&
          EdgeSearch(Ctx, L, false).search({L.Step, L.Condition}, R) != Branch)
        continue;
      constexpr StringLiteral Message = "AMD's compiler may send some threads "
                                        "round this loop without the others";
      if (L.Keyword->next().is(":") && !L.Repeated[2].is("hipshift")) {
        Fix Remedy;
        warp::insertBefore(L.Repeated[2], "hipshift::reconverge();", Ctx.file(),
                           Remedy);
        Ctx.rewrite(L.Keyword->Range, Message,
                    Remedy.include(warp::LockstepHeader));
      } else if (const std::optional<Fix> Remedy =
                     warp::reconverge(L, Ctx.file())) {
        Ctx.rewrite(L.Keyword->Range, Message, *Remedy);
      }
    }
  }
}

extern const Rule WarpLeaderLoop{
    .Id = "warp-leader-loop",
    .Summary = "Keeps the threads of a loop with a leader together",
    .Documentation = R"(
Where a round of a loop ends with one test of the thread and starts with another,
Clang can join the two. The other threads then go round in an inner loop, and
reach the shuffle or barrier without their leader. On NVIDIA they wait for it. In
a wavefront it waits for them, for ever.

```cuda
while (true) {
  HIPSHIFT_RECONVERGE;  // added
  if (lane == 0) row = atomicAdd(next, 1);
  row = __shfl_sync(0xffffffff, row, 0);
  if (row >= rows) break;
  if (lane == 0) sums[row] = sum;
}
```

The macro makes the lanes meet at the end of the block, however they leave it. It
takes no instruction, and is empty under nvcc. Tests and collectives are found
through functions, lambdas and macros. A loop that only a counter ends needs no edit.
)",
    .Check = check,
};

} // namespace hipshift::rules
