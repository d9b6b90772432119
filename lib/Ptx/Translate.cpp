//===- Translate.cpp - From an asm statement to C++ -----------------------===//
//
// PTX reads every input before the statement and writes every output after it.
// Most statements can use the C++ expressions directly all the same. So the
// steps are lowered once to see how they use each operand, and again with
// temporaries for the operands that need one.
//
//===----------------------------------------------------------------------===//

#include "Ptx/Translate.h"
#include "Ptx/Dialect.h"
#include "Ptx/Lowering.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {
namespace {

struct CarryUse {
  bool Exists = false;
  bool ReadsIncoming = false;
  bool EndsWithWrite = false;
};

/// The lines around the instructions, and the names that they bring in.
struct Bindings {
  std::vector<std::string> Names;
  std::vector<std::string> Before;
  std::vector<std::string> After;
};

} // namespace

static CarryUse findCarryUse(ArrayRef<Step> Steps) {
  CarryUse Use;
  bool IsSet = false;
  bool MayJump = false;
  for (const Step &S : Steps) {
    const auto *I = std::get_if<Instruction>(&S);
    if (!I)
      continue;
    MayJump |= I->Opcode == "bra";
    bool Reads =
        I->Opcode == "addc" || I->Opcode == "subc" || I->Opcode == "madc";
    bool Writes = llvm::is_contained(I->Modifiers, "cc");
    if (!Reads && !Writes)
      continue;
    Use.Exists = true;
    Use.ReadsIncoming |= Reads && !IsSet;
    Use.EndsWithWrite = Writes;
    IsSet |= Writes && I->Guard.empty() && !MayJump;
  }
  return Use;
}

bool readsIncomingCarry(StringRef Template) {
  std::optional<std::vector<Step>> Steps =
      llvm::expectedToOptional(parse(Template));
  return Steps && findCarryUse(*Steps).ReadsIncoming;
}

static Error checkConstraints(const Statement &Asm) {
  for (auto [Index, O] : llvm::enumerate(Asm.Operands)) {
    StringRef Letters = StringRef(O.Constraint).ltrim("=+&");
    // The caller has put the strings of "C" operands into the template.
    bool IsKnown =
        Letters.size() == 1 && StringRef("chrlfdC").contains(Letters);
    if (!IsKnown && !O.isImmediate() && !tiedOutput(Asm, Index))
      return llvm::createStringError("PTX operands with the constraint \"" +
                                     Twine(O.Constraint) +
                                     "\" have no translation");
  }
  return Error::success();
}

static std::string declare(const Block &B, StringRef Variable, const Type &Of) {
  if (Of.isPredicate())
    return "bool " + Variable.str() + " = false;";
  return B.Namespace + "b" + std::to_string(Of.Width) + " " + Variable.str() +
         ";";
}

/// Whether the scope of the first of \p Steps is still open after the last.
static bool staysOpen(ArrayRef<Step> Steps) {
  int Depth = 0;
  return llvm::none_of(Steps, [&](const Step &S) {
    Depth += std::holds_alternative<OpenScope>(S) -
             std::holds_alternative<CloseScope>(S);
    return Depth < 0;
  });
}

static void addRegister(Block &B, const Declaration &D, bool Outlives,
                        llvm::StringSet<> &Taken) {
  // Duplicates get _v2, _v3..., since the registers of `t<4>` use _0 to _3.
  std::string Variable = identifierFor(D.Name);
  std::string Base = Variable;
  for (unsigned Copy = 2;
       B.Declared.Exported.contains(Variable) || !Taken.insert(Variable).second;
       ++Copy)
    Variable = Base + "_v" + std::to_string(Copy);

  constexpr unsigned MostExports = 64;
  unsigned Until = Outlives && D.Count <= MostExports ? B.Asm.ExportUntil : 0;
  B.Declared.Scopes.back().push_back({D, Variable, Until});
  if (Until == 0)
    return;
  B.Declared.Exported.insert(Variable);
  std::string Abbreviation = std::exchange(B.Namespace, "hipshift::ptx::");
  if (D.Count == 0)
    B.Result.Exports.push_back(declare(B, Variable, *D.Of));
  for (unsigned I = 0; I < D.Count; ++I)
    B.Result.Exports.push_back(
        declare(B, Variable + "_" + std::to_string(I), *D.Of));
  B.Namespace = Abbreviation;
}

static Error lowerSteps(Block &B, ArrayRef<Step> Steps) {
  B.Uses.resize(B.Asm.Operands.size());
  for (unsigned I = 0; I < B.Uses.size(); ++I)
    B.HadEffect |= tiedOutput(B.Asm, I).has_value();
  for (const Step &S : Steps)
    if (const auto *L = std::get_if<Label>(&S);
        L && !B.Labels.insert(L->Name).second)
      return llvm::createStringError("the PTX has two labels called '" +
                                     Twine(L->Name) + "'");
  // In a loop, every instruction may come after every other.
  if (!B.Labels.empty())
    B.IsLate = B.HadEffect = true;

  llvm::StringSet<> Taken;
  for (auto [Index, S] : llvm::enumerate(Steps)) {
    if (const auto *I = std::get_if<Instruction>(&S)) {
      Expected<std::string> Code = Lowering(B, *I).run();
      if (!Code)
        return Code.takeError();
      if (!Code->empty())
        B.Result.Lines.push_back(*Code + ";");
    } else if (const auto *D = std::get_if<Declaration>(&S)) {
      addRegister(B, *D, staysOpen(Steps.drop_front(Index)), Taken);
    } else if (const auto *L = std::get_if<Label>(&S)) {
      B.Result.Lines.push_back(identifierFor(L->Name) + ":;");
    } else if (std::holds_alternative<OpenScope>(S)) {
      B.Declared.Scopes.emplace_back();
    } else if (B.Declared.Scopes.size() > 1) {
      B.Declared.Scopes.pop_back();
    }
  }
  return Error::success();
}

static void bindInput(Bindings &Bound, const Operand &O, const OperandUse &Use,
                      unsigned Index) {
  std::string &Name = Bound.Names.emplace_back(O.Expression);
  if (O.isImmediate() || (O.IsLiteral && Use.Writes == 0))
    return;
  if (Use.Reads + Use.Writes == 0) {
    if (O.MayHaveSideEffects)
      Bound.Before.push_back("(void)(" + O.Expression + ");");
  } else if (Use.Writes > 0 || Use.IsReadAfterEffect ||
             (O.MayHaveSideEffects && (Use.Reads > 1 || Use.IsLate))) {
    Name = "asm_in" + std::to_string(Index);
    Bound.Before.push_back((Use.Writes > 0 ? "auto " : "const auto ") + Name +
                           " = " + O.Expression + ";");
  }
}

static void bindOutput(Bindings &Bound, const Operand &O, const OperandUse &Use,
                       unsigned Index, bool IsTied) {
  std::string &Name = Bound.Names.emplace_back(O.Expression);
  bool IsUsedOnce =
      Use.Reads + Use.Writes == 1 && !IsTied && !Use.IsWrittenBeforeAccess;
  if ((O.MayHaveSideEffects && (!IsUsedOnce || Use.IsLate)) ||
      (O.MayMove && (Use.IsLate || IsTied))) {
    Name = "asm_out" + std::to_string(Index);
    Bound.Before.push_back("auto &" + Name + " = " + O.Expression + ";");
  }
  // The output may be the very memory that a later instruction reads.
  if (Use.IsWrittenBeforeAccess) {
    std::string Place =
        std::exchange(Name, "asm_result" + std::to_string(Index));
    Bound.Before.push_back("auto " + Name + " = " + Place + ";");
    Bound.After.push_back(Place + " = " + Name + ";");
  }
}

static Bindings bindOperands(const Statement &Asm, ArrayRef<OperandUse> Uses) {
  SmallVector<std::pair<unsigned, unsigned>> Ties;
  for (unsigned I = 0; I < Uses.size(); ++I)
    if (std::optional<unsigned> Output = tiedOutput(Asm, I))
      Ties.emplace_back(*Output, I);

  Bindings Bound;
  for (auto [I, O] : llvm::enumerate(Asm.Operands)) {
    if (O.isOutput())
      bindOutput(Bound, O, Uses[I], I,
                 llvm::is_contained(llvm::make_first_range(Ties), I));
    else if (tiedOutput(Asm, I))
      bindInput(Bound, O, {.Reads = 1, .IsReadAfterEffect = Ties.size() > 1},
                I);
    else
      bindInput(Bound, O, Uses[I], I);
  }
  for (auto [Output, Input] : Ties)
    Bound.Before.push_back(Bound.Names[Output] + " = " + Bound.Names[Input] +
                           ";");
  return Bound;
}

/// Puts the declarations and the bindings around the instructions.
static void surround(Block &B, const Bindings &Bound, bool HasOwnCarry,
                     bool Abbreviates) {
  std::vector<std::string> Lines;
  // A local label lets a function hold the same statement twice.
  for (StringRef Name : B.Labels.keys())
    Lines.push_back("__label__ " + identifierFor(Name) + ";");
  llvm::sort(Lines);
  if (Abbreviates)
    Lines.emplace_back("namespace ptx = hipshift::ptx;");
  llvm::append_range(Lines, Bound.Before);
  for (const auto &[Variable, Of] : B.Variables)
    Lines.push_back(declare(B, Variable, *Of));
  if (HasOwnCarry)
    Lines.push_back(declare(B, B.Carry, type("pred")));
  llvm::append_range(Lines, B.Result.Lines);
  llvm::append_range(Lines, Bound.After);
  // Only an expression can stand wherever the original did.
  B.Result.NeedsBlock =
      Lines.size() > 1 || !Bound.Before.empty() ||
      (!Lines.empty() && StringRef(Lines.front()).starts_with("if ("));
  B.Result.Lines = std::move(Lines);
}

Expected<Translation> translate(const Statement &Asm, Registers &Outer) {
  if (Error Failure = checkPortable(Asm.Template))
    return Failure;
  if (Error Failure = checkConstraints(Asm))
    return Failure;
  Expected<std::vector<Step>> Steps = parse(Asm.Template);
  if (!Steps)
    return Steps.takeError();

  Block DryRun{Asm, Outer, "", std::vector<std::string>(Asm.Operands.size())};
  if (Error Failure = lowerSteps(DryRun, *Steps))
    return Failure;
  Bindings Bound = bindOperands(Asm, DryRun.Uses);

  bool Abbreviates = Asm.MayAbbreviate && DryRun.Result.Lines.size() > 1 &&
                     !DryRun.Result.Headers.empty();
  Block Final{Asm, Outer,
              Abbreviates ? "ptx::" : "hipshift::ptx::", Bound.Names};
  CarryUse Carry = findCarryUse(*Steps);
  bool HasOwnCarry = Carry.Exists && !Carry.ReadsIncoming &&
                     !Carry.EndsWithWrite && !Asm.CarryIsShared;
  Final.Carry = HasOwnCarry ? "asm_carry" : Final.Namespace + "carry_flag()";
  llvm::cantFail(lowerSteps(Final, *Steps));
  surround(Final, Bound, HasOwnCarry, Abbreviates);
  // The other ptx headers include this one.
  Final.Result.Headers.erase("ptx");
  if (llvm::none_of(Final.Result.Headers,
                    [](StringRef H) { return H.starts_with("ptx"); }))
    Final.Result.Headers.insert("ptx");

  Outer = std::move(Final.Declared);
  for (auto &Scope : Outer.Scopes)
    llvm::erase_if(Scope, [](const Registers::Register &R) {
      return R.VisibleUntil == 0;
    });
  return std::move(Final.Result);
}

} // namespace hipshift::ptx
