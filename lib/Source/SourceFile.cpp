//===- SourceFile.cpp - A file's bytes, lines and language ----------------===//

#include "Source/SourceFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {

std::optional<Language> languageOf(StringRef Path) {
  StringRef Extension = llvm::sys::path::extension(Path);
  // A template from which the build makes a source: kernel.cu.in,
  // config.h.cmake
  if (Extension == ".in" || Extension == ".cmake" || Extension == ".cmakein")
    Extension = llvm::sys::path::extension(llvm::sys::path::stem(Path));
  if (Extension == ".C")
    return Language::Cxx;
  return llvm::StringSwitch<std::optional<Language>>(Extension.lower())
      .Case(".cu", Language::Cuda)
      .Case(".hip", Language::Hip)
      .Case(".c", Language::C)
      .Cases({".cc", ".cpp", ".cxx", ".c++"}, Language::Cxx)
      .Cases({".cuh", ".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".inc",
              ".ipp", ".tpp", ".tcc", ".txx", ".cuinl", ".icc"},
             Language::Header)
      .Default(std::nullopt);
}

SourceFile::SourceFile(std::string FilePath, std::string Bytes)
    : Path(std::move(FilePath)), Text(std::move(Bytes)),
      Lang(languageOf(Path).value_or(Language::Header)) {
  const auto [Low, High] =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Text));
  Hash = {Low, High};
  LineStarts.push_back(contentBegin());
  char Last = lineEnding().back();
  for (size_t At = 0; (At = Text.find(Last, At)) != std::string::npos;)
    LineStarts.push_back(++At);
}

static Error checkSize(uint64_t Bytes) {
  constexpr unsigned MostMebibytes = 32;
  if (Bytes <= MostMebibytes << 20)
    return Error::success();
  return llvm::createStringError("it is larger than the limit of " +
                                 Twine(MostMebibytes) +
                                 " MiB; exclude it, or split it");
}

Expected<SourceFile> SourceFile::read(StringRef Path) {
  if (uint64_t Bytes = 0; !llvm::sys::fs::file_size(Path, Bytes))
    if (Error Refusal = checkSize(Bytes))
      return Refusal;
  auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false,
                                            /*IsVolatile=*/true);
  if (!Buffer)
    return llvm::createStringError("cannot read it: " +
                                   Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  if (Error Refusal = checkIsText(Text))
    return Refusal;
  return SourceFile(Path.str(), Text.str());
}

Error SourceFile::checkIsText(StringRef Text) {
  if (llvm::hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    return llvm::createStringError("it is UTF-16 text; save it as UTF-8");
  if (Text.contains('\0'))
    return llvm::createStringError(
        "it holds NUL bytes, so it is binary data or UTF-16 text; exclude it, "
        "or save it as UTF-8");
  return checkSize(Text.size());
}

StringRef SourceFile::lineEnding() const {
  size_t Newline = Text.find('\n');
  if (Newline == std::string::npos)
    return text().contains('\r') ? "\r" : "\n";
  return Newline > 0 && Text[Newline - 1] == '\r' ? "\r\n" : "\n";
}

unsigned SourceFile::contentBegin() const {
  constexpr StringLiteral Mark = "\xEF\xBB\xBF";
  return text().starts_with(Mark) ? Mark.size() : 0;
}

Position SourceFile::position(unsigned Offset) const {
  Offset = std::max(Offset, LineStarts.front());
  unsigned Line = llvm::upper_bound(LineStarts, Offset) - LineStarts.begin();
  return {Line, Offset - LineStarts[Line - 1] + 1};
}

unsigned SourceFile::offset(Position At) const {
  if (At.Line > LineStarts.size())
    return Text.size();
  return std::min<size_t>(LineStarts[At.Line - 1] + At.Column - 1, Text.size());
}

Span SourceFile::lineAt(unsigned Offset) const {
  unsigned Line = position(Offset).Line;
  return {offset({Line, 1}), offset({Line + 1, 1})};
}

StringRef SourceFile::indentationAt(unsigned Offset) const {
  return text(lineAt(Offset)).take_while([](char C) {
    return C == ' ' || C == '\t';
  });
}

static void useLineEnding(std::string &Text, StringRef Ending) {
  for (size_t At = 0; (At = Text.find('\n', At)) != std::string::npos; ++At)
    if (At == 0 || Text[At - 1] != '\r') {
      Text.replace(At, 1, Ending);
      At += Ending.size() - 1;
    }
}

void finishEdits(std::vector<Edit> &Edits, const SourceFile &File) {
  sortEdits(Edits);
  StringRef Ending = File.lineEnding();
  for (Edit &E : Edits)
    useLineEnding(E.Text, Ending);
}

} // namespace hipshift
