//===- LaneNumbers.cpp - Numbers that count lanes -------------------------===//

#include "RuleKit/LaneNumbers.h"
#include "RuleKit/Variables.h"
#include "RuleKit/WarpHelpers.h"
#include "Syntax/Statements.h"

namespace hipshift::warp {

/// Parts of the names by which a project may tell AMD's GPUs from others.
constexpr StringRef AmdWords[] = {"amd",  "rocm", "_hip", "gfx",
                                  "wave", "dna",  "gcn"};

/// Whether \p Name says that it is the number of lanes, as `kWarpSize` does.
static bool namesWidth(StringRef Name) {
  std::string Letters = Name.lower();
  llvm::erase(Letters, '_');
  StringRef Rest = Letters;
  for (const StringRef Suffix :
       {"size", "sz", "width", "threads", "lanes", "count"})
    Rest.consume_back(Suffix);
  const bool IsPerWarp = StringRef(Letters).contains("per") &&
                         !Name.contains_insensitive("thread") &&
                         !Name.contains_insensitive("lane");
  return !IsPerWarp &&
         (StringRef(Letters).ends_with("lanes") || Rest.ends_with("warp") ||
          Rest.ends_with("wave") || Rest.ends_with("wavefront") ||
          Rest.ends_with("subgroup") || Letters == "lanecount");
}

/// Whether \p Name may be the width's logarithm, as `WARP_SHIFT` is.
static bool mentionsLanes(StringRef Name) {
  return llvm::any_of(std::array{"warp", "wave", "lane"}, [&](StringRef Word) {
    return Name.contains_insensitive(Word);
  });
}

/// The values that \p Name is given where it is defined: a macro's body, an
/// initialiser, or what a function returns.
static SmallVector<TokenRange, 1> valuesAt(const Token &Name,
                                           const SyntaxFile &File) {
  if (Name.previous().is("define") && Name.InDirective) {
    const Macro *M = File.macroOf(Name);
    if (M && !M->IsFunctionLike && !M->Body.empty())
      return {M->Body};
    return {};
  }
  if (Name.next().is("="))
    return {expressionFrom(Name.next(2))};
  if (Name.next().is("{") && Name.previous().isIdentifier() &&
      Name.next(3).is("}"))
    return {Name.next(2)};
  SmallVector<TokenRange, 1> Returned;
  if (Name.next().is("(") && namesWidth(Name.Text))
    if (const Function *F = File.functionOf(Name);
        F && F->Name == &Name && F->Body)
      for (const Token &T : contentsOf(*F->Body))
        if (T.is("return"))
          Returned.push_back(expressionFrom(T.next()));
  return Returned;
}

/// The traits of a number that is \p Amd on AMD and \p Nvidia on NVIDIA.
static unsigned traitsOfPair(int64_t Amd, int64_t Nvidia) {
  if ((Amd == 63 && Nvidia == 31) || (Amd == 6 && Nvidia == 5))
    return May64 | Likely64 | Ported;
  if (Amd == 64 && Nvidia == 32)
    return May64 | Likely64;
  return Amd != Nvidia && Amd != 0 && Nvidia != 0 ? May64 : 0;
}

static bool seesHipHeader(const TranslationUnit &Unit) {
  return llvm::any_of(Unit.files(), [](const SyntaxFile *File) {
    return llvm::any_of(File->directives().Includes, [](const Include &I) {
      return I.path().starts_with("hip/");
    });
  });
}

static bool isBallot(const Token &T) {
  return T.isIdentifier() && T.next().is("(") &&
         (T.Text.contains_insensitive("ballot") ||
          T.isOneOf({"__activemask", "__match_any_sync"}));
}

static bool isShuffle(const Token &T) {
  return T.isIdentifier() && T.next().is("(") &&
         T.Text.contains_insensitive("shfl");
}

/// Whether \p Use is in the arguments of a shuffle, or in the head of a loop
/// that gives a shuffle its offsets.
static bool steersShuffle(const Token &Use) {
  const Token *Open = Use.enclosing();
  while (Open && Open->is("(") && !Open->previous().isIdentifier())
    Open = Open->enclosing();
  if (!Open || !Open->is("("))
    return false;
  if (isShuffle(Open->previous()))
    return true;
  const TokenRange Start =
      contentsOf(*Open).take_until([](const Token &T) { return T.is("="); });
  return Open->previous().is("for") && !Start.empty() &&
         llvm::any_of(statementFrom(Open->afterGroup()), [&](const Token &T) {
           const std::optional<Call> C =
               isShuffle(T) ? parseCall(T) : std::nullopt;
           return C && llvm::any_of(C->Arguments, [&](TokenRange Argument) {
                    return Argument.size() == 1 &&
                           Argument[0].is(Start.back().Text);
                  });
         });
}

namespace {

class NumberFinder {
public:
  NumberFinder(const TranslationUnit &Unit, Platforms &Where)
      : Unit(Unit), File(Unit.file()), Where(Where) {}

  std::vector<LaneSite> run();

private:
  bool isAmd(const Token &T) const {
    return Where.of(T, File) == Platform::AmdOnly;
  }
  bool equals(TokenRange Expression, int64_t Value) const {
    const std::optional<Integer> Known = constantOf(Expression, Unit);
    return Known && Known->Value == Value;
  }

  std::optional<int64_t> twinValue(const Token &Name, TokenRange Own) const;
  bool isUsedAsWidth(const Token &Name) const;
  bool anyAmdUse(
      const Token &Word,
      llvm::function_ref<bool(const Token &, const SyntaxFile &)> Test) const;
  bool isInAmdTraits(const Token &Name) const;
  bool checkChoice(const Token &Name, TokenRange Value);
  void checkValue(const Token &Name, TokenRange Value);
  bool hasStepOf32(const Token &T) const;
  bool otherBranchHas(const Token &Literal, int64_t Value) const;
  void checkAmdLiteral(const Token &Literal);
  bool splitsThreadIndex(const Token &Operator, int64_t Lanes) const;
  bool startsLadderOf32(const Token &Literal) const;
  bool keeps32Bits(const Token &Ballot) const;

  const TranslationUnit &Unit;
  const SyntaxFile &File;
  Platforms &Where;
  std::vector<LaneSite> Sites;
  /// The literals that checkValue() has dealt with.
  llvm::DenseSet<const Token *> Settled;
};

} // namespace

/// The value that another branch gives to \p Name in place of \p Own.
std::optional<int64_t> NumberFinder::twinValue(const Token &Name,
                                               TokenRange Own) const {
  const Function *Around = Name.InDirective ? nullptr : File.functionOf(Name);
  const bool IsLocal = Around && Around->Name != &Name;
  const bool IsWidth = namesWidth(Name.Text);
  const auto Search = [&](const SyntaxFile &In) -> std::optional<int64_t> {
    for (const Token *Use : In.uses(Name.Text)) {
      if (IsLocal && !holds(Around->tokens(), *Use))
        continue;
      for (const TokenRange Other : valuesAt(*Use, In)) {
        if (Other.empty() || Other.begin() == Own.begin() ||
            (!IsWidth && Where.of(Other.front(), In) == Platform::AmdOnly))
          continue;
        const std::optional<Integer> Value =
            evaluate(Other, [](const Token &T) {
              return T.is("warpSize") ? std::optional(Integer::fromInt(32))
                                      : std::nullopt;
            });
        if (Value && (!IsWidth || Value->Value == 32 || Value->Value == 5))
          return Value->Value;
      }
    }
    return std::nullopt;
  };
  std::optional<int64_t> Twin = Search(File);
  // A header for AMD may have a counterpart for NVIDIA.
  if (!IsLocal && !File.branchOf(Own.front()) && !Where.isStandaloneHip(File))
    for (const SyntaxFile *Other : Unit.tree().compiledWith(File))
      if (!Twin && Other->path() != File.path())
        Twin = Search(*Other);
  return Twin;
}

bool NumberFinder::isUsedAsWidth(const Token &Name) const {
  const auto Steers = [&](const SyntaxFile *In) {
    return llvm::any_of(llvm::make_pointee_range(In->uses(Name.Text)),
                        steersShuffle);
  };
  return Steers(&File) ||
         (Unit.tree().isInput(File.path()) &&
          llvm::any_of(Unit.tree().compiledWith(File), Steers));
}

/// Whether \p Test holds for a use of \p Word in a branch for AMD.
bool NumberFinder::anyAmdUse(
    const Token &Word,
    llvm::function_ref<bool(const Token &, const SyntaxFile &)> Test) const {
  const auto Search = [&](const SyntaxFile *In) {
    return llvm::any_of(In->uses(Word.Text), [&](const Token *Use) {
      return Where.of(*Use, *In) == Platform::AmdOnly && Test(*Use, *In);
    });
  };
  return Word.isIdentifier() &&
         (Search(&File) ||
          llvm::any_of(Unit.tree().compiledWith(File), Search));
}

/// Whether \p Name is a member of a class or namespace that stands for AMD: by
/// its name, or since a branch for AMD picks it.
bool NumberFinder::isInAmdTraits(const Token &Name) const {
  const Token *Brace = Name.enclosing();
  if (Brace && !File.scopeOpenedBy(*Brace) && !File.functionOf(*Brace))
    Brace = Brace->enclosing(); // An enumeration's.
  const Scope *In = Brace ? File.scopeOpenedBy(*Brace) : nullptr;
  if (!In || In->Name.empty())
    return false;
  const Token *Word = Brace;
  while (!Word->isEnd() && !Word->is(In->Name))
    --Word;
  // A specialisation is told from the others by its argument.
  if (const Token *Close = findClosingAngle(Word->next()))
    Word = &Close->previous();
  return Word->Text.contains_insensitive("amd") ||
         Word->Text.contains_insensitive("rocm") ||
         anyAmdUse(*Word, [](const Token &Use, const SyntaxFile &) {
           return !Use.next().is("::") && !Use.next().is("{");
         });
}

/// Deals with `IsAmd ? 64 : 32`, if \p Value is such a choice of the width.
bool NumberFinder::checkChoice(const Token &Name, TokenRange Value) {
  if (!mentions(Value, "?") || !mentions(Value, "64") ||
      (!namesWidth(Name.Text) && !isUsedAsWidth(Name)))
    return false;
  while (Value.front().partner() == &Value.back())
    Value = contentsOf(Value.front());
  const TokenRange Test =
      Value.take_until([](const Token &T) { return T.is("?"); });
  const TokenRange Arms = Value.drop_front(Test.size());
  const auto IsFlag = [&](const Token &Word) {
    return anyAmdUse(Word, [](const Token &Use, const SyntaxFile &In) {
      const std::optional<Declaration> D = parseDeclaration(Use, In);
      return D && !D->IsLocal && !D->Value.empty();
    });
  };
  if (Arms.size() == 4 && mentions(Arms, "32") && mentions(Arms, "64") &&
      llvm::any_of(Test, IsFlag)) {
    const Token &Wide = Arms[Arms[1].is("64") ? 1 : 3];
    Sites.push_back({Wide, Width | Ported, LaneSite::Remedy::Size});
    Settled.insert_range(llvm::make_pointer_range(Arms));
    return true;
  }
  if (llvm::none_of(AmdWords, [&](StringRef Word) {
        return File.text(Value).contains_insensitive(Word);
      }))
    return false;
  Sites.push_back({Value, Width | Fixed});
  return true;
}

void NumberFinder::checkValue(const Token &Name, TokenRange Value) {
  if (Value.empty() || Where.of(Value.front(), File) == Platform::NvidiaOnly)
    return;
  const bool IsWidth = namesWidth(Name.Text);
  if (checkChoice(Name, Value))
    return;
  if (Value.size() == 1 && Value[0].is("64") && !isAmd(Value[0]) &&
      twinValue(Name, Value) == 32 && (IsWidth || isUsedAsWidth(Name)) &&
      isInAmdTraits(Name))
    return Sites.push_back({Value, Width | Ported, LaneSite::Remedy::Size});
  // A file that is half ported by hand has no branches.
  if (IsWidth && Name.Text.contains_insensitive("size") &&
      !File.branchOf(Name) && !isAmd(Name) && Value.size() == 1 &&
      Value[0].is("64") && seesHipHeader(Unit))
    return Sites.push_back({Value, Width | Fixed});
  // Some projects choose AMD by a macro whose name does not say so.
  const bool IsAmd = isAmd(Value.front());
  if (!IsAmd && !(IsWidth && isUnderTestOf(Value.front(), File, AmdWords)))
    return;
  const std::optional<Integer> Own = evaluate(Value);
  if (!Own)
    return;
  const std::optional<int64_t> Twin = twinValue(Name, Value);
  if (Own->Value == 64 && Twin == 32 && (IsWidth || isUsedAsWidth(Name)))
    Sites.push_back({Value, Width | Ported, LaneSite::Remedy::Size});
  else if (Own->Value == 6 && Twin == 5 &&
           (mentionsLanes(Name.Text) || isUsedAsWidth(Name)))
    Sites.push_back({Value, Width | Ported, LaneSite::Remedy::Logarithm});
  else if (!IsAmd || (!Twin && !IsWidth))
    return;
  else if (IsWidth && Own->Value == 64)
    Sites.push_back({Value, Width | Fixed});
  else if (Own->IsLong && Own->Value == -1 && Twin &&
           static_cast<uint32_t>(*Twin) == UINT32_MAX)
    Sites.push_back({Value, Width | Ported, LaneSite::Remedy::Mask});
  else if (const unsigned Traits = Twin ? traitsOfPair(Own->Value, *Twin) : 0)
    Sites.push_back({Value, Traits});
  Settled.insert_range(llvm::make_pointer_range(Value));
}

/// Whether a branch for NVIDIA, beside that of \p Literal, has that number.
bool NumberFinder::otherBranchHas(const Token &Literal, int64_t Value) const {
  const auto IsIt = [&](const Token &T) {
    const std::optional<Integer> Own =
        T.What == Token::Kind::Number ? evaluate(T) : std::nullopt;
    return Own && Own->Value == Value;
  };
  for (const Branch *B = File.branchOf(Literal); B; B = File.branchOf(*B->Name))
    for (const int Index : File.conditionalOf(*B).Branches)
      if (const Branch &Other = File.directives().Branches[Index];
          &Other != B && Other.For != Platform::AmdOnly &&
          llvm::any_of(File.tokensIn(Other.Body), IsIt))
        return true;
  return false;
}

void NumberFinder::checkAmdLiteral(const Token &Literal) {
  const std::optional<Integer> Own = evaluate(Literal);
  if (!Own || Settled.contains(&Literal))
    return;
  const int64_t Value = Own->Value;
  const bool IsWide = static_cast<uint64_t>(Value) > UINT32_MAX;
  if (!IsWide &&
      !llvm::is_contained<std::array<int64_t, 4>>({6, 32, 63, 64}, Value))
    return;
  if (const Token *Open = Literal.enclosing();
      Open && isShuffle(Open->previous())) {
    const std::optional<unsigned> Index = widthIndex(Open->previous().Text);
    const std::optional<Call> C = parseCall(Open->previous());
    // A width or a full mask, which says no more than the shuffle does.
    if (Value == -1 || (Index && C && C->Arguments.size() > *Index &&
                        holds(C->Arguments[*Index], Literal)))
      return;
  }
  if (otherBranchHas(Literal, Value))
    return;
  const int64_t For32 = Value == 6 ? 5 : Value / 2;
  Sites.push_back({Literal, otherBranchHas(Literal, For32)
                                ? traitsOfPair(Value, For32)
                                : May64});
}

/// Whether \p Operator takes a lane or a warp out of the thread's index.
bool NumberFinder::splitsThreadIndex(const Token &Operator,
                                     int64_t Lanes) const {
  int64_t Expected = Lanes;
  if (Operator.is("&"))
    Expected = Lanes - 1;
  else if (Operator.is(">>"))
    Expected = llvm::Log2_64(Lanes);
  else if (!Operator.isOneOf({"%", "/"}))
    return false;
  return equals(operandAfter(Operator), Expected) &&
         derivesFrom(operandBefore(Operator), Unit, [](const Token &T) {
           return T.isOneOf({"threadIdx", "blockDim"});
         });
}

/// Whether the routine around \p T has a shuffle by 32, in any branch.
bool NumberFinder::hasStepOf32(const Token &T) const {
  return llvm::any_of(routineOf(T, File), [](const Token &Name) {
    const std::optional<Call> C =
        isShuffle(Name) ? parseCall(Name) : std::nullopt;
    const unsigned Offset = widthIndex(Name.Text).value_or(2) - 1;
    return C && C->Arguments.size() > Offset &&
           mentions(C->Arguments[Offset], "32");
  });
}

/// Whether \p Start is the 16 from which a shuffle's offsets halve, or the 32
/// at which they stop doubling.
bool NumberFinder::startsLadderOf32(const Token &Start) const {
  const Token *Open = Start.enclosing();
  if (!Open || !Start.next().isOneOf({";", ")", "/", ">>"}))
    return false;
  if (isShuffle(Open->previous()))
    return Start.is("16") && Start.next().is(")") && !hasStepOf32(Start) &&
           Start.previous().is(",") &&
           splitList(contentsOf(*Open)).Items.size() <=
               widthIndex(Open->previous().Text).value_or(2);
  if (!Open->previous().is("for") ||
      !Start.previous().isOneOf({"=", "<", "<="}))
    return false;
  const TokenRange Bound = expressionFrom(Start);
  const auto TakesOffset = [&](const Token &T) {
    return isShuffle(T) &&
           mentions(contentsOf(T.next()), Start.previous(2).Text);
  };
  return equals(Bound, Start.previous().is("<") ? 32 : 16) &&
         llvm::any_of(statementFrom(Open->afterGroup()), TakesOffset) &&
         !hasStepOf32(Start);
}

bool NumberFinder::keeps32Bits(const Token &Ballot) const {
  if (Ballot.previous().is("("))
    return Ballot.previous(2).isOneOf({"__popc", "__ffs", "__clz", "__brev"});
  if (!Ballot.previous().is("="))
    return false;
  const std::optional<Declaration> D =
      parseDeclaration(Ballot.previous(2), File);
  return (D ? widthOfType(D->Type, Unit)
            : widthOfVariable(Ballot.previous(2), Unit)) ==
         IntegerWidth::UpTo32;
}

std::vector<LaneSite> NumberFinder::run() {
  for (const Token &T : File.tokens())
    if (T.isIdentifier())
      for (const TokenRange Value : valuesAt(T, File))
        checkValue(T, Value);

  for (const Token &T : File.tokens()) {
    const Platform For = Where.of(T, File);
    if (For == Platform::NvidiaOnly || (T.InDirective && !isCode(T, File)))
      continue;
    const bool IsAmd = For == Platform::AmdOnly;
    if (IsAmd && T.What == Token::Kind::Number)
      checkAmdLiteral(T);
    // In an AMD branch a 32 is meant, but a HIP file may be a translation.
    if (IsAmd && !Where.isStandaloneHip(File))
      continue;
    if (splitsThreadIndex(T, 32))
      Sites.push_back({operandAfter(T), Assumes32});
    else if (isBallot(T) ? keeps32Bits(T) : startsLadderOf32(T))
      Sites.push_back({T, Assumes32});
    else if (IsAmd && T.isOneOf({"%", "&"}) && splitsThreadIndex(T, 64))
      Sites.push_back({operandAfter(T), Likely64});
  }
  return std::move(Sites);
}

std::vector<LaneSite> findLaneNumbers(const TranslationUnit &Unit,
                                      Platforms &Where) {
  return NumberFinder(Unit, Where).run();
}

} // namespace hipshift::warp
