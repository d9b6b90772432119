//===- CMakeCommands.cpp - Languages, packages and properties -------------===//

#include "Build/CMakeTranslator.h"

namespace hipshift {

std::string spelledLike(const CMakeCommand &Model, StringRef Name) {
  StringRef Spelled = Model.spelledName();
  return Spelled == Spelled.upper() ? Name.upper() : Name.str();
}

void CMakeTranslator::translate() {
  if (onlyConfiguresCuda()) {
    Result.IsRemoved = Result.IsHarmless = true;
    return;
  }
  if (isCondition())
    return translateCondition();
  if (findsToolkit(Command))
    return translateToolkitPackage();
  if (IsPortable && Command.isOneOf({"message", "mark_as_advanced"}))
    return;

  translateLanguage();
  if (Command.Name == "find_package")
    translateOtherPackage();
  else if (Command.isOneOf({"set_property", "set_target_properties",
                            "set_source_files_properties"}))
    translateProperties();
  else if (Command.isOneOf(
               {"add_custom_command", "add_custom_target", "execute_process"}))
    checkCustomCommand();
  else if (!Project.OwnNames.contains(Command.Name))
    translateFindCudaCommand();
  if (Result.IsRemoved)
    return;
  translateFlags();
  translateLibraryNames();
  for (const CMakeArgument &Argument : Command.Arguments)
    translateNames(Argument);
}

/// These variables are dropped, not renamed, so no HIP setting is overwritten.
bool CMakeTranslator::onlyConfiguresCuda() const {
  StringRef Variable = assignmentOf(Command).Variable;
  return Project.namesToolkit(Variable) ||
         llvm::is_contained({"CMAKE_CUDA_ARCHITECTURES", "CMAKE_CUDA_COMPILER",
                             "CMAKE_CUDA_HOST_COMPILER",
                             "CMAKE_CUDA_RUNTIME_LIBRARY", "CUDA_HOST_COMPILER",
                             "CMAKE_CUDA_RESOLVE_DEVICE_SYMBOLS",
                             "CUDA_USE_STATIC_CUDA_RUNTIME"},
                            Variable);
}

void CMakeTranslator::remove(const CMakeArgument &Argument) {
  Changes.removeWord(Changes.spanOf(Argument.Spelling));
}

void CMakeTranslator::translateLanguage() {
  if (const CMakeArgument *Cuda = findCudaLanguage(Command)) {
    // ROCm's packages cannot be found without a host language.
    bool LacksHost = Command.Name == "project" && !Command.hasArgument("CXX") &&
                     !Cuda->isQuoted();
    Changes.replace(Cuda->Text, LacksHost ? "CXX HIP" : "HIP");
    StartsHip = true;
  } else if (StringRef(Command.Name).starts_with("check_") &&
             Command.argument(0) == "CUDA") {
    Changes.replace(Command.argument(0), "HIP");
  }
}

void CMakeTranslator::translateToolkitPackage() {
  StartsHip = Command.Name != "find_dependency";
  if (Command.Name == "include")
    Changes.replace(Command.spelledName(),
                    spelledLike(Command, "find_package"));
  Changes.replace(Command.argument(0), "hip");
  for (const CMakeArgument &Argument : llvm::drop_begin(Command.Arguments))
    if (Argument.Text != "REQUIRED" && Argument.Text != "QUIET")
      remove(Argument);
  if (!Command.argument(0).ends_with("CUDA") || !Project.HasFindCudaTargets)
    return;

  // FindCUDA compiles without a language being enabled.
  unsigned End = Changes.spanOf(Command.Spelling).End;
  std::string Line =
      ("\n" + Changes.file().indentationAt(Result.Lines.Begin)).str();
  std::string Enable = spelledLike(Command, "enable_language") + "(HIP)";
  Changes.replace(Span{End, End},
                  Command.hasArgument("REQUIRED")
                      ? Line + Enable
                      : Line + spelledLike(Command, "if") + "(hip_FOUND)" +
                            Line + "  " + Enable + Line +
                            spelledLike(Command, "endif") + "()");
}

void CMakeTranslator::translateOtherPackage() {
  StringRef Package = Command.argument(0);
  std::string Name = Package.lower();
  if (const Library *Found = findLibrary(Name); Found && Name != "toolkit")
    Changes.report(Found->Advice.empty() ? Severity::Warning : Severity::Error,
                   Package,
                   Found->Advice.empty()
                       ? ("this finds NVIDIA's library; find and link '" +
                          Found->Hip + "' instead")
                             .str()
                       : Found->unsupportedMessage(Package));
  else if (llvm::is_contained({"thrust", "cub", "cccl", "libcudacxx"},
                              StringRef(Name)))
    Changes.report(Severity::Warning, Package,
                   "this finds NVIDIA's headers, and ROCm's need no package; "
                   "remove it and its targets");
}

void CMakeTranslator::translateFindCudaCommand() {
  StringRef Name = Command.Name;
  if (Command.isOneOf({"cuda_add_executable", "cuda_add_library"})) {
    Changes.replace(Command.spelledName().take_front(strlen("cuda")),
                    spelledLike(Command, "hipshift"));
    UsesSupport = true;
  } else if (Name == "cuda_include_directories") {
    Changes.replace(Command.spelledName().take_front(strlen("cuda_")), "");
  } else if (Command.isOneOf(
                 {"cuda_add_cublas_to_target", "cuda_add_cufft_to_target"})) {
    const Library &Found =
        *findLibrary(Name.contains("blas") ? "cublas" : "cufft");
    needPackage(Found);
    // target_link_libraries would have to match the signature used elsewhere.
    Changes.replace(Command.Spelling, spelledLike(Command, "set_property") +
                                          "(TARGET " + Command.argument(0) +
                                          " APPEND PROPERTY LINK_LIBRARIES " +
                                          Found.linkItem() + ")");
  } else if (Command.isOneOf(
                 {"cuda_select_nvcc_arch_flags", "cuda_detect_installed_gpus",
                  "cuda_build_clean_target", "find_cuda_helper_libs"})) {
    Result.IsRemoved = true;
  } else if (Name.starts_with("cuda_compile") || Name == "cuda_wrap_srcs" ||
             Name.starts_with("cuda_link_separable") ||
             Name.starts_with("cuda_compute_separable")) {
    Changes.needNvcc(Severity::Error, Command.spelledName(),
                     "HIP has no counterpart of '" + Name +
                         "'; put the sources in an OBJECT library");
  } else if (Name == "check_cuda_compiler_flag") {
    Changes.needNvcc(Severity::Error, Command.spelledName(),
                     "this asks nvcc; use 'check_compiler_flag(HIP ...)'");
  } else if (Project.FindsToolkit && (Name.starts_with("cuda_") ||
                                      Name == "find_library_local_first")) {
    Changes.needNvcc(Severity::Error, Command.spelledName(),
                     "a HIP build has no '" + Name +
                         "'; use CMake's own commands");
  }
}

void CMakeTranslator::translateProperties() {
  ArrayRef<CMakeArgument> Rest =
      ArrayRef(Command.Arguments).drop_until([](const CMakeArgument &A) {
        return A.Text == "PROPERTIES" || A.Text == "PROPERTY";
      });
  if (Rest.empty())
    return;
  Rest = Rest.drop_front();
  // set_property takes one name and any number of values.
  size_t Step = Command.Name == "set_property" ? Rest.size() : 2;
  bool KeepsAny = false;
  for (; Rest.size() >= 2; Rest = Rest.drop_front(Step)) {
    StringRef Name = Rest[0].Text, Value = Rest[1].Text;
    if (Name == "CUDA_ARCHITECTURES" || Name == "CUDA_RUNTIME_LIBRARY" ||
        Name == "CUDA_RESOLVE_DEVICE_SYMBOLS") {
      if (!IsPortable)
        for (const CMakeArgument &Argument : Rest.take_front(Step))
          remove(Argument);
      continue;
    }
    KeepsAny = true;
    if (Name.ends_with("LANGUAGE") && Value == "CUDA")
      Changes.replace(Value, "HIP");
    StringRef Suffix = Name;
    if (!Suffix.consume_front("CUDA_"))
      continue;
    if (isSharedSetting(Suffix))
      Changes.replace(Name, "HIP_" + Suffix);
    if (Suffix == "STANDARD")
      translateStandard(Value);
    if (Suffix.ends_with("_COMPILATION") && !Suffix.starts_with("SEP"))
      Changes.needNvcc(Severity::Error, Name,
                       "HIP has no counterpart of '" + Name +
                           "'; make a code object in a custom command, with "
                           "'--offload-device-only'");
  }
  Result.IsRemoved = !KeepsAny && !Changes.empty();
}

/// Whether \p Arguments, which follow a compiler, are still those for nvcc.
static bool suitOnlyNvcc(ArrayRef<CMakeArgument> Arguments) {
  return llvm::none_of(Arguments, [](const CMakeArgument &Argument) {
    const StringRef Word = Argument.Text;
    return Word == "hip" || Word == "-xhip" || Word.ends_with(".hip") ||
           Word.starts_with("--hip") || Word.starts_with("--offload") ||
           Word.starts_with("--version") || Word.starts_with("-print");
  });
}

void CMakeTranslator::checkCustomCommand() {
  for (auto [Index, Argument] : llvm::enumerate(Command.Arguments)) {
    StringRef Text = Argument.Text;
    if (Index == 0 || Command.argument(Index - 1) != "COMMAND")
      continue;
    if (isNvccPath(Text) || Text.contains("NVCC_EXECUTABLE") ||
        Text == "${CMAKE_CUDA_COMPILER}")
      Changes.needNvcc(Command.Name == "execute_process" ? Severity::Warning
                                                         : Severity::Error,
                       Text,
                       "this command runs nvcc itself; rewrite it for "
                       "'${CMAKE_HIP_COMPILER} -x hip'");
    else if (Text == "${CMAKE_HIP_COMPILER}" &&
             Command.Name != "execute_process" &&
             suitOnlyNvcc(ArrayRef(Command.Arguments).drop_front(Index + 1)))
      Changes.report(Severity::Error, Text,
                     "this command does not compile HIP; give it '-x hip', and "
                     "Clang's flags in place of nvcc's");
    else
      reportNvidiaTool(Text, Changes);
  }
}

void CMakeTranslator::translateCondition() {
  if (!IsPortable) {
    for (const CMakeArgument &Argument : Command.Arguments)
      translateNames(Argument);
    return;
  }
  // A test for the presence of CUDA must also hold in a HIP build.
  Statement Reading = Result;
  CMakeTranslator(Command, Project, false, Reading).translateCondition();
  for (auto [Index, Argument] : llvm::enumerate(Command.Arguments)) {
    StringRef Previous = Index ? Command.argument(Index - 1) : "";
    StringRef Text = Argument.Text;
    bool HasOperator =
        llvm::is_contained({"DEFINED", "TARGET", "EXISTS"}, Previous);
    bool IsTest =
        (HasOperator ||
         llvm::is_contained({"", "NOT", "AND", "OR"}, Previous)) &&
        llvm::is_contained({"", "AND", "OR"}, Command.argument(Index + 1));
    bool IsSetting = Text.contains("CMAKE_CUDA_")
                         ? !Text.contains("CMAKE_CUDA_COMPILER")
                         : Text.contains("FLAGS");
    if (!IsTest || IsSetting || !Reading.Changes.touches(Changes.spanOf(Text)))
      continue;
    // An empty "${NAME}" would leave OR without its operand.
    if (!HasOperator && Text.consume_front("${") && Text.consume_back("}"))
      Changes.replace(Argument.Spelling, Text);
    bool IsAlone = Command.Arguments.size() == (HasOperator ? 2U : 1U);
    unsigned Begin =
        Changes.spanOf(HasOperator ? Previous : Argument.Spelling).Begin;
    unsigned End = Changes.spanOf(Argument.Spelling).End;
    Changes.replace(Span{Begin, Begin}, IsAlone ? "" : "(");
    Changes.replace(Span{End, End},
                    " OR " + PortableOption + (IsAlone ? "" : ")"));
  }
}

} // namespace hipshift
