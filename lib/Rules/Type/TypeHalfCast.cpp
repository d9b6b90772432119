//===- TypeHalfCast.cpp - Casts that HIP's 16-bit floats lack -------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/Variables.h"
#include "RuleKit/VectorTypes.h"
#include "Syntax/Keywords.h"

namespace hipshift::rules {

constexpr StringLiteral Half = "__half", BFloat16 = "__nv_bfloat16";
constexpr StringLiteral HalfNames[] = {"__half", "half"};
constexpr StringLiteral BFloat16Names[] = {"__nv_bfloat16", "nv_bfloat16"};

/// Those of \p Names that the unit uses, and the project's aliases of them.
static SmallVector<StringRef> withAliases(ArrayRef<StringLiteral> Names,
                                          const TranslationUnit &Unit) {
  SmallVector<StringRef> Found;
  for (const SyntaxFile *File : Unit.files())
    for (StringRef Name : Names)
      for (const Token *Use : File->uses(Name)) {
        Found.push_back(Name);
        if (Use->previous().is("typedef"))
          Found.push_back(Use->next().Text);
        else if (Use->previous(3).is("using"))
          Found.push_back(Use->previous(2).Text);
      }
  llvm::sort(Found);
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

/// What is cast, if \p Type is the whole type of a cast of any of three styles.
static TokenRange castOperand(const Token &Type) {
  if (Type.next().is("(") && !Type.previous().isOneOf({".", "->"}))
    return contentsOf(Type.next());
  if (Type.previous(2).is("static_cast") && Type.next(2).is("("))
    return contentsOf(Type.next(2));
  const Token &Before = Type.previous(2), &First = Type.next(2);
  if (!Type.previous().is("(") || !Type.next().is(")") ||
      (Before.isIdentifier() && !isStatementKeyword(Before)))
    return {};
  if (First.is("*"))
    return {&First, operandAfter(First).end()};
  return First.isIdentifier() || First.is("(") ? operandAfter(Type.next())
                                               : TokenRange();
}

static std::string onlyMeaning(ArrayRef<StringRef> Words,
                               const TranslationUnit &Unit) {
  auto Types = resolveType(Unit, Words);
  return Types.size() == 1 ? Types[0] : "";
}

/// The type of `v`, `*p` or `p[i]`, as declared. Tokens can tell in a template
/// too, and casts are too common to parse for.
static std::string operandType(TokenRange Operand, const RuleContext &Ctx) {
  while (!Operand.empty() && Operand.front().is("(") &&
         Operand.front().partner() == &Operand.back())
    Operand = Operand.drop_front().drop_back();
  if (!Operand.empty() && Operand.front().is("*"))
    Operand.consume_front();
  if (Operand.empty())
    return "";
  const Token *End = &Operand.front().next();
  while (End->is("["))
    End = &End->afterGroup();
  if (End != Operand.end())
    return "";
  SmallVector<StringRef> Words = declaredType(Operand.front(), Ctx.file());
  llvm::erase_if(Words, [](StringRef Word) {
    return Word == "*" || Word == "const" || Word == "__restrict__";
  });
  return Words.empty() ? "" : onlyMeaning(Words, Ctx.unit());
}

static void checkCast(const Token &Type, StringRef To, RuleContext &Ctx) {
  TokenRange Operand = castOperand(Type);
  std::string From = operandType(Operand, Ctx);
  if (From.empty() || onlyMeaning(Type.Text, Ctx.unit()) != To)
    return;
  if (From == (To == Half ? BFloat16 : Half))
    return Ctx.rewrite(
        Type.Range, "HIP has no cast between half and bfloat16",
        Fix().wrap(Operand, To == Half ? "__bfloat162float(" : "__half2float(",
                   ")"));
  bool IsUnsigned = From == "unsigned long" || From == "unsigned long long";
  bool IsSigned = From == "long" || From == "long long";
  // A float in between would round twice.
  if (To == BFloat16 && (IsUnsigned || IsSigned))
    Ctx.rewrite(Type.Range, "HIP has no cast from a 64-bit integer to bfloat16",
                Fix()
                    .wrap(Operand,
                          IsUnsigned ? "hipshift::ull2bfloat16_rn("
                                     : "hipshift::ll2bfloat16_rn(",
                          ")")
                    .include("hipshift/half_convert.h"));
}

static void checkCastsTo(StringRef To, ArrayRef<StringRef> Names,
                         RuleContext &Ctx) {
  for (StringRef Name : Names)
    for (const Token *Use : Ctx.file().uses(Name))
      checkCast(*Use, To, Ctx);
}

static void check(RuleContext &Ctx) {
  SmallVector<StringRef> Names = withAliases(BFloat16Names, Ctx.unit());
  if (Names.empty())
    return;
  checkCastsTo(BFloat16, Names, Ctx);
  checkCastsTo(Half, withAliases(HalfNames, Ctx.unit()), Ctx);
}

extern const Rule TypeHalfCast{
    .Id = "type-half-cast",
    .Summary = "Spells out the casts that HIP's half and bfloat16 lack",
    .Documentation = R"(
CUDA can cast half and bfloat16 to each other, and a 64-bit integer to bfloat16. In
HIP these casts are ambiguous. Each gets the conversion that CUDA makes, which
rounds once.

```cuda
out[i] = (half)in[i];                    // before
out[i] = (half)__bfloat162float(in[i]);  // after
```

The operand must be a variable, or an element of one, that the same file declares.
A type that is a template parameter is not seen.
)",
    .Check = check,
};

} // namespace hipshift::rules
