//===- LibraryEnumValue.cpp - Enumerators that serve as numbers -----------===//

#include "RuleKit/RuleContext.h"
#include "Syntax/Statements.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift::rules {

namespace {

/// An enumeration that starts at 0 in CUDA, and has no 0 in HIP.
struct Enumeration {
  StringLiteral Name;
  StringLiteral Zero;
};

} // namespace

constexpr Enumeration Enumerations[] = {
    {"cublasDiagType_t", "CUBLAS_DIAG_NON_UNIT"},
    {"cublasFillMode_t", "CUBLAS_FILL_MODE_LOWER"},
    {"cublasOperation_t", "CUBLAS_OP_N"},
    {"cublasSideMode_t", "CUBLAS_SIDE_LEFT"},
    {"cusolverEigMode_t", "CUSOLVER_EIG_MODE_NOVECTOR"}};

static bool isTested(const Token &Before, const Token &After) {
  if (Before.is("!"))
    return true;
  if (Before.is("(") && After.is(")"))
    return Before.previous().isOneOf({"if", "while"});
  return (Before.isOneOf({"&&", "||"}) &&
          After.isOneOf({")", ";", ",", "&&", "||", "?"})) ||
         ((Before.isOneOf({"(", ",", "return"}) || isAssignment(Before)) &&
          After.isOneOf({"&&", "||", "?"}));
}

static bool isComputedWith(const Token &Before, const Token &After) {
  const auto MeetsNumber = [](const Token &Operator, const Token &Other) {
    return Operator.isOneOf(
               {"==", "!=", "<", ">", "<=", ">=", "+", "*", "&"}) &&
           Other.What == Token::Kind::Number;
  };
  return (Before.is("[") && After.is("]") &&
          !Before.previous().isOneOf({"=", "(", ","})) ||
         MeetsNumber(Before, Before.previous()) ||
         MeetsNumber(After, After.next());
}

static void checkUse(const Token &Use, const Enumeration &Type,
                     RuleContext &Ctx) {
  const auto Declarations = Ctx.unit().lookUp(Use);
  if (Declarations.empty() ||
      !llvm::all_of(Declarations, [&](const Declaration &D) {
        return D.What != Declaration::Kind::Function && D.Name != &Use &&
               mentions(D.Type, Type.Name) && !mentions(D.Pointers, "*") &&
               !D.Name->next().is("[");
      }))
    return;
  const TokenRange Value = tokensFrom(startOfPostfix(Use), Use);
  const Token &Before = Value.front().previous(), &After = Use.next();
  const std::string Message =
      ("the members of '" + Type.Name + "' have other numbers in HIP").str();
  const bool IsEnclosed = Before.is("(") && After.is(")");
  if (isTested(Before, After))
    Ctx.rewrite(Use.Range, Message,
                IsEnclosed ? Fix().insert(Use.Range.End, " != " + Type.Zero)
                           : Fix().wrap(Value, "(", " != " + Type.Zero + ")"));
  else if (isComputedWith(Before, After))
    Ctx.warn(Use.Range, Message + "; compare this with their names");
}

static void check(RuleContext &Ctx) {
  for (const Enumeration &Type : Enumerations) {
    llvm::SmallSetVector<StringRef, 8> Variables;
    for (const SyntaxFile *File : Ctx.unit().files())
      for (const Token *Use : File->uses(Type.Name))
        for (const Token *T = &Use->next();
             !T->isEnd() && !T->isOneOf({";", ")", "{"}); T = &T->afterGroup())
          if (T->isIdentifier())
            Variables.insert(T->Text);
    for (StringRef Name : Variables)
      for (const Token *Use : Ctx.file().uses(Name))
        checkUse(*Use, Type, Ctx);
  }
}

extern const Rule LibraryEnumValue{
    .Id = "library-enum-value",
    .Summary = "Keeps the meaning of tests of cuBLAS's and cuSOLVER's modes",
    .Documentation = R"(
`CUBLAS_OP_N` is 0, but `HIPBLAS_OP_N` is 111. So a test of such a variable names the
member that CUDA numbers 0. The same goes for fill, side and diagonal modes.

```cuda
int rows = op ? k : m;                    // before
int rows = (op != HIPBLAS_OP_N) ? k : m;  // after
```

A variable that is compared with a number, or is an index, gets a warning.
)",
    .Check = check,
    .UncoversMore = true,
};

} // namespace hipshift::rules
