//===- DialectMissingReturn.cpp - Functions that return nothing -----------===//

#include "Facts/Records/Habits.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/VectorTypes.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Keywords.h"
#include "Syntax/Statements.h"

namespace hipshift::rules {

/// Whether \p F is an assignment operator of the class \p Type.
static bool isAssignmentOf(const Token &Type, const Function &F,
                           const SyntaxFile &File) {
  const Token *Brace = F.Name->enclosing();
  const Scope *In = Brace ? File.scopeOpenedBy(*Brace) : nullptr;
  return F.Name->is("operator") && F.Name->next().Text.ends_with("=") &&
         (Type.is(F.qualifier()) ||
          (In && Type.is(In->Name) && !mentions(F.Head, "friend")));
}

/// A value of the type that \p F returns, or nothing if that may be void or
/// have no such value.
static std::optional<std::string> someResult(const Function &F,
                                             const TranslationUnit &Unit) {
  const Token *Type = &startOfPostfix(*F.Name).previous();
  while (isSpecifier(*Type))
    --Type;
  if (!holds(F.Head, *Type) || Type->InDirective ||
      Type->isOneOf({"void", "auto"}))
    return std::nullopt;
  if (Type->is("&") && isAssignmentOf(Type->previous(), F, Unit.file()))
    return "*this";
  if (Type->is("*") || isBuiltinType(*Type))
    return "{}";
  if (!Type->isIdentifier() ||
      (Type->previous().is("::") && !Type->previous(2).is("std")))
    return std::nullopt;
  // Unlike braces, `T()` is right for void too.
  if (llvm::any_of(Unit.file().uses(Type->Text), [](const Token *Use) {
        return Use->previous().isOneOf({"class", "typename"}) &&
               Use->next().isOneOf({",", ">", "="});
      }))
    return (Type->Text + "()").str();
  if (llvm::all_of(resolveType(Unit, Type->Text), [](StringRef Name) {
        return isArithmeticName(Name) || isVectorName(Name);
      }))
    return "{}";
  return std::nullopt;
}

/// Whether the last statement of \p F is an `if` with no `else`.
static bool endsInIf(const Function &F) {
  const Token *First = F.Last - 1;
  for (;; --First) {
    if (First->ToPartner < 0)
      First = First->partner();
    if (First == F.Body || First->InDirective)
      return false;
    if (First->previous().isOneOf({";", "{", "}"}) || First->previous().isEnd())
      break;
  }
  if (First->is("else"))
    ++First;
  return First->is("if") && First->next().is("(");
}

/// Whether nothing in \p F returns, or ends the thread in its place.
static bool neverLeaves(const Function &F, const TranslationUnit &Unit) {
  TokenRange Body = contentsOf(*F.Body);
  if (mentions(Body, "return"))
    return false;
  return llvm::none_of(
      std::array{"return", "throw", "abort", "exit", "pthread_exit",
                 "static_assert", "__trap", "__builtin_trap",
                 "__builtin_unreachable"},
      [&](StringRef Word) { return Unit.canExpandTo(Body, Word); });
}

/// Whether the last statement before \p Close is a `return`, or one of ours.
static bool endsInReturn(const Token &Close) {
  const Token *T = &Close.previous();
  if (T->is(")") && T->partner())
    return T->partner()->next().is("return");
  if (!T->is(";"))
    return false;
  for (--T; !T->isEnd() && !T->isOneOf({";", "{", "return"}); --T)
    if (T->ToPartner < 0)
      T = T->partner();
  return T->is("return") && !T->previous().isOneOf({")", "else", ":"});
}

static Fix appendStatement(const Token &Close, const Twine &Statement,
                           const SourceFile &Source) {
  const unsigned Line = Source.lineAt(Close.Range.Begin).Begin;
  if (Close.InDirective ||
      !Source.text({Line, Close.Range.Begin}).trim().empty())
    return Fix().insert(Close.previous().Range.End, " " + Statement);
  return Fix().insert(Line,
                      Source.indentationAt(
                          skipDirectives(Close.partner()->next()).Range.Begin) +
                          Statement + "\n");
}

/// What to return at the closing brace of each function that needs it; empty
/// if no value is known. Tokens cover the templates that nothing instantiates.
static std::map<const Token *, std::string> findEnds(RuleContext &Ctx) {
  std::map<const Token *, std::string> Ends;
  for (const auto &[Close, Missing] : Ctx.facts().seen<MissingReturn>())
    if (Close.size() == 1 && Close.front().partner() &&
        !endsInReturn(Close.front()))
      if (auto [End, IsNew] = Ends.emplace(Close.data(), Missing.Value); !IsNew)
        End->second.clear();
  for (const Function &F : Ctx.file().outline().Functions) {
    if (!F.Body || F.Body->partner() != F.Last || F.Name->is("main") ||
        F.Name->previous().is("void"))
      continue;
    std::optional<std::string> Result = someResult(F, Ctx.unit());
    if (Result && (Ends.contains(F.Last) ||
                   (endsInIf(F) && mayRunOnDevice(Ctx, *F.Name)) ||
                   neverLeaves(F, Ctx.unit())))
      Ends[F.Last] = *Result;
  }
  return Ends;
}

static void check(RuleContext &Ctx) {
  if (!hasNvccCode(Ctx))
    return;
  for (const auto &[Close, Value] : findEnds(Ctx)) {
    if (!isSeenByNvcc(Ctx, *Close) && !Close->InDirective)
      continue;
    const Function *F = Ctx.file().functionOf(*Close);
    const bool IsNamed = F && F->Last == Close;
    const Span Place = IsNamed ? F->Name->Range : Close->Range;
    const std::string Problem =
        "Clang assumes that no thread reaches the end of " +
        (IsNamed ? "'" + F->Name->Text.str() + "'" : "this function") +
        ", which returns nothing there";
    const std::string Return = "return " + Value + ";";
    if (!Value.empty())
      Ctx.rewrite(Place, Problem,
                  appendStatement(*Close,
                                  Ctx.target().IsPortable
                                      ? portable::ifAmd(Return)
                                      : Return,
                                  Ctx.file().source()));
    else if (!Ctx.target().IsBuiltByUs)
      Ctx.warn(Place,
               Problem +
                   "; return a value, or compile with '-fno-strict-return'");
  }
}

extern const Rule DialectMissingReturn{
    .Id = "dialect-missing-return",
    .Summary = "Adds the return statement that a function can end without",
    .Documentation = R"(
nvcc only warns when a function with a result ends without one, and the program
works as long as nobody needs the value. Clang takes that path to be impossible:
it drops the test before it, or the whole caller.

```cuda
__device__ float total(float *s) {
  if (threadIdx.x == 0) return s[0];
  return {};  // added
}
```

The rule follows every path through a function or a lambda, loops and switches
included. Some results, such as references, have no value to make up. Translated
build files have a flag for those, and a tree without one gets a warning.
)",
    .Check = check,
};

} // namespace hipshift::rules
