//===- BuildSupportTest.cpp - Lists that the build's scripts repeat -------===//

#include "Build/BuildFiles.h"
#include "Build/NvccFlags.h"
#include "Core/NvccHabits.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

namespace hipshift {
namespace {

StringRef supportFile(StringRef Name) {
  const SourceFile CMake("/CMakeLists.txt", "project(App CUDA)\n");
  const SourceFile Make("/Makefile", "NVCC = nvcc\n");
  for (const EmbeddedFile &File :
       translateBuildFiles({&CMake, &Make}, "/", {}).SupportFiles)
    if (File.Name == Name)
      return File.Text;
  return {};
}

TEST(BuildSupport, CarriesTheFlagsForHabits) {
  const std::string Flags = llvm::join(
      std::vector<StringRef>(NvccHabitFlags.begin(), NvccHabitFlags.end()),
      " ");
  EXPECT_TRUE(supportFile("hipshift/hip.cmake").contains('"' + Flags + '"'));
  EXPECT_TRUE(supportFile("hipshift/hip.mk").contains("= " + Flags + "\n"));
}

TEST(BuildSupport, KnowsEveryFlagForTheHostAlone) {
  const StringRef Script = supportFile("hipshift/host-flags.sh");
  for (StringRef Flag : hostOnlyFlags())
    EXPECT_TRUE(Script.contains((" " + Flag).str())) << Flag.str();
}

} // namespace
} // namespace hipshift
