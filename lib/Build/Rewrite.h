//===- Rewrite.h - The changes to one statement of a build file -*- C++ -*-===//
//
// A translator computes the edits that give a statement its HIP form. The hip
// style applies them; the portable style keeps both forms.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_BUILD_REWRITE_H
#define HIPSHIFT_BUILD_REWRITE_H

#include "Core/Finding.h"
#include "Source/SourceFile.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace hipshift {

class Rewrite {
public:
  /// Warnings and errors go straight to \p Findings.
  Rewrite(const SourceFile &File, const Rule &Source,
          std::vector<Finding> &Findings)
      : File(File), Source(Source), Findings(Findings) {}

  const SourceFile &file() const { return File; }
  const Rule &rule() const { return Source; }
  /// Where \p Part, a slice of the file's text, lies.
  Span spanOf(StringRef Part) const;

  /// Of two edits that overlap, the first one stands.
  void replace(Span Range, const Twine &Text);
  void replace(StringRef Part, const Twine &Text) {
    replace(spanOf(Part), Text);
  }
  /// Like replace, but leaves the common suffix free for other edits.
  void replaceStart(StringRef Part, StringRef Text);
  /// Removes a word of a list and one separator, in place of any edits in it.
  void removeWord(Span Range);
  /// Turns each ".cu" at the end of a name in \p Part into ".hip".
  void renameSources(StringRef Part);
  void report(Severity Level, StringRef Part, const Twine &Message);
  /// Like report, for what works if the build runs with the stand-in for nvcc.
  void needNvcc(Severity Level, StringRef Part, const Twine &Message);
  bool needsNvcc() const { return !ForNvcc.empty(); }
  /// Takes back the edits, and the findings of needNvcc.
  void keepOriginal();

  bool empty() const { return Edits.empty(); }
  bool touches(Span Range) const;
  /// Sorted.
  std::vector<Edit> edits() const;
  /// What becomes of \p Range, with "\n" for its line ends.
  std::string result(Span Range) const;

private:
  struct Change {
    Edit What;
    bool RemovesWord;
  };

  const SourceFile &File;
  const Rule &Source;
  std::vector<Finding> &Findings;
  std::map<Span, Change> Edits;
  SmallVector<Span, 0> ForNvcc;
};

/// Where \p Part, a slice of the text of \p File, lies.
Span spanIn(const SourceFile &File, StringRef Part);

/// What comes before \p Part, a slice of \p Whole.
inline StringRef textBefore(StringRef Part, StringRef Whole) {
  return Whole.take_front(Part.data() - Whole.data());
}

/// Whether \p File is one of ours, from an earlier translation.
bool isSupportFile(const SourceFile &File);

/// The regions from a `# hipshift: off` line to a `# hipshift: on` line.
std::vector<Span> findFences(const SourceFile &File);
bool isFenced(ArrayRef<Span> Fences, unsigned Offset);

/// The relative path from the folder of \p File to the support file \p Name.
std::string supportPath(const SourceFile &File, StringRef Root, StringRef Name);

inline bool isNameCharacter(char C) { return llvm::isAlnum(C) || C == '_'; }

/// The runs of letters, digits and underscores in \p Text.
SmallVector<StringRef> namesIn(StringRef Text);

/// Whether a variable's name says that it is for nvcc.
bool soundsLikeNvcc(StringRef Variable);

} // namespace hipshift

#endif // HIPSHIFT_BUILD_REWRITE_H
