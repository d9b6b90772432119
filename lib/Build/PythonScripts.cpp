//===- PythonScripts.cpp - The scripts that build extensions --------------===//

#include "Build/PythonScripts.h"
#include "Build/PythonCalls.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace path = llvm::sys::path;

/// Python ends a line at a carriage return too. Every offset is kept.
static SourceFile withoutLoneReturns(const SourceFile &File) {
  std::string Text = File.text().str();
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\r' && Text[At + 1] != '\n')
      Text[At] = '\n';
  return {File.path().str(), Text};
}

static bool isSetupPy(const SourceFile &File) {
  return path::filename(File.path()) == "setup.py";
}

/// Whether \p File has PyTorch build GPU code. If so, \p Imported gets the
/// names in its imports.
static bool buildsExtension(const SourceFile &File,
                            llvm::StringSet<> &Imported) {
  const StringRef Text = File.text();
  if (!Text.contains("cpp_extension") ||
      !(isSetupPy(File) || Text.contains_insensitive("cuda") ||
        Text.contains(".cu")))
    return false;
  const SourceFile Plain = withoutLoneReturns(File);
  const std::vector<PythonToken> Tokens = lexPython(Plain.text());
  if (!isSetupPy(File) && findBuilderCalls(Tokens).empty())
    return false;
  for (auto [Index, T] : llvm::enumerate(Tokens))
    if (isInImport(Tokens, Index))
      Imported.insert(T.Spelling);
  return true;
}

/// Whether \p File may prepare a build that another module runs.
static bool servesBuild(const SourceFile &File,
                        const llvm::StringSet<> &Imported) {
  const StringRef Text = File.text();
  return Text.contains("extra_cuda_cflags") ||
         (Imported.contains(path::stem(File.path())) &&
          (Text.contains_insensitive("nvcc") || Text.contains("CUDA_HOME") ||
           Text.contains_insensitive("flags") || Text.contains("gencode")));
}

std::optional<bool> translatePythonScripts(ArrayRef<BuildFile> Files,
                                           const BuildOptions &Options) {
  llvm::StringSet<> Imported;
  std::vector<bool> Builds;
  for (const BuildFile &File : Files)
    Builds.push_back(buildsExtension(File.Source, Imported));

  std::optional<bool> KeepHabits;
  for (auto [Index, File] : llvm::enumerate(Files)) {
    const bool IsForTorch =
        Builds[Index] ||
        (!Imported.empty() && servesBuild(File.Source, Imported));
    if ((!IsForTorch && !isSetupPy(File.Source)) ||
        reportDeepNesting(File, BuildSetupPy))
      continue;
    const SourceFile Plain = withoutLoneReturns(File.Source);
    if (const std::optional<bool> Keeps =
            translateSetupPy({Plain, File.Findings}, Options, IsForTorch))
      KeepHabits = KeepHabits.value_or(true) && *Keeps;
  }
  return KeepHabits;
}

} // namespace hipshift
