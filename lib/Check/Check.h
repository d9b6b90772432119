//===- Check.h - What a tree's findings amount to ---------------*- C++ -*-===//
//
// In a CUDA tree, a site that translates exactly is only counted. In a portable
// or a HIP tree it is a fault, since it does not build for AMD as it stands.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_CHECK_CHECK_H
#define HIPSHIFT_CHECK_CHECK_H

#include "Check/Policy.h"
#include "Engine/Translation.h"

namespace hipshift {

enum class TreeKind { Cuda, Portable, Hip };

/// A finding that is reported.
struct Diagnostic {
  const TreeEntry *Entry;
  const SourceFile *File;
  /// As its rule made it, which says whether its fix is safe.
  Finding What;
  /// Warning or Error, as the project grades it.
  Severity Level;
};

/// How much work a rule or a file stands for.
struct Effort {
  unsigned Automatic = 0, Warnings = 0, Errors = 0;
};

struct Tally {
  std::map<StringRef, Effort> ByRule, ByFile;
  Effort Total;
};

/// Refers to the translation and the settings, which must outlive it.
class Check {
public:
  Check(const Translation &T, const Settings &Project, TreeKind Kind);

  TreeKind Kind;
  /// By file, then by place.
  std::vector<Diagnostic> Diagnostics;
  std::vector<FileProblem> Problems;
  unsigned Files = 0;
  unsigned Suppressed = 0; ///< By NOLINT, or by a rule that is off.
  unsigned Baselined = 0;
  unsigned Fixed = 0;
  unsigned UnsafeFixesLeft = 0;

  /// Whether there is a problem, or a finding as grave as \p Threshold.
  bool fails(Severity Threshold) const;
  Tally tally() const;

  /// Makes a second translation apply the fixes that the project wants.
  FindingFilter fixFilter(bool AlsoUnsafe) const;
  /// Drops what \p Applied has mended, and moves the rest into the new text.
  void noteFixes(const Translation &Applied, bool AlsoUnsafe);
  /// Makes each fix stand alone, with its #includes and the file's line ends.
  void completeFixes(const Translation &T, const Target &For);

private:
  struct CheckedFile {
    Policy Wishes;
    StringRef Name;
    bool AwaitsPort;
    /// Set for a build file in which no finding counts.
    bool IsLeftAlone;
    /// The edits that need nobody, by rule.
    std::map<StringRef, unsigned> Automatic;
  };

  void add(const TreeEntry &Entry, const FileTranslation &Result,
           const Settings &Project, std::optional<Severity> Least);

  std::map<StringRef, CheckedFile> ByPath;
  std::vector<std::unique_ptr<SourceFile>> FixedFiles;
};

} // namespace hipshift

#endif // HIPSHIFT_CHECK_CHECK_H
