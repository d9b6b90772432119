//===- MirrorState.cpp - What earlier runs wrote into an output tree ------===//
//
// A state file is the line "hipshift-state 1", a line with the digest of the
// rest, and for each record the line
//
//   KIND DIGEST FLAGS NAME-BYTES TEXT-BYTES COMPRESSED-BYTES
//
// followed by the name and a zstd frame. Frames of unchanged files stay the
// same, which keeps git's deltas small.
//
//===----------------------------------------------------------------------===//

#include "Output/MirrorState.h"
#include "Support/AtomicWrite.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
namespace zstd = llvm::compression::zstd;
using Kind = Fingerprint::Kind;

static constexpr StringLiteral Signature = "hipshift-state ";
static constexpr unsigned Version = 1;
static constexpr unsigned ExecutableFlag = 1, OrphanFlag = 2;

void Record::keepText(StringRef Text) {
  SmallVector<uint8_t, 0> Frame;
  zstd::compress(llvm::arrayRefFromStringRef(Text), Frame,
                 zstd::BestSpeedCompression);
  TextSize = Text.size();
  CompressedText = llvm::toStringRef(Frame);
}

std::optional<std::string> Record::text() const {
  SmallVector<uint8_t, 0> Text;
  if (CompressedText.empty() ||
      llvm::errorToBool(zstd::decompress(
          llvm::arrayRefFromStringRef(CompressedText), Text, TextSize)))
    return std::nullopt;
  return llvm::toStringRef(Text).str();
}

static Error writeRecords(StringRef Path, const Records &All) {
  constexpr size_t LongestLine = 100;
  size_t Size = LongestLine;
  for (const auto &[Name, R] : All)
    Size += LongestLine + Name.size() + R.CompressedText.size();
  std::string Body;
  Body.reserve(Size);
  llvm::raw_string_ostream Out(Body);
  for (const auto &[Name, R] : All)
    Out << llvm::formatv("{0} {1} {2} {3} {4} {5}\n", char(R.Content.What),
                         R.Content.Digest,
                         R.IsExecutable * ExecutableFlag +
                             R.IsOrphan * OrphanFlag,
                         Name.size(), R.TextSize, R.CompressedText.size())
        << Name << R.CompressedText;
  Body.insert(0, (Signature + Twine(Version) + "\n" +
                  Fingerprint::ofText(Body).Digest + "\n")
                     .str());
  return writeAtomically(Path, Body, defaultFileMode());
}

static StringRef consumeUntil(StringRef &Text, char End) {
  StringRef Taken;
  std::tie(Taken, Text) = Text.split(End);
  return Taken;
}

static bool parseRecord(StringRef &Text, Records &Into) {
  StringRef Letter = consumeUntil(Text, ' ');
  if (!llvm::is_contained({"f", "l", "d"}, Letter))
    return false;
  Record R{{Kind(Letter.front()), consumeUntil(Text, ' ').str()}};
  unsigned Flags = 0, NameSize = 0, TextSize = 0, FrameSize = 0;
  if (consumeUntil(Text, ' ').getAsInteger(10, Flags) ||
      consumeUntil(Text, ' ').getAsInteger(10, NameSize) ||
      consumeUntil(Text, ' ').getAsInteger(10, TextSize) ||
      consumeUntil(Text, '\n').getAsInteger(10, FrameSize) ||
      size_t(NameSize) + FrameSize > Text.size())
    return false;
  StringRef Name = Text.take_front(NameSize);
  R.IsExecutable = Flags & ExecutableFlag;
  R.IsOrphan = Flags & OrphanFlag;
  R.TextSize = TextSize;
  R.CompressedText = Text.substr(NameSize, FrameSize);
  Text = Text.drop_front(NameSize).drop_front(FrameSize);
  Into.emplace(Name, std::move(R));
  // The state may come with a checkout, and must not lead out of the tree.
  return !Name.contains('\0') &&
         llvm::none_of(llvm::split(Name, '/'), [](StringRef Part) {
           return Part.empty() || Part == "." || Part == "..";
         });
}

static Expected<Records> readRecords(StringRef Path) {
  auto Damaged = [&] {
    return llvm::createStringError(
        "'" + Path +
        "' is damaged; restore it, or remove it to have every file that "
        "differs from the translation reported and kept");
  };
  if (kindAt(Path) != Kind::File)
    return Damaged();
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createFileError(Path, Buffer.getError());

  StringRef Text = (*Buffer)->getBuffer();
  unsigned Stored = 0;
  if (!Text.consume_front(Signature) ||
      consumeUntil(Text, '\n').getAsInteger(10, Stored))
    return Damaged();
  if (Stored > Version)
    return llvm::createStringError("'" + Path + "' has version " +
                                   Twine(Stored) +
                                   ", and this hipshift reads only version " +
                                   Twine(Version) + "; use a newer hipshift");
  StringRef Digest = consumeUntil(Text, '\n');
  if (Digest != Fingerprint::ofText(Text).Digest)
    return Damaged();
  Records All;
  while (!Text.empty())
    if (!parseRecord(Text, All))
      return Damaged();
  return All;
}

static Error makeFolder(StringRef Path) {
  std::error_code Failure = fs::create_directory(Path, true, fs::all_all);
  if (!Failure && kindAt(Path) != Kind::Folder)
    Failure = std::make_error_code(std::errc::not_a_directory);
  if (Failure)
    return llvm::createStringError("cannot create '" + Path +
                                   "': " + Failure.message());
  return Error::success();
}

MirrorState::MirrorState(StringRef Tree)
    : Tree(Tree), Folder(joinPath(Tree, FolderName)),
      Pending(joinPath(Folder, "pending")) {}

MirrorState::~MirrorState() {
  if (Lock < 0)
    return;
  if (kindAt(joinPath(Pending, "state")) == Kind::Missing &&
      kindAt(Pending) == Kind::Folder)
    std::ignore = fs::remove_directories(Pending);
  std::ignore = fs::closeFile(Lock);
}

Expected<std::unique_ptr<MirrorState>> MirrorState::open(StringRef Tree) {
  std::unique_ptr<MirrorState> State(new MirrorState(Tree));
  if (Error Failure = State->lock())
    return Failure;
  if (Error Failure = State->recover())
    return Failure;
  return State;
}

Records MirrorState::peek(StringRef Tree) {
  return llvm::expectedToOptional(
             readRecords(joinPath(Tree, FolderName + "/state")))
      .value_or(Records());
}

Error MirrorState::lock() {
  if (Error Failure = makeFolder(Folder))
    return Failure;
  std::string Path = joinPath(Folder, "lock");
  if (!llvm::is_contained({Kind::Missing, Kind::File}, kindAt(Path)))
    return llvm::createStringError("'" + Path + "' is not a file; remove it");
  int File = -1;
  if (std::error_code Failure =
          fs::openFileForWrite(Path, File, fs::CD_OpenAlways))
    return llvm::createFileError(Path, Failure);
  if (std::error_code Failure = fs::lockFile(File)) {
    std::ignore = fs::closeFile(File);
    return llvm::createFileError(Path, Failure);
  }
  Lock = File;
  return Error::success();
}

Error MirrorState::recover() {
  if (Error Failure = makeFolder(Pending))
    return Failure;
  std::string Stored = joinPath(Folder, "state"),
              Planned = joinPath(Pending, "state");
  if (kindAt(Stored) != Kind::Missing)
    if (Error Failure = readRecords(Stored).moveInto(Current))
      return Failure;
  if (kindAt(Planned) != Kind::Missing) {
    Expected<Records> Next = readRecords(Planned);
    if (!Next)
      return Next.takeError();
    if (Error Failure = finish(std::move(*Next), /*MovedAll=*/false))
      return Failure;
  }
  std::ignore = fs::remove_directories(Pending);
  if (Error Failure = makeFolder(Pending))
    return Failure;

  std::string Attributes = joinPath(Folder, ".gitattributes");
  if (kindAt(Attributes) != Kind::Missing)
    return Error::success();
  std::string Prepared = joinPath(Pending, "attributes");
  std::error_code Failure =
      createFile(Prepared, "* binary\n", defaultFileMode());
  if (!Failure)
    Failure = fs::rename(Prepared, Attributes);
  return Failure ? llvm::createFileError(Attributes, Failure)
                 : Error::success();
}

std::string MirrorState::pendingPath(StringRef Name) const {
  return joinPath(Pending, Fingerprint::ofText(Name).Digest);
}

Error MirrorState::commit(Records Next, ArrayRef<StringRef> Prepared,
                          std::vector<FileProblem> &Unwritten) {
  if (Prepared.empty() && Next == Current)
    return Error::success();
  if (Error Failure = writeRecords(joinPath(Pending, "state"), Next))
    return Failure;
  size_t Earlier = Unwritten.size();
  for (StringRef Name : Prepared) {
    std::string From = pendingPath(Name), To = joinPath(Tree, Name);
    std::error_code Failure = fs::rename(From, To);
    if (Failure == std::errc::no_such_file_or_directory &&
        !fs::create_directories(path::parent_path(To), true, fs::all_all))
      Failure = fs::rename(From, To);
    if (Failure)
      Unwritten.push_back({To, "cannot write it: " + Failure.message()});
  }
  return finish(std::move(Next), Unwritten.size() == Earlier);
}

Error MirrorState::finish(Records Next, bool MovedAll) {
  std::string Planned = joinPath(Pending, "state"),
              Stored = joinPath(Folder, "state");
  if (!MovedAll) {
    for (auto &[Name, New] : llvm::make_early_inc_range(Next)) {
      if (kindAt(pendingPath(Name)) == Kind::Missing)
        continue;
      if (auto Old = Current.find(Name); Old != Current.end())
        New = Old->second;
      else
        Next.erase(Next.find(Name));
    }
    if (Error Failure = writeRecords(Planned, Next))
      return Failure;
  }
  if (std::error_code Failure = fs::rename(Planned, Stored))
    return llvm::createFileError(Stored, Failure);
  Current = std::move(Next);
  return Error::success();
}

} // namespace hipshift
