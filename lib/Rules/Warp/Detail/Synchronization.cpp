//===- Synchronization.cpp - A routine's events, with its callees' --------===//

#include "Rules/Warp/Detail/Synchronization.h"
#include "Syntax/Expander.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <bitset>

namespace hipshift::warp {

using enum Event::Kind;

SmallVector<Event> Summary::within(TokenRange Tokens) const {
  return llvm::filter_to_vector(
      Events, [&](const Event &E) { return holds(Tokens, *E.At); });
}

static bool namesDeviceCode(const SyntaxFile *File) {
  constexpr StringLiteral Words[] = {
      "__device__", "__global__", "__threadfence", "__syncthreads",
      "__syncwarp", "atomicAdd",  "atomicCAS",     "atomicExch",
      "cuda",       "hipshift",   "threadIdx"};
  return llvm::any_of(
      Words, [&](StringRef Word) { return !File->uses(Word).empty(); });
}

/// Whether code for the device names \p R, which lies in another file.
static bool isNamedByDeviceCode(const Routine &R, const TranslationUnit &Unit) {
  return llvm::any_of(
      Unit.tree().compiledWith(*R.File), [&](const SyntaxFile *File) {
        return llvm::any_of(File->uses(R.Name->Text), [&](const Token *Use) {
          const Function *Around = File->functionOf(*Use);
          return namesDeviceCode(File) &&
                 (!Around || Unit.spaceOf(*Around) != ExecutionSpace::Host ||
                  mentions(Around->tokens(), "__device__"));
        });
      });
}

Synchronization::Synchronization(RuleContext &Ctx)
    : Threads(Ctx.unit()), Unit(Ctx.unit()) {
  const SyntaxFile &File = Ctx.file();
  const bool SeesDeviceCode =
      namesDeviceCode(&File) ||
      llvm::any_of(Unit.tree().reachableFrom(File), namesDeviceCode);
  for (const Routine &R : routinesOf(File)) {
    if (R.Body.empty() || !Ctx.isOpen(R.Body.front()) ||
        mentions(R.Body, "<<<"))
      continue;
    const ExecutionSpace Space = R.AsFunction ? Unit.spaceOf(*R.AsFunction)
                                              : Unit.spaceOf(R.Body.front());
    // In a plain C++ library, every macro's side is unknown, and many a
    // function's.
    if (Space == ExecutionSpace::Unknown
            ? SeesDeviceCode || isNamedByDeviceCode(R, Unit)
            : Space != ExecutionSpace::Host)
      Routines.push_back(R);
  }
  for (const Function &Lambda : File.outline().AnnotatedLambdas)
    if (const Function *Around = File.functionOf(*Lambda.Name);
        Around &&
        (Unit.spaceOf(*Around) == ExecutionSpace::Host ||
         mentions(Around->tokens(), "<<<")) &&
        !Lambda.Name->previous().is("=") &&
        Unit.spaceOf(Lambda) != ExecutionSpace::Host)
      Routines.push_back({&File, Lambda.Name, {}, contentsOf(*Lambda.Body)});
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

/// Whether \p R is a macro that ends with the head of a loop or an `if`.
static bool endsInHead(const Routine &R) {
  const Token *Open =
      R.isMacro() && !R.Body.empty() ? R.Body.back().partner() : nullptr;
  return Open && conditionOf(Open->previous()) == Open &&
         !mentions(R.Body, "do");
}

/// The statement that follows such a macro at \p Use.
static TokenRange controlledBy(const Token &Use, const Routine &Callee) {
  if (!endsInHead(Callee))
    return {};
  return statementFrom(Use.next().is("(") && !Callee.Parameters.empty()
                           ? Use.next().afterGroup()
                           : Use.next());
}

static bool leavesBlockOpen(const Routine &R) {
  return R.isMacro() && llvm::any_of(R.Body, [](const Token &T) {
           return T.is("{") && !T.partner();
         });
}

ArrayRef<Loop> Synchronization::loopsOf(const Routine &R) {
  const auto [Entry, IsNew] = Loops.try_emplace(R.Name);
  std::vector<Loop> &Found = Entry->second;
  if (!IsNew)
    return Found;
  Found = Threads.flowOf(R.Body).Loops;
  for (const Token &Name : R.Body) {
    const bool IsCall = Name.next().is("(") && Name.next().isOpening();
    for (const Routine &Callee :
         IsCall ? calleesOf(Name, *R.File) : SmallVector<Routine, 1>()) {
      const ControlFlow &Inner = Threads.flowOf(Callee.Body);
      const auto RepeatsArgument = [&](const Loop &L) {
        return !runsOnce(L) && !isCounted(L, Inner) &&
               (endsInHead(Callee) ||
                llvm::any_of(L.Condition, [&](const Token &T) {
                  return T.isIdentifier() &&
                         (Callee.isMacro() || T.next().is("(")) &&
                         Callee.parameterIndex(T.Text);
                }));
      };
      if (llvm::none_of(Inner.Loops, RepeatsArgument))
        continue;
      const TokenRange Use = tokensFrom(Name, *Name.next().partner()),
                       Body = controlledBy(Name, Callee);
      Found.push_back(
          {&Name, {&Name, Body.empty() ? Use.end() : Body.end()}, Use, Body});
      break;
    }
  }
  std::ranges::sort(Found, {}, &Loop::Keyword);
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
    const bool IsInBlock = Block && Block->is("{") && Block->partner();
    const Summary &Inner = summaryOf(Callee);
    for (Event E : Inner.Events) {
      // A lock that the callee releases is its own affair.
      if (!E.isMeeting() &&
          llvm::any_of(Inner.Sections, [&](const CriticalSection &S) {
            return S.Taken.Object == E.Object;
          }))
        continue;
      const bool Destroys = Callee.Name->previous().is("~") || E.IsAtBlockEnd;
      E.IsAtBlockEnd = Destroys && !Block && In.isMacro();
      E.At = Destroys && IsInBlock ? Block->partner() : &Name;
      if (const TokenRange Controlled =
              E.What == Write ? controlledBy(Name, Callee) : TokenRange();
          !Controlled.empty())
        E.At = &Controlled.back();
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
  if (leavesBlockOpen(R)) {
    // Another macro ends the loop that this one starts.
    for (Event &E : Found.Events)
      if (E.What == TryLock && !Threads.flowOf(R.Body).Loops.empty())
        E.What = Lock;
  } else if (!Found.Events.empty()) {
    for (const Loop &L : llvm::reverse(loopsOf(R)))
      classify(L, R, Found);
    if (!endsInHead(R) &&
        llvm::none_of(Found.Events, std::mem_fn(&Event::IsAtBlockEnd)))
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

} // namespace hipshift::warp
