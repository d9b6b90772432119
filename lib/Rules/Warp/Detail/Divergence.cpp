//===- Divergence.cpp - Which values differ between threads ---------------===//

#include "Rules/Warp/Detail/Divergence.h"
#include "Syntax/OwnHead.h"
#include <numeric>

namespace hipshift::warp {

using enum Varies;

constexpr unsigned DeepestCall = 4;

bool isWritten(const Token &Name) {
  const Token *After = &Name.next();
  while (After->is("[") || After->isOneOf({".", "->"}))
    After = After->is("[") ? &After->afterGroup() : &After->next(2);
  return isAssignment(*After) || After->isOneOf({"++", "--"}) ||
         Name.previous().isOneOf({"++", "--"});
}

static TokenRange withoutParentheses(TokenRange Expression) {
  while (!Expression.empty() &&
         Expression.front().partner() == &Expression.back())
    Expression = contentsOf(Expression.front());
  return Expression;
}

TokenRange definitionOf(TokenRange Expression, const SyntaxFile &File) {
  Expression = withoutParentheses(Expression);
  const std::optional<Declaration> D =
      Expression.size() == 1 ? nearestDeclaration(Expression[0], File)
                             : std::nullopt;
  return D && D->What == Declaration::Kind::Variable && !D->Value.empty() &&
                 llvm::none_of(File.uses(D->Name->Text),
                               [&](const Token *Use) {
                                 return Use != D->Name &&
                                        holds(D->Visible, *Use) &&
                                        isWritten(*Use);
                               })
             ? D->Value
             : Expression;
}

std::optional<int64_t> constantOf(TokenRange Expression, const SyntaxFile &File,
                                  const TranslationUnit &Unit) {
  std::optional<Integer> Value = Unit.evaluate(definitionOf(Expression, File));
  if (!Value && Expression.size() == 1)
    if (const auto Found = Unit.lookUp(Expression[0]);
        Found.size() == 1 && !Found[0].IsLocal && !Found[0].Value.empty() &&
        (mentions(Found[0].Type, "const") ||
         mentions(Found[0].Type, "constexpr")))
      Value = Unit.evaluate(Found[0].Value);
  return Value ? std::optional(Value->Value) : std::nullopt;
}

SmallVector<std::pair<const SyntaxFile *, const Token *>>
callsOf(const Function &Callee, const TranslationUnit &Unit) {
  SmallVector<std::pair<const SyntaxFile *, const Token *>> Found;
  for (const SyntaxFile *File : Unit.filesAndInputs())
    for (const Token *Use : File->uses(Callee.Name->Text))
      if (const Function *Around = File->functionOf(*Use);
          Use->InDirective || (Around && Around->Body && Use > Around->Body))
        Found.emplace_back(File, Use);
  return Found;
}

const ControlFlow &Divergence::flowOf(TokenRange Body) {
  auto [Entry, IsNew] = Flows.try_emplace(Body.begin());
  if (IsNew)
    Entry->second = findControlFlow(Body);
  return Entry->second;
}

/// A collective whose result is the same in all lanes of a warp.
static bool broadcasts(const Token &Name) {
  const StringRef Plain = Name.Text.ltrim('_');
  return llvm::is_contained({"shfl", "ballot", "any", "all", "uni", "reduce"},
                            Plain.split("_sync").first) ||
         Plain.starts_with("reduce_");
}

static bool namesLane(const Token &Name) {
  return Name.isIdentifier() && Name.Text.contains_insensitive("lane") &&
         !Name.Text.contains_insensitive("lanes") &&
         !Name.Text.contains_insensitive("plane");
}

/// Whether the inline PTX that holds the constraint \p Operand reads the lane.
static bool readsLane(const Token &Operand) {
  const Token *Open = Operand.enclosing();
  return Open && Open->next().Text.contains("%laneid");
}

/// The parentheses that call an object of \p Class, a temporary or a variable.
static SmallVector<const Token *> functorCalls(StringRef Class,
                                               const SyntaxFile &File) {
  SmallVector<const Token *> Found;
  for (const Token *Use : File.uses(Class)) {
    const Token *Close = findClosingAngle(Use->next());
    const Token &Next = (Close ? *Close : *Use).next();
    if (Next.isOneOf({"(", "{"}) && Next.afterGroup().is("("))
      Found.push_back(&Next.afterGroup());
    else if (Next.isIdentifier() && isDeclaration(Next, File))
      for (const Token *Object : File.uses(Next.Text))
        if (Object > &Next && Object->next().is("(") &&
            File.functionOf(*Object) == File.functionOf(Next))
          Found.push_back(&Object->next());
  }
  return Found;
}

Varies Divergence::ofParameter(const Declaration &D) {
  const Function *F = D.File->functionOf(*D.Name);
  if (F && Unit.canExpandTo(ownHead(*F, Unit), "__global__") &&
      holds(F->Head, *D.Name))
    return Never;
  Varies Result = Never;
  if (!F || !holds(F->Head, *D.Name) || Depth > 0)
    return Unknown;
  const std::optional<unsigned> Index =
      Routine{D.File, F->Name, contentsOf(*F->Parameters)}.parameterIndex(
          D.Name->Text);
  const Token *Brace = F->Name->enclosing();
  const Scope *Class = Brace ? D.File->scopeOpenedBy(*Brace) : nullptr;
  if (Index && Class && F->Name->is("operator") && F->Name->next().is("(")) {
    // A template may call it too.
    Result = Unknown;
    for (const Token *Open : functorCalls(Class->Name, *D.File))
      if (const List Given = splitList(contentsOf(*Open));
          *Index < Given.Items.size())
        Result = std::max(Result, variationOf(Given.Items[*Index], *D.File));
    return Result;
  }
  auto Calls = callsOf(*F, Unit);
  if (Class && Class->What == Scope::Kind::Class && Calls.size() <= 128)
    llvm::erase_if(Calls, [&](auto Site) {
      const auto [File, Name] = Site;
      const SmallVector<Routine, 1> Callees =
          Name->previous().is("::") ? calleesAt(*Name, *File, Unit)
                                    : SmallVector<Routine, 1>();
      return !Callees.empty() &&
             !llvm::is_contained(
                 llvm::map_range(Callees, std::mem_fn(&Routine::AsFunction)),
                 F);
    });
  // A name with this many uses belongs to several functions.
  if (!Index || Calls.empty() || Calls.size() > 32)
    return Unknown;
  for (auto [File, Name] : Calls) {
    const SmallVector<TokenRange, 4> Given = argumentsAt(*Name);
    Result = std::max(Result, *Index < Given.size()
                                  ? variationOf(Given[*Index], *File)
                                  : Unknown);
  }
  return Result;
}

Varies Divergence::ofAssignments(const Declaration &D) {
  const SyntaxFile &File = *D.File;
  const Function *F = File.functionOf(*D.Name);
  Varies Result = D.What == Declaration::Kind::Parameter     ? ofParameter(D)
                  : D.In && D.In->What == Scope::Kind::Class ? Unknown
                                                             : Never;
  if (D.Name->next().isOneOf({"(", "{"}))
    Result = std::max(Result, variationOf(contentsOf(D.Name->next()), File));
  for (const Token *Use : File.uses(D.Name->Text)) {
    if (!D.isVisibleAt(*Use) || Use->previous().isOneOf({".", "->"}))
      continue;
    if (Use == D.Name ? Use->next().isOneOf({"=", ":"})
                      : isAssignment(Use->next()) && !Use->previous().is("*"))
      Result =
          std::max(Result, variationOf(expressionFrom(Use->next(2)), File));
    else if (Use->previous().is("(") &&
             Use->previous(2).Text.starts_with("\"="))
      Result = std::max(Result, readsLane(Use->previous(2)) ? ByLane : Unknown);
    // A function may set it, and only some threads may reach an assignment.
    else if (Use->previous().is("&") && Use->previous(2).isOneOf({"(", ","}))
      Result = std::max(Result, Unknown);
    if (Use != D.Name && isWritten(*Use) && !Use->next().isOneOf({"[", "->"}) &&
        !Use->previous().is("*") && F && F->Body && Result == Never)
      for (const Choice &C : flowOf(contentsOf(*F->Body)).Choices)
        if ((holds(C.Then, *Use) || holds(C.Else, *Use)) &&
            C.Condition.begin() > D.Name)
          Result = std::max(Result, variationOf(C.Condition, File));
    // A butterfly leaves the same value in every lane.
    if (isAssignment(Use->next()) &&
        mentions(expressionFrom(Use->next()).drop_while([](const Token &T) {
          return !T.Text.contains("shfl_xor");
        }),
                 Use->Text))
      Result = std::min(Result, ByWarp);
  }
  return Result;
}

void Divergence::raise(const Declaration &D) {
  const Varies Now = ofAssignments(D);
  Varies &Known = Variables[D.Name];
  HasRisen |= Now > Known;
  Known = std::max(Known, Now);
}

Varies Divergence::ofVariable(const Declaration &D) {
  if (mentions(D.Type, "__shared__") || mentions(D.Type, "constexpr"))
    return Never;
  if (Settled.contains(D.Name) || !Round.insert(D.Name).second)
    return Variables.lookup(D.Name);
  const bool IsOutermost = Round.size() == 1;
  raise(D);
  if (IsOutermost) {
    // Variables may be computed from each other, in a cycle.
    while (std::exchange(HasRisen, false)) {
      Round = {D.Name};
      raise(D);
    }
    Settled.insert_range(std::exchange(Round, {}));
  }
  return Variables.lookup(D.Name);
}

Varies Divergence::ofResult(const Routine &Callee, const Token &Name,
                            const SyntaxFile &File) {
  if (Depth == DeepestCall)
    return Unknown;
  Divergence Inside(Unit);
  Inside.Depth = Depth + 1;
  Inside.Results = Results;
  const SmallVector<TokenRange, 4> Given = argumentsAt(Name);
  std::vector<Varies> Values;
  for (const Token &Parameter : Callee.Parameters)
    if (const auto Index = Callee.parameterIndex(Parameter.Text);
        Parameter.isIdentifier() && Index && *Index < Given.size())
      Inside.Arguments[Parameter.Text] =
          Values.emplace_back(variationOf(Given[*Index], File));
  const auto [Known, IsNew] = Results->try_emplace(
      {Callee.Body.begin(), Depth, std::move(Values)}, Never);
  if (IsNew)
    Known->second = Inside.ofBody(Callee);
  // Inline PTX can read the lane's number.
  if (Callee.isMacro() || !mentions(Callee.Body, "asm"))
    return Known->second;
  return std::max(Known->second, namesLane(Name) ? ByLane : Unknown);
}

Varies Divergence::ofBody(const Routine &Callee) {
  if (Callee.isMacro())
    return variationOf(Callee.Body, *Callee.File);
  Varies Result = Never;
  for (const Token &T : Callee.Body)
    if (T.is("return"))
      Result =
          std::max(Result, variationOf(expressionFrom(T.next()), *Callee.File));
  return Result;
}

Varies Divergence::ofCaptured(StringRef Name, const Macro &M,
                              const SyntaxFile &File) {
  Varies Result = Never;
  for (const Declaration &D : Unit.declarations(Name))
    if (D.IsLocal) {
      const auto Sees = [&](const Token *Use) { return D.isVisibleAt(*Use); };
      const bool IsCaptured =
          D.File == &File && llvm::any_of(File.uses(M.Name->Text), Sees);
      Result = std::max({Result, Unknown, IsCaptured ? ofVariable(D) : Never});
    }
  return Result;
}

Varies Divergence::ofName(const Token &Name, const SyntaxFile &File) {
  if (Name.is("threadIdx"))
    return Name.next(2).is("x") ? ByLane : ByWarp;
  if (Name.is("thread_index") && Name.next(3).is("."))
    return Name.next(4).is("x") ? ByLane : ByWarp;
  if (Name.is("meta_group_rank"))
    return ByWarp;
  const auto NamesAtomic = [](const auto &Each) {
    const auto &[In, M] = Each;
    return M->Body.size() == 1 && M->Body[0].Text.starts_with("atomic");
  };
  if (Name.next().is("(") &&
      (Name.is("thread_rank") || namesLane(Name) ||
       Name.Text.starts_with("atomic") ||
       llvm::any_of(Unit.macros(Name.Text), NamesAtomic)))
    return ByLane;
  if (Name.previous().isOneOf({".", "->", "::"}) || Name.next().is("::"))
    return Never;
  if (const auto Given = Arguments.find(Name.Text); Given != Arguments.end())
    return Given->second;
  if (const Macro *M = File.macroOf(Name); M && M->hasParameter(Name.Text))
    return Unknown;
  const std::optional<Declaration> D = nearestDeclaration(Name, File);
  if (!D) {
    const Macro *M = File.macroOf(Name);
    return std::max(M ? ofCaptured(Name.Text, *M, File) : Never,
                    namesLane(Name) ? Unknown : Never);
  }
  return D->What == Declaration::Kind::Variable ||
                 D->What == Declaration::Kind::Parameter
             ? ofVariable(*D)
             : Never;
}

static int64_t knownFactor(TokenRange Expression, const SyntaxFile &File,
                           const TranslationUnit &Unit, unsigned Depth);

/// What divides every argument that the tree gives \p Name, if that is a
/// parameter of the function template around it.
static int64_t factorOfArguments(const Token &Name, const SyntaxFile &File,
                                 const TranslationUnit &Unit, unsigned Depth) {
  const Function *F = File.functionOf(Name);
  if (!F || !F->Head.front().is("template"))
    return 1;
  const Token *Less = &F->Head.front().next();
  const Token *End = endOfTemplateHead(*Less);
  const List Parameters = splitList({Less + 1, std::max(End, Less + 1)});
  const size_t Index = llvm::find_if(Parameters.Items,
                                     [&](TokenRange Item) {
                                       return mentions(Item, Name.Text);
                                     }) -
                       Parameters.Items.begin();
  if (Index == Parameters.Items.size())
    return 1;
  int64_t Factor = 0;
  for (const auto &[In, Use] : callsOf(*F, Unit)) {
    const Token *Close = findClosingAngle(Use->next());
    const List Given = Close ? splitList({Use + 2, Close}) : List();
    Factor = Index < Given.Items.size()
                 ? std::gcd(Factor, knownFactor(Given.Items[Index], *In, Unit,
                                                Depth + 1))
                 : 1;
  }
  return std::max<int64_t>(Factor, 1);
}

/// A divisor of 64 that also divides every value of \p Expression.
static int64_t knownFactor(TokenRange Expression, const SyntaxFile &File,
                           const TranslationUnit &Unit, unsigned Depth) {
  Expression = withoutParentheses(Expression);
  if (Expression.empty() || Depth > DeepestCall)
    return 1;
  if (const std::optional<int64_t> Value = constantOf(Expression, File, Unit))
    return std::gcd(*Value, 64);
  int64_t OfSum = 64, OfTerm = 1;
  for (const Token *T = Expression.begin(); T < Expression.end();
       T = &T->afterGroup()) {
    if (T->isOneOf({"+", "-"})) {
      OfSum = std::gcd(OfSum, std::exchange(OfTerm, 1));
    } else if (T->isOneOf({"/", "%", ">>", "?", "|", "^", "&", "::", ".", "->",
                           "<"}) ||
               (T->isIdentifier() && T->next().isOneOf({"(", "["}))) {
      return 1;
    } else if (Expression.size() > 1 && !T->isOneOf({"*", "<<"})) {
      OfTerm = std::gcd(OfTerm * knownFactor(TokenRange(T, &T->afterGroup()),
                                             File, Unit, Depth),
                        64);
    }
  }
  if (Expression.size() > 1)
    return std::gcd(OfSum, OfTerm);
  const Token &Name = Expression.front();
  if (Name.is("warpSize"))
    return 32;
  if (const TokenRange Value = definitionOf(Name, File); Value.begin() != &Name)
    return knownFactor(Value, File, Unit, Depth + 1);
  return factorOfArguments(Name, File, Unit, Depth);
}

Varies Divergence::coarsen(Varies Left, const Token &Operator,
                           const SyntaxFile &File) {
  if (Left < ByWarp || Left == ByData)
    return Left;
  const Token *End = &Operator.next().afterGroup();
  while (End->isOneOf({"::", ".", "("}))
    End = End->is("(") ? &End->afterGroup() : End + 2;
  const TokenRange Operand(&Operator + 1, End);
  const bool IsDivision = Operator.isOneOf({"/", ">>"});
  std::optional<int64_t> Run = constantOf(Operand, File, Unit);
  if (!Run && Operand.back().Text.contains_insensitive("warp") &&
      Operand.back().Text.ends_with_insensitive("size"))
    Run = 32;
  if (!Run || End->isOneOf({"*", "<<"})) {
    // The bound may be a product, or a template's parameter.
    const Token *Last = End;
    while (!IsDivision && Last->isOneOf({"*", "+", "-"}))
      Last = &Last->next().afterGroup();
    if (Operator.isOneOf({"<", ">=", "/"}) &&
        !Last->isOneOf({"/", "%", ">>", "::", ".", "("}))
      if (const int64_t Threads =
              knownFactor({Operand.begin(), Last}, File, Unit, 0) *
              (Left == ByWarp ? 32 : 1);
          Threads % 64 == 0 || (Threads == 32 && Left == ByLane))
        return Threads == 32 ? ByWarp : ByWavefront;
    return IsDivision ||
                   (Left == ByLane &&
                    llvm::any_of(expressionFrom(Operand[0]),
                                 [](const Token &T) {
                                   return T.Text.contains_insensitive("warp");
                                 }))
               ? Unknown
               : Left;
  }
  // The threads that agree come in runs of this length.
  const int64_t Threads =
      (Operator.is(">>") ? int64_t(1) << (*Run & 31)
                         : *Run + Operator.isOneOf({"<=", ">"})) *
      (Left == ByWarp ? 32 : 1);
  return Threads == 0        ? Left
         : Threads % 64 == 0 ? ByWavefront
         : Threads % 32 == 0 ? ByWarp
                             : Left;
}

Varies Divergence::variationOf(TokenRange Expression, const SyntaxFile &File) {
  Varies Result = Never, Sum = Never, Term = Never;
  for (const Token *T = Expression.begin(); T < Expression.end();
       T = &T->afterGroup()) {
    const SmallVector<Routine, 1> Callees = T->is("thread_rank")
                                                ? SmallVector<Routine, 1>()
                                                : calleesAt(*T, File, Unit);
    if (!Callees.empty()) {
      Varies Most = Never, Least = ByData;
      for (const Routine &Callee : ArrayRef(Callees).take_front(4)) {
        const Varies Own = ofResult(Callee, *T, File);
        Most = std::max(Most, Own);
        Least = std::min(Least, Own);
      }
      Term = std::max(Term, Most == Least ? Most : std::max(Least, Unknown));
      if (const std::optional<Call> C = parseCall(*T))
        T = C->Open;
    } else if (T->isOpening()) {
      Varies Inner = variationOf(contentsOf(*T), File);
      if (T->is("[") && Inner == ByLane)
        Inner = ByData;
      Term =
          std::max(Term, T->previous().Text.starts_with("__syncthreads") ? Never
                         : broadcasts(T->previous()) && Inner != Never
                             ? std::min(Inner, ByWarp)
                             : Inner);
    } else if (T->isIdentifier()) {
      // Not every member of an object that varies does.
      const Varies Own = ofName(*T, File);
      const bool IsObject =
          T->next().isOneOf({".", "->"}) && !T->is("threadIdx");
      Term = std::max(Term, IsObject ? std::min(Own, Unknown) : Own);
    } else if (T->isOneOf({"/", ">>"})) {
      Term = coarsen(Term, *T, File);
    } else if (T->isOneOf({"<", "<=", ">", ">="})) {
      Sum = coarsen(std::max(Sum, std::exchange(Term, Never)), *T, File);
    } else if (T->is("^") && std::max(Sum, Term) == ByLane &&
               T + 1 < Expression.end() &&
               variationOf({T + 1, std::min(expressionFrom(T->next()).end(),
                                            Expression.end())},
                           File) > Unknown) {
      return ByData;
    } else if (T->isOneOf({"+", "-", "^"})) {
      Sum = std::max(Sum, std::exchange(Term, Never));
    } else if (T->isOneOf({"&&", "||", "?", ":", ",", "==", "!="})) {
      Result = std::max(
          {Result, std::exchange(Sum, Never), std::exchange(Term, Never)});
    }
  }
  return std::max({Result, Sum, Term});
}

bool dependsOnBlock(TokenRange Expression, const SyntaxFile &File,
                    const TranslationUnit &Unit, unsigned Depth) {
  return Depth <= DeepestCall && llvm::any_of(Expression, [&](const Token &T) {
           const std::optional<Declaration> D =
               T.isIdentifier() ? nearestDeclaration(T, File) : std::nullopt;
           return T.is("blockIdx") ||
                  (D && D->Name != &T &&
                   dependsOnBlock(D->Value, File, Unit, Depth + 1)) ||
                  llvm::any_of(calleesAt(T, File, Unit),
                               [](const Routine &Callee) {
                                 return mentions(Callee.Body, "blockIdx");
                               });
         });
}

/// Whether several threads of a block can have one value, as of `tid % 32`.
static bool repeatsInBlock(TokenRange Expression, const SyntaxFile &File,
                           unsigned Depth = 0) {
  return Depth > DeepestCall || llvm::any_of(Expression, [&](const Token &T) {
           if (T.is("thread_rank"))
             return !T.previous(2).Text.contains_insensitive("block") &&
                    !T.previous(2).isOneOf({"cta", "grid"});
           if (T.is("threadIdx"))
             return llvm::any_of(File.uses(T.Text), [&](const Token *Use) {
               return !Use->next(2).is("x") &&
                      !mentions(Expression, Use->next(2).Text) &&
                      File.functionOf(*Use) == File.functionOf(T);
             });
           if (T.isOneOf({"%", "&", "/", ">>", "["}) || namesLane(T) ||
               (T.isIdentifier() && T.next().is("(")))
             return true;
           const std::optional<Declaration> D = nearestDeclaration(T, File);
           return D && (D->What == Declaration::Kind::Parameter ||
                        repeatsInBlock(D->Value, File, Depth + 1));
         });
}

/// The operands of the \p Operator tokens outside brackets.
static SmallVector<TokenRange> splitAt(TokenRange Expression,
                                       StringRef Operator) {
  Expression = withoutParentheses(Expression);
  SmallVector<TokenRange> Operands;
  const Token *First = Expression.begin();
  for (const Token *T = First; T < Expression.end(); T = &T->afterGroup())
    if (T->is(Operator))
      Operands.emplace_back(std::exchange(First, T + 1), T);
  Operands.emplace_back(First, Expression.end());
  return Operands;
}

bool Divergence::isGuarded(const Token &T, const Routine &In,
                           llvm::function_ref<bool(TokenRange)> Accepts) {
  auto Tests = [&](TokenRange Condition, StringRef Joiner,
                   StringRef Comparison) {
    return llvm::any_of(splitAt(Condition, Joiner), [&](TokenRange Test) {
      SmallVector<TokenRange> Sides =
          splitAt(definitionOf(Test, *In.File), Comparison);
      if (Sides.size() == 2)
        return llvm::any_of(std::array{0, 1}, [&](int Side) {
          return Accepts(Sides[Side]) &&
                 variationOf(Sides[1 - Side], *In.File) < Varies::ByLane;
        });
      // `!x` and `x` compare with zero, as does `x > 0`.
      if (Comparison == "==")
        return !Test.empty() && Test.front().is("!") &&
               !mentions(definitionOf(Test.drop_front(), *In.File), "==") &&
               Accepts(Test);
      return !Test.empty() && Test.size() <= 5 && Accepts(Test) &&
             (Test.back().isIdentifier() || Test.back().is("0")) &&
             llvm::none_of(definitionOf(Test, *In.File), [](const Token &Word) {
               return Word.isOneOf({"==", "<", ">=", "!"});
             });
    });
  };
  return llvm::any_of(flowOf(In.Body).Choices, [&](const Choice &C) {
    if (holds(C.Then, T))
      return Tests(C.Condition, "&&", "==");
    bool ReturnedEarlier =
        C.Then.end() <= &T && mentions(C.Then.take_front(2), "return");
    return (holds(C.Else, T) || ReturnedEarlier) &&
           Tests(C.Condition, "||", "!=");
  });
}

bool Divergence::isForOneThread(const Token &T, const Routine &In) {
  const auto IsZeroInOneRow = [&](const Choice &C) {
    return holds(C.Then, T) && !mentions(C.Condition, "||") &&
           llvm::count_if(C.Condition, [](const Token &Word) {
             return Word.is("threadIdx") && Word.next(3).is("==");
           }) > 1;
  };
  return llvm::any_of(flowOf(In.Body).Choices, IsZeroInOneRow) ||
         isGuarded(T, In, [&](TokenRange Side) {
           return variationOf(Side, *In.File) == ByLane &&
                  !repeatsInBlock(Side, *In.File);
         });
}

} // namespace hipshift::warp
