//===- EditTest.cpp - Applying and composing edits ------------------------===//

#include "Source/Edit.h"
#include "gtest/gtest.h"

namespace hipshift {
namespace {

using Edits = std::vector<Edit>;

TEST(ApplyEdits, TakesEditsInAnyOrder) {
  EXPECT_EQ(applyEdits("a + b", {{{4, 5}, "two"}, {{0, 1}, "one"}}),
            "one + two");
}

TEST(ApplyEdits, KeepsInsertionsInOrderBeforeAReplacement) {
  EXPECT_EQ(applyEdits("x;", {{{0, 1}, "y"}, {{0, 0}, "f("}, {{0, 0}, "-"}}),
            "f(-y;");
}

TEST(ApplyEdits, RemovesAndAppends) {
  EXPECT_EQ(applyEdits("register int", {{{0, 9}, ""}, {{12, 12}, " i"}}),
            "int i");
}

TEST(ApplyEdits, KeepsOtherBytes) {
  using namespace std::string_literals;
  EXPECT_EQ(applyEdits("\xFF\0\r\nx"s, {{{4, 5}, "y"}}), "\xFF\0\r\ny"s);
}

/// Also checks that the result does the work of both.
Edits compose(StringRef Text, const Edits &First, const Edits &Second) {
  std::string Between = applyEdits(Text, First);
  Edits Composed = composeEdits(First, Between, Second);
  EXPECT_EQ(applyEdits(Text, Composed), applyEdits(Between, Second));
  return Composed;
}

TEST(ComposeEdits, MovesALaterEditBackToTheOriginal) {
  EXPECT_EQ(compose("a + b", {{{0, 1}, "one"}}, {{{6, 7}, "two"}}),
            (Edits{{{0, 1}, "one"}, {{4, 5}, "two"}}));
}

TEST(ComposeEdits, FoldsAnEditOfInsertedText) {
  EXPECT_EQ(compose("a + b", {{{0, 1}, "f(a)"}}, {{{2, 3}, "x"}}),
            (Edits{{{0, 1}, "f(x)"}}));
}

TEST(ComposeEdits, JoinsEditsThatALaterOneSpans) {
  EXPECT_EQ(compose("a + b;", {{{0, 1}, "xx"}, {{4, 5}, "yy"}}, {{{1, 6}, ""}}),
            (Edits{{{0, 5}, "xy"}}));
}

TEST(ComposeEdits, InsertsWhereTextWasRemoved) {
  EXPECT_EQ(compose("a b c", {{{2, 3}, ""}}, {{{2, 2}, "x"}}),
            (Edits{{{2, 3}, "x"}}));
}

TEST(OriginalOffset, MapsNewTextToTheStartOfWhatItReplaced) {
  Edits Grown{{{2, 3}, "long"}}; // "a b c" becomes "a long c".
  EXPECT_EQ(originalOffset(Grown, 1), 1U);
  EXPECT_EQ(originalOffset(Grown, 2), 2U);
  EXPECT_EQ(originalOffset(Grown, 5), 2U);
  EXPECT_EQ(originalOffset(Grown, 7), 4U);
}

TEST(OriginalOffset, StepsOverRemovedText) {
  Edits Shrunk{{{0, 2}, ""}, {{4, 6}, ""}}; // "a b c d" becomes "b d".
  EXPECT_EQ(originalOffset(Shrunk, 0), 2U);
  EXPECT_EQ(originalOffset(Shrunk, 2), 6U);
}

} // namespace
} // namespace hipshift
