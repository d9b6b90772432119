//===- Stamp.cpp - Telling our support files from edited ones -------------===//

#include "Headers/Stamp.h"
#include "Headers/ReleasedFile.h"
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

static std::string stampOf(const EmbeddedFile &File) {
  return (File.Text.split(' ').first + StampText + digestOf(File.Text) + "\n")
      .str();
}

std::string stamped(const EmbeddedFile &File) {
  return File.Text.str() + (needsStamp(File) ? stampOf(File) : "");
}

namespace {

/// A support file from a user's tree, without its stamp.
struct Parts {
  /// Of the text that hipshift wrote, if that is known.
  std::string Digest;
  /// That text, perhaps edited.
  std::string Body;
  /// The user's text after it.
  std::string Additions;

  bool isBodyEdited() const { return digestOf(Body) != Digest; }
};

} // namespace

static Parts partsOf(StringRef OnDisk) {
  const std::string Plain = normalised(OnDisk);
  const StringRef Text = Plain;
  if (const size_t Stamp = Text.find(StampText); Stamp != StringRef::npos) {
    const auto [Digest, Rest] =
        Text.substr(Stamp + StampText.size()).split('\n');
    return {Digest.str(), Plain.substr(0, Text.rfind('\n', Stamp) + 1),
            Rest.str()};
  }
  for (size_t End = Text.size(); End > 0; End = Text.rfind('\n', End - 1) + 1)
    if (std::string Digest = digestOf(Text.take_front(End));
        llvm::is_contained(UnstampedDigests, Digest))
      return {Digest, Plain.substr(0, End), Plain.substr(End)};
  return {.Body = Plain};
}

bool isUnedited(StringRef Text) {
  const Parts Found = partsOf(Text);
  return !Found.isBodyEdited() && Found.Additions.empty();
}

/// The released version of the file \p Name from which \p Found was made.
static std::optional<ReleasedFile> originOf(StringRef Name,
                                            const Parts &Found) {
  for (const ReleasedFile &Version : ReleasedFile::versionsOf(Name))
    if (Found.Digest.empty()
            ? llvm::is_contained(UnstampedDigests, Version.digest()) &&
                  Version.resembles(Found.Body)
            : Version.digest() == Found.Digest)
      return Version;
  return std::nullopt;
}

Expected<std::optional<std::string>> updatedText(const EmbeddedFile &File,
                                                 StringRef Root) {
  const auto Foreign = [] {
    return llvm::createStringError(
        "a support header belongs here; move this file away");
  };
  const std::string Path = joinPath(Root, File.Name);
  if (kindAt(Path) == Fingerprint::Kind::Missing)
    return stamped(File);
  const std::optional<SourceFile> Present =
      kindAt(Path) == Fingerprint::Kind::File
          ? llvm::expectedToOptional(SourceFile::read(Path))
          : std::nullopt;
  if (!Present)
    return Foreign();
  if (!needsStamp(File))
    return Present->text() == File.Text ? std::nullopt
                                        : std::optional(File.Text.str());
  if (normalised(Present->text()) == File.Text)
    return stamped(File);

  const Parts Found = partsOf(Present->text());
  const std::optional<ReleasedFile> Origin = originOf(File.Name, Found);
  if (!Origin && Found.Digest.empty())
    return Foreign();
  if ((Origin ? Origin->digest() : Found.Digest) == digestOf(File.Text))
    return std::nullopt;
  if (!Found.isBodyEdited())
    return stamped(File) + Found.Additions;
  if (const std::optional<std::string> Merged =
          Origin ? Origin->merge(Found.Body, File.Text) : std::nullopt)
    return *Merged + stampOf(File) + Found.Additions;
  return llvm::createStringError(
      "it has hand edits that cannot be merged with hipshift's newer version; "
      "move it away, run again, and make them anew");
}

} // namespace hipshift
