//===- Policy.h - Which findings a project wants, and how gravely ---------===//
//
// `check` and the language server both ask this, so that they agree.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_CHECK_POLICY_H
#define HIPSHIFT_CHECK_POLICY_H

#include "Settings/Settings.h"
#include "Source/SourceFile.h"

namespace hipshift {

/// One file's findings, as its NOLINT comments and the settings grade them.
class Policy {
public:
  /// Both must outlive this.
  Policy(const SourceFile &File, const Settings &Project);

  /// Whether \p F, which starts at \p Offset of the file, is to be neither
  /// reported nor fixed. Code that \p AwaitsPort has bare NOLINTs that were
  /// meant for other tools, so they do not stop an exact translation there.
  bool silences(const Finding &F, unsigned Offset, bool AwaitsPort) const;

  /// Warning or Error. A site that still needs translating is an error, unless
  /// the settings say otherwise.
  Severity levelOf(const Finding &F) const;

private:
  struct Suppression {
    unsigned FirstLine, LastLine;
    /// Ids and globs, separated by commas. "*" if the comment names none.
    StringRef Rules;
  };

  void readComment(Span Comment);

  const SourceFile &File;
  const Settings &Project;
  std::vector<Suppression> Suppressions;
};

} // namespace hipshift

#endif // HIPSHIFT_CHECK_POLICY_H
