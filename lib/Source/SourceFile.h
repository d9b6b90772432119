//===- SourceFile.h - A file's bytes, lines and language --------*- C++ -*-===//

#ifndef HIPSHIFT_SOURCE_SOURCEFILE_H
#define HIPSHIFT_SOURCE_SOURCEFILE_H

#include "Source/Edit.h"

namespace hipshift {

enum class Language { Cuda, Hip, C, Cxx, Header };

/// The language that a file name implies, if it names a source file.
std::optional<Language> languageOf(StringRef Path);

/// Both count from 1. The column counts bytes.
struct Position {
  unsigned Line;
  unsigned Column;
};

/// Holds a file exactly as it is on disk: nothing is decoded or normalised.
class SourceFile {
public:
  SourceFile(std::string Path, std::string Text);

  /// Reads a file, refusing what cannot be source code.
  static Expected<SourceFile> read(StringRef Path);
  /// Says why \p Text cannot be source code, if it cannot.
  static Error checkIsText(StringRef Text);

  StringRef path() const { return Path; }
  /// Followed by a NUL byte.
  StringRef text() const { return Text; }
  StringRef text(Span Range) const {
    return text().slice(Range.Begin, Range.End);
  }
  /// Of the text.
  std::array<uint64_t, 2> hash() const { return Hash; }
  /// A file of no known language, such as an included table, is a header.
  Language language() const { return Lang; }
  /// How the first line ends.
  StringRef lineEnding() const;
  /// The offset after the byte-order mark, if there is one.
  unsigned contentBegin() const;

  Position position(unsigned Offset) const;
  unsigned offset(Position At) const;
  /// The line that holds \p Offset, with its line end and without any BOM.
  Span lineAt(unsigned Offset) const;
  /// The blanks that start the line that holds \p Offset.
  StringRef indentationAt(unsigned Offset) const;

private:
  std::string Path;
  std::string Text;
  Language Lang;
  std::array<uint64_t, 2> Hash;
  std::vector<unsigned> LineStarts;
};

/// Sorts \p Edits, and gives their new lines the line ends of \p File.
void finishEdits(std::vector<Edit> &Edits, const SourceFile &File);

} // namespace hipshift

#endif // HIPSHIFT_SOURCE_SOURCEFILE_H
