//===- WarpSpinWait.cpp - Lanes that wait for each other ------------------===//

#include "RuleKit/WarpHelpers.h"
#include "Rules/Warp/Detail/Divergence.h"
#include "Syntax/Keywords.h"

namespace hipshift::rules {

using warp::Varies;

namespace {

/// The one access to shared state in a loop that does nothing else.
struct Poll {
  const Token *Variable;
  bool TakesLock;
};

} // namespace

static bool isAtomicFunction(const Token &T) {
  return T.Text.starts_with("atomic") && T.next().is("(") &&
         T.next().isOpening();
}

static bool isPause(const Token &Name) {
  return Name.Text.starts_with("__threadfence") ||
         Name.Text.contains_insensitive("sleep") ||
         Name.isOneOf({"clock", "clock64", "min"});
}

static bool isWritten(const Token &Name) {
  const Token *After = &Name.next();
  while (After->is("[") || After->isOneOf({".", "->"}))
    After = After->is("[") ? &After->afterGroup() : &After->next(2);
  return isAssignment(*After) || After->isOneOf({"++", "--"}) ||
         Name.previous().isOneOf({"++", "--"});
}

/// Whether the loop changes a variable that \p Expression reads.
static bool changesInLoop(TokenRange Expression, const Loop &L) {
  return llvm::any_of(L.Repeated, [&](const Token &T) {
    return T.isIdentifier() && isWritten(T) && mentions(Expression, T.Text);
  });
}

/// The variable that an address is based on, past any `&`, `*` and cast.
static const Token *baseOf(TokenRange Address) {
  const Token *T = Address.begin();
  while (T < Address.end()) {
    if (T->is("(") && T->isOpening() && T->partner()->previous().is("*"))
      T = &T->afterGroup();
    else if (const Token *Close = findClosingAngle(T->next()))
      T = Close + 1;
    else if (T->isIdentifier())
      return T;
    else
      ++T;
  }
  return nullptr;
}

static bool isDeclaredVolatile(const Token &Name, const TranslationUnit &Unit) {
  return llvm::any_of(Unit.lookUp(Name), [](const Declaration &D) {
    return mentions(D.Type, "volatile") || mentions(D.Pointers, "volatile");
  });
}

/// Whether a failed compare-exchange is tried again against a fixed value.
static bool resetsExpected(const Call &C, const Loop &L) {
  return llvm::any_of(L.Repeated, [&](const Token &T) {
    return T.is(C.Arguments[0].front().Text) && T.next().is("=") &&
           T.next(3).isOneOf({";", ")"});
  });
}

static std::optional<Poll> pollByCall(const Call &C, const Loop &L) {
  StringRef Name = C.Name->Text;
  if (C.Name->previous().isOneOf({".", "->"})) {
    TokenRange Object(&startOfPostfix(C.Name->previous(2)), C.Name - 1);
    bool Locks =
        Name == "test_and_set" || Name == "exchange" ||
        (Name.starts_with("compare_exchange") && C.Arguments.size() >= 2 &&
         !C.Arguments[0].empty() && resetsExpected(C, L));
    if ((!Locks && Name != "load" && Name != "test") ||
        changesInLoop(Object, L))
      return std::nullopt;
    return Poll{Object.begin(), Locks};
  }
  if (!isAtomicFunction(*C.Name) || C.Arguments.size() < 2 ||
      changesInLoop(contentsOf(*C.Open), L))
    return std::nullopt;
  const Token *Variable = baseOf(C.Arguments[0]);
  bool Locks = Name.starts_with("atomicCAS") || Name.starts_with("atomicExch");
  if (!Variable ||
      (!Locks && !C.Arguments[1].back().isOneOf({"0", "0u", "0U"})))
    return std::nullopt;
  return Poll{Variable, Locks};
}

static std::optional<Poll> findPoll(const Loop &L,
                                    const TranslationUnit &Unit) {
  std::optional<Poll> Found;
  for (const Token *T = L.Repeated.begin(); T < L.Repeated.end(); ++T) {
    if (!T->isIdentifier() || isStatementKeyword(*T) || isPause(*T))
      continue;
    bool IsStore = isWritten(*T) &&
                   (T->next().isOneOf({"[", "->"}) || T->previous().is("*"));
    std::optional<Poll> Access;
    if (std::optional<Call> C =
            T->Text.ends_with("_cast") ? std::nullopt : parseCall(*T)) {
      if (Access = pollByCall(*C, L); !Access)
        return std::nullopt;
      T = C->Close;
    } else if (T->is("volatile") || isDeclaredVolatile(*T, Unit)) {
      const Token *Variable = T;
      if (T->is("volatile")) {
        T = std::find_if(T, L.Repeated.end(), [](const Token &End) {
          return End.isOneOf({")", ">"});
        });
        Variable = baseOf({T, L.Repeated.end()});
      }
      if (!Variable ||
          changesInLoop({Variable, &Variable->next().afterGroup()}, L))
        return std::nullopt;
      Access = Poll{Variable, false};
    }
    if (IsStore ||
        (Access && Found && Found->Variable->Text != Access->Variable->Text))
      return std::nullopt;
    // A second atomic on a lock releases it within the loop, which is safe.
    if (Access && Found && Found->TakesLock && Access->TakesLock)
      return std::nullopt;
    if (Access && !(Found && Found->TakesLock))
      Found = Access;
  }
  return Found;
}

/// Whether every visible launch or call of \p F is for one thread of a block.
static bool runsInOneThread(const Function &F, const TranslationUnit &Unit) {
  bool IsUsed = false;
  for (const SyntaxFile *File : Unit.files())
    for (const Token *Use : File->uses(F.Name->Text)) {
      const Function *Caller = File->functionOf(*Use);
      if (!Caller || !Caller->Body || Caller->Name == Use)
        continue;
      IsUsed = true;
      const Launch *Started =
          llvm::find_if(File->launches(), [&](const Launch &L) {
            return L.Open.begin() == Use + 1;
          });
      if (Started != File->launches().end()) {
        ArrayRef<TokenRange> Sizes = Started->Configuration.Items;
        if (Sizes.size() < 2 || Unit.evaluate(Sizes[1]) != Integer::fromInt(1))
          return false;
      } else if (!warp::Divergence(*Caller, Unit).isForOneThread(*Use)) {
        return false;
      }
    }
  return IsUsed;
}

static bool storesTo(const Token &Use) {
  const Token *Open = Use.enclosing();
  const Token &AfterIndex =
      Use.next().is("[") ? Use.next().afterGroup() : Use.next();
  bool IsDeclared =
      Use.previous().isIdentifier()
          ? !isStatementKeyword(Use.previous())
          : Use.previous().is("*") && Use.previous(2).isIdentifier();
  return (isWritten(Use) && !IsDeclared) ||
         (Open && isAtomicFunction(Open->previous()) &&
          baseOf(contentsOf(*Open)) == &Use) ||
         (AfterIndex.isOneOf({".", "->"}) &&
          (AfterIndex.next().is("store") ||
           AfterIndex.next().Text.starts_with("fetch_")));
}

/// Whether \p Store can be held up behind \p L in the same wavefront.
static bool isHeldUp(const Token &Store, const Loop &L,
                     const warp::Divergence &Threads) {
  for (const Choice &C : Threads.flow().Choices)
    if (C.separates(Store, *L.Keyword))
      return Threads.variationOf(C.Condition) != Varies::Never;
  if (&Store < L.Repeated.end())
    return false;
  TokenRange Index =
      Store.next().is("[") ? contentsOf(Store.next()) : TokenRange();
  return Threads.variationOf(Index) != Varies::Never ||
         !Threads.isForOneLane(Store);
}

static void checkFunction(const Function &F, RuleContext &Ctx) {
  warp::Divergence Threads(F, Ctx.unit());
  for (const Loop &L : Threads.flow().Loops) {
    std::optional<Poll> Waits = findPoll(L, Ctx.unit());
    if (!Waits || Ctx.unit().spaceOf(*L.Keyword) == ExecutionSpace::Host ||
        runsInOneThread(F, Ctx.unit()))
      continue;
    StringRef Name = Waits->Variable->Text;
    if (Waits->TakesLock && !Threads.isForOneThread(*L.Keyword))
      Ctx.warn(L.Keyword->Range,
               "this hangs on AMD if two lanes of a wavefront want the lock '" +
                   Name +
                   "'; do the work and release the lock inside the loop that "
                   "takes it");
    else if (!Waits->TakesLock && llvm::any_of(F.tokens(), [&](const Token &T) {
               return T.is(Name) && storesTo(T) && isHeldUp(T, L, Threads);
             }))
      Ctx.warn(
          L.Keyword->Range,
          "this hangs on AMD if a lane of the same wavefront must first set '" +
              Name +
              "'; put the work and the store inside the loop, or use a "
              "barrier");
  }
}

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  auto MayPoll = [&](StringRef Name) { return !File.uses(Name).empty(); };
  if (llvm::none_of(std::array{"volatile", "atomicCAS", "atomicCAS_block",
                               "atomicCAS_system", "atomicExch", "atomicAdd",
                               "atomicOr", "atomic", "atomic_ref",
                               "atomic_flag"},
                    MayPoll))
    return;
  for (const Function &F : File.outline().Functions)
    if (F.Body && F.Body->isOpening() &&
        Ctx.unit().spaceOf(F) != ExecutionSpace::Host)
      checkFunction(F, Ctx);
}

extern const Rule WarpSpinWait{
    .Id = "warp-spin-wait",
    .Summary = "Reports lanes of a warp that spin on each other",
    .Documentation = R"(
Since Volta, a lane that spins lets the other lanes of its warp run. The lanes
of an AMD wavefront move in lockstep: none leaves a loop until all do. A lane
that holds a lock then never reaches the release.

```cuda
while (atomicCAS(lock, 0, 1) != 0) {}  // hangs
update();
atomicExch(lock, 0);

for (bool done = false; !done;)        // each holder finishes inside the loop
  if (atomicCAS(lock, 0, 1) == 0) {
    update();
    atomicExch(lock, 0);
    done = true;
  }
```

Reported are spin locks that more than one thread of a block can reach, and
waits for a flag that the same function sets later, or in the other arm of a
test of the thread's index. One lane for each warp is not safe, since two warps
share a wavefront. Compare-and-swap retry loops and waits for other blocks are
not reported; nor is a wait whose store is in another function.
)",
    .Check = check,
};

} // namespace hipshift::rules
