//===- Events.cpp - How threads act on each other -------------------------===//

#include "Rules/Warp/Detail/Events.h"
#include "Rules/Warp/Detail/Divergence.h"
#include "Syntax/Keywords.h"

namespace hipshift::warp {

using enum Event::Kind;

const Token *nameIn(TokenRange Address) {
  const Token *Found = nullptr;
  for (const Token *T = Address.begin(); T < Address.end();
       T = &T->afterGroup()) {
    const Token *Close =
        T->isIdentifier() ? findClosingAngle(T->next()) : nullptr;
    if (T->isOneOf({"+", "-"}) && Found)
      break;
    if (Close)
      T = Close;
    else if (T->isOneOf({"(", "{"}) && T->isOpening() && !Found &&
             !T->partner()->previous().isOneOf({"*", "&"}))
      Found = nameIn(contentsOf(*T));
    else if (T->isIdentifier() && !T->next().is("::") &&
             (!Found || T->previous().isOneOf({".", "->"})))
      Found = T;
  }
  return Found;
}

bool isSameWord(const Event &A, const Event &B) {
  const auto Words = [](TokenRange Address) {
    SmallVector<StringRef> Found;
    for (const Token *T = nameIn(Address); T && T < Address.end(); ++T)
      if (T->isIdentifier() || (llvm::isDigit(T->Text.front()) && !T->is("0")))
        Found.push_back(T->Text);
    return Found;
  };
  return A.Object == B.Object && Words(A.Operand) == Words(B.Operand);
}

StringRef objectOf(TokenRange Address, const SyntaxFile &File) {
  const Token *Name = nameIn(Address);
  // A local pointer or reference stands for what it was given.
  while (const std::optional<Declaration> D =
             Name ? nearestDeclaration(*Name, File) : std::nullopt) {
    const bool Refers = !D->Pointers.empty() || mentions(D->Type, "auto") ||
                        mentions(D->Type, "atomic_ref");
    const Token *Target =
        nameIn(D->Name->next().isOneOf({"(", "{"}) ? contentsOf(D->Name->next())
                                                   : D->Value);
    if (!D->IsLocal || !Refers || !Target || Target >= Name ||
        Target->is(Name->Text))
      break;
    Name = Target;
  }
  return Name ? Name->Text : "";
}

EventReader::EventReader(const SyntaxFile &File, const TranslationUnit &Unit)
    : File(File), Unit(Unit) {
  SmallVector<const SyntaxFile *> Files = Unit.tree().reachableFrom(File);
  Files.push_back(&Unit.root());
  SmallVector<StringRef> Types{"volatile", "atomic", "atomic_ref"};
  for (size_t Index = 0; Index < Types.size(); ++Index)
    for (const SyntaxFile *In : Files)
      for (const Token *Use : In->uses(Types[Index])) {
        const Token *First = Use;
        while (!First->previous().isEnd() &&
               !First->previous().isOneOf({";", "{", "}"}))
          --First;
        for (const Token *T = First; !T->isEnd() && !T->isOneOf({";", "{"}) &&
                                     !Use->previous().Text.contains("asm");
             ++T)
          if (T->isIdentifier() && Suspects.insert(T->Text).second &&
              Index < 3 &&
              (T->previous().is("using") ||
               (First->is("typedef") && T->next().is(";"))))
            Types.push_back(T->Text);
      }
}

bool EventReader::isDeclaredWith(
    const Token &Name, llvm::function_ref<bool(const Token &)> Test) const {
  const std::optional<Declaration> Local = nearestDeclaration(Name, File);
  const auto Passes = [&](const Declaration &D) {
    if (Local ? D.Name != Local->Name : D.IsLocal)
      return false;
    const TokenRange Type =
        mentions(D.Type, "auto") &&
                (mentions(D.Pointers, "&") || mentions(D.Pointers, "*") ||
                 mentions(D.Value, "<") || mentions(D.Value, "::"))
            ? D.Value
            : D.Type;
    return llvm::any_of(D.Pointers, Test) ||
           llvm::any_of(Type, [&](const Token &Word) {
             return Test(Word) ||
                    (Word.isIdentifier() && !isBuiltinType(Word) &&
                     llvm::any_of(Unit.declarations(Word.Text),
                                  [&](const Declaration &Alias) {
                                    return Alias.What ==
                                               Declaration::Kind::TypeAlias &&
                                           llvm::any_of(Alias.Type, Test);
                                  }));
           });
  };
  return Local ? Passes(*Local)
               : llvm::any_of(Unit.declarations(Name.Text), Passes);
}

/// The object of the member function that \p C calls, if it calls one.
static TokenRange receiverOf(const Call &C) {
  return C.Name->previous().isOneOf({".", "->"})
             ? TokenRange(&startOfPostfix(C.Name->previous(2)), C.Name - 1)
             : TokenRange();
}

Event EventReader::ofGroup(const Token &Name, TokenRange Group) const {
  const auto Has = [&](auto Test) {
    return llvm::any_of(Group, Test) ||
           llvm::any_of(definitionOf(Group, File), Test) ||
           isDeclaredWith(Group.back(), Test);
  };
  const bool IsTile = Has([](const Token &T) {
    return T.Text.contains("tile") || T.Text.contains("coalesced");
  });
  if (!IsTile && Has([](const Token &T) {
        return T.isOneOf(
            {"thread_block", "this_thread_block", "grid_group", "this_grid"});
      }))
    return {Barrier, &Name, Name.Text};
  const bool IsWarp = IsTile && Has([](const Token &T) { return T.is("32"); });
  return {Collective, &Name, Name.Text,
          IsWarp || !IsTile ? TokenRange() : Group,
          IsWarp ? std::optional(UINT32_MAX) : std::nullopt};
}

/// Whether \p Name is one of CUB's classes such as BlockScan.
static bool isCubClass(const Token &Name, StringRef Level) {
  StringRef Rest = Name.Text;
  return Rest.consume_front(Level) &&
         llvm::is_contained({"Reduce", "Scan", "RadixSort", "MergeSort",
                             "Exchange", "Histogram"},
                            Rest);
}

std::optional<Event> EventReader::meeting(const Call &C, StringRef Callee,
                                          bool IsHelper) const {
  const Token &Name = *C.Name;
  // Both CUDA's `__shfl_sync` and our `shfl_sync`.
  const StringRef Plain = Callee.ltrim('_');
  const bool IsIntrinsic = Callee.starts_with("__") || IsHelper;
  if (IsIntrinsic && Plain.starts_with("syncthreads"))
    return Event{Barrier, &Name, Callee};
  if (IsIntrinsic && (Plain == "syncwarp" || Plain.ends_with("_sync"))) {
    if (C.Arguments.empty())
      return Event{Collective, &Name, Plain, {}, UINT32_MAX};
    return Event{Collective, &Name, Plain, C.Arguments[0],
                 constantOf(C.Arguments[0], File, Unit)};
  }
  const bool IsWarpOperation =
      Plain.starts_with("shfl") || Plain.starts_with("match_") ||
      llvm::is_contained({"ballot", "any", "all"}, Plain);
  if ((IsIntrinsic && IsWarpOperation) || Name.Text.starts_with("WARP_SHFL") ||
      Name.is("WARP_BALLOT"))
    return Event{Collective, &Name, Plain};
  if (const TokenRange Group = receiverOf(C); !Group.empty())
    return Name.is("sync") || (IsWarpOperation && !C.Arguments.empty())
               ? std::optional(ofGroup(Name, Group))
               : std::nullopt;
  if (Name.isOneOf({"sync", "reduce", "inclusive_scan", "exclusive_scan"}) &&
      Name.previous().is("::") &&
      !Name.previous(2).isOneOf({"std", "thrust"}) && !C.Arguments.empty() &&
      !C.Arguments[0].empty())
    return ofGroup(Name, C.Arguments[0]);
  for (auto [Level, What] : {std::pair("Block", Barrier), {"Warp", Collective}})
    if (const auto Test = [&](const Token &T) { return isCubClass(T, Level); };
        Test(Name) || (C.Close->next().is(".") && isDeclaredWith(Name, Test)))
      return Event{What, &Name, Name.Text};
  return std::nullopt;
}

static bool isResultUsed(const Call &C) {
  const Token &Before = startOfPostfix(*C.Name).previous();
  return !Before.isOneOf({";", "{", "}", ")", "else", "do"}) &&
         !Before.isEnd() &&
         !(Before.InDirective && Before.previous().is("define"));
}

/// A compare-and-swap takes a lock if it expects a fixed value. One that
/// expects what it has read always makes progress, unless the loop can skip it.
Event EventReader::ofExchange(const Call &C, TokenRange Address,
                              TokenRange Expected) const {
  Event E{TryLock, C.Name, objectOf(Address, File), Address};
  const auto IsRead = [&](const Token &T) {
    const std::optional<Declaration> D = nearestDeclaration(T, File);
    // A member counts if a statement assigns it what a local variable holds.
    if (!D || !D->IsLocal)
      return llvm::any_of(File.uses(T.Text), [&](const Token *Use) {
        if (!Use->previous().isOneOf({";", "{", "}"}) || !Use->next().is("="))
          return false;
        const std::optional<Declaration> Value =
            nearestDeclaration(Use->next(2), File);
        return Value && Value->IsLocal &&
               Value->What == Declaration::Kind::Variable;
      });
    if (D->What != Declaration::Kind::Variable)
      return false;
    return llvm::none_of(File.uses(T.Text), [&](const Token *Use) {
      return D->isVisibleAt(*Use) && Use->next().is("=") &&
             Use->next(3).isOneOf({";", ")"}) &&
             !nearestDeclaration(Use->next(2), File) &&
             (Use != D->Name || definitionOf(T, File).begin() != &T);
    });
  };
  if (llvm::none_of(Expected, IsRead))
    return E;
  E.IsDoubtful = true;
  const Token *Start = &startOfPostfix(*C.Name);
  const Token *Block = Start->enclosing();
  while (Block && !Block->is("{"))
    Block = Block->enclosing();
  const Token &Before =
      Start->previous(Start->previous().isOneOf({"!", "("}) ? 2 : 1);
  const bool IsInIf =
      Block && Block->previous().is(")") && Block->previous().partner() &&
      Block->previous().partner()->previous().is("if") &&
      llvm::any_of(contentsOf(*Block->previous().partner()),
                   [&](const Token &T) {
                     return T.isIdentifier() && mentions(Expected, T.Text);
                   });
  const Token *Test = Start->enclosing();
  // `version = *p & ~1` expects the lock's bit to be clear.
  const bool IsMasked =
      Expected.size() == 1 &&
      llvm::any_of(File.uses(Expected[0].Text), [&](const Token *Use) {
        const TokenRange Value = expressionFrom(Use->next());
        return Use < Start && Block && Use > Block && Use->next().is("=") &&
               mentions(Value, "~") && !mentions(Value, "|");
      });
  const bool CanBeSkipped =
      Before.is("||") || IsInIf || mentions(Expected, "~") || IsMasked ||
      (Before.is("&&") && Test && Test->previous().is("if")) ||
      (Block && mentions({Block, Start}, "continue"));
  if (!CanBeSkipped)
    E.What = Update;
  return E;
}

std::optional<Event> EventReader::atomic(const Call &C,
                                         StringRef Callee) const {
  TokenRange Address = receiverOf(C);
  ArrayRef<TokenRange> Values = C.Arguments;
  StringRef Name = Callee;
  if (Address.empty()) {
    if (Values.empty() ||
        !(Name.consume_front("atomic") || Name.consume_front("__atomic_") ||
          llvm::is_contained({"__ldcv", "__ldcg", "__stcg", "__stwt"}, Callee)))
      return std::nullopt;
    Address = Values.consume_front();
    Name.consume_front("_");
  } else if (!Name.starts_with("fetch_") &&
             !Name.starts_with("compare_exchange") &&
             !Name.starts_with("test_and") && Name != "exchange" &&
             !isDeclaredWith(
                 Address.back(),
                 [](const Token &T) { return T.Text.starts_with("atomic"); }) &&
             !mentions(Address, "atomic_ref") &&
             !C.Name->isOneOf({"load", "store"})) {
    return std::nullopt;
  }
  Name.consume_front("fetch_");
  const std::string Operation = Name.ltrim('_').split('_').first.lower();
  const auto Is = [&](std::initializer_list<StringRef> Names) {
    return llvm::is_contained(Names, Operation);
  };
  Event E{Update, C.Name, objectOf(Address, File), Address};
  const bool ChangesNothing = (Is({"add", "or"}) && !Values.empty() &&
                               constantOf(Values[0], File, Unit) == 0) ||
                              (Is({"cas"}) && Values.size() == 2 &&
                               File.text(Values[0]) == File.text(Values[1]));
  if (Is({"load", "ldcv", "ldcg"}) || Name == "test" || ChangesNothing)
    E.What = Read;
  else if (Is({"wait"}))
    E.What = Wait;
  else if (Is({"notify"}))
    return std::nullopt;
  else if (Is({"store", "clear", "stcg", "stwt"}) || !isResultUsed(C))
    E.What = Write;
  else if (Is({"cas", "compare"}) && !Values.empty())
    return ofExchange(C, Address, Values[0]);
  else if (Is({"exch", "exchange", "or", "and", "test"}) ||
           (Is({"max", "min"}) && !Values.empty() &&
            constantOf(Values[0], File, Unit)))
    E.What = TryLock;
  return E;
}

std::optional<Event> EventReader::access(const Token &Name) const {
  const Token *After = &Name.next();
  while (After->is("["))
    After = &After->afterGroup();
  const Token *First = &startOfPostfix(Name);
  // A macro's `*(word)`
  if (First->previous().partner() == After && First->previous(2).is("*")) {
    --First;
    ++After;
  }
  // `*(volatile int *)flag` and `((volatile int *)flags)[i]`
  bool IsCast = false;
  for (const Token *T = First - 1; T->isOneOf({"(", "&", ")", ">"}); --T) {
    const Token *Open = T->is(">")   ? findOpeningAngle(*T)
                        : T->is(")") ? T->partner()
                                     : nullptr;
    if (T->isOneOf({")", ">"})) {
      IsCast = Open && mentions({Open, T}, "volatile");
      break;
    }
  }
  // `*(volatile int *)(flags + 1)`
  if (IsCast && After->isOneOf({"+", "-"}) && First->previous().is("(") &&
      First->previous().partner())
    After = First->previous().partner();
  while (IsCast && (After->is("[") ||
                    (After->is(")") &&
                     !isStatementKeyword(After->partner()->previous()))))
    After = &After->afterGroup();
  if (After->isOneOf({".", "->", "(", "::"}) || After->isIdentifier())
    return std::nullopt;
  const auto IsShared = [&](const Token &T) {
    return Suspects.contains(T.Text) &&
           isDeclaredWith(T, [](const Token &Word) {
             return Word.isOneOf({"volatile", "atomic", "atomic_ref"});
           });
  };
  const bool Stores = isAssignment(*After) || After->isOneOf({"++", "--"}) ||
                      First->previous().isOneOf({"++", "--"});
  const bool IsInMemory =
      After != &Name + 1 || First != &Name || First->previous().is("*");
  const bool IsSeen =
      IsCast || IsShared(Name) || (First != &Name && IsShared(*First));
  // A plain `*lock = 0` releases a lock too.
  const bool Resets =
      After->is("=") && After->next(2).is(";") &&
      (After->next().isOneOf({"0", "0u", "false"}) ||
       (After->next().isIdentifier() &&
        constantOf(After->next(), File, Unit))) &&
      (IsInMemory ||
       !nearestDeclaration(Name, File).value_or(Declaration{}).IsLocal ||
       isDeclaredWith(Name, [](const Token &T) {
         return T.isOneOf({"__shared__", "&"});
       }));
  if (!(IsSeen || Resets) || isDeclaration(Name, File) ||
      (!Stores && !IsCast &&
       (First->previous().is("&") ||
        (!IsInMemory &&
         isDeclaredWith(Name, [](const Token &T) { return T.is("*"); })))))
    return std::nullopt;
  return Event{Stores ? Write : Read, &Name, objectOf(Name, File),
               {First, After},        {},    !IsSeen};
}

std::optional<Event> EventReader::assembly(const Token &Text) const {
  const auto Has = [&](StringRef Part) { return Text.Text.contains(Part); };
  const Token *Open = Text.enclosing();
  if (!Open || !(Open->previous().Text.contains("asm") ||
                 Open->previous(2).Text.contains("asm")))
    return std::nullopt;
  if (Has("bar.sync 0") || Has("barrier.sync 0"))
    return Event{Barrier, &Text, "bar.sync"};
  if (Has(".sync") && !Has("bar.sync") && !Has("barrier.sync"))
    return Event{Collective, &Text, "asm"};
  const Token *Address = llvm::find_if(contentsOf(*Open), [](const Token &T) {
    return T.is("\"l\"") && T.next().is("(");
  });
  if (Address == Open->partner())
    return std::nullopt;
  const TokenRange Operand = contentsOf(Address->next());
  const bool IsOrdered = Has(".volatile") || Has(".acquire") ||
                         Has(".release") || Has(".relaxed") || Has(".cg");
  if (Has("atom."))
    return Event{Has(".cas") || Has(".exch") ? TryLock : Update, &Text,
                 objectOf(Operand, File), Operand};
  if (Has("red.") || IsOrdered)
    return Event{Has("ld.") ? Read : Write, &Text, objectOf(Operand, File),
                 Operand};
  return std::nullopt;
}

std::optional<Event> EventReader::at(const Token &T) const {
  if (T.What == Token::Kind::String)
    return assembly(T);
  if (!T.isIdentifier() || isStatementKeyword(T) || isBuiltinType(T) ||
      isSpecifier(T))
    return std::nullopt;
  const std::optional<Call> C = parseCall(T);
  return C ? ofCall(*C, T.Text, T.previous(2).is("hipshift")) : access(T);
}

std::optional<Event> EventReader::ofCall(const Call &C, StringRef Callee,
                                         bool IsHelper) const {
  const std::optional<Event> Meeting = meeting(C, Callee, IsHelper);
  return Meeting ? Meeting : atomic(C, Callee);
}

} // namespace hipshift::warp
