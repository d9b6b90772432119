//===- NvccFlags.cpp - nvcc's flags, and Clang's for HIP ------------------===//

#include "Build/NvccFlags.h"
#include "Build/FlagTable.h"

namespace hipshift {

ArrayRef<StringRef> hostOnlyFlags() { return flagTable().HostOnly; }

static bool isAmong(StringRef Flag, ArrayRef<StringRef> List) {
  return llvm::any_of(List, [&](StringRef Known) {
    return Known.ends_with("=") ? Flag.starts_with(Known) : Flag == Known;
  });
}

SmallVector<std::string, 1> confineToHost(StringRef Flag) {
  if (Flag == "-Ofast")
    return {"-O3", HostOnlyPrefix.str(), "-ffast-math"};
  // nvcc optimises device code whatever the host's level is.
  bool OptimisesLess = llvm::is_contained({"-O0", "-Og", "-Os"}, Flag);
  if (OptimisesLess || isAmong(Flag, hostOnlyFlags()))
    return {HostOnlyPrefix.str(), Flag.str()};
  return {};
}

bool isOutdatedStandard(StringRef Year) {
  return llvm::is_contained({"98", "03", "0x", "11", "14"}, Year);
}

static StringRef unquote(StringRef Word) {
  for (StringRef Quote : {"\\\"", "\"", "'"})
    if (Word.size() >= 2 * Quote.size() && Word.starts_with(Quote) &&
        Word.ends_with(Quote))
      return Word.drop_front(Quote.size()).drop_back(Quote.size());
  return Word;
}

SmallVector<StringRef> splitNvccList(StringRef Value) {
  SmallVector<StringRef> Items;
  size_t Begin = 0;
  int Depth = 0;
  bool IsQuoted = false;
  for (auto [At, C] : llvm::enumerate(Value)) {
    IsQuoted ^= C == '"' || C == '\'';
    Depth += StringRef("({<").contains(C) - StringRef(")}>").contains(C);
    if (C != ',' || IsQuoted || Depth || Value.take_front(At).ends_with("\\"))
      continue;
    Items.push_back(Value.slice(Begin, At));
    Begin = At + 1;
  }
  Items.push_back(Value.drop_front(Begin));
  llvm::erase(Items, "");
  return Items;
}

namespace {

/// One word, read as a flag that may have a value.
class FlagUse {
public:
  FlagUse(ArrayRef<StringRef> Words, size_t Index, bool ForNvcc)
      : Index(Index), ForNvcc(ForNvcc), Word(unquote(Words[Index])) {
    std::tie(Name, Value) = Word.split('=');
    HasOwnValue = Word.contains('=');
    if (!HasOwnValue && Index + 1 < Words.size())
      Value = Words[Index + 1];
  }

  std::optional<FlagChange> translate();

private:
  void findRows();
  size_t countWithValue() const { return HasOwnValue || Value.empty() ? 1 : 2; }
  FlagChange become(size_t Count, StringRef Hip = {}) const;
  FlagChange refuse(const Twine &Message, bool NeedsNvcc) const {
    return {Index, 1, std::nullopt, Severity::Error, Message.str(), NeedsNvcc};
  }
  bool staysAsItIs(const FlagRow &Row) const;
  std::optional<FlagChange> translateLibrary() const;
  FlagChange unwrapHostFlags() const;
  std::optional<FlagChange> translateByTable() const;

  size_t Index;
  bool ForNvcc;
  StringRef Word, Name, Value;
  bool HasOwnValue, IsJoined = false;
  /// Those for its name, without the shared ones if it may not be nvcc's.
  SmallVector<const FlagRow *> Rows;
};

} // namespace

static void append(FlagChange &Change, StringRef Hip, StringRef Value) {
  SmallVector<StringRef> Parts;
  llvm::SplitString(Hip, Parts);
  for (StringRef Part : Parts)
    Change.Replacement->push_back(Part.consume_back("%") ? (Part + Value).str()
                                                         : Part.str());
}

FlagChange FlagUse::become(size_t Count, StringRef Hip) const {
  FlagChange Change{Index, Count};
  Change.Replacement.emplace();
  append(Change, Hip, unquote(Value));
  return Change;
}

void FlagUse::findRows() {
  StringRef Bare = unquote(Value);
  bool IsNvccs =
      ForNvcc || ((Name.ends_with("arch") || Name.ends_with("code") ||
                   Name.ends_with("architecture")) &&
                  (Bare.starts_with("sm_") || Bare.starts_with("compute_") ||
                   Bare == "native"));
  auto Collect = [&](StringRef Spelling, bool OnlyJoined) {
    for (const FlagRow &Row : flagTable().Flags)
      if (llvm::is_contained(Row.Names, Spelling) &&
          (IsNvccs || !Row.is("shared")) && (!OnlyJoined || Row.is("joined")))
        Rows.push_back(&Row);
    return !Rows.empty();
  };
  if (Collect(Name, false) || !Collect(Word.take_front(2), true))
    return;
  Name = Word.take_front(2);
  Value = Word.drop_front(2);
  HasOwnValue = IsJoined = true;
}

std::optional<FlagChange> FlagUse::translateLibrary() const {
  SmallVector<StringRef> Names = splitNvccList(unquote(Value));
  std::string Hip;
  bool Changes = ForNvcc && (Names.size() > 1 || Name != "-l" ||
                             (HasOwnValue && !IsJoined));
  for (StringRef Name : Names) {
    const Library *L = Name == "toolkit" ? nullptr : findLibrary(Name);
    if (L && !L->Advice.empty())
      return refuse(L->unsupportedMessage(("-l" + Name).str()), false);
    Changes |= L != nullptr;
    if (StringRef New = L ? L->Hip : Name; !New.empty())
      Hip += (" -l" + New).str();
    // hipshift/random.h calls the math library, which a C compiler leaves out.
    if (L && L->Cuda == "curand" && !ForNvcc)
      Hip += " -lm";
  }
  if (!Changes)
    return std::nullopt;
  return become(countWithValue(), Hip);
}

/// nvcc splits the value at commas, and the shell then splits it at blanks.
FlagChange FlagUse::unwrapHostFlags() const {
  FlagChange Change = become(countWithValue());
  StringRef Flags = unquote(Value);
  std::string Part;
  auto Finish = [&] {
    StringRef Year = Part;
    bool IsOld = Year.consume_front("-std=c++") && isOutdatedStandard(Year);
    if (SmallVector<std::string, 1> Confined = confineToHost(unquote(Part));
        !Confined.empty())
      llvm::append_range(*Change.Replacement, Confined);
    else if (!Part.empty() && !IsOld && !isAmong(Part, flagTable().GccOnly))
      Change.Replacement->push_back(Part);
    Part.clear();
  };
  int Depth = 0;
  for (auto [At, C] : llvm::enumerate(Flags)) {
    Depth += StringRef("({<").contains(C) - StringRef(")}>").contains(C);
    if (C == '\\' && Flags.substr(At + 1).starts_with(","))
      continue;
    bool IsLinkerList = StringRef(Part).starts_with("-Wl");
    if (Depth == 0 && (C == ' ' || (C == ',' && !IsLinkerList)))
      Finish();
    else
      Part += C;
  }
  Finish();
  return Change;
}

/// Whether Clang reads the flag as it is written, with at most one value.
bool FlagUse::staysAsItIs(const FlagRow &Row) const {
  StringRef Rest = Row.Hip;
  if (!Rest.consume_front(Name) || !Row.value().empty())
    return false;
  if (Rest == "=%")
    return HasOwnValue;
  bool TakesWord = Rest == " %" || (Rest == "%" && Row.is("list"));
  return Rest.empty() || (TakesWord && (IsJoined || !HasOwnValue));
}

std::optional<FlagChange> FlagUse::translateByTable() const {
  const FlagRow &First = *Rows.front();
  SmallVector<StringRef> Items;
  if (First.is("list"))
    Items = splitNvccList(Value.contains('$') ? Value : unquote(Value));
  if (Items.size() <= 1)
    Items = {First.takesValue() ? Value : ""};
  FlagChange Change = become(First.takesValue() ? countWithValue() : 1);
  for (StringRef Item : Items) {
    const auto *Found = llvm::find_if(Rows, [&](const FlagRow *Row) {
      return Row->value().empty() || Row->value() == unquote(Item);
    });
    if (Found != Rows.end() && Items.size() == 1 && staysAsItIs(**Found))
      return std::nullopt;
    // Clang has these too, with other values.
    if (Found == Rows.end() &&
        llvm::is_contained({"-Werror", "-x", "-D", "-U"}, Name))
      return std::nullopt;
    if (Found == Rows.end() || (First.takesValue() && Item.empty() &&
                                First.Names.back() != "-gencode"))
      return refuse("the translation of '" + Word.rtrim('$') +
                        "' depends on its value; write the value out beside it",
                    true);
    const FlagRow &Row = **Found;
    if (Row.is("error") || Row.is("step"))
      return refuse("Clang has no counterpart of '" + Word + "'; " + Row.Advice,
                    Row.is("step"));
    append(Change, Row.Hip, Item);
    if (Row.is("warning")) {
      Change.Level = Severity::Warning;
      Change.Message = ("with '" + Word + "', " + Row.Advice).str();
    }
  }
  return Change;
}

std::optional<FlagChange> FlagUse::translate() {
  // The value of a -gencode that was added to the list by itself.
  if (Word.starts_with("arch=compute_"))
    return become(1);
  // Clang takes -O with no level too.
  if (!Word.starts_with("-") || (Word == "-O" && Value.size() != 1))
    return std::nullopt;
  if (ForNvcc && Word.starts_with("-t") && Word.size() > 2 &&
      llvm::all_of(Word.drop_front(2), llvm::isDigit))
    return become(1);
  findRows();
  // "-DA,-O2" is a list of flags that a variable holds for -Xcompiler.
  if (Rows.empty() || (IsJoined && Value.contains(",-")))
    return std::nullopt;
  StringRef Long = Rows.front()->Names.front();
  if (Long == "--compiler-options")
    return unwrapHostFlags();
  if (Long == "--library")
    return translateLibrary();
  if (Long != "--linker-options")
    return translateByTable();
  if (!Value.empty() &&
      (HasOwnValue || Name != "-Xlinker" || (ForNvcc && Value.contains(','))))
    return become(countWithValue(), "-Wl,%");
  return std::nullopt;
}

std::vector<FlagChange> translateFlags(ArrayRef<StringRef> Words,
                                       bool ForNvcc) {
  std::vector<FlagChange> Changes;
  for (size_t I = 0; I < Words.size(); ++I) {
    if (std::optional<FlagChange> C = FlagUse(Words, I, ForNvcc).translate()) {
      I += C->Count - 1;
      Changes.push_back(std::move(*C));
    } else if (Words[I].starts_with("-X") && !Words[I].contains('=')) {
      ++I;
    }
  }
  return Changes;
}

static std::string withoutEscapes(StringRef Word) {
  SmallVector<StringRef> Parts(llvm::split(Word, "\\,"));
  return llvm::join(Parts, ",");
}

std::vector<FlagChange> translateAndConfineFlags(ArrayRef<StringRef> Words) {
  std::vector<FlagChange> Changes = translateFlags(Words, /*ForNvcc=*/true);
  for (auto [Index, Word] : llvm::enumerate(Words)) {
    SmallVector<std::string, 1> Confined = confineToHost(Word);
    auto Next = llvm::partition_point(Changes, [&](const FlagChange &C) {
      return C.First + C.Count <= Index;
    });
    bool IsTaken = (Next != Changes.end() && Next->First <= Index) ||
                   (Index && Words[Index - 1].starts_with("-Xarch_"));
    // -G needs -O0 to reach device code, and --fmad=false becomes the other.
    bool IsMeant = (Word.starts_with("-O") && Word != "-Ofast") ||
                   Word == "-ffp-contract=off";
    if (!Confined.empty() && !IsTaken && !IsMeant)
      Changes.insert(Next, {Index, 1, std::move(Confined)});
    else if (!IsTaken && Word.contains("\\,"))
      Changes.insert(Next, {Index, 1, {{Word.str()}}});
  }
  for (FlagChange &Change : Changes)
    if (Change.Replacement)
      for (std::string &Word : *Change.Replacement)
        Word = withoutEscapes(Word);
  return Changes;
}

std::vector<std::string>
translateCommandLine(ArrayRef<std::string> Words,
                     llvm::function_ref<void(const Twine &)> Warn) {
  std::vector<std::string> Result;
  const SmallVector<StringRef> All(Words.begin(), Words.end());
  size_t Done = 0;
  for (const FlagChange &Change : translateAndConfineFlags(All)) {
    llvm::append_range(Result, Words.slice(Done, Change.First - Done));
    if (Change.Replacement)
      llvm::append_range(Result, *Change.Replacement);
    if (Change.Level != Severity::Translated)
      Warn(Change.Message);
    Done = Change.First + Change.Count;
  }
  llvm::append_range(Result, Words.drop_front(Done));
  return Result;
}

bool hasNvccFlag(ArrayRef<StringRef> Words) {
  return llvm::any_of(translateFlags(Words, false), [&](const FlagChange &C) {
    StringRef Word = Words[C.First];
    bool IsLibrary = (Word.starts_with("-l") && Word != "-lineinfo") ||
                     Word.starts_with("--library");
    return !IsLibrary && !Word.starts_with("-D");
  });
}

} // namespace hipshift
