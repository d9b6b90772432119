//===- SyntaxTest.cpp - Tokens, directives, calls, outline, constants -----===//

#include "Snippet.h"
#include "gmock/gmock.h"

namespace hipshift {
namespace {

using testing::ElementsAre;
using Strings = std::vector<std::string>;

SyntaxFile read(StringRef Text) {
  return SyntaxFile(SourceFile("/project/snippet.cu", Text.str()));
}

Strings tokensOf(StringRef Text) {
  const SyntaxFile File = read(Text);
  Strings Result;
  for (const Token &T : File.tokens())
    Result.push_back(T.Text.str());
  return Result;
}

TEST(Lexer, SkipsCommentsAndKeepsLiteralsWhole) {
  EXPECT_THAT(tokensOf("a /* b */ R\"(c \" d)\" 1'000 // e"),
              ElementsAre("a", "R\"(c \" d)\"", "1'000"));
}

TEST(Lexer, JoinsSplicedLines) {
  EXPECT_THAT(tokensOf("warp\\\nSize"), ElementsAre("warpSize"));
}

TEST(Lexer, EndsEachDirective) {
  EXPECT_THAT(tokensOf("#include <a/b.h>\nx < y"),
              ElementsAre("#", "include", "<a/b.h>", "", "x", "<", "y"));
}

TEST(Lexer, PairsBracketsAcrossDirectives) {
  const SyntaxFile File = read("f(\n#define CLOSE )\nx)");
  const Token &X = *File.uses("x")[0];
  EXPECT_EQ(X.enclosing(), &File.tokens()[1]);
  EXPECT_EQ(X.enclosing()->partner(), &X.next());
}

TEST(Directives, TellsFunctionLikeMacrosByTheBlank) {
  const SyntaxFile File = read("#define F(x) x\n#define G (x) x\n");
  EXPECT_TRUE(File.directives().Macros[0].hasParameter("x"));
  EXPECT_FALSE(File.directives().Macros[1].IsFunctionLike);
}

TEST(Directives, TakesAnIncludeGuardForNoBranch) {
  const SyntaxFile Guard = read("#ifndef H\n#define H\nint x;\n#endif\n");
  EXPECT_EQ(Guard.branchOf(*Guard.uses("x")[0]), nullptr);
  const SyntaxFile Default = read("#ifndef N\n#define N x\n#endif\n");
  EXPECT_NE(Default.branchOf(*Default.uses("x")[0]), nullptr);
}

TEST(Directives, KnowsWhichVendorCompilesABranch) {
  const SyntaxFile File =
      read("#ifdef __HIP_PLATFORM_AMD__\na\n#else\nb\n#endif\nc");
  EXPECT_EQ(File.platformOf(*File.uses("a")[0]), Platform::AmdOnly);
  EXPECT_EQ(File.platformOf(*File.uses("b")[0]), Platform::NvidiaOnly);
  EXPECT_EQ(File.platformOf(*File.uses("c")[0]), Platform::Both);
}

TEST(Directives, FindsAlternativeBranches) {
  const SyntaxFile File =
      read("#if A\n#if B\na\n#endif\nb\n#else\nc\n#endif\n#if C\nd\n#endif\ne");
  const auto Exclude = [&](StringRef A, StringRef B) {
    return File.areAlternatives(*File.uses(A)[0], *File.uses(B)[0]);
  };
  EXPECT_TRUE(Exclude("a", "c"));
  EXPECT_TRUE(Exclude("c", "b"));
  EXPECT_FALSE(Exclude("a", "b"));
  EXPECT_FALSE(Exclude("c", "d"));
  EXPECT_FALSE(Exclude("a", "e"));
}

TEST(Directives, ReportsAStrayEndif) {
  EXPECT_NE(read("#endif\n").directives().Unbalanced, nullptr);
}

/// The arguments of the call that \p Text is, and "?" if they are uncertain.
Strings argumentsOf(StringRef Text) {
  const SyntaxFile File = read(Text);
  const std::optional<Call> C = parseCall(File.tokens()[0]);
  Strings Result;
  for (TokenRange Argument : C->Arguments)
    Result.push_back(File.text(Argument).str());
  if (!C->IsCertain)
    Result.emplace_back("?");
  return Result;
}

TEST(Calls, SplitsAtOuterCommas) {
  EXPECT_THAT(argumentsOf("f<int>(g(a, b), {c, d}, P<e, f>::g)"),
              ElementsAre("g(a, b)", "{c, d}", "P<e, f>::g"));
  EXPECT_THAT(argumentsOf("f(a < b, c > d)"), ElementsAre("a < b", "c > d"));
}

TEST(Calls, DoubtsWhatTheCompilerMayCountDifferently) {
  EXPECT_THAT(argumentsOf("f(xs...)"), ElementsAre("xs...", "?"));
  EXPECT_THAT(argumentsOf("f(a < b, c > (d))"),
              ElementsAre("a < b, c > (d)", "?"));
}

TEST(Calls, FindsTheStartOfAPostfixExpression) {
  const SyntaxFile File = read("x + n::a[i].b()->c");
  EXPECT_EQ(&startOfPostfix(*File.uses("c")[0]), File.uses("n")[0]);
}

TEST(Calls, FindsLaunchesWithBlanksInTheirChevrons) {
  const SyntaxFile File = read("k<T><< <g, b>> >(x); operator<<<T>(s, x);");
  ASSERT_EQ(File.launches().size(), 1U);
  EXPECT_EQ(File.launches()[0].Configuration.Items.size(), 2U);
}

Strings functionsOf(StringRef Text) {
  const SyntaxFile File = read(Text);
  Strings Result;
  for (const Function &F : File.outline().Functions)
    Result.push_back((F.qualifier() + ":" + F.Name->Text).str());
  return Result;
}

TEST(Outline, FindsFunctionsButNotPointersOrInitialisers) {
  EXPECT_THAT(functionsOf("void f(); int (*p)(int); int x = g(1);"
                          "A::A() : m{1} {} struct B { int h() const {} };"),
              ElementsAre(":f", "A:A", ":h"));
}

TEST(Outline, LooksPastAttributes) {
  EXPECT_THAT(functionsOf("__global__ void __launch_bounds__(64) k(int n) {}"),
              ElementsAre(":k"));
}

TEST(Outline, FindsScopes) {
  const SyntaxFile File = read("namespace n { struct S : B {}; enum E {}; }");
  ASSERT_EQ(File.outline().Scopes.size(), 2U);
  EXPECT_EQ(File.outline().Scopes[1].Name, "S");
}

std::optional<int64_t> valueOf(StringRef Expression, StringRef Macros = "") {
  Snippet Code((Macros + "\n" + Expression).str());
  const RuleContext &Ctx = Code.context();
  const std::optional<Integer> Value = Ctx.unit().evaluate(Ctx.file().tokensIn(
      {unsigned(Macros.size() + 1), unsigned(Code.text().size())}));
  return Value ? std::optional(Value->Value) : std::nullopt;
}

TEST(Constants, FollowsCsArithmetic) {
  EXPECT_EQ(valueOf("1 + 2 * 3 << 1"), 14);
  EXPECT_EQ(valueOf("~0u"), 0xffffffff);
  EXPECT_EQ(valueOf("-1 < 0u"), 0);
  EXPECT_EQ(valueOf("1 / 0"), std::nullopt);
}

TEST(Constants, IgnoresUnknownsThatDoNotMatter) {
  EXPECT_EQ(valueOf("0 && x"), 0);
  EXPECT_EQ(valueOf("1 && x"), std::nullopt);
}

TEST(Constants, NeedsAllDefinitionsToAgree) {
  EXPECT_EQ(valueOf("N * 2", "#define N (1 + 2)"), 6);
  EXPECT_EQ(valueOf("N", "#if A\n#define N 1\n#else\n#define N 2\n#endif"),
            std::nullopt);
}

} // namespace
} // namespace hipshift
