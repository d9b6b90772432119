//===- WarpFragment.cpp - WMMA fragments in AMD's layout ------------------===//

#include "RuleKit/RuleContext.h"
#include "Rules/Warp/Detail/Uniform.h"
#include "Syntax/ControlFlow.h"
#include "llvm/ADT/MapVector.h"

namespace hipshift::rules {

namespace {

/// The fragments of one function. They change layout together, or not at all.
class Fragments {
public:
  Fragments(TokenRange Body, const RuleContext &Ctx)
      : Body(Body), File(Ctx.file()), Unit(Ctx.unit()),
        Flow(findControlFlow(Body)) {}

  /// Whether no code can tell which element lies where.
  bool areOpaque();
  Fix makeNative() const;

private:
  bool noteCall(const Call &C);
  bool noteVariable(TokenRange Argument);
  bool noteLoop(const Loop &L);
  bool isElementwise(const Loop &L, const Declaration &Bound, StringRef Index);
  bool isUniform(TokenRange Expression) {
    return warp::isSureToBeUniform(Expression, Unit);
  }
  bool runsInWholeWarp(const Token &Start);
  const Declaration *fragmentAt(const Token &Name) const;
  /// The token after the subscripts of \p Name, or null if lanes may disagree.
  const Token *afterSubscripts(const Token &Name);

  TokenRange Body;
  const SyntaxFile &File;
  const TranslationUnit &Unit;
  ControlFlow Flow;
  llvm::MapVector<const Token *, Declaration> Variables;
  /// The uses of Variables that do not depend on the layout.
  llvm::DenseSet<const Token *> Harmless;
};

} // namespace

static bool isCollective(const Token &Name) {
  return Name.isOneOf({"load_matrix_sync", "store_matrix_sync", "mma_sync"});
}

/// Whether \p Type is `fragment<...>` itself, or an alias of that.
static bool isFragment(TokenRange Type, const TranslationUnit &Unit,
                       unsigned Depth = 0) {
  if (!Type.empty() && Type.front().is("typename"))
    Type.consume_front();
  while (Type.size() > 2 && Type[1].is("::"))
    Type = Type.drop_front(2);
  if (Type.empty() || Depth > 4 || !Unit.macros(Type[0].Text).empty() ||
      (Type.size() > 1 && findClosingAngle(Type[1]) != &Type.back()))
    return false;
  const ArrayRef<Declaration> Found = Unit.declarations(Type[0].Text);
  return Found.empty()
             ? Type[0].is("fragment")
             : llvm::all_of(Found, [&](const Declaration &D) {
                 return D.What == Declaration::Kind::TypeAlias &&
                        isFragment(D.Type.drop_while([](const Token &T) {
                          return T.is("typedef");
                        }),
                                   Unit, Depth + 1);
               });
}

/// What fixes the layout of a fragment: the use and the shape, if they are
/// written out, else all of its type.
static std::string layoutOf(const Declaration &D) {
  std::string Words;
  unsigned Commas = 0;
  for (const Token &T : D.Type) {
    if (mentions(D.Type, "accumulator") && T.is(",") && ++Commas == 4)
      break;
    Words += T.Text;
  }
  return Words;
}

const Declaration *Fragments::fragmentAt(const Token &Name) const {
  const std::optional<Declaration> D =
      Name.isIdentifier() ? nearestDeclaration(Name, File) : std::nullopt;
  const auto *Found = D ? Variables.find(D->Name) : Variables.end();
  return Found == Variables.end() ? nullptr : &Found->second;
}

const Token *Fragments::afterSubscripts(const Token &Name) {
  const Token *After = &Name.next();
  for (; After->is("["); After = &After->afterGroup())
    if (!isUniform(contentsOf(*After)))
      return nullptr;
  return After;
}

bool Fragments::noteVariable(TokenRange Argument) {
  if (Argument.empty() || afterSubscripts(Argument[0]) != Argument.end())
    return false;
  const std::optional<Declaration> D = nearestDeclaration(Argument[0], File);
  if (!D || D->What != Declaration::Kind::Variable || !holds(Body, *D->Name) ||
      D->Name->InDirective || !D->Pointers.empty() || !D->Value.empty() ||
      !isFragment(D->Type, Unit) ||
      !D->Type.front().previous().isOneOf({";", "{", "}", ""}))
    return false;
  // Another branch may declare it again.
  if (D->Name->Branch != Argument[0].Branch &&
      D->Name->Branch != Body.front().previous().Branch)
    return false;
  Variables.try_emplace(D->Name, *D);
  Harmless.insert(D->Name);
  Harmless.insert(Argument.begin());
  return true;
}

/// WMMA's calls need the whole warp, and so show that it is in their block.
bool Fragments::runsInWholeWarp(const Token &Start) {
  const auto Jumps = [&](TokenRange Tokens) {
    return llvm::any_of(
        std::array{"break", "continue", "return", "goto", "case"},
        [&](StringRef Word) { return Unit.canExpandTo(Tokens, Word); });
  };
  const Token *First = &Start;
  while (First->previous().is("::"))
    First = &First->previous(First->previous(2).isIdentifier() ? 2 : 1);
  const Token *Before = &First->previous();
  while (Before->InDirective)
    --Before;
  if (Before->isOneOf({";", "{", "}"})) {
    const Token &Brace = *First->enclosing();
    const TokenRange Block = contentsOf(Brace), Later(First, Block.end());
    if (llvm::any_of(Later, isCollective) && !mentions(Block, "case"))
      return true;
    if (Jumps(Block))
      return false;
    if (llvm::any_of(Block, isCollective))
      return true;
    Before = &Brace.previous();
  }
  if (!Before->is(")") || !Before->partner())
    return false;
  const Token &Keyword = Before->partner()->previous();
  const auto Own = llvm::find_if(
      Flow.Loops, [&](const Loop &L) { return L.Keyword == &Keyword; });
  return (Own != Flow.Loops.end()
              ? isUniform(Own->Condition)
              : Keyword.is("if") && isUniform(contentsOf(Keyword.next()))) &&
         runsInWholeWarp(Keyword);
}

bool Fragments::noteCall(const Call &C) {
  if (!C.IsCertain || C.Arguments.size() < 2 ||
      !Unit.declarations(C.Name->Text).empty())
    return false;
  if (C.Name->is("mma_sync"))
    return llvm::all_of(ArrayRef(C.Arguments).take_front(4),
                        [&](TokenRange Each) { return noteVariable(Each); });
  if (C.Name->is("fill_fragment") &&
      !(isUniform(C.Arguments[1]) && runsInWholeWarp(*C.Name)))
    return false;
  return noteVariable(C.Arguments[C.Name->is("store_matrix_sync") ? 1 : 0]);
}

/// Whether the body of \p L only sets `f.x[Index]` from the like, and from
/// values that are the same in all lanes.
bool Fragments::isElementwise(const Loop &L, const Declaration &Bound,
                              StringRef Index) {
  // The end of the last thing that may be assigned to.
  const Token *Own = nullptr;
  for (const Token *T = L.Body.begin(); T < L.Body.end(); ++T) {
    const std::optional<Declaration> Local =
        T->isIdentifier() ? nearestDeclaration(*T, File) : std::nullopt;
    if (const Declaration *D = fragmentAt(*T)) {
      const Token *Dot = afterSubscripts(*T);
      if (!Dot || layoutOf(*D) != layoutOf(Bound) || !Dot->is(".") ||
          !Dot->next().is("x") || !Dot->next(2).is("[") ||
          !Dot->next(3).is(Index) || !Dot->next(4).is("]") ||
          mentions(tokensFrom(*T, *Dot), Index))
        return false;
      Harmless.insert(T);
      Own = T = &Dot->next(4);
    } else if (Local && holds(L.Body, *Local->Name)) {
      if (T->is(Index) || !Local->Pointers.empty() || T->next().is("("))
        return false;
      Own = T;
    } else if (isAssignment(*T)
                   ? Own != T - 1
                   : T->isOneOf({Index, "&", "->"}) ||
                         (!T->isOneOf({"{", "if", "else", "const", "auto"}) &&
                          !isUniform(*T))) {
      return false;
    }
  }
  return true;
}

/// Clears the uses in `for (int i = 0; i < f.num_elements; ++i)`.
bool Fragments::noteLoop(const Loop &L) {
  const TokenRange Test = L.Condition;
  if (!L.Keyword->is("for") || Test.size() < 5 ||
      !Test.back().isOneOf({"num_elements", "num_storage_elements"}))
    return true;
  const Declaration *Bound = fragmentAt(Test[2]);
  const StringRef Index = Test[0].Text;
  if (!Bound || !Test[1].is("<") ||
      afterSubscripts(Test[2]) != Test.end() - 2 ||
      !Test[0].previous(2).is("0") || !Test[0].previous(4).is(Index) ||
      !isDeclaration(Test[0].previous(4), File) || L.Step.size() != 2 ||
      !mentions(L.Step, "++") || !mentions(L.Step, Index))
    return false;
  Harmless.insert(&Test[2]);
  return isElementwise(L, *Bound, Index) && runsInWholeWarp(*L.Keyword);
}

bool Fragments::areOpaque() {
  for (const Token &T : Body)
    if (isCollective(T) || T.is("fill_fragment"))
      if (const std::optional<Call> C = parseCall(T); !C || !noteCall(*C))
        return false;
  if (!llvm::all_of(Flow.Loops, [&](const Loop &L) { return noteLoop(L); }))
    return false;
  return llvm::none_of(Body, [&](const Token &T) {
    if (T.What == Token::Kind::HeaderName)
      return true;
    if (!T.isIdentifier() || Harmless.contains(&T))
      return false;
    // Another variable may share the type's tokens, and a macro hide a use.
    const std::optional<Declaration> Other = parseDeclaration(T, File);
    return fragmentAt(T) ||
           llvm::any_of(
               llvm::make_second_range(Variables), [&](const Declaration &D) {
                 return (Other && Other->Type.begin() == D.Type.begin()) ||
                        (!Unit.macros(T.Text).empty() &&
                         Unit.canExpandTo(T, D.Name->Text));
               });
  });
}

Fix Fragments::makeNative() const {
  Fix Remedy;
  llvm::DenseSet<const Token *> Done;
  for (const Declaration &D : llvm::make_second_range(Variables))
    if (Done.insert(D.Type.begin()).second)
      Remedy.insert(D.Type.front().Range.Begin, "hipshift::native<")
          .insert(D.Type.back().Range.End, ">");
  return Remedy.include("hipshift/wmma.h");
}

static void check(RuleContext &Ctx) {
  const Function *Last = nullptr;
  for (const Token *Use : Ctx.file().uses("mma_sync")) {
    const Function *Around = Ctx.file().functionOf(*Use);
    if (!Around || !Around->Body || !Ctx.isOpen(*Use) ||
        std::exchange(Last, Around) == Around)
      continue;
    if (Fragments All(contentsOf(*Around->Body), Ctx); All.areOpaque())
      Ctx.rewrite(Use->Range, "these fragments are faster in AMD's layout",
                  All.makeNative());
  }
}

extern const Rule WarpFragment{
    .Id = "warp-fragment",
    .Summary = "Gives WMMA fragments AMD's layout where no code can tell",
    .Documentation = R"(
`nvcuda::wmma` needs no edit: each element of `x[]` lies where NVIDIA has it. That
costs shuffles in every product. If a function's fragments are its own variables,
go only to WMMA's functions, and have all their elements treated alike in loops up
to `num_elements`, they get the layout of AMD's instructions.

```cuda
wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;                    // before
hipshift::native<wmma::fragment<wmma::accumulator, 16, 16, 16, float>> sum;  // after
```

Under nvcc, and for other shapes than 16x16x16, `native<F>` is `F`.
)",
    .Check = check,
};

} // namespace hipshift::rules
