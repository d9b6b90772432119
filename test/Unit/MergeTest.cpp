//===- MergeTest.cpp - Merging the rules' fixes ---------------------------===//

#include "Engine/Merge.h"
#include "Snippet.h"

namespace hipshift {
namespace {

struct Outcome {
  std::string Text;
  /// Indices of the fixes that wait for another pass.
  std::vector<size_t> Deferred;
};

Outcome merge(Snippet &Code, ArrayRef<Fix> Fixes) {
  std::vector<Finding> Findings;
  for (const Fix &F : Fixes)
    Findings.push_back(
        {nullptr, Severity::Translated, F.Edits.front().Range, "", F});
  MergedFixes Merged = mergeFixes(Findings, Code.context());
  EXPECT_EQ(Merged.Applied.size() + Merged.Deferred.size(), Fixes.size());
  Outcome Result{applyEdits(Code.text(), Merged.Edits)};
  for (const Finding *F : Merged.Deferred)
    Result.Deferred.push_back(F - Findings.data());
  return Result;
}

TEST(MergeFixes, AppliesFixesThatOnlyTouch) {
  Snippet Code("int n = a+b;");
  Outcome Merged = merge(Code, {Fix().replace(Code.find("+b"), "-c"),
                                Fix().replace(Code.find("a"), "x")});
  EXPECT_EQ(Merged.Text, "int n = x-c;");
  EXPECT_TRUE(Merged.Deferred.empty());
}

TEST(MergeFixes, PrefersTheLongerOfTwoThatOverlap) {
  Snippet Code("int n = f(a);");
  Outcome Merged = merge(Code, {Fix().replace(Code.find("a"), "x"),
                                Fix().replace(Code.find("f(a)"), "g(a)")});
  EXPECT_EQ(Merged.Text, "int n = g(a);");
  EXPECT_EQ(Merged.Deferred, std::vector<size_t>{0});
}

TEST(MergeFixes, PrefersTheFirstOfTwoForOneRange) {
  Snippet Code("int n = a;");
  Outcome Merged = merge(Code, {Fix().replace(Code.find("a"), "x"),
                                Fix().replace(Code.find("a"), "y")});
  EXPECT_EQ(Merged.Text, "int n = x;");
  EXPECT_EQ(Merged.Deferred, std::vector<size_t>{1});
}

TEST(MergeFixes, MakesARepeatedReplacementOnce) {
  Snippet Code("int n = a;");
  Fix Rename = Fix().replace(Code.find("a"), "x");
  Outcome Merged = merge(Code, {Rename, Rename});
  EXPECT_EQ(Merged.Text, "int n = x;");
  EXPECT_TRUE(Merged.Deferred.empty());
}

TEST(MergeFixes, DefersARepeatedInsertion) {
  Snippet Code("int n = a;");
  Fix Negate = Fix().insert(Code.find("a").Begin, "!");
  Outcome Merged = merge(Code, {Negate, Negate});
  EXPECT_EQ(Merged.Text, "int n = !a;");
  EXPECT_EQ(Merged.Deferred, std::vector<size_t>{1});
}

TEST(MergeFixes, DefersAFixWithAllItsEditsAndIncludes) {
  Snippet Code("int n = f(a) + b;");
  Outcome Merged = merge(Code, {Fix()
                                    .replace(Code.find("b"), "y")
                                    .replace(Code.find("a"), "x")
                                    .include("hip/hip_fp16.h"),
                                Fix().replace(Code.find("f(a)"), "0")});
  EXPECT_EQ(Merged.Text, "int n = 0 + b;");
  EXPECT_EQ(Merged.Deferred, std::vector<size_t>{0});
}

TEST(MergeFixes, UsesTheLineEndsOfTheFile) {
  Snippet Code("int a;\r\n");
  Fix Split =
      Fix().replace(Code.find("a"), "a;\nint b").include("hip/hip_fp16.h");
  EXPECT_EQ(merge(Code, Split).Text,
            "#include <hip/hip_fp16.h>\r\n\r\nint a;\r\nint b;\r\n");
}

TEST(MergeFixes, AddsAnIncludeOnceAfterTheRuntime) {
  Snippet Code("#include <hip/hip_runtime.h>\nT x; U y;\n");
  Outcome Merged = merge(
      Code, {Fix().replace(Code.find("T"), "V").include("hipshift/warp.h"),
             Fix().replace(Code.find("U"), "W").include("hipshift/warp.h")});
  EXPECT_EQ(Merged.Text, "#include <hip/hip_runtime.h>\n"
                         "#include \"hipshift/warp.h\"\nV x; W y;\n");
}

TEST(MergeFixes, AddsNoIncludeThatAnotherFixWrites) {
  Snippet Code("#include <cuda_fp16.h>\nT x;\n");
  Outcome Merged = merge(
      Code, {Fix().replace(Code.find("<cuda_fp16.h>"), "<hip/hip_fp16.h>"),
             Fix().replace(Code.find("T"), "half").include("hip/hip_fp16.h")});
  EXPECT_EQ(Merged.Text, "#include <hip/hip_fp16.h>\nhalf x;\n");
}

TEST(MergeFixes, AddsAnIncludeInsideTheGuard) {
  Snippet Code("#pragma once\nT x;\n");
  Fix Retype = Fix().replace(Code.find("T"), "half").include("hip/hip_fp16.h");
  EXPECT_EQ(merge(Code, Retype).Text,
            "#pragma once\n#include <hip/hip_fp16.h>\n\nhalf x;\n");
}

/// \p Text with its first `old` replaced by \p New.
std::string replaced(StringRef Text, StringRef New) {
  Snippet Code(Text);
  return merge(Code, {Fix().replace(Code.find("old"), New)}).Text;
}

TEST(MergeFixes, KeepsBackslashesAligned) {
  constexpr StringLiteral Macro = "#define M  \\\n  old;     \\\n  end";
  EXPECT_EQ(replaced(Macro, "x"), "#define M  \\\n  x;       \\\n  end");
  EXPECT_EQ(replaced(Macro, "longer"), "#define M  \\\n  longer;  \\\n  end");
  EXPECT_EQ(replaced(Macro, "far_too_long"),
            "#define M  \\\n  far_too_long; \\\n  end");
  EXPECT_EQ(replaced("#define M  \\\r\n\told\\\r\n", "x"),
            "#define M  \\\r\n\tx  \\\r\n");
}

TEST(MergeFixes, LeavesUnalignedBackslashes) {
  EXPECT_EQ(replaced("#define M \\\n  old;   \\\n  end", "x"),
            "#define M \\\n  x;   \\\n  end");
  EXPECT_EQ(replaced("#define M \\\n  old(12) \\\n  end", "x"),
            "#define M \\\n  x(12) \\\n  end");
}

} // namespace
} // namespace hipshift
