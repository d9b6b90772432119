//===- ShiftTest.cpp - Places that move with edits ------------------------===//

#include "Engine/Shift.h"
#include "gtest/gtest.h"

namespace hipshift {
namespace {

TEST(Shift, MovesWhatFollowsAnEdit) {
  const std::vector<Edit> Edits{{{2, 4}, "longer"}, {{10, 10}, "("}};
  const Shift Move(Edits);
  EXPECT_EQ(Move({0, 2}), (Span{0, 2}));
  EXPECT_EQ(Move({4, 6}), (Span{8, 10}));
  EXPECT_EQ(Move({0, 6}), (Span{0, 10}));
  EXPECT_EQ(Move({10, 12}), (Span{15, 17}));
  EXPECT_EQ(Move({8, 10}), (Span{12, 14}));
}

TEST(Shift, LosesWhatIsReplacedAlongWithMore) {
  const std::vector<Edit> Edits{{{2, 6}, "x"}};
  const Shift Move(Edits);
  EXPECT_EQ(Move({2, 6}), (Span{2, 3}));
  EXPECT_EQ(Move({3, 5}), std::nullopt);
  EXPECT_EQ(Move({0, 4}), std::nullopt);
}

} // namespace
} // namespace hipshift
