//===- WarpLock.cpp - Locks that lanes of one wavefront take --------------===//

#include "Rules/Warp/Detail/LockstepEdits.h"
#include "Rules/Warp/Detail/Synchronization.h"
#include "Syntax/Keywords.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace hipshift::rules {

using warp::Event;

namespace {

/// Whole statements of one block, which lanes will run in turns.
class Turn {
public:
  Turn(const warp::CriticalSection &Section, const Routine &In);

  TokenRange tokens() const {
    return {Block[First].begin(), Block[Last].end()};
  }
  /// Keeps the variables in scope that later statements use.
  void freeVariables(Fix &Remedy);
  void insertAtStart(const Twine &Statement, Fix &Remedy) const {
    if (Before)
      warp::insertAfter(*Before, Statement, tokens().front(), File, Remedy);
    else
      warp::insertBefore(tokens().front(), Statement, File, Remedy);
  }
  void insertAtEnd(const Twine &Statement, Fix &Remedy) const {
    if (Before)
      warp::insertBefore(skipDirectives(*tokens().end()), Statement, File,
                         Remedy);
    else
      warp::insertAfter(tokens().back(), Statement, tokens().front(), File,
                        Remedy);
  }

private:
  size_t indexOf(const Token &T) const {
    return std::min<size_t>(
        llvm::partition_point(Block,
                              [&](TokenRange S) { return S.end() <= &T; }) -
            Block.begin(),
        Block.size() - 1);
  }
  /// A declaration of \p D with no value, if it can be assigned later.
  std::optional<std::string> declareEarly(const Declaration &D,
                                          TokenRange Statement) const;

  const SyntaxFile &File;
  SmallVector<TokenRange> Block;
  size_t First, Last;
  /// The code before them, if they start or end within an #if.
  const Token *Before = nullptr;
};

} // namespace

Turn::Turn(const warp::CriticalSection &Section, const Routine &In)
    : File(*In.File) {
  const Token *Brace = Section.Taken.At->enclosing();
  while (Brace && !(Brace->is("{") && Brace->partner() >= Section.Last))
    Brace = Brace->enclosing();
  Block = statementsOf(Brace ? contentsOf(*Brace) : In.Body);
  First = indexOf(*Section.Taken.At);
  Last = indexOf(*Section.Last);
  // Both ends must be in the same builds.
  if (Brace && Block[First].front().Branch != Block[Last].back().Branch) {
    while (First > 0 && Block[First - 1].back().Branch != Brace->Branch &&
           Block[First].front().Branch != Brace->Branch)
      --First;
    while (Last + 1 < Block.size() &&
           Block[Last + 1].front().Branch != Brace->Branch &&
           Block[Last].back().Branch != Brace->Branch)
      ++Last;
    Before = First ? &Block[First - 1].back() : Brace;
  }
}

std::optional<std::string> Turn::declareEarly(const Declaration &D,
                                              TokenRange Statement) const {
  const Token &End = D.Value.empty() ? D.Name->next() : *D.Value.end();
  const auto IsPlain = [](const Token &T) {
    return isBuiltinType(T) || T.isOneOf({"const", "std", "::"}) ||
           T.Text.ends_with("_t");
  };
  if (D.Type.begin() != Statement.begin() ||
      D.Type.end() + D.Pointers.size() != D.Name || !End.is(";") ||
      mentions(D.Pointers, "&") ||
      !(llvm::all_of(D.Type, IsPlain) || mentions(D.Pointers, "*")) ||
      mentions(D.Type, "static"))
    return std::nullopt;
  std::string Type;
  if (mentions(D.Type, "auto")) {
    if (llvm::any_of(D.Value, [&](const Token &T) {
          const std::optional<Declaration> Used = nearestDeclaration(T, File);
          return Used && holds(tokens(), *Used->Name);
        }))
      return std::nullopt;
    return ("std::decay_t<decltype(" + File.text(D.Value) + ")> " +
            D.Name->Text + ";")
        .str();
  }
  for (const Token &T : TokenRange(Statement.begin(), D.Name))
    if (!T.is("const") || (!D.Pointers.empty() && holds(D.Type, T)))
      Type +=
          (T.Text + (T.is("*") || T.is("::") || T.next().is("::") ? "" : " "))
              .str();
  return Type + D.Name->Text.str() + ";";
}

/// The names that \p Statement declares in the block around it.
static SmallVector<const Token *> namesDeclaredBy(TokenRange Statement,
                                                  const SyntaxFile &File) {
  SmallVector<const Token *> Names;
  for (const Token *T = Statement.begin(); T < Statement.end();
       T = &T->afterGroup()) {
    const Token &Before = T->previous();
    const bool IsConstructed =
        T->next().is("(") && T > Statement.begin() &&
        ((Before.isIdentifier() && !isStatementKeyword(Before)) ||
         findOpeningAngle(Before));
    if (T->isIdentifier() && (IsConstructed || isDeclaration(*T, File)))
      Names.push_back(T);
    if (const Token *Binding = T->is("auto") ? bindingAfter(*T) : nullptr)
      for (const Token &Name : contentsOf(*Binding))
        if (Name.isIdentifier())
          Names.push_back(&Name);
  }
  return Names;
}

void Turn::freeVariables(Fix &Remedy) {
  for (size_t Index = First; Index <= Last; ++Index)
    for (const Token *Name : namesDeclaredBy(Block[Index], File)) {
      const Token *LastUse = nullptr;
      for (const Token *Use : File.uses(Name->Text))
        if (Use >= tokens().end() && Use < Block.back().end() &&
            !Use->previous().isOneOf({".", "->"}))
          LastUse = Use;
      if (!LastUse)
        continue;
      const std::optional<Declaration> D = parseDeclaration(*Name, File);
      const std::optional<std::string> Early =
          D ? declareEarly(*D, Block[Index]) : std::nullopt;
      if (!Early) {
        Last = indexOf(*LastUse);
        continue;
      }
      insertAtStart(*Early, Remedy);
      Remedy.remove({Block[Index].front().Range.Begin,
                     D->Value.empty() ? Block[Index].back().Range.End
                                      : Name->Range.Begin});
    }
}

/// The statement that starts the turns, for the lanes that \p Meetings join.
static std::string beginning(ArrayRef<Event> Meetings, TokenRange Tokens,
                             const SyntaxFile &File) {
  if (Meetings.empty())
    return "HIPSHIFT_BEGIN_TURNS;";
  const TokenRange Group = Meetings.front().Operand;
  const bool IsInScope = llvm::none_of(Group, [&](const Token &T) {
    const std::optional<Declaration> D = nearestDeclaration(T, File);
    return D && holds(Tokens, *D->Name);
  });
  return ("HIPSHIFT_BEGIN_GROUP_TURNS(" +
          (Group.empty() || !IsInScope ? "0xffffffff" : File.text(Group)) +
          ");")
      .str();
}

static bool isInTurn(const Token &T, const Routine &In) {
  int Depth = 0;
  for (const Token &Earlier : TokenRange(In.Body.begin(), &T))
    Depth += Earlier.Text.starts_with("HIPSHIFT_BEGIN_") -
             Earlier.Text.starts_with("HIPSHIFT_END_");
  return Depth > 0;
}

static std::string describe(StringRef Lock) {
  return ("a lane that holds '" + Lock +
          "' would wait for the lanes of its wavefront that want it")
      .str();
}

static void checkSection(const warp::CriticalSection &Section,
                         const warp::Summary &Events, const Routine &In,
                         RuleContext &Ctx) {
  const auto IsBarrier = [](const Event &E) {
    return E.What == Event::Kind::Barrier;
  };
  const Token &At = *Section.Taken.At;
  // With a barrier in it, the lock is the whole block's.
  if (isInTurn(At, In) ||
      llvm::any_of(Events.within({&At, Section.Last}), IsBarrier))
    return;
  Turn Statements(Section, In);
  const auto MeetingsIn = [&](TokenRange Tokens) {
    return llvm::filter_to_vector(Events.within(Tokens),
                                  std::mem_fn(&Event::isMeeting));
  };
  const SmallVector<Event> Meetings = MeetingsIn({&At, Section.Last});
  Fix Remedy;
  Statements.freeVariables(Remedy);
  const TokenRange Tokens = Statements.tokens();
  const SmallVector<Event> Widened = MeetingsIn(Tokens);
  if (llvm::any_of(Widened, IsBarrier) || Widened.empty() != Meetings.empty()) {
    if (!Section.Taken.IsDoubtful)
      Ctx.warn(At.Range, describe(Section.Taken.Object) +
                             "; put the statements from here to its release in "
                             "a block of their own");
    return;
  }
  const SyntaxFile &File = Ctx.file();

  Statements.insertAtStart(beginning(Meetings, Tokens, File), Remedy);
  std::string End = Tokens.back().isOneOf({";", "}"}) ? "" : "; ";
  End += statementsOf(Tokens).back().front().is("return")
             ? "HIPSHIFT_END_TURNS_AFTER_RETURN;"
             : "HIPSHIFT_END_TURNS;";
  Statements.insertAtEnd(End, Remedy);
  Ctx.rewrite(At.Range, describe(Section.Taken.Object),
              Remedy.include(warp::LockstepHeader));
}

static void check(RuleContext &Ctx) {
  auto &Sync = Ctx.fileAnalysis<warp::Synchronization>();
  for (const Routine &R : Sync.routines()) {
    const warp::Summary &Events = Sync.summaryOf(R);
    if ((Events.Sections.empty() && Events.Retries.empty()) ||
        Sync.runsInOneThread(R))
      continue;
    for (const warp::CriticalSection &Section : Events.Sections)
      checkSection(Section, Events, R, Ctx);
    for (const auto &[Where, Object] : Events.Retries)
      if (const std::optional<Fix> Remedy =
              warp::reconverge(*Where, Ctx.file());
          Remedy && !Sync.Threads.isForOneThread(*Where->Keyword, R))
        Ctx.rewrite(Where->Keyword->Range, describe(Object), *Remedy);
  }
}

extern const Rule WarpLock{
    .Id = "warp-lock",
    .Summary = "Makes locks work that several lanes of a wavefront take",
    .Documentation = R"(
Since Volta, a lane that spins lets the other lanes of its warp run. No lane of an
AMD wavefront leaves a loop until all do, so the one that holds a lock would never
reach the release. The lanes therefore take turns, from the statement that takes
the lock to the one that releases it.

```cuda
HIPSHIFT_BEGIN_TURNS;  // added
mutex.lock();
update();
mutex.unlock();
HIPSHIFT_END_TURNS;    // added
```

If the lock is a whole warp's or tile's, those take turns. A variable that is used
afterwards is declared before the turns.

A loop that releases the lock before it tries again lets lanes with different locks
work at once, but Clang may move the release behind it. That loop gets
`HIPSHIFT_RECONVERGE`, as in `warp-leader-loop`.

```cuda
for (bool done = false; !done;) {
  HIPSHIFT_RECONVERGE;  // added
  if (atomicCAS(lock, 0, 1) == 0) {
    update();
    atomicExch(lock, 0);
    done = true;
  }
}
```

Spin locks, ticket locks, semaphores and guards are found through functions, macros
and other sources. A lock that one thread of each block takes needs no edit. Under
nvcc the macros add nothing.
)",
    .Check = check,
};

} // namespace hipshift::rules
