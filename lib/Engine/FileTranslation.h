//===- FileTranslation.h - Running the rules over one file ------*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_FILETRANSLATION_H
#define HIPSHIFT_ENGINE_FILETRANSLATION_H

#include "Core/Options.h"
#include "Facts/FactStore.h"
#include "RuleKit/RuleContext.h"
#include <map>
#include <set>

namespace hipshift {

class PortableTree;

struct FileTranslation {
  const SourceFile *Original = nullptr;
  /// Placed in the original.
  std::vector<Finding> Findings;
  /// Sorted; they turn the original into the translation.
  std::vector<Edit> Edits;
  /// The number of applied fixes, by rule id.
  std::map<StringRef, unsigned> FixCounts;
  /// The support headers that the translation includes.
  std::set<std::string> SupportHeaders;
  /// See Fix::Aliases.
  std::map<std::string, std::string> Aliases;
  bool WasPorted = false;
  /// The headers that fixes asked for, as Fix::Includes has them.
  std::set<std::string> Includes;
  /// The paths of the headers that it reads within braces.
  std::vector<std::string> ScopedHeaders;
  std::optional<FileFacts> Facts; ///< If the options ask for them.

  std::string text() const { return applyEdits(Original->text(), Edits); }
};

/// Applies fixes that do not overlap and need no headers, as a build file's.
FileTranslation applyFindings(const SourceFile &File,
                              std::vector<Finding> Findings,
                              const FindingFilter &Filter);

/// Fails if the file cannot be understood. \p IsPorted says that it means what
/// it does in HIP.
/// \p Portable is set in portable style.
Expected<FileTranslation> translateFile(const SyntaxFile &File,
                                        const Environment &Env,
                                        FactStore &Store, bool IsPorted,
                                        const FindingFilter &Filter = {},
                                        const PortableTree *Portable = nullptr);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_FILETRANSLATION_H
