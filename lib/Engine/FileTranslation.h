//===- FileTranslation.h - Running the rules over one file ------*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_FILETRANSLATION_H
#define HIPSHIFT_ENGINE_FILETRANSLATION_H

#include "Rules/RuleContext.h"
#include <map>
#include <set>

namespace hipshift {

struct FileTranslation {
  const SyntaxFile *Original = nullptr;
  /// Placed in the original.
  std::vector<Finding> Findings;
  /// Sorted; they turn the original into the translation.
  std::vector<Edit> Edits;
  /// The number of applied fixes, by rule id.
  std::map<StringRef, unsigned> FixCounts;
  /// The support headers that the translation includes.
  std::set<std::string> SupportHeaders;
  bool WasPorted = false;
  bool LostFacts = false; ///< Clang crashed on it.

  std::string text() const {
    return applyEdits(Original->source().text(), Edits);
  }
};

/// Fails if the file cannot be understood. Unless \p AssumeCuda is set, a file
/// that uses HIP and no CUDA is taken to mean what it does in HIP.
Expected<FileTranslation>
translateFile(const SyntaxFile &File, const Environment &Env, bool AssumeCuda);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_FILETRANSLATION_H
