//===- PythonFlags.cpp - Lists of flags in Python -------------------------===//

#include "Build/PythonFlags.h"
#include "Build/NvccFlags.h"
#include "Build/Toolkit.h"

namespace hipshift {

using Kind = PythonToken::Kind;

namespace {

struct Element {
  ArrayRef<PythonToken> Tokens;
  /// The comma behind it. May be null.
  const PythonToken *Comma;
  /// Its value, with a '$' for what is computed. `load` gives it to a shell, so
  /// it may be several words.
  SmallVector<std::string, 1> Words;
};

} // namespace

/// Whether \p Tokens are `A if B else C`, or any other choice.
static bool isChoice(ArrayRef<PythonToken> Tokens, const PythonToken *Base) {
  for (size_t I = Tokens.data() - Base; Base + I < Tokens.end();
       I = std::max(I, Base[I].Closer) + 1)
    if (Base[I].is("else") || Base[I].is("or"))
      return true;
  return false;
}

static bool mayHoldSeveralFlags(StringRef Text) {
  const StringRef First = Text.split(' ').first;
  return Text.starts_with("-") &&
         Text.find_first_of("\"'") == StringRef::npos &&
         !llvm::is_contained({"-I", "-L", "-D"}, First.take_front(2)) &&
         !(First.starts_with("-X") && First.contains('='));
}

/// \p Tokens are a string, and whatever computes more of it.
static SmallVector<std::string, 1> wordsOf(ArrayRef<PythonToken> Tokens,
                                           bool Splits) {
  const PythonToken &First = Tokens.front();
  const bool IsFormat =
      textBefore(First.Content, First.Spelling).contains_insensitive('f');
  SmallVector<StringRef> Parts;
  if (Splits)
    llvm::SplitString(First.Content, Parts);
  if (Parts.empty())
    Parts = {First.Content};
  SmallVector<std::string, 1> Words;
  for (auto [Index, Part] : llvm::enumerate(Parts)) {
    const bool IsComputed =
        ((IsFormat || Tokens.size() > 1) && Part.contains('{')) ||
        (Tokens.size() > 1 && Index + 1 == Parts.size());
    Words.push_back(Part.str() + (IsComputed ? "$" : ""));
  }
  // As in `"-arch " + name`.
  if (Splits && Tokens.size() > 1 && First.Content.ends_with(" ")) {
    Words.back().pop_back();
    Words.emplace_back("$");
  }
  return Words;
}

static std::vector<Element> elementsOf(ArrayRef<PythonToken> Tokens,
                                       size_t Open) {
  std::vector<Element> Elements;
  bool IsValue = false;
  for (ArrayRef<PythonToken> Item : splitItems(Tokens, Open)) {
    Element E{Item, Item.end()->is(",") ? Item.end() : nullptr, {"$"}};
    if (Item[0].What == Kind::String && !isChoice(Item, Tokens.data()))
      E.Words = wordsOf(Item, !IsValue && mayHoldSeveralFlags(Item[0].Content));
    const StringRef Last = E.Words.back();
    IsValue = (Last.starts_with("-X") && !Last.contains('=')) ||
              Last.ends_with("-options");
    Elements.push_back(std::move(E));
  }
  return Elements;
}

/// The names and strings of the key, argument or variable that receives the
/// list at \p Open.
static SmallVector<StringRef> labelsOf(ArrayRef<PythonToken> Tokens,
                                       size_t Open) {
  SmallVector<StringRef> Labels;
  int Depth = 0;
  for (size_t I = Open; I-- > Tokens[Open].Statement;) {
    const PythonToken &T = Tokens[I];
    if (Depth == 0 && (T.is(",") || T.is("{")))
      break;
    if (T.is(")") || T.is("]") || T.is("}"))
      ++Depth;
    else if (T.Closer && Depth)
      --Depth;
    else if (T.What != Kind::Symbol)
      Labels.push_back(T.Spelling);
  }
  return Labels;
}

/// Whether \p Variable, which the statement of \p Open sets, is used for nvcc
/// and for nothing else.
static bool isGivenToNvcc(StringRef Variable, ArrayRef<PythonToken> Tokens,
                          size_t Open) {
  if (Variable.data() != Tokens[Tokens[Open].Statement].Spelling.data() ||
      Tokens[Tokens[Open].Statement + 1].is("["))
    return false;
  bool IsUsed = false;
  for (auto [Index, T] : llvm::enumerate(Tokens))
    if (T.is(Variable) && T.Statement != Index) {
      if (llvm::none_of(labelsOf(Tokens, Index), soundsLikeNvcc))
        return false;
      IsUsed = true;
    }
  return IsUsed;
}

static void removeElements(ArrayRef<Element> Elements,
                           const std::vector<bool> &Removed, bool IsTuple,
                           Rewrite &Changes) {
  for (auto [Index, E] : llvm::enumerate(Elements)) {
    Span Range = Changes.spanOf(spellingOf(E.Tokens));
    bool IsLastKept =
        !Removed[Index] && std::all_of(Removed.begin() + Index + 1,
                                       Removed.end(), std::identity());
    if (Removed[Index] && E.Comma)
      Range.End = Changes.spanOf(E.Comma->Spelling).End;
    if (Removed[Index])
      Changes.removeWord(Range);
    else if (IsLastKept && E.Comma && !Elements.back().Comma && !IsTuple)
      Changes.replace(E.Comma->Spelling, "");
    else if (IsTuple && !E.Comma &&
             llvm::count(Removed, false) == 1) // It needs one to be a tuple.
      Changes.replace(Span{Range.End, Range.End}, ",");
  }
}

static bool isComputed(ArrayRef<std::string> Words) {
  return llvm::any_of(Words, [](StringRef Word) { return Word.contains('$'); });
}

/// Returns false if the new flags cannot be written out.
static bool replaceElement(const Element &Old, ArrayRef<std::string> Flags,
                           Rewrite &Changes) {
  if (llvm::equal(Flags, Old.Words))
    return true;
  if (isComputed(Old.Words))
    return false;
  const PythonToken &String = Old.Tokens.front();
  StringRef Quote = String.Spelling.take_back();
  Span Place = Changes.spanOf(String.Spelling);
  StringRef Margin = Changes.file().indentationAt(Place.Begin);
  bool StartsLine =
      Changes.file().lineAt(Place.Begin).Begin + Margin.size() == Place.Begin;
  std::string Separator =
      (Quote + (StartsLine ? ",\n" + Margin.str() : ", ") + Quote).str();
  Changes.replace(String.Spelling,
                  Quote + llvm::join(Flags, Separator) + Quote);
  return true;
}

static void translateLibraries(ArrayRef<Element> Elements,
                               std::vector<bool> &Removed, Rewrite &Changes) {
  for (auto [Index, E] : llvm::enumerate(Elements)) {
    const StringRef Name = E.Words.front();
    const Library *Found = findLibrary(Name);
    if (!Found || Name == "toolkit")
      continue;
    if (!Found->Advice.empty())
      Changes.report(Severity::Error, spellingOf(E.Tokens),
                     Found->unsupportedMessage(Name));
    else if (Found->Hip.empty())
      Removed[Index] = true;
    else
      Changes.replace(E.Tokens.front().Content, Found->Hip);
  }
}

/// Whether \p Change unwraps a computed value for the host compiler, in a
/// script that has a flag which must not reach device code.
static bool mayLeakHostFlag(const FlagChange &Change, ArrayRef<StringRef> Words,
                            ArrayRef<PythonToken> Tokens) {
  const StringRef Flag = Words[Change.First];
  return (Flag == "-Xcompiler" || Flag == "--compiler-options") &&
         llvm::is_contained(*Change.Replacement, "$") &&
         llvm::any_of(hostOnlyFlags(), [&](StringRef Leak) {
           return llvm::any_of(Tokens, [&](const PythonToken &T) {
             return T.Content.contains(Leak) || T.Content.contains("-Ofast");
           });
         });
}

/// PyTorch's BuildExtension turns -DWITH_CUDA into -DWITH_HIP, and leaves the
/// sources' tests of that macro as they are. It passes over a separate word.
static bool isRenamedByTorch(StringRef Word) {
  const StringRef Macro = Word.split('=').first;
  return Macro.starts_with("-D") && Macro.contains("CUDA") &&
         !Macro.contains("CUDA_NO_") && Macro != "-DCUDA_HAS_FP16";
}

/// What becomes of the words of each element.
static std::vector<SmallVector<std::string, 1>>
translateWords(ArrayRef<Element> Elements, bool ForNvcc,
               ArrayRef<PythonToken> Tokens, Rewrite &Changes) {
  SmallVector<StringRef> Words;
  SmallVector<size_t> Owners;
  for (auto [Index, E] : llvm::enumerate(Elements)) {
    llvm::append_range(Words, E.Words);
    Owners.resize(Words.size(), Index);
  }
  // With no program before it, or no generator after it, a flag is nvcc's too.
  ForNvcc |= hasNvccFlag(Words) || (Words.size() == 1 && Words[0] == "-G") ||
             (!Words.empty() && Words[0].starts_with("--threads"));
  std::vector<SmallVector<std::string, 1>> New(Elements.size());
  size_t Done = 0;
  const auto KeepUpTo = [&](size_t End) {
    for (; Done < End; ++Done)
      if (ForNvcc && isRenamedByTorch(Words[Done]) &&
          !Words[Done].contains('$'))
        New[Owners[Done]].append({"-D", Words[Done].drop_front(2).str()});
      else
        New[Owners[Done]].push_back(Words[Done].str());
  };
  for (const FlagChange &Change : ForNvcc ? translateAndConfineFlags(Words)
                                          : translateFlags(Words, false)) {
    StringRef Place = spellingOf(Elements[Owners[Change.First]].Tokens);
    if (Change.Level != Severity::Translated)
      Changes.report(Change.Level, Place, Change.Message);
    if (!Change.Replacement)
      continue;
    if (llvm::is_contained(*Change.Replacement, RelocatableCodeFlag))
      Changes.report(Severity::Warning, Place,
                     "PyTorch does not link device code for ROCm; keep each "
                     "kernel and what it calls in one source");
    if (mayLeakHostFlag(Change, Words, Tokens))
      Changes.report(Severity::Warning, Place,
                     "Clang gives this computed flag to device code too; put "
                     "'-Xarch_host' before it");
    KeepUpTo(Change.First);
    Done += Change.Count;
    llvm::append_range(New[Owners[Done - 1]], *Change.Replacement);
  }
  KeepUpTo(Words.size());
  return New;
}

/// The index of the last token of the expression that starts at \p First.
static size_t endOfOperand(ArrayRef<PythonToken> Tokens, size_t First) {
  size_t Last = First;
  while (Last + 1 < Tokens.size() &&
         Tokens[Last + 1].Statement == Tokens[First].Statement &&
         !llvm::is_contained({",", ")", "]", "}", ":", ";", "if", "else", "for",
                              "or", "and", "in", "not", "=", "!"},
                             Tokens[Last + 1].Spelling))
    Last = std::max(Last + 1, Tokens[Last + 1].Closer);
  return Last;
}

std::optional<size_t> translatePythonString(ArrayRef<PythonToken> Tokens,
                                            size_t Index, Rewrite &Changes,
                                            bool ForNvcc) {
  const PythonToken &String = Tokens[Index];
  if (!String.Content.ltrim().starts_with("-"))
    return std::nullopt;
  const bool IsSplit =
      (Index + 2 < Tokens.size() && Tokens[Index + 2].is("split")) ||
      (Index > 1 && Tokens[Index - 2].is("split"));
  const size_t Last = IsSplit ? Index : endOfOperand(Tokens, Index);
  // A test for a flag passes none.
  if ((Last + 1 < Tokens.size() &&
       llvm::is_contained({"in", "not"}, Tokens[Last + 1].Spelling)) ||
      (Index > 1 && Tokens[Index - 1].is("=") && Tokens[Index - 2].is("=")))
    return std::nullopt;
  const ArrayRef<PythonToken> Whole = Tokens.slice(Index, Last - Index + 1);
  const Element Old{Whole, nullptr, wordsOf(Whole, /*Splits=*/true)};
  if (!ForNvcc &&
      !hasNvccFlag(SmallVector<StringRef>(Old.Words.begin(), Old.Words.end())))
    return std::nullopt;

  const SmallVector<std::string, 1> New =
      translateWords(Old, /*ForNvcc=*/true, Tokens, Changes).front();
  const StringRef Quote = String.Spelling.take_back();
  // A lone flag may be one item of a list, or take the next as its value.
  const bool IsLone = !IsSplit && Old.Words.size() == 1;
  const bool TakesNext = IsLone && !StringRef(Old.Words[0]).contains('=') &&
                         String.Content.starts_with("-X");
  if (New == Old.Words)
    return Last;
  if (isComputed(New) || TakesNext || (IsLone && New.size() > 1) ||
      (!IsSplit && Index && Tokens[Index - 1].is("+")) ||
      (Last > Index && !New.empty()))
    Changes.report(Severity::Warning, String.Spelling,
                   "this flag for nvcc is not in a list, so it is not "
                   "translated; write Clang's by hand");
  else // Clang passes over an empty word.
    Changes.replace(spellingOf(Whole),
                    Quote + (String.Content.starts_with(" ") ? " " : "") +
                        llvm::join(New, " ") +
                        (String.Content.ends_with(" ") ? " " : "") + Quote);
  return Last;
}

/// Translates the lists and strings within an item that is computed.
static void translateParts(ArrayRef<PythonToken> Tokens,
                           ArrayRef<PythonToken> Item, Rewrite &Changes,
                           bool ForNvcc) {
  for (size_t I = Item.data() - Tokens.data(); Tokens.data() + I < Item.end();
       ++I)
    if (mayOpenFlags(Tokens, I) &&
        translatePythonList(Tokens, I, Changes, ForNvcc))
      I = Tokens[I].Closer;
    else
      I = translatePythonString(Tokens, I, Changes, ForNvcc).value_or(I);
}

bool translatePythonList(ArrayRef<PythonToken> Tokens, size_t Open,
                         Rewrite &Changes, bool ForNvcc) {
  const std::vector<Element> Elements = elementsOf(Tokens, Open);
  const SmallVector<StringRef> Labels = labelsOf(Tokens, Open);
  const bool NamesLibraries = llvm::is_contained(Labels, "libraries");
  // Other lists may hold whole extensions.
  if (!NamesLibraries && llvm::none_of(Elements, [](const Element &E) {
        return E.Words[0].starts_with('-') || E.Words[0].starts_with("arch=");
      }))
    return false;
  std::vector<bool> Removed(Elements.size());
  if (NamesLibraries)
    translateLibraries(Elements, Removed, Changes);

  ForNvcc |= llvm::any_of(Labels, soundsLikeNvcc) ||
             (!Labels.empty() && isGivenToNvcc(Labels.back(), Tokens, Open));
  const std::vector<SmallVector<std::string, 1>> New =
      translateWords(Elements, ForNvcc, Tokens, Changes);
  for (auto [Index, E] : llvm::enumerate(Elements))
    if (New[Index].empty())
      Removed[Index] = true;
    else if (!replaceElement(E, New[Index], Changes))
      Changes.report(Severity::Error, spellingOf(E.Tokens),
                     "this flag for nvcc is computed; write Clang's by hand");
    else if (E.Words[0] == "$")
      translateParts(Tokens, E.Tokens, Changes, ForNvcc);
  removeElements(Elements, Removed,
                 Tokens[Open].is("(") && opensSequence(Tokens, Open), Changes);
  return !Changes.empty() ||
         !llvm::equal(New,
                      llvm::map_range(Elements, std::mem_fn(&Element::Words)));
}

} // namespace hipshift
