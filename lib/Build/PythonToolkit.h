//===- PythonToolkit.h - A script's questions about CUDA --------*- C++ -*-===//
//
// Scripts ask whether the Toolkit is there, and of which release. For AMD they
// get ROCm's folder, and the release that hipshift/version.h tells the sources.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_BUILD_PYTHONTOOLKIT_H
#define HIPSHIFT_BUILD_PYTHONTOOLKIT_H

#include "Build/PythonSyntax.h"
#include "Core/Finding.h"
#include "Source/SourceFile.h"

namespace hipshift {

/// Chooses between the expression for AMD before it and NVIDIA's behind it.
constexpr StringLiteral VendorChoice = " if torch.version.hip else ";

struct ToolkitAnswer {
  /// The index of the question's last token.
  size_t Last;
  Fix Remedy;
  bool NeedsTorchImport;
};

/// The answer to the question that starts at the token \p Index, if one does.
std::optional<ToolkitAnswer> answerToolkitQuestion(const SourceFile &File,
                                                   ArrayRef<PythonToken> Tokens,
                                                   size_t Index,
                                                   bool IsPortable);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_PYTHONTOOLKIT_H
