//===- YamlReader.cpp - Reading YAML that people write --------------------===//

#include "Source/YamlReader.h"
#include "Source/SourceFile.h"
#include "Support/Json.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {

namespace yaml = llvm::yaml;

static void keepFirst(const llvm::SMDiagnostic &Found, void *Context) {
  auto &Mistake = *static_cast<std::string *>(Context);
  if (Mistake.empty())
    Mistake = (Found.getFilename() + ":" + Twine(Found.getLineNo()) + ":" +
               Twine(Found.getColumnNo() + 1) + ": " + Found.getMessage())
                  .str();
}

/// YAML is Unicode, but a comment in Latin-1 does no harm. LLVM's parser takes
/// a byte-order mark for indentation.
static std::string asUnicode(StringRef Bytes) {
  Bytes.consume_front("\xEF\xBB\xBF");
  return asUtf8(Bytes);
}

YamlReader::YamlReader(StringRef FilePath, StringRef Bytes)
    : Path(FilePath), Text(asUnicode(Bytes)),
      Stream(llvm::MemoryBufferRef(Text, Path), Sources, false) {
  Sources.setDiagHandler(keepFirst, &Mistake);
  if (Error Refusal = SourceFile::checkIsText(Bytes))
    Mistake = Path + ": " + toString(std::move(Refusal));
}

Error YamlReader::document(StringRef Noun, std::vector<Field> Known) {
  bool HasVersion = false;
  auto ReadVersion = [&](Node Version) {
    HasVersion = true;
    // Report the version, not the unknown keys that a later one may have.
    bool IsKnown = text(Version) == "1";
    if (!IsKnown)
      Mistake.clear();
    require(IsKnown, Version, "this hipshift reads only version 1");
  };
  Known.insert(Known.begin(), {"version", ReadVersion});

  yaml::document_iterator Document = Stream.begin();
  if (Node Root = Mistake.empty() ? Document->getRoot() : nullptr) {
    fields(Root, Known);
    require(HasVersion, Root, Noun + " starts with 'version: 1'");
    if (Mistake.empty() && ++Document != Stream.end())
      if (Node Next = Document->getRoot())
        require(llvm::isa<yaml::NullNode>(Next), Next,
                Noun + " holds one YAML document");
  }
  return Mistake.empty() ? Error::success() : llvm::createStringError(Mistake);
}

void YamlReader::require(bool Holds, Node At, const Twine &Message) {
  if (!Holds)
    Stream.printError(At, Message);
}

void YamlReader::require(Error Failure, Node At) {
  if (Failure)
    Stream.printError(At, toString(std::move(Failure)));
}

void YamlReader::entries(Node Map,
                         llvm::function_ref<void(StringRef, Node, Node)> Read) {
  auto *Entries = llvm::dyn_cast<yaml::MappingNode>(Map);
  if (!Entries)
    return require(llvm::isa<yaml::NullNode>(Map), Map,
                   "expected 'key: value' entries");
  llvm::StringSet<> Seen;
  for (yaml::KeyValueNode &Entry : *Entries) {
    Node Key = Entry.getKey();
    Node Value = Key ? Entry.getValue() : nullptr;
    if (!Value)
      return;
    // Report an absent value at its key; LLVM places it at the next token.
    if (llvm::isa<yaml::NullNode>(Value))
      Value->setSourceRange(Key->getSourceRange());
    std::string Name = text(Key);
    require(Seen.insert(Name).second, Key, "'" + Name + "' is given twice");
    Read(Name, Key, Value);
  }
}

void YamlReader::fields(Node Map, ArrayRef<Field> Known) {
  entries(Map, [&](StringRef Name, Node Key, Node Value) {
    for (const Field &Candidate : Known)
      if (Candidate.Key == Name)
        return Candidate.Read(Value);
    auto Keys = llvm::map_range(Known, [](const Field &F) { return F.Key; });
    require(false, Key,
            "unknown key '" + Name + "'; the keys are " +
                llvm::join(Keys, ", "));
  });
}

void YamlReader::items(Node List, llvm::function_ref<void(Node)> Read) {
  auto *Items = llvm::dyn_cast<yaml::SequenceNode>(List);
  if (!Items)
    return require(llvm::isa<yaml::NullNode>(List), List,
                   "expected a list, such as [a, b]");
  for (yaml::Node &Item : *Items)
    Read(&Item);
}

std::string YamlReader::text(Node Value) {
  SmallString<64> Storage;
  if (auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(Value))
    return Scalar->getValue(Storage).str();
  if (auto *Block = llvm::dyn_cast<yaml::BlockScalarNode>(Value))
    return Block->getValue().rtrim().str();
  if (auto *Alias = llvm::dyn_cast<yaml::AliasNode>(Value)) {
    // LLVM places an alias at the next token, so point at its '*'.
    auto Star = llvm::SMLoc::getFromPointer(Alias->getName().data() - 1);
    Stream.printError({Star, Star},
                      "put quotes around a value that starts with '*'");
  }
  require(false, Value, "expected a single value");
  return "";
}

bool YamlReader::boolean(Node Value) {
  std::optional<bool> Truth = yaml::parseBool(text(Value));
  require(Truth.has_value(), Value, "expected true or false");
  return Truth.value_or(false);
}

size_t YamlReader::choice(Node Value, ArrayRef<StringRef> Words) {
  std::string Given = text(Value);
  const StringRef *Found = llvm::find(Words, Given);
  require(Found != Words.end(), Value,
          "expected " + llvm::join(Words.drop_back(), ", ") + " or " +
              Words.back() + ", not '" + Given + "'");
  return Found == Words.end() ? 0 : Found - Words.begin();
}

} // namespace hipshift
