//===- DialectVariableArray.cpp - Zeroed arrays of run-time length --------===//

#include "RuleKit/VectorTypes.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Keywords.h"

namespace hipshift::rules {

/// Whether \p Use is a parameter, or a local variable that is not a constant.
static bool isVariable(const Token &Use, const SyntaxFile &File) {
  const std::optional<Declaration> D = nearestDeclaration(Use, File);
  if (!D || !D->IsLocal || Use.next().isOneOf({".", "::"}))
    return false;
  return D->What == Declaration::Kind::Parameter ||
         (D->What == Declaration::Kind::Variable &&
          !mentions(D->Type, "const") && !mentions(D->Type, "constexpr"));
}

static bool holdsNumbers(const Token &Array, const TranslationUnit &Unit) {
  const Token &Type = Array.previous();
  return Type.is("*") || isBuiltinType(Type) ||
         llvm::all_of(resolveType(Unit, Type.Text), isArithmeticName);
}

static void checkBraces(const Token &Brace, RuleContext &Ctx) {
  const Token &Last = Brace.previous(Brace.previous().is("=") ? 2 : 1);
  const Token *Name = &Last;
  while (Name->is("]") && Name->partner())
    Name = Name->partner() - 1;
  TokenRange Lengths(Name + 1, &Last + 1);
  if (Lengths.empty() || mentions(Lengths, "sizeof") ||
      !isDeclaration(*Name, Ctx.file()) ||
      llvm::none_of(Lengths,
                    [&](const Token &T) { return isVariable(T, Ctx.file()); }))
    return;

  const StringRef Message =
      "Clang cannot initialise an array of run-time length";
  bool AreZero = llvm::all_of(contentsOf(Brace), [](const Token &T) {
    return T.isOneOf({"0", "0.", "0.0", "0.f", "0.0f", "false", "{", "}"});
  });
  if (!AreZero || !Brace.afterGroup().is(";") ||
      !holdsNumbers(*Name, Ctx.unit()))
    return Ctx.warn(Brace.Range,
                    Message +
                        "; set its elements in a loop, or use 'std::vector'");
  Ctx.rewrite(Brace.Range, Message,
              Fix().replace({Last.Range.End, Brace.partner()->Range.End},
                            "; __builtin_memset(" + Name->Text +
                                ", 0, sizeof " + Name->Text + ")"));
}

static void check(RuleContext &Ctx) {
  if (Ctx.file().source().language() != Language::Cuda)
    return;
  for (const Function &F : Ctx.file().outline().Functions)
    if (F.Body && F.Body->partner() && mayRunOnHost(Ctx, *F.Name))
      for (const Token &T : contentsOf(*F.Body))
        if (T.isOpening() && T.is("{") && !T.InDirective)
          checkBraces(T, Ctx);
}

extern const Rule DialectVariableArray{
    .Id = "dialect-variable-array",
    .Summary = "Zeroes an array of run-time length without braces",
    .Documentation = R"(
nvcc passes host code to GCC, which can initialise an array whose length is not a
constant. Clang cannot.

```cuda
int counts[n] = {0};                                        // before
int counts[n]; __builtin_memset(counts, 0, sizeof counts);  // after
```

Other initialisers get a warning. The rule sees lengths that name a parameter, or a
local variable that is not `const`.
)",
    .Check = check,
};

} // namespace hipshift::rules
