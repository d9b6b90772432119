//===- CMakeAsItIs.cpp - Projects that keep CMake's CUDA language ---------===//

#include "Build/CMakeTranslator.h"

namespace hipshift {

static constexpr StringLiteral StandIn = "${HIPSHIFT_CUDA}";

/// Whether \p Word, as the translation leaves it, is a piece of something that
/// only a CUDA build understands.
static bool isLeftOver(StringRef Word) {
  bool IsHostList = Word.starts_with("-") && Word.contains(",-") &&
                    !Word.starts_with("-Wl,") && !Word.starts_with("-Wa,") &&
                    !Word.starts_with("-Wp,");
  return IsHostList || isNvccPath(Word) ||
         llvm::any_of(ArrayRef<StringRef>{"CUDA::$", "CMAKE_CUDA_$",
                                          "NVCC_EXECUTABLE", "code=sm_",
                                          "code=compute_", "arch=compute_",
                                          "cuda.h", "cuda_runtime"},
                      [&](StringRef Piece) { return Word.contains(Piece); });
}

bool CMakeTranslator::mustRunAsItIs() const {
  StringRef Text = Command.Spelling;
  if (Command.isOneOf({"message", "option", "mark_as_advanced"}))
    return false;
  // These ask nvcc, or hand it a source that nothing has translated.
  if ((StringRef(Command.Name).starts_with("check_") &&
       Command.Name != "check_language" && Command.argument(0) == "CUDA") ||
      (Command.isOneOf({"try_compile", "try_run"}) && Text.contains(".cu")))
    return true;
  // Clang's OpenMP needs another runtime than GCC's targets link.
  if (Text.contains("OpenMP_CUDA") ||
      ((Project.EnablesCuda || Project.HasFindCudaTargets) &&
       (Text.contains("-fopenmp") || Text.contains("${OpenMP_CXX_FLAGS}") ||
        Text.contains("${OpenMP_C_FLAGS}"))))
    return true;
  if ((Text.contains("ccbin") || Text.contains("CUDA_HOST_COMPILER")) &&
      (Text.contains("MPI") || Text.contains("mpic")))
    return true;
  if (Result.IsRemoved)
    return false;
  // A name such as CMAKE_${language}_FLAGS may come of it.
  if (Command.Name == "foreach" && Command.hasArgument("CUDA"))
    return true;
  SmallVector<StringRef> Words;
  std::string Left = Changes.result(Changes.spanOf(Text));
  llvm::SplitString(Left, Words, " \t\n;\"()");
  return llvm::any_of(Words, isLeftOver);
}

void CMakeTranslator::leadToStandIn() {
  // hip.cmake puts the stand-in's folders first.
  if (isCondition() || Command.isOneOf({"message", "option"}) ||
      (IsPortable && (StringRef(Command.Name).ends_with("_directories") ||
                      StringRef(Command.Name).starts_with("find_"))))
    return;
  auto [Variable, Values] = assignmentOf(Command);
  // hip.cmake sets these two.
  if (IsPortable && Command.Name == "set" &&
      (Variable == "CMAKE_CUDA_COMPILER" ||
       Variable == "CUDA_TOOLKIT_ROOT_DIR")) {
    Result.IsRemoved = true;
    return;
  }
  if (Command.Name == "set" && !Values.empty() &&
      Values.front().Text.starts_with("/") && Project.namesToolkit(Variable))
    Changes.replace(Values.front().Text, StandIn);
  for (auto [Index, Argument] : llvm::enumerate(Command.Arguments)) {
    // The build does not get the PATH that CMake itself has.
    bool IsRunLater = StringRef(Command.Name).starts_with("add_custom_") &&
                      Index && Command.argument(Index - 1) == "COMMAND";
    if (isNvccPath(Argument.Text) && (Argument.Text.starts_with("/") ||
                                      (IsRunLater && Argument.Text == "nvcc")))
      Changes.replace(Argument.Text, StandIn + "/bin/nvcc");
    for (StringRef Path : findToolkitPaths(Argument.Text))
      Changes.replace(Path, StandIn);
  }
}

} // namespace hipshift
