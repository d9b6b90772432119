//===- InputFlags.h - Flags that say what to translate, and how -*- C++ -*-===//

#ifndef HIPSHIFT_INPUTFLAGS_H
#define HIPSHIFT_INPUTFLAGS_H

#include "Commands.h"
#include "CompileDb/CompileDatabase.h"
#include "Engine/Translation.h"
#include "Settings/Precedence.h"

namespace hipshift {

/// The flags that `translate` and `check` share.
struct InputFlags {
  explicit InputFlags(llvm::cl::OptionCategory &Category) : In(Category) {}

  llvm::cl::cat In;
  /// For the pre-commit hook, whose arguments the user's replace.
  llvm::cl::opt<std::string> DefaultPath{"default-path", In,
                                         llvm::cl::ReallyHidden};
  llvm::cl::list<std::string> Paths{
      llvm::cl::Positional, In, llvm::cl::desc("PATH... [-- compiler flags]")};
  llvm::cl::opt<std::string> Architectures{
      "arch", In, llvm::cl::value_desc("list"),
      llvm::cl::desc(
          "AMD GPUs to translate for (default: CMAKE_HIP_ARCHITECTURES, "
          "GPU_TARGETS, PYTORCH_ROCM_ARCH, or gfx90a,gfx942,gfx1100)")};
  llvm::cl::opt<std::string> Rocm{
      "rocm", In, llvm::cl::value_desc("version"),

      llvm::cl::desc(
          "The oldest ROCm release to build with, 6.x or 7.x (default: 6.4)")};
  llvm::cl::opt<OutputStyle> Style{
      "style", In, llvm::cl::init(OutputStyle::Hip),
      llvm::cl::desc("The form of the output"),
      llvm::cl::values(
          clEnumValN(OutputStyle::Hip, "hip", "HIP's own names (default)"),
          clEnumValN(OutputStyle::Portable, "portable",
                     "CUDA's names, in one source for both vendors"))};
  llvm::cl::opt<std::string> Build{
      "p", In, llvm::cl::value_desc("build"),
      llvm::cl::desc("Take include folders and macros from the "
                     "compile_commands.json here")};
  llvm::cl::list<std::string> IncludeDirs{
      "I", In, llvm::cl::Prefix, llvm::cl::value_desc("dir"),
      llvm::cl::desc("Look for the project's headers here too")};
  llvm::cl::list<std::string> Defines{
      "D", In, llvm::cl::Prefix, llvm::cl::value_desc("name[=value]"),
      llvm::cl::desc("A macro that the build defines")};
  llvm::cl::list<std::string> Excludes{
      "exclude", In, llvm::cl::value_desc("glob"),
      llvm::cl::desc("Leave matching files and folders alone")};
  llvm::cl::opt<unsigned> Jobs{
      "j", In, llvm::cl::Prefix, llvm::cl::value_desc("n"),
      llvm::cl::desc("Threads (default: MAX_JOBS, or one for each core)")};
  llvm::cl::opt<std::string> SettingsFile{
      "settings", In, llvm::cl::value_desc("file"),
      llvm::cl::desc("The project's settings (default: the .hipshift.yaml at "
                     "or above the inputs)")};
  llvm::cl::opt<std::string> InputName{
      "assume-filename", In, llvm::cl::value_desc("name"),
      llvm::cl::init("stdin.cu"),
      llvm::cl::desc("The file that standard input stands for")};
  llvm::cl::opt<bool> AssumeCuda{
      "assume-cuda", In,
      llvm::cl::desc(
          "Give CUDA's meaning to files that were only renamed to HIP")};
  llvm::cl::opt<bool> TimesRun{
      "time-report", In,
      llvm::cl::desc("Print where the time went, to standard error")};
  llvm::cl::opt<bool> DumpsFacts{
      "dump-facts", In,
      llvm::cl::desc("Print what the parses saw, to standard error")};
  /// What follows `--`.
  Arguments CompilerFlags;

  /// Like parseOptions(), for a command that has these flags. It reads the
  /// project's settings and compilation database too.
  bool parse(Arguments Args, StringRef Overview);
  const Settings &settings() const { return Project; }
  const std::optional<CompileDatabase> &database() const { return Database; }
  /// Refuses a portable tree within \p T, unless a style was asked for.
  Error checkStyle(const Translation &T) const;
  /// The tree of which the inputs are a part, if an output mirrors that.
  std::string Whole;
  bool readsStandardInput() const { return llvm::is_contained(Paths, "-"); }
  /// Whether a path that the user named does not exist.
  bool namesMissingPath() const;

  Expected<TranslationOptions> options() const;
  Expected<Translation> translate(const TranslationOptions &Options) const;

private:
  Error readProject();
  Expected<Translation>
  translateInputs(const TranslationOptions &Options) const;

  Settings Project;
  std::optional<CompileDatabase> Database;
};

} // namespace hipshift

#endif // HIPSHIFT_INPUTFLAGS_H
