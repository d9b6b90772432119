//===- FlagTable.h - What nvcc's flags and libraries become -----*- C++ -*-===//
//
// The table is hipshift/nvcc-flags.txt, which explains its columns. Translated
// builds read it too, as they run.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_BUILD_FLAGTABLE_H
#define HIPSHIFT_BUILD_FLAGTABLE_H

#include "Build/Toolkit.h"
#include "Support/EmbeddedFile.h"

namespace hipshift {

/// The files of hipshift/ in this folder.
ArrayRef<EmbeddedFile> buildSupportFiles();

struct FlagRow {
  SmallVector<StringRef, 2> Names; ///< With their dashes, the long one first.
  SmallVector<StringRef, 3> Traits;
  StringRef Hip;
  StringRef Advice;

  bool is(StringRef Trait) const { return llvm::is_contained(Traits, Trait); }
  bool takesValue() const { return is("value") || is("list"); }
  /// The only value that the row is for. Empty if it is for any.
  StringRef value() const;
};

struct FlagTable {
  std::vector<StringRef> Habits;
  std::vector<StringRef> HostOnly;
  std::vector<StringRef> GccOnly;
  std::vector<FlagRow> Flags;
  std::vector<Library> Libraries;
};

const FlagTable &flagTable();

} // namespace hipshift

#endif // HIPSHIFT_BUILD_FLAGTABLE_H
