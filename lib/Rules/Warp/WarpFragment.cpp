//===- WarpFragment.cpp - WMMA fragments in AMD's layout ------------------===//

#include "RuleKit/RuleContext.h"
#include "Rules/Warp/Detail/Divergence.h"
#include "llvm/ADT/MapVector.h"

namespace hipshift::rules {

namespace {

/// The fragments of one function. They change layout together, or not at all.
class Fragments {
public:
  Fragments(TokenRange Body, const RuleContext &Ctx)
      : Body(Body), File(Ctx.file()), Unit(Ctx.unit()), Values(Unit) {}

  /// Whether no code can tell which element lies where.
  bool areOpaque();
  Fix makeNative() const;

private:
  bool noteCall(const Call &C);
  bool noteVariable(TokenRange Argument);
  bool noteLoop(const Loop &L);
  bool isElementwise(const Loop &L, const Declaration &Bound, StringRef Index);
  bool isUniform(TokenRange Expression) {
    return Values.variationOf(Expression, File) == warp::Varies::Never;
  }
  bool runsInWholeWarp(const Token &T);
  const Declaration *fragmentAt(const Token &Name) const;
  /// The token after the subscripts of \p Name, or null if lanes may disagree.
  const Token *afterSubscripts(const Token &Name);

  TokenRange Body;
  const SyntaxFile &File;
  const TranslationUnit &Unit;
  warp::Divergence Values;
  llvm::MapVector<const Token *, Declaration> Variables;
  /// The uses of Variables that do not depend on the layout.
  llvm::DenseSet<const Token *> Harmless;
};

} // namespace

static bool isCollective(const Token &Name) {
  return Name.isOneOf({"load_matrix_sync", "store_matrix_sync", "mma_sync"});
}

/// Casts, and functions whose result depends on their arguments alone.
static bool isPure(const Token &Name) {
  const StringRef Plain = Name.Text.ltrim('_');
  return Name.isOneOf(
             {"static_cast", "float", "int", "half", "__half", "if"}) ||
         (Name.Text.starts_with("__") &&
          (Plain.starts_with("float") || Plain.starts_with("h") ||
           Plain.starts_with("bfloat16"))) ||
         llvm::is_contained({"min", "max", "fminf", "fmaxf", "fabsf", "fmaf",
                             "expf", "logf", "sqrtf", "tanhf", "erff"},
                            Plain);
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
      D->Name->InDirective || D->Type.empty() || !D->Pointers.empty() ||
      !D->Value.empty() || llvm::any_of(D->Type, [&](const Token &T) {
        return T.isOneOf(
            {"auto", "static", "volatile", "__shared__", "native"});
      }))
    return false;
  Variables.try_emplace(D->Name, *D);
  Harmless.insert(D->Name);
  Harmless.insert(Argument.begin());
  return true;
}

bool Fragments::runsInWholeWarp(const Token &T) {
  const auto IsWhole = [&](TokenRange Condition, TokenRange Arm) {
    return !holds(Arm, T) || llvm::any_of(Arm, isCollective) ||
           isUniform(Condition);
  };
  const ControlFlow &Flow = Values.flowOf(Body);
  return llvm::all_of(Flow.Choices,
                      [&](const Choice &C) {
                        return IsWhole(C.Condition, C.Then) &&
                               IsWhole(C.Condition, C.Else);
                      }) &&
         llvm::all_of(Flow.Loops, [&](const Loop &L) {
           return !holds(L.Body, T) || IsWhole(L.Condition, L.Body);
         });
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
  for (const Token *T = L.Body.begin(); T < L.Body.end(); ++T) {
    if (T->isOneOf({"break", "continue", "return", "goto", "asm", "&", "->"}))
      return false;
    if (const Declaration *D = fragmentAt(*T)) {
      const Token *Dot = afterSubscripts(*T);
      if (!Dot || layoutOf(*D) != layoutOf(Bound) || !Dot->is(".") ||
          !Dot->next().is("x") || !Dot->next(2).is("[") ||
          !Dot->next(3).is(Index) || !Dot->next(4).is("]") ||
          mentions(tokensFrom(*T, *Dot), Index))
        return false;
      Harmless.insert(T);
      T = &Dot->next(4);
    } else if (T->isIdentifier()) {
      const std::optional<Declaration> Local = nearestDeclaration(*T, File);
      if (Local && holds(L.Body, *Local->Name) && Local->Pointers.empty())
        continue;
      if (T->is(Index) || warp::isWritten(*T) ||
          (parseCall(*T) ? !isPure(*T) : !isUniform(*T)))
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
  if (!llvm::all_of(Values.flowOf(Body).Loops,
                    [&](const Loop &L) { return noteLoop(L); }))
    return false;
  return llvm::none_of(Body, [&](const Token &T) {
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
