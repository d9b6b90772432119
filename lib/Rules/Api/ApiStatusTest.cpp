//===- ApiStatusTest.cpp - Comparisons with values that HIP never has -----===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/PortableEdits.h"

namespace hipshift::rules {

/// `variable == Name` or the reverse, if that is a whole operand of its
/// context.
static TokenRange comparisonAround(const Token &Name) {
  const bool IsRight = Name.previous().isOneOf({"==", "!="});
  const Token &First = IsRight ? Name.previous(2) : Name;
  const Token &Last = First.next(2);
  const bool IsWhole =
      First.previous().isOneOf({"(", "&&", "||", "=", ",", "return"}) &&
      Last.next().isOneOf({")", "&&", "||", "?", ",", ";"});
  if (IsWhole && First.next().isOneOf({"==", "!="}) && First.isIdentifier() &&
      Last.isIdentifier())
    return tokensFrom(First, Last);
  return {};
}

/// A macro or its parameter could stand for a call.
static bool isVariable(const Token &T, const RuleContext &Ctx) {
  const Macro *Around = Ctx.file().macroOf(T);
  return Ctx.unit().macros(T.Text).empty() &&
         !(Around && Around->hasParameter(T.Text));
}

static void check(RuleContext &Ctx) {
  const auto IsMissing = [](const NameMapping &Mapping) {
    return Mapping.Kind == NameKind::Enumerator && Mapping.Hip.empty();
  };
  const bool IsC = Ctx.file().source().language() == Language::C;
  for (const ApiUse Use : findApiUses(Ctx, IsMissing)) {
    const TokenRange Test = comparisonAround(*Use.Name);
    if (Test.empty() || !isVariable(Test.front(), Ctx) ||
        !isVariable(Test.back(), Ctx))
      continue;
    const bool Holds = Test[1].is("!=");
    const StringRef Value =
        IsC ? (Holds ? "1" : "0") : llvm::toStringRef(Holds);
    const std::string Remark =
        Ctx.target().IsPortable
            ? ""
            : (" /* HIP has no " + Use.Name->Text + " */").str();
    Ctx.rewrite(Use.Name->Range, "no value in HIP is '" + Use.Name->Text + "'",
                replaceOnAmd(spanOf(Test), Value + Remark, Ctx));
  }
}

extern const Rule ApiStatusTest{
    .Id = "api-status-test",
    .Summary = "Decides comparisons with values that HIP does not have",
    .Documentation = R"(
A variable cannot hold a status, or another enumerator, that HIP does not have.

```cuda
if (status == CUFFT_LICENSE_ERROR)               // before
if (false /* HIP has no CUFFT_LICENSE_ERROR */)  // after
```

A comparison of anything but a plain variable stays, and is reported.
)",
    .Check = check,
};

} // namespace hipshift::rules
