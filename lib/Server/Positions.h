//===- Positions.h - Between offsets and editors' columns -------*- C++ -*-===//

#ifndef HIPSHIFT_SERVER_POSITIONS_H
#define HIPSHIFT_SERVER_POSITIONS_H

#include "Source/Edit.h"
#include "llvm/Support/LSP/Protocol.h"

namespace hipshift {

/// What a column counts.
enum class Encoding { Utf8, Utf16 };

/// The lines of a UTF-8 text, which must outlive this. As in the protocol, a
/// line ends at "\n", "\r\n" or "\r".
class Positions {
public:
  Positions(StringRef Text, Encoding Columns);

  llvm::lsp::Position position(unsigned Offset) const;
  llvm::lsp::Range range(Span Bytes) const {
    return {position(Bytes.Begin), position(Bytes.End)};
  }
  /// A position past the end of its line, or of the text, means that end.
  unsigned offset(llvm::lsp::Position At) const;
  Span span(llvm::lsp::Range Range) const;

private:
  int columnsOf(char Byte) const;

  StringRef Text;
  bool CountsBytes;
  std::vector<unsigned> LineStarts;
};

} // namespace hipshift

#endif // HIPSHIFT_SERVER_POSITIONS_H
