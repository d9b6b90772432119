//===- Wavefronts.cpp - Where HIP code counts its lanes -------------------===//

#include "Rules/Wavefront/Detail/Wavefronts.h"
#include "Syntax/ControlFlow.h"

namespace hipshift {

static bool hasWord(const Token &Name, std::initializer_list<StringRef> Words) {
  return Name.isIdentifier() && llvm::any_of(Words, [&](StringRef Word) {
           return Name.Text.contains_insensitive(Word);
         });
}

static bool namesWidth(const Token &T) {
  return hasWord(T, {"warp", "wave", "wf"}) &&
         hasWord(T, {"size", "width", "threads"});
}

/// `IsWave64`, `kWarp32`, `__builtin_amdgcn_wmma_f32_16x16x16_f16_w32`.
static bool namesOneWidth(const Token &T) {
  std::string Letters = T.isIdentifier() ? T.Text.lower() : "";
  llvm::erase(Letters, '_');
  return (T.Text.starts_with("__builtin_amdgcn_") && T.Text.contains("_w32")) ||
         llvm::any_of(ArrayRef<StringRef>{"wave", "wavefront", "warp", "wf"},
                      [&](StringRef Word) {
                        return StringRef(Letters).contains(
                                   (Word + "32").str()) ||
                               StringRef(Letters).contains((Word + "64").str());
                      });
}

/// `warpSize == 32`, `64 == wave_size()`, `prop.warpSize > 32`.
static bool testsWidth(TokenRange Tokens) {
  return llvm::any_of(Tokens, [](const Token &T) {
    bool IsBesideNumber = T.next().What == Token::Kind::Number ||
                          T.previous().What == Token::Kind::Number;
    if (!IsBesideNumber || !T.isOneOf({"==", "!=", ">", ">=", "<", "<="}))
      return false;
    auto IsCount = [](const Token &N) {
      return N.isOneOf({"32", "32u", "32U", "64", "64u", "64U"});
    };
    return (IsCount(T.next()) && llvm::any_of(operandBefore(T), namesWidth) &&
            !operandBefore(T).front().previous().isOneOf({"%", "/"})) ||
           (IsCount(T.previous()) && llvm::any_of(operandAfter(T), namesWidth));
  });
}

/// The bodies of the macros and functions that \p Name may mean.
static SmallVector<TokenRange> bodiesOf(const Token &Name,
                                        const TranslationUnit &Unit) {
  SmallVector<TokenRange> Bodies;
  for (const auto &M : Unit.macros(Name.Text))
    Bodies.push_back(M.Definition->Body);
  if (parseCall(Name))
    for (const Declaration &D : Unit.declarations(Name.Text))
      if (const Function *F = D.File->functionOf(*D.Name);
          F && F->Name == D.Name && F->Body)
        Bodies.push_back(contentsOf(*F->Body));
  return Bodies;
}

/// Whether \p Condition tests the width, itself or through a name.
static bool choosesByWidth(TokenRange Condition, const TranslationUnit &Unit) {
  const auto ReturnsTest = [](TokenRange Body) {
    return llvm::count_if(Body, [](const Token &T) { return T.is(";"); }) <=
               1 &&
           testsWidth(Body);
  };
  return derivesFrom(Condition, Unit, [&](const Token &T) {
    return namesOneWidth(T) || testsWidth(T) ||
           (T.is("sizeof") && hasWord(T.next(2), {"mask", "ballot"})) ||
           (T.isOneOf({"==", "!="}) &&
            llvm::any_of(operandBefore(T), namesWidth) &&
            !operandBefore(T).front().previous().isOneOf({"%", "/"}) &&
            llvm::is_contained(
                {32, 64},
                constantOf(operandAfter(T), Unit).value_or(Integer()).Value)) ||
           (T.isIdentifier() && llvm::any_of(bodiesOf(T, Unit), ReturnsTest));
  });
}

/// Whether \p Routine picks its code by the width, or is meant for 32 lanes.
static bool knowsWidth(TokenRange Routine, const RuleContext &Ctx) {
  if (Routine.empty())
    return false;
  const Function *F = Ctx.file().functionOf(Routine.back());
  const auto ShowsNarrow = [&](const Token &T) {
    return (T.is("__launch_bounds__") &&
            equals(expressionFrom(T.next(2)), 32, Ctx)) ||
           (T.is("switch") && llvm::any_of(operandAfter(T), namesWidth)) ||
           (T.Text.contains("32") &&
            (T.Text.starts_with("__builtin_") || (F && F->Name == &T)) &&
            namesOneWidth(T));
  };
  return testsWidth(Routine) || llvm::any_of(Routine, ShowsNarrow) ||
         llvm::any_of(findControlFlow(Routine).Choices, [&](const Choice &C) {
           return choosesByWidth(C.Condition, Ctx.unit());
         });
}

static bool choosesByGpu(const Conditional &C, const SyntaxFile &File) {
  return llvm::any_of(C.Branches, [&](int Index) {
    return llvm::any_of(
        File.directives().Branches[Index].Arguments, [](const Token &T) {
          return namesWidth(T) ||
                 hasWord(T, {"gfx", "rdna", "navi", "wave32", "wave64"});
        });
  });
}

bool RoutineHints::mayRunOn64Lanes(const Token &T) {
  const SyntaxFile &File = Ctx.file();
  if (!Ctx.isPorted(T) || !Ctx.isOpen(T) ||
      llvm::none_of(Ctx.target().Architectures, [](const Architecture &A) {
        return A.WavefrontSize == 64;
      }))
    return false;
  for (const Branch *B = File.branchOf(T); B; B = File.branchOf(*B->Name))
    if (choosesByGpu(File.conditionalOf(*B), File))
      return false;
  for (const Token *Assertion : File.uses("static_assert"))
    if (!Assertion->enclosing() && testsWidth(expressionFrom(*Assertion)) &&
        mentions(expressionFrom(*Assertion), "warpSize") &&
        !mentions(expressionFrom(*Assertion), "64"))
      return false;
  TokenRange Routine = routineOf(T, File);
  auto [Entry, IsNew] = TestsWidth.try_emplace(Routine.begin());
  if (IsNew)
    Entry->second = knowsWidth(Routine, Ctx);
  return !Entry->second;
}

bool RoutineHints::picksHalvesAround(const Token &T) {
  TokenRange Routine = routineOf(T, Ctx.file());
  auto [Entry, IsNew] = PicksHalves.try_emplace(Routine.begin());
  if (IsNew)
    Entry->second = picksHalves(Routine, Ctx);
  return Entry->second;
}

bool equals(TokenRange Expression, int64_t Value, const RuleContext &Ctx) {
  std::optional<Integer> Known = constantOf(Expression, Ctx.unit());
  return Known && Known->Value == Value;
}

static bool splitsAtBit32(TokenRange Tokens, const RuleContext &Ctx) {
  return llvm::any_of(Tokens, [&](const Token &T) {
    if (T.isIdentifier())
      return T.Text.ends_with("mbcnt_hi");
    if (T.What == Token::Kind::Number)
      return T.Text.starts_with_insensitive("0xffffffff00000000");
    return T.isOneOf({">>", ">>=", "<<", "&", "~"}) &&
           equals(operandAfter(T), T.is("~") ? 31 : 32, Ctx);
  });
}

static bool isBallot(const Token &T) {
  return hasWord(T, {"ballot", "activemask", "match_any"});
}

bool shiftsBallotDown(TokenRange Routine, const RuleContext &Ctx) {
  return llvm::any_of(Routine, [&](const Token &T) {
    if (!T.is(">>") || operandAfter(T).empty())
      return false;
    const Token *After = operandAfter(T).end();
    After += After->is(")");
    const bool TestsOneBit =
        After->is("&") && equals(operandAfter(*After), 1, Ctx);
    return !TestsOneBit && !constantOf(operandAfter(T), Ctx.unit()) &&
           derivesFrom(operandBefore(T), Ctx.unit(), isBallot);
  });
}

bool picksHalves(TokenRange Routine, const RuleContext &Ctx) {
  const TranslationUnit &Unit = Ctx.unit();
  return splitsAtBit32(Routine, Ctx) ||
         llvm::any_of(Routine, [&](const Token &T) {
           // A helper may take the upper half of a mask that it is given.
           const std::optional<Call> C =
               T.isIdentifier() ? parseCall(T) : std::nullopt;
           return C && derivesFrom(contentsOf(*C->Open), Unit, isBallot) &&
                  llvm::any_of(bodiesOf(T, Unit), [&](TokenRange Body) {
                    return splitsAtBit32(Body, Ctx);
                  });
         });
}

static bool isBuiltinWidth(const Token &T) {
  return (T.is("warpSize") && !T.previous().isOneOf({".", "->"})) ||
         T.Text.starts_with("__AMDGCN_WAVEFRONT_SIZE") ||
         T.is("__builtin_amdgcn_wavefrontsize");
}

bool isWavefrontLane(TokenRange Expression, const RuleContext &Ctx) {
  const TranslationUnit &Unit = Ctx.unit();
  while (Expression.size() > 2 &&
         Expression.front().partner() == &Expression.back())
    Expression = contentsOf(Expression.front());
  if (Expression.size() == 1 && Expression[0].isIdentifier())
    Expression = initializerOf(Expression[0], Unit);
  if (Expression.size() == 3 && Expression[0].is("__lane_id"))
    return true;
  for (const Token *T = Expression.begin(); T < Expression.end();
       T = &T->afterGroup()) {
    if (!T->isOneOf({"%", "&"}) || operandAfter(*T).end() != Expression.end())
      continue;
    TokenRange Divisor = operandAfter(*T);
    return equals(Divisor, T->is("%") ? 64 : 63, Ctx) ||
           (!mentions(Divisor, "/") && !mentions(Divisor, ">>") &&
            !constantOf(Divisor, Unit) &&
            derivesFrom(Divisor, Unit, isBuiltinWidth));
  }
  return false;
}

/// Whether the comparison \p Test, if it \p Holds, leaves at most 32 lanes.
static bool boundsLane(const Token &Test, bool Holds, const RuleContext &Ctx) {
  const bool IsBelow =
      Holds ? Test.isOneOf({"<", "<=", "=="}) : Test.isOneOf({">=", ">", "!="});
  const bool IsAbove =
      Holds ? Test.isOneOf({">", ">="}) : Test.isOneOf({"<=", "<"});
  if (!IsBelow && !IsAbove)
    return false;
  const TokenRange Index = IsBelow ? operandBefore(Test) : operandAfter(Test);
  TokenRange Bound = IsBelow ? operandAfter(Test) : operandBefore(Test);
  const bool IsQuotient =
      IsBelow && !Bound.empty() && Bound.end()->isOneOf({"/", ">>"});
  const TranslationUnit &Unit = Ctx.unit();
  const auto Names = [&](TokenRange Tokens, StringRef Word) {
    return derivesFrom(Tokens, Unit,
                       [&](const Token &T) { return T.is(Word); });
  };
  const bool IsLane = isWavefrontLane(Index, Ctx);
  if (!IsLane && (!Names(Index, "threadIdx") || Names(Index, "/") ||
                  Names(Index, "blockIdx")))
    return false;
  if (IsQuotient || Names(Bound, "/"))
    return true;
  if (const std::optional<Integer> Limit = constantOf(Bound, Unit))
    return Limit->Value <= 32;
  return IsLane && !derivesFrom(Bound, Unit, isBuiltinWidth);
}

bool isForLowLanes(const Token &T, const RuleContext &Ctx) {
  const auto Bounds = [&](TokenRange Condition, bool Holds) {
    return !mentions(Condition, Holds ? "||" : "&&") &&
           llvm::any_of(Condition, [&](const Token &Test) {
             return &Test < &T && boundsLane(Test, Holds, Ctx);
           });
  };
  const TokenRange Routine = routineOf(T, Ctx.file());
  // The left side of an `&&` guards its right side.
  const Token *First = &T;
  while (First > Routine.begin() && !First->previous().isOneOf({";", "{", "}"}))
    --First;
  if (mentions({First, &T}, "&&") && Bounds({First, &T}, true))
    return true;
  return llvm::any_of(findControlFlow(Routine).Choices, [&](const Choice &C) {
    const Token *Block = C.Then.empty() ? nullptr : C.Then.front().enclosing();
    const bool IsAfterJump = Block && Block->partner() && endsInJump(C.Then) &&
                             C.Then.end() <= &T && &T < Block->partner();
    return holds(C.Then, T) ? Bounds(C.Condition, true)
                            : (holds(C.Else, T) || IsAfterJump) &&
                                  Bounds(C.Condition, false);
  });
}

const Token *findWavefrontWidth(TokenRange Routine, RuleContext &Ctx) {
  for (const Token &T : Routine) {
    if (!T.isIdentifier() || Ctx.file().platformOf(T) == Platform::NvidiaOnly)
      continue;
    if ((isBuiltinWidth(T) || T.is("__lane_id")) && Ctx.isVendorName(T))
      return &T;
    if (namesWidth(T) && !T.is("warpSize") &&
        derivesFrom(T, Ctx.unit(), isBuiltinWidth))
      return &T;
  }
  return nullptr;
}

static bool isThreadIndex(TokenRange Tokens, const RuleContext &Ctx) {
  return derivesFrom(Tokens, Ctx.unit(),
                     [](const Token &T) {
                       return T.isOneOf({"threadIdx", "blockDim",
                                         "hipThreadIdx_x", "hipBlockDim_x",
                                         "tid"});
                     }) &&
         // The code selects a part of the wavefront on purpose.
         !derivesFrom(Tokens, Ctx.unit(), isBuiltinWidth) &&
         !isWavefrontLane(Tokens, Ctx);
}

static bool countsLanes(TokenRange Split) {
  while (Split.front().previous().is("(") &&
         Split.front().previous().partner() == Split.end())
    Split = tokensFrom(Split.front().previous(), *Split.end());
  if (Split.end()->isOneOf({"==", "!="}))
    return Split.end()->next().isOneOf({"0", "31"});
  const Token &Name = Split.front().previous(2);
  return Split.front().previous().is("=") &&
         (hasWord(Name, {"lane", "warp", "wave"}) ||
          Name.isOneOf({"wid", "lid"})) &&
         !hasWord(Name, {"half", "sub", "logical", "32"});
}

std::vector<SplitBy32> findSplitsBy32(TokenRange Routine,
                                      const RuleContext &Ctx) {
  std::vector<SplitBy32> Splits;
  for (const Token &T : Routine) {
    if (!T.isOneOf({"%", "/", "&", ">>"}) ||
        Ctx.file().platformOf(T) == Platform::NvidiaOnly ||
        !equals(operandAfter(T),
                T.is("&")    ? 31
                : T.is(">>") ? 5
                             : 32,
                Ctx) ||
        !isThreadIndex(operandBefore(T), Ctx))
      continue;
    TokenRange Split(operandBefore(T).begin(), operandAfter(T).end());
    Splits.push_back({Split, T.isOneOf({"/", ">>"}), countsLanes(Split)});
  }
  return Splits;
}

/// For `for (int d = 16; ...)` or `for (...; d < 32; ...)`, the constant.
static TokenRange loopLimitOf32(const Token &Counter, TokenRange Routine,
                                const RuleContext &Ctx) {
  for (const Token *T = &Counter - 1; T >= Routine.begin(); --T) {
    if (!T->is(Counter.Text) || !T->next().isOneOf({"=", "<", "<="}))
      continue;
    TokenRange Limit = expressionFrom(T->next(2));
    if (equals(Limit, T->next().is("<") ? 32 : 16, Ctx))
      return Limit;
    if (T->next().is("="))
      break;
  }
  return {};
}

std::vector<WideShuffle> findWideShuffles(TokenRange Routine,
                                          RuleContext &Ctx) {
  std::vector<WideShuffle> Found;
  for (const Token &T : Routine) {
    StringRef Kind = T.Text;
    bool HasMask = Kind.consume_back("_sync");
    if (!llvm::is_contained(
            {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor"}, Kind))
      continue;
    std::optional<Call> C = parseCall(T);
    if (!C || !C->IsCertain || C->Arguments.size() < 2U + HasMask ||
        !Ctx.isVendorName(T))
      continue;
    bool HasWidth = C->Arguments.size() > 2U + HasMask;
    TokenRange Lane = C->Arguments[1 + HasMask];
    if (Lane.empty() || (HasWidth && (C->Arguments.back().size() != 1 ||
                                      !isBuiltinWidth(C->Arguments.back()[0]))))
      continue;
    TokenRange Ladder;
    if (Kind != "__shfl" && equals(Lane, 16, Ctx))
      Ladder = Lane;
    else if (Kind != "__shfl" && Lane.size() == 1)
      Ladder = loopLimitOf32(Lane[0], Routine, Ctx);
    Found.push_back({*C, Lane, HasWidth, Ladder});
  }
  // A lone exchange at a distance of 16 is no ladder.
  if (llvm::none_of(
          Found, [&](const WideShuffle &S) { return equals(S.Lane, 8, Ctx); }))
    for (WideShuffle &S : Found)
      if (S.LadderOf32.begin() == S.Lane.begin() &&
          S.TheCall.Name->Text.contains("xor"))
        S.LadderOf32 = {};
  // With an offset of 32, the steps cover all 64 lanes.
  if (llvm::any_of(
          Found, [&](const WideShuffle &S) { return equals(S.Lane, 32, Ctx); }))
    return {};
  return Found;
}

std::vector<TokenRange> hipRoutines(const RuleContext &Ctx) {
  std::vector<TokenRange> Routines;
  auto Add = [&](TokenRange Routine) {
    if (llvm::any_of(Routine, [&](const Token &T) { return Ctx.isPorted(T); }))
      Routines.push_back(Routine);
  };
  for (const Function &F : Ctx.file().outline().Functions)
    if (F.Body)
      Add(F.tokens());
  for (const Macro &M : Ctx.file().directives().Macros)
    Add(M.Body);
  return Routines;
}

} // namespace hipshift
