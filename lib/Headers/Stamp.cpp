//===- Stamp.cpp - Telling our support files from edited ones -------------===//

#include "Headers/Stamp.h"
#include "Source/SourceFile.h"
#include "Support/Fingerprint.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"

namespace hipshift {

constexpr StringLiteral StampText =
    " hipshift updates the text above while its digest is ";

/// Of the files of releases that wrote no stamp.
constexpr StringLiteral UnstampedDigests[] = {
#include "Headers/UnstampedDigests.inc"
};

/// A checkout may have other line ends, or a byte-order mark.
static std::string normalised(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  std::string Plain = Text.str();
  std::erase(Plain, '\r');
  return StringRef(Plain).ends_with("\n") ? Plain : Plain + "\n";
}

static std::string digestOf(StringRef Text) {
  return llvm::MD5::hash(llvm::arrayRefFromStringRef(Text))
      .digest()
      .substr(0, 16)
      .str();
}

/// portable.h is made from the file that it replaces.
static bool needsStamp(const EmbeddedFile &File) {
  return File.Name != "hipshift/portable.h";
}

std::string stamped(const EmbeddedFile &File) {
  if (!needsStamp(File))
    return File.Text.str();
  return (File.Text + File.Text.split(' ').first + StampText +
          digestOf(File.Text) + "\n")
      .str();
}

namespace {

struct Provenance {
  /// Of the text that hipshift wrote, if that is known.
  std::string Digest;
  /// The user's text, if it all follows ours.
  std::optional<std::string> Additions;
};

} // namespace

static Provenance provenanceOf(StringRef OnDisk) {
  const std::string Plain = normalised(OnDisk);
  const StringRef Text = Plain;
  if (const size_t Stamp = Text.find(StampText); Stamp != StringRef::npos) {
    const auto [Digest, Rest] =
        Text.substr(Stamp + StampText.size()).split('\n');
    const bool IsWhole =
        digestOf(Text.take_front(Text.rfind('\n', Stamp) + 1)) == Digest;
    return {Digest.str(), IsWhole ? std::optional(Rest.str()) : std::nullopt};
  }
  for (size_t End = Text.size(); End > 0; End = Text.rfind('\n', End - 1) + 1)
    if (std::string Digest = digestOf(Text.take_front(End));
        llvm::is_contained(UnstampedDigests, Digest))
      return {Digest, Text.substr(End).str()};
  return {};
}

bool isUnedited(StringRef Text) { return provenanceOf(Text).Additions == ""; }

Expected<std::optional<std::string>> updatedText(const EmbeddedFile &File,
                                                 StringRef Root) {
  const std::string Path = joinPath(Root, File.Name);
  if (kindAt(Path) == Fingerprint::Kind::Missing)
    return stamped(File);
  const std::optional<SourceFile> Present =
      kindAt(Path) == Fingerprint::Kind::File
          ? llvm::expectedToOptional(SourceFile::read(Path))
          : std::nullopt;
  if (!Present ||
      !(Present->text().contains(StampText) ||
        Present->text().ltrim("\xEF\xBB\xBF/# ").starts_with("hipshift: off") ||
        !needsStamp(File)))
    return llvm::createStringError(
        "a support header belongs here; move this file away");
  if (!needsStamp(File))
    return Present->text() == File.Text ? std::nullopt
                                        : std::optional(File.Text.str());
  if (normalised(Present->text()) == File.Text)
    return stamped(File);
  const auto [Digest, Additions] = provenanceOf(Present->text());
  const bool IsCurrent =
      Digest.empty() ? llvm::is_contained(UnstampedDigests, digestOf(File.Text))
                     : Digest == digestOf(File.Text);
  if (IsCurrent)
    return std::nullopt;
  if (!Additions)
    return llvm::createStringError(
        "it has hand edits, and hipshift has a newer version; move it away, "
        "run again, and make them anew");
  return stamped(File) + *Additions;
}

} // namespace hipshift
