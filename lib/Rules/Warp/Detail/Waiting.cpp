//===- Waiting.cpp - Loops that wait, and the sections that they guard ----===//

#include "Rules/Warp/Detail/Synchronization.h"
#include "Syntax/Keywords.h"
#include "Syntax/OwnHead.h"

namespace hipshift::warp {

using enum Event::Kind;

bool runsOnce(const Loop &L) {
  return L.Condition.size() == 1 && L.Condition[0].isOneOf({"0", "false"});
}

bool isCounted(const Loop &L, const ControlFlow &Flow) {
  TokenRange Step = L.Step;
  if (L.Keyword->is("for") && L.Condition.data() &&
      L.Condition.begin()->previous().is(":"))
    return true;
  if (Step.empty() && !L.Body.empty()) {
    const auto Statements = statementsOf(
        L.Body.front().is("{") ? contentsOf(L.Body.front()) : L.Body);
    if (!Statements.empty() && !conditionOf(Statements.back().front()))
      Step = Statements.back();
  }
  return llvm::any_of(
      llvm::concat<const Token>(Step, L.Condition), [&](const Token &Counter) {
        const auto Leaves = [&](const Choice &C) {
          return holds(L.Body, *C.Condition.begin()) &&
                 mentions(C.Condition, Counter.Text) &&
                 mentions(C.Condition, L.Condition.back().Text) &&
                 endsInJump(C.Then);
        };
        const bool Steps =
            !Counter.next().is("=") ||
            (Counter.next(2).is(Counter.Text) && !Counter.next(3).is("->"));
        return Counter.isIdentifier() && isWritten(Counter) && Steps &&
               llvm::any_of(L.Condition,
                            [&](const Token &T) {
                              const Token *Open = T.enclosing();
                              return T.is(Counter.Text) && Open &&
                                     Open->is("(") &&
                                     (Open < L.Condition.begin() ||
                                      !Open->previous().isIdentifier());
                            }) &&
               llvm::none_of(Flow.Choices, Leaves);
      });
}

/// Whether the loop assigns a variable that \p Operand's address depends on.
static bool movesInLoop(const Event &E, const Loop &L) {
  return llvm::any_of(L.Repeated, [&](const Token &T) {
    return T.isIdentifier() && !T.previous().isOneOf({".", "->", "*"}) &&
           !T.next().isOneOf({".", "->", "["}) && isWritten(T) &&
           !T.is(E.Object) && mentions(E.Operand, T.Text);
  });
}

/// Whether a test in \p L depends on what \p E reads.
static bool steers(const Event &E, const Loop &L, const ControlFlow &Flow) {
  const TokenRange Before(L.Repeated.begin(), E.At);
  const auto Assignment =
      llvm::find_if(llvm::reverse(Before), [](const Token &T) {
        return T.isOneOf({"=", ";", "{", "}"});
      });
  const auto Tests = [&](TokenRange Condition) {
    return holds(Condition, *E.At) ||
           (Assignment != Before.rend() && Assignment->is("=") &&
            Assignment->previous().isIdentifier() &&
            mentions(Condition, Assignment->previous().Text));
  };
  return E.At->What == Token::Kind::String || Tests(L.Condition) ||
         llvm::any_of(Flow.Choices, [&](const Choice &C) {
           return holds(L.Repeated, *C.Condition.begin()) && Tests(C.Condition);
         });
}

/// Whether what \p E gives is added to something, or passed to a function.
static bool isData(const Event &E) {
  const Token &Before = startOfPostfix(*E.At).previous();
  return Before.is("+=") ||
         (Before.is("(") && Before.previous().isIdentifier() &&
          !isStatementKeyword(Before.previous()));
}

/// Whether \p L writes memory, so that it does more than wait.
static bool stores(const Loop &L) {
  return llvm::any_of(L.Repeated, [](const Token &T) {
    return T.isIdentifier() && isWritten(T) &&
           (T.next().isOneOf({"[", "->"}) || T.previous().is("*"));
  });
}

/// The atomic update before \p L whose result \p L waits for: a ticket.
static const Event *ticketFor(const Loop &L, const Summary &S,
                              const ControlFlow &Flow) {
  for (const Event &Draw : llvm::reverse(S.Events)) {
    const Token &Assignment = startOfPostfix(*Draw.At).previous();
    const StringRef Ticket = Assignment.previous().Text;
    if (Draw.At < L.Keyword && (Draw.What == Update || Draw.What == TryLock) &&
        Assignment.is("=") &&
        (mentions(L.Repeated, Ticket) ||
         llvm::any_of(
             Flow.Choices,
             [&](const Choice &C) {
               return holds(C.Then, *L.Keyword) &&
                      mentions(C.Condition, Ticket);
             })))
      return &Draw;
  }
  return nullptr;
}

void Synchronization::classify(const Loop &L, const Routine &In,
                               Summary &Into) {
  const ControlFlow &Flow = Threads.flowOf(In.Body);
  const SmallVector<Event> Inside = Into.within(L.Repeated);
  const auto Count = [&](Event::Kind What) {
    return llvm::count_if(Inside,
                          [&](const Event &E) { return E.What == What; });
  };
  const auto Replace = [&](Event E, Event::Kind What, const Token *At) {
    llvm::erase_if(Into.Events, [&](const Event &Old) {
      return holds(L.Repeated, *Old.At) && Old.Object == E.Object &&
             (Old.What != Write || E.What == Update) &&
             !(Old.What == Lock && E.IsDoubtful);
    });
    E.What = What;
    E.At = At;
    Into.Events.insert(
        llvm::partition_point(Into.Events,
                              [&](const Event &Old) { return Old.At < At; }),
        E);
  };
  const bool IsCounted = isCounted(L, Flow);
  const bool OnlySpins =
      !stores(L) && llvm::all_of(Inside, [&](const Event &E) {
        return E.Object == Inside[0].Object || E.What == Read;
      });
  if (Inside.empty() || runsOnce(L))
    return;
  // A lock counts before the reads that merely look at it.
  for (const Event::Kind What : {TryLock, Update, Read})
    for (Event E : Inside) {
      if (E.What != What)
        continue;
      const auto IsWrite = [&](const Event &Other) {
        return Other.What == Write && Other.At >= E.At &&
               (What == Update ? isSameWord(Other, E)
                               : Other.Object == E.Object);
      };
      const bool Moves = movesInLoop(E, L);
      const bool WritesInside = llvm::any_of(Inside, IsWrite);
      if (IsCounted && (Moves || What != TryLock))
        continue;
      if (What == TryLock && isData(E) && !steers(E, L, Flow))
        continue;
      // `while (atomicSub(s, 1) <= 0) atomicAdd(s, 1);` is a semaphore.
      if (What == Update && !(WritesInside && OnlySpins && !Moves))
        continue;
      if (What == Read &&
          (!steers(E, L, Flow) ||
           (!WritesInside && (Moves || !OnlySpins || Count(Update)))))
        continue;
      if (WritesInside && What != Update && !IsCounted)
        Into.Retries.push_back({&L, E.Object});
      if (What != Read) {
        // Pinning the loop serves one lock that is released within it.
        if (WritesInside && What == TryLock && Count(TryLock) == 1 &&
            !L.Body.empty() && !IsCounted)
          return void(llvm::erase_if(Into.Events, [&](const Event &Old) {
            return holds(L.Repeated, *Old.At) && Old.Object == E.Object &&
                   !Old.isMeeting();
          }));
        E.IsDoubtful |= Moves || IsCounted || !steers(E, L, Flow);
        if (!Threads.isForOneThread(*L.Keyword, In))
          Replace(E, Lock, L.Keyword);
        else
          Replace(E, Read, L.Keyword);
      } else if (!WritesInside && !Threads.isForOneThread(*L.Keyword, In)) {
        E.IsPerThread =
            Threads.variationOf(E.Operand, *In.File) < Varies::ByWarp &&
            llvm::any_of(
                L.Repeated,
                [&](const Token &T) {
                  return T.isIdentifier() && !T.next().is("(") &&
                         !holds(E.Operand, T) && !T.previous().is(".") &&
                         !(isWritten(T) ||
                           llvm::any_of(L.Body,
                                        [&](const Token &Use) {
                                          return Use.is(T.Text) &&
                                                 isWritten(Use);
                                        })) &&
                         Threads.variationOf(
                             {&T, T.is("threadIdx") ? &T + 3 : &T + 1},
                             *In.File) >= Varies::ByWarp;
                });
        const Event *Draw = ticketFor(L, Into, Flow);
        // At a barrier, the last thread to arrive writes the flag first.
        const bool IsTicket =
            Draw && !isSameWord(*Draw, E) &&
            llvm::none_of(Into.within({Draw->At, L.Keyword}),
                          [&](const Event &Other) {
                            return Other.What == Write && isSameWord(Other, E);
                          }) &&
            llvm::none_of(Flow.Choices, [&](const Choice &C) {
              return llvm::any_of(Into.Events, [&](const Event &Other) {
                return IsWrite(Other) && C.separates(*Other.At, *L.Keyword);
              });
            });
        E.IsDoubtful = IsTicket;
        Replace(E, IsTicket ? Lock : Wait, IsTicket ? Draw->At : L.Keyword);
      }
      return;
    }
}

void Synchronization::findSections(const Routine &In, Summary &Into) {
  const bool IsOutermost =
      In.Name->is("[") ||
      (In.AsFunction &&
       Unit.canExpandTo(ownHead(*In.AsFunction, Unit), "__global__"));
  for (auto [Index, Taken] : llvm::enumerate(Into.Events)) {
    if (Taken.What != Lock ||
        (!Into.Sections.empty() && Taken.At <= Into.Sections.back().Last))
      continue;
    const ArrayRef<Event> Later = ArrayRef(Into.Events).drop_front(Index + 1);
    const auto LastOf = [&](auto Releases) {
      const Token *Last = nullptr;
      SmallVector<Event> Held{Taken};
      bool MayBeReleased = false;
      for (const Event &E : Later) {
        if (MayBeReleased && E.What == Barrier)
          break;
        MayBeReleased |= E.What == Write && E.Object == Taken.Object;
        const auto Separates = [&](const Choice &C) {
          return C.separates(*Taken.At, *E.At);
        };
        if (Last && (E.isMeeting() || E.What == Wait ||
                     llvm::any_of(Threads.flowOf(In.Body).Choices, Separates)))
          break;
        // What is taken anew, with no release, was no lock.
        if (E.What == Lock && !Last && Taken.IsDoubtful && !E.IsDoubtful &&
            E.Object == Taken.Object)
          break;
        if (E.What == Lock && !Last)
          Held.push_back(E);
        if (E.What != Read && E.What != Lock && !E.isMeeting() &&
            llvm::any_of(Held, [&](const Event &L) { return Releases(E, L); }))
          Last = E.At;
      }
      return Last;
    };
    // The lock and its data may be two pointers into one buffer.
    const Token *Last = LastOf([](const Event &E, const Event &Held) {
      const Token *Name = nameIn(E.Operand), *Own = nameIn(Held.Operand);
      return E.Object == Held.Object && (!Name || !Own || Name->is(Own->Text));
    });
    if (!Last)
      Last = LastOf([](const Event &E, const Event &Held) {
        return E.Object == Held.Object;
      });
    // The release may reach the lock by another name, or be out of sight.
    if (!Last && !Taken.IsDoubtful &&
        (IsOutermost || Taken.At != Into.Events.back().At))
      Last = LastOf([](const Event &E, const Event &) {
        return E.What == Write && !E.IsDoubtful;
      });
    if (!Last && !Taken.IsDoubtful && IsOutermost &&
        llvm::none_of(Later, std::mem_fn(&Event::isMeeting)))
      Last = &In.Body.back();
    if (Last)
      Into.Sections.push_back({Taken, Last});
  }
}

} // namespace hipshift::warp
