//===- Manifest.cpp - How to build, run and judge one program -------------===//

#include "Verify/Manifest.h"
#include "Source/SourceFile.h"
#include "Verify/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"
#include <cmath>

namespace hipshift {
namespace yaml = llvm::yaml;

namespace {

/// Reads YAML nodes as typed values, and keeps the first mistake.
class ManifestReader {
public:
  ManifestReader(StringRef Path, StringRef Text)
      : Stream(llvm::MemoryBufferRef(Text, Path), Sources, false) {
    Sources.setDiagHandler(keepFirst, &Mistake);
  }

  Expected<Manifest> read();

private:
  using Node = yaml::Node *;
  struct Field {
    StringRef Key;
    std::function<void(Node)> Read;
  };

  static void keepFirst(const llvm::SMDiagnostic &Found, void *Context) {
    auto &Mistake = *static_cast<std::string *>(Context);
    if (Mistake.empty())
      Mistake = (Found.getFilename() + ":" + Twine(Found.getLineNo()) + ":" +
                 Twine(Found.getColumnNo() + 1) + ": " + Found.getMessage())
                    .str();
  }
  void require(bool Holds, Node At, const Twine &Message) {
    if (!Holds)
      Stream.printError(At, Message);
  }

  void entries(Node Map, llvm::function_ref<void(StringRef, Node, Node)> Read);
  void fields(Node Map, ArrayRef<Field> Known);
  void items(Node List, llvm::function_ref<void(Node)> Read);
  std::string text(Node Value);
  double number(Node Value);
  bool boolean(Node Value);
  std::string localPath(Node Value);
  std::string pattern(Node Value);
  OutputFile output(Node Value);
  Tolerance tolerance(Node Value);

  llvm::SourceMgr Sources;
  yaml::Stream Stream;
  std::string Mistake;
};

void ManifestReader::entries(
    Node Map, llvm::function_ref<void(StringRef, Node, Node)> Read) {
  auto *Entries = llvm::dyn_cast<yaml::MappingNode>(Map);
  if (!Entries)
    return require(false, Map, "expected 'key: value' entries");
  llvm::StringSet<> Seen;
  for (yaml::KeyValueNode &Entry : *Entries) {
    Node Key = Entry.getKey();
    Node Value = Key ? Entry.getValue() : nullptr;
    if (!Value)
      return;
    std::string Name = text(Key);
    require(Seen.insert(Name).second, Key, "'" + Name + "' is given twice");
    Read(Name, Key, Value);
  }
}

void ManifestReader::fields(Node Map, ArrayRef<Field> Known) {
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

void ManifestReader::items(Node List, llvm::function_ref<void(Node)> Read) {
  auto *Items = llvm::dyn_cast<yaml::SequenceNode>(List);
  if (!Items)
    return require(llvm::isa<yaml::NullNode>(List), List,
                   "expected a list, such as [a, b]");
  for (yaml::Node &Item : *Items)
    Read(&Item);
}

std::string ManifestReader::text(Node Value) {
  SmallString<64> Storage;
  if (auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(Value))
    return Scalar->getValue(Storage).str();
  if (auto *Block = llvm::dyn_cast<yaml::BlockScalarNode>(Value))
    return Block->getValue().rtrim().str();
  require(false, Value, "expected a single value");
  return "";
}

double ManifestReader::number(Node Value) {
  double Number = 0;
  std::string Text = text(Value);
  require(llvm::to_float(Text, Number) && std::isfinite(Number) &&
              Number >= 0 && !Text.empty(),
          Value, "expected a number that is not negative, not '" + Text + "'");
  return Number;
}

bool ManifestReader::boolean(Node Value) {
  std::optional<bool> Truth = yaml::parseBool(text(Value));
  require(Truth.has_value(), Value, "expected true or false");
  return Truth.value_or(false);
}

std::string ManifestReader::localPath(Node Value) {
  std::string Path = text(Value);
  require(staysBelow(Path), Value,
          "'" + Path + "' must be a relative path with no '..'");
  return Path;
}

std::string ManifestReader::pattern(Node Value) {
  std::string Pattern = text(Value), Reason;
  bool Valid = llvm::Regex(Pattern).isValid(Reason);
  require(Valid, Value, "not a regular expression: " + Reason);
  return Pattern;
}

OutputFile ManifestReader::output(Node Value) {
  if (!llvm::isa<yaml::MappingNode>(Value))
    return {localPath(Value)};
  OutputFile File;
  auto ReadType = [&](Node Type) {
    auto Known = llvm::StringSwitch<std::optional<ElementType>>(text(Type))
                     .Case("text", ElementType::Text)
                     .Case("u8", ElementType::U8)
                     .Case("i32", ElementType::I32)
                     .Case("f16", ElementType::F16)
                     .Case("f32", ElementType::F32)
                     .Case("f64", ElementType::F64)
                     .Default(std::nullopt);
    require(Known.has_value(), Type, "expected text, u8, i32, f16, f32 or f64");
    File.Type = Known.value_or(ElementType::Text);
  };
  fields(Value, {{"name", [&](Node N) { File.Name = localPath(N); }},
                 {"type", ReadType}});
  require(!File.Name.empty(), Value, "an output needs a name");
  return File;
}

Tolerance ManifestReader::tolerance(Node Value) {
  Tolerance Within;
  fields(Value, {{"absolute", [&](Node N) { Within.Absolute = number(N); }},
                 {"relative", [&](Node N) { Within.Relative = number(N); }}});
  return Within;
}

Expected<Manifest> ManifestReader::read() {
  Manifest M;
  auto ListOf = [&](auto ReadItem, auto &Into) {
    return [this, ReadItem, &Into](Node List) {
      items(List, [&](Node Item) { Into.push_back((this->*ReadItem)(Item)); });
    };
  };
  auto Strings = [&](auto &Into) {
    return ListOf(&ManifestReader::text, Into);
  };
  bool HasVersion = false;
  auto ReadVersion = [&](Node N) {
    HasVersion = true;
    require(text(N) == "1", N, "this hipshift reads only version 1");
  };
  auto ReadTimeout = [&](Node N) {
    M.Timeout = number(N);
    require(*M.Timeout > 0, N, "the time limit must be above 0 seconds");
  };
  auto ReadSkip = [&](StringRef Run, Node Key, Node Reason) {
    require(Run == "original" || Run == "nvidia" || Run == "amd" ||
                Run.starts_with("gfx"),
            Key, "expected original, nvidia, amd or an architecture");
    M.Skip[Run.str()] = text(Reason);
  };

  yaml::document_iterator Document = Stream.begin();
  if (Node Root = Document->getRoot()) {
    if (!llvm::isa<yaml::NullNode>(Root))
      fields(Root,
             {{"version", ReadVersion},
              {"sources", Strings(M.Sources)},
              {"include-dirs", Strings(M.IncludeDirs)},
              {"defines", Strings(M.Defines)},
              {"flags", Strings(M.Flags)},
              {"nvidia-flags", Strings(M.NvidiaFlags)},
              {"amd-flags", Strings(M.AmdFlags)},
              {"arguments", Strings(M.Arguments)},
              {"inputs", ListOf(&ManifestReader::localPath, M.Inputs)},
              {"stdin", [&](Node N) { M.StandardInput = localPath(N); }},
              {"timeout", ReadTimeout},
              {"skip", [&](Node N) { entries(N, ReadSkip); }},
              {"outputs", ListOf(&ManifestReader::output, M.Outputs)},
              {"tolerance", [&](Node N) { M.Within = tolerance(N); }},
              {"ignore-lines", ListOf(&ManifestReader::pattern, M.IgnoreLines)},
              {"self-check", [&](Node N) { M.SelfCheck = boolean(N); }}});
    require(HasVersion, Root, "a manifest starts with 'version: 1'");
    if (Mistake.empty() && ++Document != Stream.end())
      if (Node Next = Document->getRoot())
        require(llvm::isa<yaml::NullNode>(Next), Next,
                "a manifest describes one program");
  }
  if (!Mistake.empty())
    return llvm::createStringError(Mistake);
  return M;
}

} // namespace

Expected<Manifest> readManifest(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  if (Error Problem = SourceFile::checkIsText(*Text))
    return llvm::createFileError(Path, std::move(Problem));
  // YAML is Unicode, but a comment in Latin-1 does no harm.
  if (!llvm::json::isUTF8(*Text))
    *Text = llvm::json::fixUTF8(*Text);
  return ManifestReader(Path, *Text).read();
}

} // namespace hipshift
