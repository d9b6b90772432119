//===- Baseline.h - Findings that a project has accepted --------*- C++ -*-===//
//
// A finding is known by its file, its rule and the code on its line, so it may
// move. docs/check.md describes the file.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_CHECK_BASELINE_H
#define HIPSHIFT_CHECK_BASELINE_H

#include "Check/Check.h"

namespace hipshift {

class Baseline {
public:
  /// An empty one, which will be written to \p Path.
  explicit Baseline(StringRef Path);
  static Expected<Baseline> read(StringRef Path);

  /// Drops the findings that it holds from \p Result. Returns how many of its
  /// entries for the files of \p T no longer occur.
  unsigned apply(Check &Result, const Translation &T) const;

  /// Replaces its entries for the files of \p T, and for files that are gone.
  void update(const Check &Result, const Translation &T);
  Error write() const;

private:
  struct Entry {
    std::string File; ///< From the baseline's folder.
    std::string Rule;
    std::string Code;
    /// The code on the line above. It only tells equal lines apart.
    std::string After;

    auto operator<=>(const Entry &) const = default;
  };

  Entry entryFor(const Diagnostic &D) const;
  std::string nameOf(StringRef File) const;
  std::set<std::string> checkedFiles(const Translation &T) const;
  bool isGone(const Entry &E) const;

  std::string Path;
  std::vector<Entry> Entries;
};

/// The code on the line of \p D, as the baseline compares it.
std::string codeOf(const Diagnostic &D);

} // namespace hipshift

#endif // HIPSHIFT_CHECK_BASELINE_H
