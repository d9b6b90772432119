//===- DeclarationsTest.cpp - Declarations, scopes and namespaces ---------===//
//
// A `$` marks the token that a case asks about.
//
//===----------------------------------------------------------------------===//

#include "Snippet.h"
#include "Syntax/Namespaces.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

struct Marked {
  explicit Marked(StringRef Text)
      : Code((Text.split('$').first + Text.split('$').second).str()),
        Unit(Code.context().unit()), Name(Unit.file().tokenAt(Text.find('$'))) {
  }

  Snippet Code;
  const TranslationUnit &Unit;
  const Token &Name;
};

using Cases = std::initializer_list<const char *>;

std::string inFunction(StringRef Text) {
  return ("void f() {\n" + Text + "\n}").str();
}

bool declares(StringRef Text) {
  const Marked M(Text);
  return isDeclaration(M.Name, M.Unit.file());
}

TEST(Declarations, FindsLocals) {
  for (const char *Text : {"int $x;",
                           "const unsigned long $x = 1;",
                           "T $x{1};",
                           "T *$x;",
                           "ns::T<int, 2> &$x = y;",
                           "V<int> $x;",
                           "int a = b < c, *$x, d;",
                           "V<int, 2> a{1}, $x[2];",
                           "dim3 $x(32);",
                           "decltype(y) $x;",
                           "__shared__ __align__(16) T $x[];",
                           "struct { int a; } $x;",
                           "auto &[a, $x] = p;",
                           "enum { a, $x = 2 };",
                           "switch (a) { case 1: int $x; }",
                           "for (int i = 0, $x = 1;;);",
                           "for (T &$x : v);",
                           "if (T *$x = g());",
                           "g([](T *$x) {});",
                           "g([$x = 1] {});",
                           "try {} catch (E &$x) {}",
                           "[[maybe_unused]] int $x;",
                           "#if A\nT *$x;\n#endif"})
    EXPECT_TRUE(declares(inFunction(Text))) << Text;
}

TEST(Declarations, FindsTheRest) {
  for (const char *Text :
       {"#define $x", "void $x();", "void f(T &$x, int y);", "struct $x {};",
        "template <class T = V<int>, int $x = 1> struct S;",
        "template <class $x> void f();", "using $x = int;", "namespace $x = y;",
        "typedef struct S {} $x;", "struct S { private: T *$x; };",
        "struct S { int $x : 3; };", "#define M(T) void f(T *$x) {}",
        "#define M int $x = 1;", "extern \"C\" int $x;"})
    EXPECT_TRUE(declares(Text)) << Text;
}

TEST(Declarations, TakesNoExpressionForOne) {
  for (const char *Text : {"int b{w * $x};",
                           "int v[] = {w * $x, 1};",
                           "int v[] = {1, w & $x[0]};",
                           "for (; w * $x > n;);",
                           "for (; a < n && s > $x;);",
                           "for (;; a, $x);",
                           "for (; a & $x;);",
                           "while (a * $x);",
                           "return a * $x;",
                           "y = c ? a : b * $x;",
                           "y = (int)a * $x;",
                           "y = sizeof(int) * $x;",
                           "g(a * $x, 1);",
                           "g(a < b, c > $x);",
                           "fs[0](a * $x);",
                           "y = a < b && c > $x;",
                           "y = ({ g(); a * $x; });",
                           "y = a xor $x;",
                           "int a = g<b, $x, 1>();",
                           "A<int, $x> a;",
                           "k<<<a * b, $x, 0>>>();",
                           "EACH(i, a * $x) {}",
                           "y =\n#if A\nb;\n#else\na * $x;\n#endif",
                           "enum E e{$x};",
                           "UNROLL $x(1);",
                           "#pragma unroll $x",
                           "T v[a * $x];"})
    EXPECT_FALSE(declares(inFunction(Text))) << Text;
  for (const char *Text :
       {"#define M a * $x;", "#define M(a) a * $x, 1",
        "#define M(op) (a op $x)", "#define M(op) y = 1 op $x;",
        "S::S() : m(a * $x) {}", "void f(int n = a * $x);",
        "void __launch_bounds__(a * $x) k();", "CHECK(a * $x);", "g(a * $x);",
        "struct S : public $x {};", "using n::$x;", "void f(const $x);",
        "#if defined $x\n#endif"})
    EXPECT_FALSE(declares(Text)) << Text;
}

std::string typeOf(StringRef Text) {
  const Marked M(inFunction(Text));
  return llvm::join(declaredType(M.Name, M.Unit.file()), " ");
}

TEST(DeclaredType, TakesTheInnermostDeclaration) {
  EXPECT_EQ(typeOf("int x; { float x; g($x); }"), "float");
  EXPECT_EQ(typeOf("int x; { float x; } g($x);"), "int");
  EXPECT_EQ(typeOf("int x; for (float x;;) {} g($x);"), "int");
}

TEST(DeclaredType, GivesEachDeclaratorItsOwnPointers) {
  EXPECT_EQ(typeOf("static const float *a, x; g($x);"), "const float");
  EXPECT_EQ(typeOf("float a, *x[2]; g($x);"), "float * *");
}

TEST(DeclaredType, IsEmptyInDoubt) {
  EXPECT_EQ(typeOf("auto x = y; g($x);"), "");
  EXPECT_EQ(typeOf("int x; g(s.$x);"), "");
  EXPECT_EQ(typeOf("#if A\nint x;\n#else\nfloat x;\n#endif\ng($x);"), "");
}

Owner ownerOf(StringRef Text) {
  const Marked M(Text);
  return Ownership(M.Unit).ownerOf(M.Name);
}

TEST(Ownership, GivesTheUserWhatIsInScope) {
  for (const char *Text :
       {"void f(int x) { g($x); }", "S::S(int x) : a{1}, b{2} { g($x); }",
        "template <int x> struct S { int a[$x]; };",
        "struct S { int f() { return $x; } int x; };",
        "struct S { int x; }; int S::f() { return $x; }",
        "void f() { if (int x = g()) {} else h($x); }",
        "namespace n { int x; } using namespace n; int y = $x;",
        "#define M(x) $x", "int y = s.$x;", "int y = n::$x;"})
    EXPECT_EQ(ownerOf(Text), Owner::User) << Text;
}

TEST(Ownership, LeavesTheRestToTheVendor) {
  for (const char *Text :
       {"void f(int x); void g() { h($x); }", "void f(int x) { g(::$x); }",
        "int y = (int)::$x;", "void f() { g($x); int x; }",
        "void f() { g([](int x) {}, $x); }",
        "void f() { for (int x;;) if (a) {} g($x); }",
        "void f() { g([x = $x] {}); }",
        "void f() {\n#if A\nint x;\n#else\ng($x);\n#endif\n}",
        "#define RETURN return\nint f() { RETURN $x; }",
        "#if V < 9\n#define x 1\n#endif\nint y = $x;"})
    EXPECT_EQ(ownerOf(Text), Owner::Vendor) << Text;
  EXPECT_EQ(ownerOf("namespace n { int y = $x; int x; }"),
            Owner::ProbablyVendor);
}

bool isCubs(StringRef Text) {
  const Marked M(Text);
  return isMemberOf(M.Name, "cub", M.Unit);
}

TEST(Namespaces, FollowsAliasesAndImports) {
  for (const char *Text :
       {"::cub::$X<int> x;", "namespace a = cub; namespace b = a; b::$X x;",
        "namespace n::m { namespace a = ::cub; } n::m::a::$X x;",
        "namespace n { using cub::X; } namespace m { using n::X; } m::$X x;",
        "namespace n { using namespace cub; } namespace a = n; a::$X x;",
        "namespace n { inline namespace v { using cub::X; } } n::$X x;",
        "namespace n { using cub::X; namespace m { $X x; } }",
        "namespace a = cub; void f() { using namespace a; $X x; }",
        "#define NS cub\n#define LIB NS\nLIB::$X x;",
        "#define M(ns) ns::$X\nM(cub) x;",
        "#define ID(x) x\nnamespace a = ID(cub); ID(a)::$X x;",
        "OPEN namespace a = cub; CLOSE n::a::$X x;"})
    EXPECT_TRUE(isCubs(Text)) << Text;
}

TEST(Namespaces, RespectsScopes) {
  for (const char *Text :
       {"$X x;", "own::cub::$X x;", "decltype(y)::$X x;",
        "namespace n { namespace cub {} cub::$X x; }",
        "namespace n { using cub::X; } $X x;", "using cub::X; Traits::$X x;",
        "void f() { using namespace cub; } void g() { $X x; }",
        "namespace a = b; namespace b = a; a::$X x;",
        ("namespace a {} namespace b { using namespace a; }"
         "namespace a { using namespace b; } a::$X x;")})
    EXPECT_FALSE(isCubs(Text)) << Text;
}

TEST(Namespaces, ListsQualifiedNames) {
  const Marked M("namespace s = cuda::std; std::a x; s::$b y; cuda::c z;");
  const auto Names = findQualifiedNames("cuda::std", M.Unit);
  ASSERT_EQ(Names.size(), 1U);
  EXPECT_EQ(Names[0], &M.Name);
}

} // namespace
} // namespace hipshift
