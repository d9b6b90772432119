//===- TorchBuild.h - What PyTorch's build does to sources ------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_TORCHBUILD_H
#define HIPSHIFT_VERIFY_TORCHBUILD_H

#include "Engine/Translation.h"
#include "Support/Process.h"

namespace hipshift {

/// The sources of a translation that PyTorch builds as an extension.
class TorchBuild {
public:
  explicit TorchBuild(const Translation &T);

  bool builds(const SyntaxFile &Source) const;

  /// Has the PyTorch for ROCm of the Python on PATH rewrite \p Sources and
  /// their headers in the folder \p Mirror. Errors in the results name the
  /// files and lines that they were made from.
  Error hipify(StringRef Mirror, ArrayRef<std::string> Sources,
               ArrayRef<std::string> IncludeFolders);
  /// The file to compile in place of \p Source.
  std::string hipified(const std::string &Source) const;

  /// PyTorch's own flags, and then those that the scripts always add.
  Command flags(bool ForGpu) const;

private:
  void readScript(StringRef Text);

  const Translation &T;
  bool HasScript = false;
  /// The text of the build files that are not Python.
  std::string OtherBuilds;
  Command ScriptFlags, TorchFlags;
  std::map<std::string, std::string> Hipified;
};

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_TORCHBUILD_H
