//===- Operands.cpp - An asm statement's C++ operands ---------------------===//

#include "Rules/Ptx/Detail/Operands.h"
#include "Syntax/Calls.h"
#include "Syntax/Expander.h"

namespace hipshift::rules {

static bool isTypeName(const Token &T) {
  return T.isOneOf({"int", "unsigned", "long", "short", "char", "float",
                    "double", "bool"}) ||
         T.Text.ends_with("_t");
}

static bool opensCall(const Token &Open) {
  const Token &Before = Open.previous();
  if (Before.isOneOf({">", ">>"})) {
    const Token *Less = findOpeningAngle(Before);
    return Less && !Less->previous().Text.ends_with("_cast");
  }
  if (Before.is(")"))
    return !Before.previous().is("*") && !isTypeName(Before.previous());
  return Before.is("]") ||
         (Before.isIdentifier() && !Before.is("sizeof") && !isTypeName(Before));
}

static bool isParameter(const Token &T, const SyntaxFile &File) {
  const Macro *Around = T.isIdentifier() ? File.macroOf(T) : nullptr;
  return Around && Around->hasParameter(T.Text);
}

static bool mayHaveSideEffects(TokenRange Expression,
                               const TranslationUnit &Unit) {
  return llvm::any_of(Expression, [&](const Token &T) {
    if (T.isIdentifier())
      return isParameter(T, Unit.file()) ||
             (!Unit.macros(T.Text).empty() && !Unit.evaluate(T));
    bool Assigns =
        T.Text.ends_with("=") && !T.isOneOf({"==", "!=", "<=", ">="});
    return Assigns || T.isOneOf({"++", "--"}) || (T.is("(") && opensCall(T));
  });
}

static bool needsParentheses(TokenRange Expression, bool IsOutput,
                             const TranslationUnit &Unit) {
  for (const Token *T = Expression.begin(); T < Expression.end();
       T = &T->afterGroup()) {
    bool IsOpaque =
        isParameter(*T, Unit.file()) || !Unit.macros(T->Text).empty();
    if (T->is(",") ||
        (IsOutput && (IsOpaque || T->is("?") || T->Text.ends_with("="))))
      return true;
  }
  return false;
}

/// Whether \p Output is found by way of another output, as `a[i]` is by `i`.
static bool dependsOnAnother(TokenRange Output, ArrayRef<AsmOperand> Outputs) {
  return llvm::any_of(Outputs, [&](const AsmOperand &Other) {
    return Other.Expression.size() < Output.size() &&
           !std::ranges::search(Output, Other.Expression, {}, &Token::Text,
                                &Token::Text)
                .empty();
  });
}

/// The text of \p Expression on one line, with the fixes that lie inside it.
static Expected<std::string> copyWithFixes(TokenRange Expression,
                                           const RuleContext &Ctx,
                                           std::set<std::string> &Includes) {
  Span Whole = spanOf(Expression);
  std::vector<Edit> Edits;
  for (const Finding &F : Ctx.findings()) {
    if (!F.Remedy || !Whole.contains(F.Range))
      continue;
    Includes.insert(F.Remedy->Includes.begin(), F.Remedy->Includes.end());
    for (const Edit &E : F.Remedy->Edits) {
      if (!Whole.contains(E.Range) ||
          (!E.Range.empty() && llvm::is_contained(Edits, E)))
        continue;
      if (llvm::any_of(Edits, [&](const Edit &Other) {
            return Other.Range == E.Range || (Other.Range.Begin < E.Range.End &&
                                              E.Range.Begin < Other.Range.End);
          }))
        return llvm::createStringError(
            "an operand of this PTX needs nested changes of its own; compute "
            "it in a variable first");
      Edits.push_back(E);
    }
  }
  // Comments, line ends and splices become one blank.
  for (const Token &T : Expression.drop_back()) {
    Span Gap{T.Range.End, T.next().Range.Begin};
    if (!Gap.empty() && llvm::none_of(Edits, [&](const Edit &E) {
          return E.Range.Begin < Gap.End && Gap.Begin < E.Range.End;
        }))
      Edits.push_back({Gap, " "});
  }
  for (Edit &E : Edits)
    E.Range = {E.Range.Begin - Whole.Begin, E.Range.End - Whole.Begin};
  return applyEdits(Ctx.file().text(Expression), std::move(Edits));
}

/// Only whether it is an output, an immediate or a float matters, and all of a
/// macro's definitions and uses agree on that.
static std::optional<std::string> findConstraint(TokenRange Constraint,
                                                 const TranslationUnit &Unit) {
  Expander Strings(Unit, 0);
  if (llvm::none_of(Constraint, [&](const Token &T) {
        return isParameter(T, Unit.file());
      }))
    return Strings.string(Constraint, {});
  std::vector<MacroArguments> Uses =
      Strings.findUses(*Unit.file().macroOf(Constraint.front()));
  std::optional<std::string> Chosen;
  for (const MacroArguments &Use : Uses)
    if (!Chosen || StringRef(*Chosen).find_first_of("fd") == StringRef::npos)
      Chosen = Strings.string(Constraint, Use);
  return Chosen;
}

Expected<std::vector<ptx::Operand>>
describeOperands(const AsmStatement &Asm, const RuleContext &Ctx,
                 std::set<std::string> &Includes) {
  const TranslationUnit &Unit = Ctx.unit();
  std::vector<ptx::Operand> Described;
  for (const AsmOperand &Source : Asm.Operands) {
    std::optional<std::string> Constraint =
        findConstraint(Source.Constraint, Unit);
    if (!Constraint)
      return llvm::createStringError("the PTX operand '" +
                                     Ctx.file().text(Source.Constraint) +
                                     "' is not known; write it out");
    Expected<std::string> Text =
        copyWithFixes(Source.Expression, Ctx, Includes);
    if (!Text)
      return Text.takeError();
    ptx::Operand &O =
        Described.emplace_back(ptx::Operand{Source.Name.str(), *Constraint});
    O.Expression = needsParentheses(Source.Expression, O.isOutput(), Unit)
                       ? "(" + *Text + ")"
                       : *Text;
    O.MayHaveSideEffects = mayHaveSideEffects(Source.Expression, Unit);
    O.IsLiteral = llvm::none_of(
        Source.Expression, [](const Token &T) { return T.isIdentifier(); });
  }
  ArrayRef<AsmOperand> Outputs =
      ArrayRef(Asm.Operands)
          .take_front(llvm::count_if(
              Described, [](const ptx::Operand &O) { return O.isOutput(); }));
  for (auto [O, Source] : llvm::zip(Described, Asm.Operands))
    O.MayMove = dependsOnAnother(Source.Expression, Outputs);
  return Described;
}

} // namespace hipshift::rules
