//===- Handovers.cpp - Arriving at barriers, and waiting there ------------===//

#include "Rules/Warp/Detail/Handovers.h"
#include "Ptx/Parser.h"
#include "Syntax/Expander.h"

namespace hipshift::warp {

using enum Handover::Kind;

bool Handover::mayShareBarrier(const Handover &Other) const {
  return What == Other.What &&
         (!Number || !Other.Number || Number == Other.Number) &&
         (!Variable || !Other.Variable || Variable == Other.Variable);
}

bool mayHaveHandovers(const TranslationUnit &Unit) {
  return llvm::any_of(Unit.files(), [](const SyntaxFile *File) {
    const StringRef Text = File->source().text();
    return Text.contains("barrier") || Text.contains("bar.") ||
           Text.contains("pipeline") || Text.contains("latch");
  });
}

Handovers::Handovers(const TranslationUnit &Unit, Synchronization &Sync)
    : Unit(Unit), Sync(Sync),
      SharesPipelines(llvm::any_of(Unit.files(), [](const SyntaxFile *File) {
        return !File->uses("pipeline_shared_state").empty() ||
               !File->uses("thread_scope_block").empty();
      })) {}

/// What the PTX instruction \p I does, and which of its arguments names the
/// barrier.
static std::optional<std::pair<Handover, unsigned>>
classify(const ptx::Instruction &I) {
  const auto Has = [&](StringRef Modifier) {
    return llvm::is_contained(I.Modifiers, Modifier);
  };
  if ((I.Opcode == "bar" || I.Opcode == "barrier") && !Has("warp") &&
      !Has("cluster")) {
    const bool IsCounted = I.Arguments.size() > (Has("red") ? 3U : 1U);
    return {
        {{IsCounted ? Named : WholeBlock, true, !Has("arrive")}, Has("red")}};
  }
  const bool Arrives = Has("arrive") || Has("arrive_drop");
  const bool Waits = Has("test_wait") || Has("try_wait");
  if (I.Opcode == "mbarrier" && (Arrives || Waits))
    return {{{InMemory, Arrives, Waits}, 1}};
  if (I.Opcode == "cp" && Has("noinc"))
    return {{{InMemory, true, false}, 0}};
  return std::nullopt;
}

/// Adds those of the asm statement that \p Open starts.
static void addAssembly(const Token &Open, const TranslationUnit &Unit,
                        std::vector<Handover> &Into) {
  const TokenRange Inside = contentsOf(Open);
  const TokenRange Template =
      Inside.take_until([](const Token &T) { return T.isOneOf({":", "::"}); });
  std::string Text = Expander(Unit).string(Template, {}).value_or("");
  if (Text.empty())
    for (const Token &T : Template)
      Text += T.What == Token::Kind::String ? T.Text.trim('"').split('\\').first
              : T.isIdentifier()            ? "unknown"
                                            : "";
  SmallVector<TokenRange> Operands;
  for (const Token *T = Template.end(); T < Inside.end(); T = &T->afterGroup())
    if (T->is("(") && T->isOpening())
      Operands.push_back(contentsOf(*T));

  for (const ptx::Step &S : llvm::expectedToOptional(ptx::parse(Text))
                                .value_or(std::vector<ptx::Step>())) {
    const auto *I = std::get_if<ptx::Instruction>(&S);
    const auto Found = I ? classify(*I) : std::nullopt;
    if (!Found || Found->second >= I->Arguments.size())
      continue;
    Handover &H = Into.emplace_back(Found->first);
    H.At = &Open.previous(Open.previous().Text.contains("asm") ? 1 : 2);
    const ptx::Lexeme &Which = I->Arguments[Found->second].Values[0][0];
    unsigned Number;
    if (StringRef(Which.Text).getAsInteger(0, Number))
      continue;
    if (Which.What == ptx::Lexeme::Kind::Number)
      H.Number = Number;
    else if (Number < Operands.size())
      H.Operand = Operands[Number];
  }
}

static bool isOfOneThread(TokenRange Pipeline, const SyntaxFile &File) {
  const std::optional<Declaration> D =
      nearestDeclaration(Pipeline.back(), File);
  return D && (mentions(D->Type, "thread_scope_thread") ||
               (D->Value.size() > 2 &&
                D->Value.back().previous(2).is("make_pipeline")));
}

std::optional<Handover> Handovers::ofCall(const Call &C,
                                          const SyntaxFile &File) const {
  const Token &Name = *C.Name;
  const TokenRange First = C.Arguments.empty() ? TokenRange() : C.Arguments[0];
  if (Name.Text.starts_with("__syncthreads"))
    return Handover{WholeBlock, true, true, &Name, {}, 0};
  if (Name.isOneOf({"__barrier_sync", "__barrier_sync_count"}))
    return Handover{C.Arguments.size() > 1 ? Named : WholeBlock, true, true,
                    &Name, First};
  const bool Arrives = Name.Text.contains("arrive") || Name.is("count_down");
  const bool Waits = Name.Text.contains("wait");
  if (Name.Text.starts_with("__mbarrier_") || Name.is("barrier_arrive_tx"))
    return Handover{InMemory, Arrives, Waits, &Name, First};
  if (!Name.previous().isOneOf({".", "->"}))
    return std::nullopt;

  const TokenRange Object(&startOfPostfix(Name.previous(2)), &Name - 1);
  if (Name.isOneOf({"arrive", "arrive_and_drop", "arrive_and_wait", "wait",
                    "wait_parity", "count_down"}) ||
      Name.Text.starts_with("try_wait"))
    return Handover{InMemory, Arrives, Waits, &Name, Object};
  if (!SharesPipelines || Object.empty() || isOfOneThread(Object, File))
    return std::nullopt;
  if (Name.is("producer_commit") || Name.Text.starts_with("consumer_wait"))
    return Handover{Filled, !Waits, Waits, &Name};
  if (const bool Releases = Name.is("consumer_release");
      Releases || Name.is("producer_acquire"))
    return Handover{Emptied, Releases, !Releases, &Name};
  return std::nullopt;
}

void Handovers::identify(Handover &H, const SyntaxFile &File) const {
  if (H.Operand.empty() || H.Number || H.Variable)
    return;
  if (H.What != InMemory) {
    H.Number = constantOf(H.Operand, File, Unit);
    return;
  }
  const Token *Name = nameIn(H.Operand);
  if (const std::optional<Declaration> D =
          Name ? nearestDeclaration(*Name, File) : std::nullopt;
      D && mentions(D->Type, "__shared__") && !mentions(D->Type, "extern"))
    H.Variable = D->Name;
}

void Handovers::addCallees(const Token &Name, const Routine &In,
                           std::vector<Handover> &Into) {
  const size_t First = Into.size();
  for (const Routine &Callee : Sync.calleesOf(Name, *In.File))
    for (Handover H : of(Callee)) {
      const SmallVector<TokenRange, 4> Arguments = argumentsAt(Name);
      // A number must be the argument itself; an address may be made from it.
      const Token *Parameter = llvm::find_if(H.Operand, [&](const Token &T) {
        return T.isIdentifier() && Callee.parameterIndex(T.Text) &&
               (H.What == InMemory || H.Operand.size() == 1);
      });
      const unsigned Index =
          Parameter == H.Operand.end()
              ? UINT_MAX
              : Callee.parameterIndex(Parameter->Text).value_or(UINT_MAX);
      H.Operand = Index < Arguments.size() ? Arguments[Index] : TokenRange();
      H.At = &Name;
      // One of each will do, and keeps deep call chains short.
      const auto Key = [](const Handover &Each) {
        return std::tuple(Each.What, Each.Arrives, Each.Waits, Each.Number,
                          Each.Variable, Each.Operand.begin());
      };
      if (!llvm::is_contained(
              llvm::map_range(ArrayRef(Into).drop_front(First), Key), Key(H)))
        Into.push_back(H);
    }
}

ArrayRef<Handover> Handovers::of(const Routine &R) {
  // A recursive call sees none.
  if (auto [Entry, IsNew] = ByRoutine.try_emplace(R.Name); !IsNew)
    return Entry->second;
  std::vector<Handover> Found;
  for (const Token *T = R.Body.begin();
       (T = &skipDirectives(*T)) < R.Body.end(); ++T) {
    if (const std::optional<Routine> Lambda = lambdaNamed(*T, *R.File)) {
      T = Lambda->Body.end();
    } else if (T->is("(") && T->isOpening() &&
               (T->previous().Text.contains("asm") ||
                T->previous(2).Text.contains("asm"))) {
      addAssembly(*T, Unit, Found);
    } else if (T->isIdentifier()) {
      const size_t Before = Found.size();
      addCallees(*T, R, Found);
      if (const std::optional<Call> C = parseCall(*T);
          C && Found.size() == Before)
        if (const std::optional<Handover> H = ofCall(*C, *R.File))
          Found.push_back(*H);
    }
  }
  for (Handover &H : Found)
    identify(H, *R.File);
  return ByRoutine[R.Name] = std::move(Found);
}

} // namespace hipshift::warp
