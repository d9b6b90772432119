//===- BuildSupportTest.cpp - The table that translated builds read -------===//

#include "Build/FlagTable.h"
#include "Build/NvccFlags.h"
#include "Core/NvccHabits.h"
#include "gtest/gtest.h"

namespace hipshift {
namespace {

TEST(BuildSupport, CarriesTheFlagsForHabits) {
  EXPECT_EQ(flagTable().Habits, std::vector<StringRef>(NvccHabitFlags.begin(),
                                                       NvccHabitFlags.end()));
}

std::string translated(ArrayRef<std::string> Words) {
  return llvm::join(translateCommandLine(Words, [](const Twine &) {}), " ");
}

TEST(BuildSupport, SplitsListsAsNvccDoes) {
  EXPECT_EQ(translated({"-DA,B=1", "-I", "a,b", "-lm,cublas"}),
            "-DA -DB=1 -Ia -Ib -lm -lhipblas");
  EXPECT_EQ(translated({"-DA=\"a,b\"", "-DB=a\\,b", "-isystem=c"}),
            "-DA=\"a,b\" -DB=a,b -isystemc");
}

TEST(BuildSupport, LeavesClangsFlagsOfTheSameName) {
  EXPECT_EQ(translated({"-Werror", "-Wall", "-Werror=vla", "-x", "hip"}),
            "-Werror -Wall -Werror=vla -x hip");
}

} // namespace
} // namespace hipshift
