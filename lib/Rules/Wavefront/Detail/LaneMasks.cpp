//===- LaneMasks.cpp - Following HIP's 64-bit lane masks ------------------===//

#include "Rules/Wavefront/Detail/LaneMasks.h"
#include "Syntax/ControlFlow.h"
#include "Syntax/Keywords.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

constexpr StringLiteral Builtins[] = {"__activemask",
                                      "__ballot",
                                      "__ballot64",
                                      "__ballot_sync",
                                      "__builtin_amdgcn_ballot_w64",
                                      "__builtin_amdgcn_read_exec",
                                      "__lanemask_eq",
                                      "__lanemask_gt",
                                      "__lanemask_lt",
                                      "__match_all",
                                      "__match_all_sync",
                                      "__match_any",
                                      "__match_any_sync"};

/// Those of rocPRIM and hipCUB.
constexpr StringLiteral LibraryFunctions[] = {"LaneMaskGe",  "LaneMaskGt",
                                              "LaneMaskLe",  "LaneMaskLt",
                                              "WARP_BALLOT", "ballot"};

static bool isBitwise(const Token &T) { return T.isOneOf({"&", "|", "^"}); }

/// Whether \p T binds less tightly than the bitwise operators, or compares.
static bool endsOperand(const Token &T) {
  return T.isEnd() || isAssignment(T) ||
         T.isOneOf({",", ";", "?", ":", "&&", "||", "==", "!=", "{", "}",
                    "return", "else"});
}

SmallVector<TokenRange> LaneMask::operands() const {
  SmallVector<TokenRange> Parts;
  const Token *First = Tokens.begin();
  for (const Token *T = First; T < Tokens.end(); T = &T->afterGroup())
    if (isBitwise(*T))
      Parts.emplace_back(std::exchange(First, T + 1), T);
  Parts.emplace_back(First, Tokens.end());
  return Parts;
}

const Token *destinationOf(const LaneMask &Mask) {
  if (!Mask.before().isOneOf({"=", "|=", "&=", "^=", "{"}) ||
      !(Mask.after().isEnd() || Mask.after().isOneOf({";", ",", ")", "}"})))
    return nullptr;
  const Token *Name = &Mask.before().previous();
  while (Name->is("]") && Name->partner())
    Name = &Name->partner()->previous();
  return Name->isIdentifier() ? Name : nullptr;
}

/// The project's macros and functions that only pass a built-in's mask on.
static llvm::SmallSetVector<StringRef, 4>
findWrappers(const TranslationUnit &Unit) {
  llvm::SmallSetVector<StringRef, 4> Names;
  for (const SyntaxFile *File : Unit.files())
    for (StringRef Builtin : Builtins)
      for (const Token *Use : File->uses(Builtin)) {
        std::optional<Call> C = parseCall(*Use);
        if (!C || File->platformOf(*Use) == Platform::NvidiaOnly)
          continue;
        const Macro *M = File->macroOf(*Use);
        const Function *F = File->functionOf(*Use);
        size_t Parentheses =
            Use->previous().is("(") && C->Close->next().is(")") ? 2 : 0;
        if (M && M->Body.size() == C->tokens().size() + Parentheses)
          Names.insert(M->Name->Text);
        else if (!M && F && startOfPostfix(*Use).previous().is("return") &&
                 C->Close->next().is(";") &&
                 !mentions(typeOf(*F->Name, Unit.file()), "bool") &&
                 widthOfType(typeOf(*F->Name, Unit.file()), Unit) !=
                     IntegerWidth::UpTo32)
          Names.insert(F->Name->Text);
      }
  return Names;
}

namespace {

class Tracker {
public:
  explicit Tracker(RuleContext &Ctx) : Ctx(Ctx), Hints(Ctx) {}

  void startAt(const Token &Name);
  std::vector<LaneMask> run();

private:
  TokenRange withOperators(TokenRange Mask) const;
  bool isCutDown(const LaneMask &Mask) const;
  void followOutwards(const LaneMask &Mask);
  void followVariable(const LaneMask &Mask);

  RuleContext &Ctx;
  RoutineHints Hints;
  std::vector<LaneMask> Pending;
};

} // namespace

void Tracker::startAt(const Token &Name) {
  std::optional<Call> C = parseCall(Name);
  if (C && !Name.previous().isOneOf({".", "->"}) &&
      !Name.previous(2).is("hipshift") && !isDeclaration(Name, Ctx.file()) &&
      Hints.mayRunOn64Lanes(Name))
    Pending.push_back({tokensFrom(startOfPostfix(Name), *C->Close), &Name});
}

TokenRange Tracker::withOperators(TokenRange Mask) const {
  const Token *First = Mask.begin(), *End = Mask.end();
  TokenRange Routine = routineOf(*First, Ctx.file());
  while (First->previous().is("~"))
    --First;
  if (isBitwise(First->previous()))
    while (First > Routine.begin() && !endsOperand(First->previous()) &&
           !First->previous().isOpening())
      First = First->previous().ToPartner < 0 ? First->previous().partner()
                                              : First - 1;
  if (isBitwise(*End) || End->is("<<"))
    while (!endsOperand(*End) && End->ToPartner >= 0)
      End = &End->afterGroup();
  return {First, End};
}

bool Tracker::isCutDown(const LaneMask &Mask) const {
  return llvm::any_of(Mask.operands(), [&](TokenRange Operand) {
    std::optional<Integer> Bits = constantOf(Operand, Ctx.unit());
    return Bits && uint64_t(Bits->Value) < UINT32_MAX &&
           (Operand.front().previous().is("&") || Operand.end()->is("&"));
  });
}

void Tracker::followOutwards(const LaneMask &Mask) {
  const Token &Before = Mask.before();
  if (Before.is("(") && Before.partner() == &Mask.after()) {
    const Token &Callee = Before.previous();
    if (Callee.is("return") || (!Callee.isIdentifier() && !Callee.is(">")))
      Pending.push_back({tokensFrom(Before, Mask.after()), Mask.Origin});
  } else if (Before.isOneOf({"?", ":"}) &&
             (Mask.after().isOneOf({":", ";", ")"}))) {
    const Token *First = &Before;
    while (!First->previous().isEnd() && !First->previous().isOpening() &&
           !First->previous().isOneOf({"=", ",", ";", "return"}))
      First = First->previous().ToPartner < 0 ? First->previous().partner()
                                              : First - 1;
    Pending.push_back({expressionFrom(*First), Mask.Origin});
  }
}

void Tracker::followVariable(const LaneMask &Mask) {
  const Token *Name = destinationOf(Mask);
  if (!Name || Name != &Mask.before().previous())
    return;
  const auto Declared = Ctx.unit().lookUp(*Name);
  if (Declared.size() != 1 || mentions(Declared[0].Pointers, "*") ||
      mentions(Declared[0].Type, "bool") ||
      widthOfType(Declared[0].Type, Ctx.unit()) == IntegerWidth::UpTo32)
    return;
  TokenRange Routine = routineOf(*Name, Ctx.file());
  ArrayRef<const Token *> Uses = Ctx.file().uses(Name->Text);
  for (const Token *Use :
       ArrayRef(llvm::lower_bound(Uses, Mask.Tokens.end()), Uses.end())) {
    if (Use >= Routine.end())
      return;
    if (Use->previous().isOneOf({".", "->"}))
      continue;
    if (Use->next().isOneOf({"=", ">>="}))
      return;
    if (!isAssignment(Use->next()) && Hints.mayRunOn64Lanes(*Use))
      Pending.push_back({*Use, Mask.Origin});
  }
}

std::vector<LaneMask> Tracker::run() {
  std::vector<LaneMask> Found;
  llvm::SmallDenseSet<std::pair<const Token *, const Token *>> Seen;
  while (!Pending.empty()) {
    LaneMask Mask = Pending.back();
    Pending.pop_back();
    if (Mask.Tokens.empty() || Mask.after().is(">>"))
      continue;
    Mask.Tokens = withOperators(Mask.Tokens);
    if (isCutDown(Mask) ||
        !Seen.insert({Mask.Tokens.begin(), Mask.Tokens.end()}).second)
      continue;
    Found.push_back(Mask);
    followOutwards(Mask);
    followVariable(Mask);
  }
  return Found;
}

std::vector<LaneMask> findLaneMasks(RuleContext &Ctx) {
  Tracker Masks(Ctx);
  for (StringRef Name : Builtins)
    for (const Token *Use : Ctx.file().uses(Name))
      if (Ctx.isPorted(*Use) && Ctx.isVendorName(*Use))
        Masks.startAt(*Use);
  for (StringRef Name : LibraryFunctions)
    for (const Token *Use : Ctx.file().uses(Name))
      if (Use->previous(2).isOneOf({"rocprim", "hipcub"}))
        Masks.startAt(*Use);
  for (StringRef Name : findWrappers(Ctx.unit()))
    for (const Token *Use : Ctx.file().uses(Name))
      Masks.startAt(*Use);
  return Masks.run();
}

} // namespace hipshift
