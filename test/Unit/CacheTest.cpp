//===- CacheTest.cpp - Results kept on disk -------------------------------===//

#include "Support/Cache.h"
#include "llvm/Support/FileSystem.h"
#include "gtest/gtest.h"

namespace hipshift {
namespace {

TEST(Cache, StaysWithinItsSize) {
  SmallString<128> Folder;
  ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("hipshift-cache", Folder));
  constexpr int Entries = 100, Room = 20;
  const std::string Value(1000, 'x');
  Cache Kept(Folder.str().str(), Room * Value.size());
  for (int Key = 0; Key < Entries; ++Key)
    Kept.store(std::to_string(Key), Value);
  Kept.trim();
  int Found = 0;
  for (int Key = 0; Key < Entries; ++Key)
    Found += Kept.find(std::to_string(Key)) == Value;
  EXPECT_GT(Found, Room / 2);
  EXPECT_LE(Found, Room);
  EXPECT_FALSE(llvm::sys::fs::remove_directories(Folder));
}

} // namespace
} // namespace hipshift
