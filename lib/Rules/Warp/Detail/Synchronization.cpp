//===- Synchronization.cpp - A routine's events, with its callees' --------===//

#include "Rules/Warp/Detail/Synchronization.h"
#include "Syntax/Expander.h"
#include "Syntax/Keywords.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <bitset>

namespace hipshift::warp {

using enum Event::Kind;

SmallVector<Event> Summary::within(TokenRange Tokens) const {
  return llvm::filter_to_vector(
      Events, [&](const Event &E) { return holds(Tokens, *E.At); });
}

Synchronization::Synchronization(RuleContext &Ctx)
    : Threads(Ctx.unit()), Unit(Ctx.unit()) {
  const SyntaxFile &File = Ctx.file();
  for (const Routine &R : routinesOf(File))
    if (!R.Body.empty() && Ctx.isOpen(R.Body.front()) &&
        !mentions(R.Body, "<<<") &&
        (R.AsFunction ? Unit.spaceOf(*R.AsFunction)
                      : Unit.spaceOf(R.Body.front())) != ExecutionSpace::Host)
      Routines.push_back(R);
  for (const Function &Lambda : File.outline().AnnotatedLambdas)
    if (const Function *Around = File.functionOf(*Lambda.Name);
        Around &&
        (Unit.spaceOf(*Around) == ExecutionSpace::Host ||
         mentions(Around->tokens(), "<<<")) &&
        !Lambda.Name->previous().is("=") &&
        Unit.spaceOf(Lambda) != ExecutionSpace::Host)
      Routines.push_back({&File, Lambda.Name, {}, contentsOf(*Lambda.Body)});
}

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

const EventReader &Synchronization::readerOf(const SyntaxFile &File) {
  return Readers.try_emplace(&File, File, Unit).first->second;
}

SmallVector<Routine, 1> Synchronization::calleesOf(const Token &Name,
                                                   const SyntaxFile &File) {
  if (!Name.previous().isOneOf({".", "->"}) || !Name.next().is("("))
    return calleesAt(Name, File, Unit);
  auto [Entry, IsNew] = Methods.try_emplace(Name.Text);
  if (IsNew)
    Entry->second = calleesAt(Name, File, Unit);
  return Entry->second;
}

using Kinds = std::bitset<8>;

static Kinds kindsOf(ArrayRef<Event> Events) {
  Kinds Found;
  for (const Event &E : Events)
    Found.set(static_cast<int>(E.What));
  return Found;
}

/// The function that \p R is another name for: as an alias, or by handing on
/// a pack of arguments.
static const Token *forwardedBy(const Routine &R) {
  TokenRange Body = R.Body;
  if (!Body.empty() && Body.front().is("return"))
    Body = Body.drop_front();
  while (Body.size() > 1 && (Body[0].is("::") || Body[1].is("::")))
    Body = Body.drop_front();
  if (Body.empty() || !Body.front().isIdentifier())
    return nullptr;
  if (Body.size() == 1)
    return R.isMacro() && R.Name->next().Range.Begin != R.Name->Range.End
               ? Body.begin()
               : nullptr;
  const std::optional<Call> C = parseCall(Body.front());
  return C && C->Close + 2 >= Body.end() && C->Arguments.size() == 1 &&
                 C->Close->previous().isOneOf({"...", "__VA_ARGS__"}) &&
                 splitList(R.Parameters).Items.size() == 1
             ? C->Name
             : nullptr;
}

/// Where the arguments were written whose list opens \p Text. Of one that
/// mixes the words of a macro and of its \p Use, it takes the latter.
static SmallVector<TokenRange, 4> writtenArguments(ArrayRef<Word> Text,
                                                   TokenRange Use) {
  SmallVector<TokenRange, 4> Arguments;
  TokenRange Argument;
  int Depth = 0;
  for (const Word &W : Text.drop_front()) {
    const Token *Piece = W.Pieces.front();
    if (Depth == 0 && (W.Text == "," || W.Text == ")")) {
      if (!Argument.empty())
        Arguments.push_back(std::exchange(Argument, {}));
      if (W.Text == ")")
        break;
      continue;
    }
    Depth += (W.Text == "(") - (W.Text == ")");
    if (Piece == Argument.end())
      Argument = {Argument.begin(), Piece + 1};
    else if (Argument.empty() ||
             (holds(Use, *Piece) && !holds(Use, Argument.front())))
      Argument = *Piece;
  }
  return Arguments;
}

void Synchronization::addPasted(Call Use, const Routine &In, Summary &Into) {
  // The macro may give only the name.
  if (const Token &Next = Use.Close->next(); Next.is("(") && Next.partner())
    Use.Close = Next.partner();
  const TokenRange Written = tokensFrom(*Use.Name, *Use.Close);
  const Words Text = Expander(Unit).expand(toWords(Written));
  for (size_t Index = 0; Index + 1 < Text.size(); ++Index) {
    if (!Text[Index].IsPasted || Text[Index + 1].Text != "(")
      continue;
    Use.Arguments =
        writtenArguments(ArrayRef(Text).drop_front(Index + 1), Written);
    const StringRef Name = PastedNames.insert(Text[Index].Text).first->getKey();
    if (const std::optional<Event> E =
            readerOf(*In.File).ofCall(Use, Name, /*IsHelper=*/false))
      Into.Events.push_back(*E);
  }
}

void Synchronization::addCall(const Token &Name, const Routine &In,
                              Summary &Into) {
  const SmallVector<Routine, 1> Callees = calleesOf(Name, *In.File);
  if (Callees.empty())
    return;
  const SmallVector<TokenRange, 4> Arguments = argumentsAt(Name);
  const size_t First = Into.Events.size();
  const std::optional<Call> C = parseCall(Name);
  if (C && Callees[0].isMacro() && mentions(Callees[0].Body, "##"))
    addPasted(*C, In, Into);
  auto InAll = Kinds().set();
  for (const Routine &Callee : Callees)
    if (!Callee.Name->previous().is("~"))
      InAll &= kindsOf(summaryOf(Callee).Events);
  for (const Routine &Callee : Callees) {
    if (const Token *Target = C ? forwardedBy(Callee) : nullptr)
      if (const std::optional<Event> E = readerOf(*In.File).ofCall(
              *C, Target->Text, Target->previous(2).is("hipshift"))) {
        Into.Events.push_back(*E);
        continue;
      }
    const Token *Block = Name.enclosing();
    const bool Destroys = Callee.Name->previous().is("~") && Block &&
                          Block->is("{") && Block->partner();
    const Summary &Inner = summaryOf(Callee);
    for (Event E : Inner.Events) {
      // A lock that the callee releases is its own affair.
      if (!E.isMeeting() &&
          llvm::any_of(Inner.Sections, [&](const CriticalSection &S) {
            return S.Taken.Object == E.Object;
          }))
        continue;
      E.At = Destroys ? Block->partner() : &Name;
      if (E.isMeeting() || E.What == Wait)
        E.IsDoubtful |= !Destroys && !InAll[static_cast<int>(E.What)];
      const StringRef Root = E.Operand.empty() ? ""
                             : E.isMeeting()   ? E.Operand.front().Text
                                               : E.Object;
      const std::optional<unsigned> Index = Callee.parameterIndex(Root);
      if (Index && *Index < Arguments.size()) {
        E.Operand = Arguments[*Index];
        if (!E.isMeeting())
          E.Object = objectOf(E.Operand, *In.File);
        else if (!E.Mask)
          E.Mask = constantOf(E.Operand, *In.File, Unit);
      } else {
        E.Operand = C && !E.isMeeting()
                        ? tokensFrom(startOfPostfix(Name), *C->Close)
                        : TokenRange();
      }
      // One of each will do, and keeps deep call chains short.
      if (llvm::none_of(ArrayRef(Into.Events).drop_front(First),
                        [&](const Event &Earlier) {
                          return std::tie(Earlier.What, Earlier.At,
                                          Earlier.Object, Earlier.Mask) ==
                                 std::tie(E.What, E.At, E.Object, E.Mask);
                        }))
        Into.Events.push_back(E);
    }
  }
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
             Old.What != Write && !(Old.What == Lock && E.IsDoubtful);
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
        return Other.What == Write && Other.Object == E.Object &&
               Other.At >= E.At;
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
            Draw && Draw->Object != E.Object &&
            llvm::none_of(Into.within({Draw->At, L.Keyword}),
                          [&](const Event &Other) {
                            return Other.What == Write &&
                                   Other.Object == E.Object;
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
      (In.AsFunction && Unit.canExpandTo(In.AsFunction->Head, "__global__"));
  for (auto [Index, Taken] : llvm::enumerate(Into.Events)) {
    if (Taken.What != Lock ||
        (!Into.Sections.empty() && Taken.At <= Into.Sections.back().Last))
      continue;
    const ArrayRef<Event> Later = ArrayRef(Into.Events).drop_front(Index + 1);
    const auto LastOf = [&](auto Releases) {
      const Token *Last = nullptr;
      SmallVector<Event> Held{Taken};
      for (const Event &E : Later) {
        if (Last && (E.isMeeting() || E.What == Wait))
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

const Summary &Synchronization::summaryOf(const Routine &R) {
  // A recursive call sees an empty summary.
  if (auto [Entry, IsNew] = Summaries.try_emplace(R.Name); !IsNew)
    return Entry->second;
  Summary Found;
  const EventReader &Reader = readerOf(*R.File);
  for (const Token *T = R.Body.begin();
       (T = &skipDirectives(*T)) < R.Body.end(); ++T) {
    if (const std::optional<Routine> Lambda = lambdaNamed(*T, *R.File)) {
      T = Lambda->Body.end();
      continue;
    }
    const size_t First = Found.Events.size();
    addCall(*T, R, Found);
    if (Found.Events.size() == First)
      if (const std::optional<Event> E = Reader.at(*T))
        Found.Events.push_back(*E);
    for (Event &E : llvm::drop_begin(Found.Events, First))
      if (E.What == Write && !E.IsDoubtful) {

        E.IsPerThread |=
            Threads.variationOf(E.Operand, *R.File) >= Varies::ByWarp;
      } else if ((E.What == Lock || E.What == Wait) &&
                 Threads.isForOneThread(*T, R)) {
        E.What = Read;
      }
  }
  std::ranges::stable_sort(Found.Events, {}, &Event::At);
  if (!Found.Events.empty()) {
    for (const Loop &L : llvm::reverse(Threads.flowOf(R.Body).Loops))
      classify(L, R, Found);
    findSections(R, Found);
  }
  return Summaries[R.Name] = std::move(Found);
}

bool Synchronization::runsInOneThread(const Routine &R, unsigned Depth) {
  if (!R.AsFunction || Depth > 3)
    return false;
  const auto Calls = callsOf(*R.AsFunction, Unit);
  return !Calls.empty() && llvm::all_of(Calls, [&](auto Site) {
    const auto [File, Name] = Site;
    for (const Launch &L : File->launches())
      if (L.Open.begin() == Name + 1)
        return L.Configuration.Items.size() > 1 &&
               constantOf(L.Configuration.Items[1], *File, Unit) == 1;
    const Function *F = Name->InDirective ? nullptr : File->functionOf(*Name);
    if (!F)
      return false;
    const Routine Caller{File, F->Name, {}, contentsOf(*F->Body), F};
    return Threads.isForOneThread(*Name, Caller) ||
           runsInOneThread(Caller, Depth + 1);
  });
}

void insertBefore(const Token &Next, const Twine &Statement,
                  const SyntaxFile &File, Fix &Into) {
  const SourceFile &Source = File.source();
  const unsigned At = Next.Range.Begin;
  const StringRef Indent = Source.indentationAt(At);
  if (Next.InDirective || Source.lineAt(At).Begin + Indent.size() != At)
    Into.insert(At, Statement + " ");
  else
    Into.insert(At, Statement + "\n" + Indent);
}

static bool endsLine(const Token &T, const SyntaxFile &File) {
  const Span Line = File.source().lineAt(T.Range.Begin);
  return !T.InDirective && T.next().Range.Begin >= Line.End &&
         !File.source().text({T.Range.End, Line.End}).contains("/*");
}

void insertAfter(const Token &Last, const Twine &Statement,
                 const Token &Aligned, const SyntaxFile &File, Fix &Into) {
  const SourceFile &Source = File.source();
  const Span Line = Source.lineAt(Last.Range.Begin);
  if (endsLine(Last, File))
    Into.insert(Line.Begin + Source.text(Line).rtrim("\r\n").size(),
                "\n" + Source.indentationAt(Aligned.Range.Begin) + Statement);
  else
    Into.insert(Last.Range.End, " " + Statement);
}

std::optional<Fix> reconverge(const Loop &L, const SyntaxFile &File) {
  constexpr StringLiteral Marker = "HIPSHIFT_RECONVERGE";
  if (L.Body.empty() || L.Body.front().next().is(Marker))
    return std::nullopt;
  Fix Remedy;
  const Token &First = L.Body.front();
  const SourceFile &Source = File.source();
  const bool HasOwnLine =
      !First.InDirective &&
      Source.position(First.Range.Begin).Line >
          Source.position(First.previous().Range.Begin).Line;
  const Token &Next = skipDirectives(First.next());
  if (First.is("{") && !Next.is("}") && endsLine(First, File))
    insertAfter(First, Marker + ";", Next, File, Remedy);
  else if (First.is("{"))
    insertBefore(First.next(), Marker + ";", File, Remedy);
  else if (HasOwnLine)
    Remedy
        .insert(First.previous().Range.End,
                " {\n" + Source.indentationAt(First.Range.Begin) + Marker + ";")
        .insert(L.Body.back().Range.End,
                "\n" + Source.indentationAt(L.Keyword->Range.Begin) + "}");
  else
    Remedy.wrap(L.Body, "{ " + Marker + "; ", " }");
  return Remedy.include(LockstepHeader);
}

} // namespace hipshift::warp
