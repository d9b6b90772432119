//===- DialectMissingReturn.cpp - Functions that return nothing -----------===//

#include "RuleKit/VectorTypes.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Keywords.h"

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

static Fix appendStatement(const Function &F, const Twine &Statement,
                           const SourceFile &Source) {
  unsigned Close = F.Last->Range.Begin, Line = Source.lineAt(Close).Begin;
  if (!Source.text({Line, Close}).trim().empty())
    return Fix().insert(F.Last->previous().Range.End, " " + Statement);
  const Token *First = F.Body + 1;
  while (First->InDirective)
    ++First;
  return Fix().insert(Line, Source.indentationAt(First->Range.Begin) +
                                Statement + "\n");
}

static void check(RuleContext &Ctx) {
  if (!hasNvccCode(Ctx))
    return;
  for (const Function &F : Ctx.file().outline().Functions) {
    if (!F.Body || F.Body->partner() != F.Last || F.Name->is("main") ||
        F.Name->previous().is("void"))
      continue;
    std::optional<std::string> Result = someResult(F, Ctx.unit());
    if (Result &&
        ((endsInIf(F) && mayRunOnDevice(Ctx, *F.Name)) ||
         neverLeaves(F, Ctx.unit())) &&
        isSeenByNvcc(Ctx, *F.Name))
      Ctx.rewrite(
          F.Name->Range,
          "Clang assumes that no thread reaches the end of '" + F.Name->Text +
              "', which returns nothing there",
          appendStatement(F, "return " + *Result + ";", Ctx.file().source()));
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

The rule sees device functions that end in an `if` with no `else`, and any function
with no `return` at all. The result must be a number, a pointer, a vector, a
template parameter, or the object of an assignment operator.
)",
    .Check = check,
};

} // namespace hipshift::rules
