//===- Mappings.cpp - CUDA's names and headers, and HIP's -----------------===//

#include "Mappings/Mappings.h"
#include "Support/EmbeddedFile.h"
#include "Targets/Releases.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/StringSaver.h"

namespace hipshift {

ArrayRef<EmbeddedFile> nameTables();
ArrayRef<EmbeddedFile> headerTables();
ArrayRef<EmbeddedFile> callTables();
ArrayRef<EmbeddedFile> textureTable();
ArrayRef<EmbeddedFile> arrayCopyTable();

namespace {

/// What the lines above a row have said about it.
struct Paragraph {
  StringRef Library;
  StringRef Header;
  StringRef Advice;
  NameKind Kind = NameKind::Function;
  bool HoldsTags = false;
};

using RowHandler =
    llvm::function_ref<void(ArrayRef<StringRef> Words, const Paragraph &)>;

void splitWords(StringRef Line, SmallVector<StringRef> &Words) {
  Words.clear();
  const auto IsSpace = [](char C) { return C == ' '; };
  while (!(Line = Line.drop_while(IsSpace)).empty()) {
    Words.push_back(Line.take_front(Line.find(' ')));
    Line = Line.drop_front(Words.back().size());
  }
}

void applyLabel(StringRef Line, Paragraph &Current) {
  const auto [Label, Value] = Line.split(':');
  const auto Kind = llvm::StringSwitch<std::optional<NameKind>>(Label)
                        .Case("functions", NameKind::Function)
                        .Case("types", NameKind::Type)
                        .Case("enumerators", NameKind::Enumerator)
                        .Case("macros", NameKind::Macro)
                        .Case("fields", NameKind::Field)
                        .Default(std::nullopt);
  Current.HoldsTags = Label == "tags";
  if (Kind)
    Current.Kind = *Kind;
  else if (Label == "library")
    Current.Library = Value.trim();
  else if (Label == "header")
    Current.Header = Value.trim();
  else if (!Current.HoldsTags)
    llvm::reportFatalInternalError("bad label in a mapping table: " + Line);
}

void forEachRow(ArrayRef<EmbeddedFile> Tables, llvm::StringSaver &Saver,
                RowHandler Handle) {
  SmallVector<StringRef> Words;
  for (const EmbeddedFile &Table : Tables) {
    Paragraph Current;
    for (const StringRef Line : llvm::split(Table.Text, '\n')) {
      if (Line.empty()) {
        Current.Header = Current.Advice = "";
      } else if (Line.front() == ' ') {
        splitWords(Line, Words);
        Handle(Words, Current);
      } else if (Line.front() == '>') {
        Current.Advice = Saver.save(Current.Advice + Line.drop_front()).ltrim();
      } else if (Line.front() != '#') {
        applyLabel(Line, Current);
      }
    }
  }
}

/// Takes the ROCm version off the end of a row, if it has one.
llvm::VersionTuple takeVersion(ArrayRef<StringRef> &Words) {
  llvm::VersionTuple Version;
  if (!llvm::isDigit(Words.back().front()) || Version.tryParse(Words.back()))
    return OldestRocm;
  Words = Words.drop_back();
  return Version;
}

void addNames(ArrayRef<StringRef> Words, const Paragraph &From,
              std::vector<NameMapping> &Names) {
  NameMapping Name{.Kind = From.Kind,
                   .Since = takeVersion(Words),
                   .Library = From.Library,
                   .Header = From.Header,
                   .Advice = From.Advice};
  if (Words.front() == "-") {
    Words = Words.drop_front();
  } else {
    Name.Hip = Words.back();
    Words = Words.drop_back();
  }
  for (const StringRef Cuda : Words) {
    Name.Cuda = Cuda;
    Names.push_back(Name);
  }
}

void addHeaders(ArrayRef<StringRef> Words, const Paragraph &From,
                std::vector<HeaderMapping> &Headers) {
  HeaderMapping Header{.Since = takeVersion(Words), .Advice = From.Advice};
  if (Words.front() == "-") {
    Header.What = HeaderMapping::Action::Unsupported;
    Header.MissingLibrary = From.Library;
    Words = Words.drop_front();
  } else if (Words.front() == "drop") {
    Header.What = HeaderMapping::Action::Drop;
    Words = Words.drop_front();
  } else {
    Header.What = HeaderMapping::Action::Rename;
    Header.Hip = Words[1];
    Header.Defines.assign(Words.drop_front(2));
    Words = Words.take_front();
  }
  for (const StringRef Cuda : Words) {
    Header.Cuda = Cuda;
    Headers.push_back(Header);
  }
}

SmallVector<StringRef, 0> splitTrimmed(StringRef List, char Separator) {
  SmallVector<StringRef, 0> Items;
  if (!List.empty())
    for (const StringRef Item : llvm::split(List, Separator))
      Items.push_back(Item.trim());
  return Items;
}

/// Takes `name(items)` apart.
std::pair<StringRef, SmallVector<StringRef, 0>> splitCall(StringRef Text) {
  const auto [Name, Rest] = Text.split('(');
  return {Name, splitTrimmed(Rest.rsplit(')').first, ',')};
}

CallMapping parseCallRow(ArrayRef<StringRef> Words, const Paragraph &From) {
  const StringRef Row(Words.front().begin(),
                      Words.back().end() - Words.front().begin());
  const auto [Forms, Conditions] = Row.split(" if ");
  const auto [Before, After] = Forms.split(" -> ");
  CallMapping Call{.Conditions = splitTrimmed(Conditions, '|'),
                   .Header = From.Header,
                   .Advice = From.Advice};
  std::tie(Call.Cuda, Call.Parameters) = splitCall(Before);
  std::tie(Call.Hip, Call.Arguments) = splitCall(After);
  return Call;
}

bool matchesPattern(StringRef Pattern, StringRef Path) {
  return Pattern.consume_back("*") && Path.starts_with(Pattern);
}

} // namespace

static unsigned beginningOf(StringRef Name) {
  return Name.size() < 2 ? 0 : uint8_t(Name[0]) << 8 | uint8_t(Name[1]);
}

Mappings::Mappings() {
  llvm::StringSaver Saver(AdviceText);
  forEachRow(headerTables(), Saver, [&](auto Words, const Paragraph &From) {
    addHeaders(Words, From, Headers);
  });
  forEachRow(nameTables(), Saver, [&](auto Words, const Paragraph &From) {
    if (From.HoldsTags)
      Tags[Words[0]] = Words[1];
    else if (Words.front() != "=")
      addNames(Words, From, Names);
  });
  forEachRow(callTables(), Saver, [&](auto Words, const Paragraph &From) {
    CallMapping Call = parseCallRow(Words, From);
    Calls[Call.Cuda].push_back(std::move(Call));
  });
  NameIndex.reserve(Names.size());
  for (const auto [Index, Name] : llvm::enumerate(Names)) {
    NameIndex.try_emplace(Name.Cuda, Index);
    Beginnings.set(beginningOf(Name.Cuda));
    if (Name.Kind == NameKind::Field)
      Fields.push_back(&Name);
  }
  chooseTextures(Textures::Software);
}

void Mappings::chooseTextures(Textures Choice) {
  Overlay.clear();
  OverlayIndex.clear();
  llvm::StringSaver Saver(AdviceText);
  const auto Add = [&](ArrayRef<StringRef> Words, const Paragraph &From) {
    addNames(Words, From, Overlay);
  };
  if (Choice != Textures::Hardware)
    forEachRow(textureTable(), Saver, Add);
  if (Choice == Textures::SoftwareWithArrays)
    forEachRow(arrayCopyTable(), Saver, Add);
  for (const auto [Index, Name] : llvm::enumerate(Overlay))
    OverlayIndex.try_emplace(Name.Cuda, Index);
}

const NameMapping *Mappings::findName(StringRef Cuda) const {
  if (!Beginnings[beginningOf(Cuda)])
    return nullptr;
  const auto Found = OverlayIndex.find(Cuda);
  return Found == OverlayIndex.end() ? findUsualName(Cuda)
                                     : &Overlay[Found->second];
}

const NameMapping *Mappings::findUsualName(StringRef Cuda) const {
  const auto Found = NameIndex.find(Cuda);
  return Found == NameIndex.end() ? nullptr : &Names[Found->second];
}

ArrayRef<CallMapping> Mappings::findCalls(StringRef Cuda) const {
  const auto Found = Calls.find(Cuda);
  if (Found != Calls.end())
    return Found->second;
  // `cuMemAlloc_v2` is `cuMemAlloc` under another name.
  if (!Cuda.ends_with("_v2"))
    return {};
  const NameMapping *Versioned = findName(Cuda),
                    *Plain = findName(Cuda.drop_back(3));
  if (Versioned && Plain && Versioned->Hip == Plain->Hip)
    return findCalls(Plain->Cuda);
  return {};
}

std::optional<HeaderMapping> Mappings::findHeader(StringRef Cuda) const {
  // As in "/usr/local/cuda-12.4/include/cuda.h".
  if (const auto [Folder, Name] = Cuda.split("/include/");
      Folder.starts_with("/") && Folder.contains_insensitive("/cuda") &&
      !Name.empty() && !Cuda.contains(".."))
    Cuda = Name;
  // As in "../external/cub/cub/cub.cuh".
  if (const size_t At = Cuda.rfind("/cub/");
      At != StringRef::npos && Cuda.ends_with(".cuh"))
    Cuda = Cuda.drop_front(At + 1);
  const HeaderMapping *Pattern = nullptr;
  for (const HeaderMapping &Header : Headers) {
    if (!Cuda.starts_with(Header.Cuda.front()))
      continue;
    if (Header.Cuda == Cuda)
      return Header;
    if (!Pattern && matchesPattern(Header.Cuda, Cuda))
      Pattern = &Header;
  }
  return Pattern ? std::optional(*Pattern) : std::nullopt;
}

} // namespace hipshift
