//===- Settings.cpp - A project's .hipshift.yaml --------------------------===//

#include "Settings/Settings.h"
#include "Core/Target.h"
#include "Source/YamlReader.h"
#include "Support/Enclosing.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace hipshift {

namespace path = llvm::sys::path;

static Expected<llvm::GlobPattern> parseGlob(StringRef Text) {
  return llvm::GlobPattern::create(Text, /*MaxSubPatterns=*/1024);
}

static std::string escapeGlob(StringRef Text) {
  std::string Result;
  for (char C : Text) {
    if (StringRef("*?[]{},\\").contains(C))
      Result += '\\';
    Result += C;
  }
  return Result;
}

namespace {

class SettingsReader : YamlReader {
public:
  SettingsReader(StringRef Name, StringRef Text, ArrayRef<const Rule *> Known)
      : YamlReader(Name, Text), Known(Known) {
    Result.Path = absolutePath(Name);
    Folder = path::parent_path(Result.Path);
  }

  Expected<Settings> read();

private:
  std::string matching(Node Value, StringRef Pattern, StringRef What);
  std::string resolve(Node Value);
  void readArchitectures(Node Value);
  void readExclude(Node Value);
  void readNames(Node Map);
  void readHeaders(Node Map);
  void readRules(Node Map);
  void addMapping(decltype(Settings::Names) &Table, Node Key, StringRef From,
                  StringRef To);

  ArrayRef<const Rule *> Known;
  Settings Result;
  std::string Folder;
};

} // namespace

std::string SettingsReader::matching(Node Value, StringRef Pattern,
                                     StringRef What) {
  std::string Given = text(Value);
  require(llvm::Regex(("^(" + Pattern + ")$").str()).match(Given), Value,
          "'" + Given + "' is not " + What);
  return Given;
}

std::string SettingsReader::resolve(Node Value) {
  SmallString<256> Given(matching(Value, ".+", "a path"));
  path::make_absolute(Folder, Given);
  return absolutePath(Given);
}

void SettingsReader::readArchitectures(Node Value) {
  std::vector<std::string> Lists;
  auto Add = [&](Node List) {
    require(Target::parse(Lists.emplace_back(text(List))).takeError(), List);
  };
  llvm::isa<llvm::yaml::SequenceNode>(Value) ? items(Value, Add) : Add(Value);
  Result.Architectures = llvm::join(Lists, ",");
}

/// As in .gitignore, a glob with a slash starts at the file's folder, and one
/// without matches at any depth.
void SettingsReader::readExclude(Node Value) {
  std::string Given = matching(Value, ".*[^/.].*", "a file, folder or glob");
  StringRef Glob = StringRef(Given).rtrim('/');
  require(parseGlob(Glob).takeError(), Value);
  SmallVector<StringRef> Prefixes = {""};
  if (Glob.consume_front("**/") || !Glob.contains('/')) {
    Prefixes.push_back("*/");
    if (!Glob.contains('/'))
      Result.Excludes.push_back(Glob.str());
  }
  for (StringRef Prefix : Prefixes)
    for (StringRef Suffix : {"", "/*"})
      Result.Excludes.push_back(
          absolutePath(escapeGlob(Folder) + "/" + Prefix + Glob + Suffix));
}

/// Rejects chains (A to B, B to C): a second translation would change them.
void SettingsReader::addMapping(decltype(Settings::Names) &Table, Node Key,
                                StringRef From, StringRef To) {
  for (const auto &[OtherFrom, OtherTo] : Table)
    require(From == To || OtherFrom == OtherTo ||
                (OtherTo != From && OtherFrom != To),
            Key,
            "'" + (OtherTo == From ? From : To) +
                "' is both mapped and mapped to; map straight to the end");
  Table.emplace(From, To);
}

void SettingsReader::readNames(Node Map) {
  const std::string Name = "[A-Za-z_][A-Za-z0-9_]*";
  entries(Map, [&](StringRef, Node Key, Node Value) {
    std::string From = matching(Key, Name, "an identifier");
    addMapping(Result.Names, Key, From,
               matching(Value, "(::)?" + Name + "(::" + Name + ")*", "a name"));
  });
}

void SettingsReader::readHeaders(Node Map) {
  auto Header = [&](Node Value) {
    return matching(Value, "[^<>\"\r\n]+",
                    "a header's name without its brackets or quotes");
  };
  entries(Map, [&](StringRef, Node Key, Node Value) {
    std::string From = Header(Key);
    addMapping(Result.Headers, Key, From, Header(Value));
  });
}

/// An id wins over any glob, and a later glob over an earlier one.
void SettingsReader::readRules(Node Map) {
  decltype(Settings::Rules) Named;
  entries(Map, [&](StringRef Pattern, Node Key, Node Value) {
    auto Level = RuleLevel(choice(Value, {"off", "warning", "error"}));
    Expected<llvm::GlobPattern> Glob = parseGlob(Pattern);
    if (!Glob)
      return require(Glob.takeError(), Key);
    bool Matches = false;
    for (const Rule *R : Known)
      if (Glob->match(R->Id)) {
        Matches = true;
        (Pattern == R->Id ? Named : Result.Rules)[R->Id.str()] = Level;
      }
    require(Matches, Key,
            "no rule is called '" + Pattern +
                "'; 'hipshift explain' lists the rules");
  });
  for (const auto &[Id, Level] : Named)
    Result.Rules[Id] = Level;
}

Expected<Settings> SettingsReader::read() {
  auto Each = [&](std::function<void(Node)> Read) {
    return [this, Read = std::move(Read)](Node List) { items(List, Read); };
  };
  auto ReadStyle = [&](Node N) {
    Result.Style = OutputStyle(choice(N, {"hip", "portable"}));
  };
  auto ReadTextures = [&](Node N) {
    Result.HasHardwareTextures = choice(N, {"software", "hardware"}) == 1;
  };
  auto ReadRocm = [&](Node N) {
    Result.Rocm = text(N);
    require(
        Target::parse(Target::DefaultArchitectures, Result.Rocm).takeError(),
        N);
  };
  auto ReadDefine = [&](Node N) {
    Result.Defines.push_back(matching(
        N, "[A-Za-z_][A-Za-z0-9_]*([(=][^\r\n]*)?", "NAME or NAME=VALUE"));
  };
  auto ReadFailOn = [&](Node N) {
    Result.FailOn =
        choice(N, {"warning", "error"}) ? Severity::Error : Severity::Warning;
  };
  if (Error Mistake = document(
          "a settings file",
          {{"style", ReadStyle},
           {"arch", [&](Node N) { readArchitectures(N); }},
           {"rocm", ReadRocm},
           {"textures", ReadTextures},
           {"include-dirs",
            Each([&](Node N) { Result.IncludeDirs.push_back(resolve(N)); })},
           {"defines", Each(ReadDefine)},
           {"exclude", Each([&](Node N) { readExclude(N); })},
           {"rename", [&](Node N) { Result.Rename = boolean(N); }},
           {"names", [&](Node N) { readNames(N); }},
           {"headers", [&](Node N) { readHeaders(N); }},
           {"rules", [&](Node N) { readRules(N); }},
           {"fail-on", ReadFailOn},
           {"baseline", [&](Node N) { Result.Baseline = resolve(N); }}}))
    return Mistake;
  return std::move(Result);
}

Expected<Settings> Settings::read(StringRef Path,
                                  ArrayRef<const Rule *> Known) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  return SettingsReader(Path, *Text, Known).read();
}

static std::string nearestFile(StringRef Input) {
  std::optional<std::string> Folder = findFolderWith(Settings::FileName, Input);
  return Folder ? joinPath(*Folder, Settings::FileName) : "";
}

Expected<Settings> Settings::find(ArrayRef<std::string> Inputs,
                                  ArrayRef<const Rule *> Known) {
  std::string Path = Inputs.empty() ? "" : nearestFile(Inputs.front());
  for (const std::string &Input : Inputs)
    if (nearestFile(Input) != Path)
      return llvm::createStringError("'" + Inputs.front() + "' and '" + Input +
                                     "' are not under the same " + FileName +
                                     "; give them to separate runs");
  return Path.empty() ? Settings() : read(Path, Known);
}

std::optional<RuleLevel> Settings::levelOf(StringRef RuleId) const {
  auto Found = Rules.find(RuleId);
  return Found == Rules.end() ? std::nullopt : std::optional(Found->second);
}

bool Settings::excludes(StringRef File) const {
  std::string Absolute = absolutePath(File);
  return llvm::any_of(Excludes, [&](StringRef Text) {
    auto Glob = llvm::expectedToOptional(parseGlob(Text));
    return Glob && Glob->match(Absolute);
  });
}

} // namespace hipshift
