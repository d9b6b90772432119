//===- FactsTest.cpp - What the parses tell about a place -----------------===//

#include "Facts/Facts.h"
#include "Facts/Detail/LeadingHeaders.h"
#include "Facts/FactStore.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

namespace hipshift {
namespace {

using Files = std::map<std::string, std::string>;

/// Files that are not on disk, with no cache.
class Project {
public:
  explicit Project(const Files &Texts) {
    std::vector<const SyntaxFile *> Inputs;
    for (const auto &[Name, Text] : Texts) {
      Tree.addCandidate("/project/" + Name);
      Inputs.push_back(Tree.add(SourceFile("/project/" + Name, Text)));
    }
    Tree.setInputs(Inputs, /*Jobs=*/1);
    Store.emplace(Tree, Names, Nothing, Options);
  }

  void prefetch() { Store->prefetch(Tree.inputs()); }

  /// The fact about the type of the first argument of the last `min` in a file.
  std::string typeIn(StringRef Name) {
    const SyntaxFile &File = file(Name);
    const Facts Known(
        File, [&]() -> const FileFacts & { return Store->factsOf(File); });
    const Fact<TypeFact> Type = Known.operandType(*File.uses("min").back(), 0);
    std::string Text = Type.isUnseen() ? "unseen"
                       : Type.known()  ? "known"
                                       : "varies";
    for (const TypeFact &Each : Type.seen())
      Text += " " + Each.Name;
    return Text;
  }

  std::string dump() {
    std::string Text;
    llvm::raw_string_ostream Out(Text);
    for (const SyntaxFile *File : Tree.inputs())
      Store->factsOf(*File).dump(Out, File->path(), File->source());
    return Text;
  }

  std::string leadingHeadersOf(StringRef Name) {
    SmallVector<std::string> Found;
    for (const SyntaxFile *Header :
         leadingHeaders(TranslationUnit(file(Name), Tree)))
      Found.push_back(pathFrom(file(Name), *Header));
    return llvm::join(Found, " ");
  }

private:
  const SyntaxFile &file(StringRef Name) const {
    return *llvm::cantFail(Tree.load(("/project/" + Name).str()));
  }

  Mappings Names;
  SourceTree Tree{{}, {}, [](StringRef) { return false; }};
  Cache Nothing{""};
  TranslationOptions Options;
  std::optional<FactStore> Store;
};

std::string typeIn(const std::string &Source) {
  return Project({{"a.cu", Source}}).typeIn("a.cu");
}

TEST(Fact, JoinsInAnyOrder) {
  Fact<int> One(1), Two(2), None;
  EXPECT_FALSE(None.always([](int) { return true; }));
  None.join(One);
  EXPECT_EQ(None.known(), 1);
  None.join(Two);
  Two.join(One);
  EXPECT_EQ(None.state(), Fact<int>::State::Varies);
  EXPECT_EQ(None.seen(), Two.seen());
  EXPECT_TRUE(None.always([](int Value) { return Value > 0; }));
  None.open();
  EXPECT_FALSE(None.always([](int Value) { return Value > 0; }));
}

TEST(Facts, SeeThroughAliasesAndTraits) {
  EXPECT_EQ(typeIn("using T = long; auto f(T a) { return min(a, a); }"),
            "known long");
  EXPECT_EQ(typeIn("auto f(std::tuple_element_t<1, std::tuple<int, float>> a)"
                   "{ return min(a, a); }"),
            "known float");
  EXPECT_EQ(typeIn("auto f(std::array<short, 2> v)"
                   "{ auto [a, b] = v; return min(a, b); }"),
            "known short");
}

TEST(Facts, HoldInKernels) {
  EXPECT_EQ(typeIn("__device__ double g(); __global__ void k()"
                   "{ __syncthreads(); min(g(), 1); }"),
            "known double");
}

TEST(Facts, JoinInstantiations) {
  const std::string Template =
      "template <class T> T f(T a) { return min(a, a); }";
  EXPECT_EQ(typeIn(Template + "int x = f(1);"), "known int");
  EXPECT_EQ(typeIn(Template + "int x = f(1) + f(1L);"), "varies int long");
  EXPECT_EQ(typeIn(Template + "template long f(long);"), "known long");
  EXPECT_EQ(typeIn(Template), "varies");
}

TEST(Facts, VaryIfAUseWasNotSeen) {
  const std::string Used =
      "template <class T> T f(T a) { return min(a, a); } int x = f(1);\n";
  EXPECT_EQ(typeIn(Used + "#if 0\nlong y = f(1L);\n#endif"), "varies int");
  EXPECT_EQ(typeIn(Used + "int y = f(missing);"), "varies int");
  EXPECT_EQ(Project({{"a.cuh", Used}}).typeIn("a.cuh"), "varies int");
  EXPECT_EQ(typeIn("#define M(a) min(a, a)\nint x = M(1);"), "varies int");
}

TEST(Facts, VaryWithTheBuild) {
  EXPECT_EQ(
      typeIn("#ifdef WIDE\nusing T = long;\n#else\nusing T = int;\n#endif\n"
             "T f(T a) { return min(a, a); }"),
      "varies");
  EXPECT_EQ(typeIn("auto f() { return min(missing(), 1); }"), "varies");
}

TEST(Facts, VaryIfABranchChangesWhatANameFinds) {
  const auto Either = [](const std::string &A, const std::string &B) {
    return "namespace a { using T = long; } namespace b { using T = int; }\n"
           "#ifdef X\n" +
           A + "\n#else\n" + B + "\n#endif\n";
  };
  for (const std::string &Source :
       {Either("namespace c = a;", "namespace c = b;") + "c::T v;",
        Either("using a::T;", "using b::T;") + "T v;",
        Either("using namespace a;", "using namespace b;") + "T v;",
        Either("#include <missing.h>", "using T = int;") + "T v;",
        Either("long g(long);", "") + "int g(int); auto v = g(1L);",
        Either("#define B L", "#define B I") +
            "struct L { long m; }; struct I { int m; };"
            "struct D : B {} d; auto v = d.m;",
        std::string("#ifndef T\n#define T int\n#endif\nT v;")})
    EXPECT_EQ(typeIn(Source + "auto x = min(v, v);"), "varies") << Source;
}

TEST(Facts, VaryIfABranchPicksTheHeader) {
  EXPECT_EQ(
      Project({{"a.cu", "#ifdef X\n#include \"f.h\"\n#else\n"
                        "#include \"i.h\"\n#endif\nauto x = min(g(), 1);"},
               {"f.h", "float g();"},
               {"i.h", "int g();"}})
          .typeIn("a.cu"),
      "varies");
}

TEST(Facts, DoubtTheTypesOfPlaceholders) {
  EXPECT_EQ(typeIn("auto x = min(CUDART_PI_F, 1);"), "varies");
  EXPECT_EQ(typeIn("auto f(curandState *s) { return min(curand(s), 1); }"),
            "varies");
}

TEST(Facts, DoubtANameThatThePreludeHasToo) {
  EXPECT_EQ(typeIn("using half = short; auto f(half a) { return min(a, a); }"),
            "varies");
  EXPECT_EQ(typeIn("long all; auto x = min(all, 1);"), "varies");
}

TEST(Facts, ReachBranchesThatAreOff) {
  EXPECT_EQ(typeIn("#ifdef A\n#if B\nauto x = min(1u, 2);\n#endif\n#endif"),
            "known unsigned int");
  EXPECT_EQ(typeIn("#ifndef __CUDA_ARCH__\nauto x = min(1L, 2);\n#endif"),
            "known long");
  EXPECT_EQ(typeIn("#if 0\nauto x = min(1u, 2);\n#endif"), "unseen");
}

TEST(Facts, VaryIfOneOfSeveralIncludersSuppliesAName) {
  Files Tree{{"a.cu", "using T = int;\n#include \"f.h\""},
             {"f.h", "T f(T a) { return min(a, a); }"}};
  EXPECT_EQ(Project(Tree).typeIn("f.h"), "known int");
  Tree["b.cu"] = "#if X\n#define T long\n#define F \"f.h\"\n#include F\n#endif";
  EXPECT_EQ(Project(Tree).typeIn("f.h"), "varies");
  Tree["f.h"] = "int f(int a) { return min(a, a); }";
  EXPECT_EQ(Project(Tree).typeIn("f.h"), "known int");
}

TEST(Facts, AreTheSameFromAPreamble) {
  const Files Tree{
      {"a.cu", "#include \"f.h\"\nauto a = f(1);"},
      {"b.cu", "#include \"f.h\"\nauto b = f(1L) + min(Size(), 1);"},
      {"c.cu", "#include <cstdio>\n#include \"f.h\"\nCell c{g()};"},
      {"f.h", "#pragma once\nusing Size = size_t; struct Cell { int n; };\n"
              "template <class T> T f(T a) { Cell c{a}; return min(a, a); }\n"
              "inline long g() { return f(2.f) + missing(min(1, 2u)); }"}};
  Project Shared(Tree);
  Shared.prefetch();
  EXPECT_EQ(Shared.typeIn("b.cu"), "known unsigned long");
  EXPECT_EQ(Shared.dump(), Project(Tree).dump());
}

std::string leading(const std::string &Source) {
  return Project({{"a.cu", Source},
                  {"base.h", "#ifndef BASE\n#define BASE\nint b = N;\n#endif"},
                  {"bare.h", "int c;"},
                  {"loop.h", "#pragma once\n#include \"a.cu\""},
                  {"top.h", "#pragma once\n#include \"base.h\"\nint t;"}})
      .leadingHeadersOf("a.cu");
}

TEST(LeadingHeaders, ComeInnermostFirst) {
  EXPECT_EQ(leading("#include <cstdio>\n#define OTHER\n#include \"top.h\""),
            "base.h top.h");
}

TEST(LeadingHeaders, EndWhereTheOrderMatters) {
  EXPECT_EQ(leading("int x;\n#include \"top.h\""), "");
  EXPECT_EQ(leading("#define N 1\n#include \"top.h\""), "");
  EXPECT_EQ(leading("#ifdef BASE\n#endif\n#include \"top.h\""), "");
  EXPECT_EQ(leading("#ifdef X\n#include \"top.h\"\n#endif"), "");
  EXPECT_EQ(leading("#pragma pack(1)\n#include \"top.h\""), "");
  EXPECT_EQ(leading("#include \"bare.h\"\n#include \"top.h\""), "");
  EXPECT_EQ(leading("#include \"loop.h\""), "");
}

} // namespace
} // namespace hipshift
