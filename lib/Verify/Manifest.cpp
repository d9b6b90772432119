//===- Manifest.cpp - How to build, run and judge one program -------------===//

#include "Verify/Manifest.h"
#include "Source/YamlReader.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"
#include <cmath>

namespace hipshift {
namespace yaml = llvm::yaml;

namespace {

class ManifestReader : YamlReader {
public:
  ManifestReader(StringRef Path, StringRef Text) : YamlReader(Path, Text) {}

  Expected<Manifest> read();

private:
  double number(Node Value);
  std::string localPath(Node Value);
  std::string pattern(Node Value);
  OutputFile output(Node Value);
  Tolerance tolerance(Node Value);
};

double ManifestReader::number(Node Value) {
  double Number = 0;
  std::string Text = text(Value);
  require(llvm::to_float(Text, Number) && std::isfinite(Number) &&
              Number >= 0 && !Text.empty(),
          Value, "expected a number that is not negative, not '" + Text + "'");
  return Number;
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

  if (Error Mistake = document(
          "a manifest",
          {{"sources", Strings(M.Sources)},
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
           {"self-check", [&](Node N) { M.SelfCheck = boolean(N); }}}))
    return Mistake;
  return M;
}

} // namespace

Expected<Manifest> readManifest(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  return ManifestReader(Path, *Text).read();
}

} // namespace hipshift
