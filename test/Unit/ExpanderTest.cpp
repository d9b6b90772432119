//===- ExpanderTest.cpp - Macro expansion and pasted names ----------------===//

#include "Snippet.h"
#include "Syntax/Pastes.h"

namespace hipshift {
namespace {

std::string expand(StringRef Macros, StringRef Use, unsigned Choice = 0) {
  Snippet Code((Macros + "\n" + Use).str());
  const RuleContext &Ctx = Code.context();
  const TokenRange Tokens = Ctx.file().tokensIn(
      {unsigned(Macros.size() + 1), unsigned(Code.text().size())});
  return spell(Expander(Ctx.unit(), Choice).expand(toWords(Tokens)));
}

constexpr StringLiteral Cat = "#define CAT_(a, b) a##b\n"
                              "#define CAT(a, b) CAT_(a, b)\n"
                              "#define MODE rn";

TEST(Expander, ExpandsArgumentsUnlessTheyArePasted) {
  EXPECT_EQ(expand(Cat, "CAT(f_, MODE)(x)"), "f_rn(x)");
  EXPECT_EQ(expand(Cat, "CAT_(f_, MODE)(x)"), "f_MODE(x)");
}

TEST(Expander, PastesNothingToAnEmptyArgument) {
  EXPECT_EQ(expand("#define F(a, b) x a##b", "F(, y)"), "x y");
  EXPECT_EQ(expand("#define F(a, b) x##a##b", "F(, y)"), "xy");
}

TEST(Expander, Stringifies) {
  EXPECT_EQ(expand("#define S(x) #x", "S(a  +\"b\")"), R"("a +\"b\"")");
}

TEST(Expander, TakesVariadicArguments) {
  constexpr StringLiteral Macro = "#define F(a, ...) g(a, ##__VA_ARGS__)";
  EXPECT_EQ(expand(Macro, "F(1, (2, 3), 4)"), "g(1,(2, 3), 4)");
  EXPECT_EQ(expand(Macro, "F(1)"), "g(1)");
}

TEST(Expander, TakesArgumentsFromAfterAnExpansion) {
  EXPECT_EQ(expand("#define F(x) [x]\n#define G F", "G(1) G"), "[1] F");
}

TEST(Expander, StopsAtRecursion) {
  EXPECT_EQ(expand("#define A B\n#define B A + 1", "A"), "A + 1");
}

TEST(Expander, KeepsOperatorsApart) {
  EXPECT_EQ(expand("#define NEG(x) -x", "NEG(-1)"), "- -1");
}

TEST(Expander, ChoosesAmongDefinitions) {
  constexpr StringLiteral Macro =
      "#if A\n#define N 1\n#else\n#define N 2\n#endif";
  EXPECT_EQ(expand(Macro, "N", 0), "1");
  EXPECT_EQ(expand(Macro, "N", 1), "2");
}

/// "USE:name" for each name that a use makes without an inner use's help.
std::string pastes(StringRef Text) {
  Snippet Code((Cat + "\n" + Text).str());
  const TranslationUnit &Unit = Code.context().unit();
  std::string Result;
  for (const PastingUse &Use : findPastingUses(Unit))
    for (const Word &W : Use.Result)
      if (W.IsPasted && !isMadeByInnerUse(W, Use, Unit))
        Result += (Use.Tokens[0].Text + ":" + W.Text + " ").str();
  return Result;
}

TEST(Pastes, BelongToTheInnermostUseThatKnowsAllPieces) {
  EXPECT_EQ(pastes("#define ID(x) x\nID(CAT(a, b))"), "CAT:ab ");
  EXPECT_EQ(pastes("#define AB CAT(a, b)\nAB"), "CAT:ab ");
  EXPECT_EQ(pastes("#define A(x) CAT(a, x)\nA(b)"), "A:ab ");
}

TEST(Pastes, FollowMacrosThatAreArguments) {
  EXPECT_EQ(pastes("#define A(x) a##x\n#define EACH(F) F(b) F(c)\nEACH(A)"),
            "EACH:ab EACH:ac ");
}

} // namespace
} // namespace hipshift
