//===- Sources.h - What the compilers are given -----------------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_SOURCES_H
#define HIPSHIFT_VERIFY_SOURCES_H

#include "Core/Target.h"
#include "Verify/Options.h"
#include "Verify/Program.h"

namespace hipshift {

/// A program's files, before or after translation, with absolute paths.
struct Sources {
  std::vector<std::string> Files;
  std::vector<std::string> IncludeDirs;
  std::vector<std::string> Defines;
  /// For every compiler, and with no -I or -D among them.
  std::vector<std::string> OtherFlags;
  /// The same for AMD's compiler.
  std::vector<std::string> ClangFlags;

  /// The folders and macros as compiler flags, and then \p Others.
  Command flags(ArrayRef<std::string> Others) const;
};

/// Joins the manifest's settings and the command line's.
Sources originalSources(const Program &Source, const VerifyOptions &Options);

/// Translates the files and the headers that they include into \p Folder, and
/// prints the findings on \p Log.
Expected<Sources> translateSources(const Sources &Original, const Target &For,
                                   unsigned Jobs, StringRef Folder,
                                   raw_ostream &Log);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_SOURCES_H
