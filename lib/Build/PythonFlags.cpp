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
  /// Its value, with a '$' for what is computed.
  std::string Word;
};

} // namespace

static std::string wordOf(ArrayRef<PythonToken> Tokens) {
  const PythonToken &First = Tokens.front();
  if (First.What != Kind::String)
    return "$";
  bool IsFormat =
      textBefore(First.Content, First.Spelling).contains_insensitive('f') &&
      First.Content.contains('{');
  return First.Content.str() + (Tokens.size() > 1 || IsFormat ? "$" : "");
}

static std::vector<Element> elementsOf(ArrayRef<PythonToken> Tokens,
                                       size_t Open) {
  std::vector<Element> Elements;
  for (ArrayRef<PythonToken> Item : splitItems(Tokens, Open))
    Elements.push_back(
        {Item, Item.end()->is(",") ? Item.end() : nullptr, wordOf(Item)});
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

static void removeElements(ArrayRef<Element> Elements,
                           const std::vector<bool> &Removed, Rewrite &Changes) {
  for (auto [Index, E] : llvm::enumerate(Elements)) {
    Span Range = Changes.spanOf(spellingOf(E.Tokens));
    bool IsLastKept =
        !Removed[Index] && std::all_of(Removed.begin() + Index + 1,
                                       Removed.end(), std::identity());
    if (Removed[Index] && E.Comma)
      Range.End = Changes.spanOf(E.Comma->Spelling).End;
    if (Removed[Index])
      Changes.removeWord(Range);
    else if (IsLastKept && E.Comma && !Elements.back().Comma)
      Changes.replace(E.Comma->Spelling, "");
  }
}

/// Returns false if the new flags cannot be written out.
static bool replaceElement(const Element &Old, ArrayRef<std::string> Flags,
                           Rewrite &Changes) {
  if (Flags.size() == 1 && Flags.front() == Old.Word)
    return true;
  if (StringRef(Old.Word).contains('$'))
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
    const Library *Found = findLibrary(E.Word);
    if (!Found || E.Word == "toolkit")
      continue;
    if (!Found->Advice.empty())
      Changes.report(Severity::Error, spellingOf(E.Tokens),
                     Found->unsupportedMessage(E.Word));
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

bool translatePythonList(ArrayRef<PythonToken> Tokens, size_t Open,
                         Rewrite &Changes) {
  std::vector<Element> Elements = elementsOf(Tokens, Open);
  SmallVector<StringRef> Labels = labelsOf(Tokens, Open), Words;
  for (const Element &E : Elements)
    Words.push_back(E.Word);
  std::vector<bool> Removed(Elements.size());
  if (llvm::is_contained(Labels, "libraries"))
    translateLibraries(Elements, Removed, Changes);

  bool ForNvcc = llvm::any_of(Labels, soundsLikeNvcc) || hasNvccFlag(Words);
  std::vector<FlagChange> Flags =
      ForNvcc ? translateAndConfineFlags(Words) : translateFlags(Words, false);
  for (const FlagChange &Change : Flags) {
    StringRef Place = spellingOf(Elements[Change.First].Tokens);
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
    size_t Count = Change.Count;
    if (!Change.Replacement->empty() &&
        !replaceElement(Elements[Change.First + --Count], *Change.Replacement,
                        Changes)) {
      Changes.report(Severity::Error, Place,
                     "this flag for nvcc is computed; write Clang's by hand");
      continue;
    }
    std::fill_n(Removed.begin() + Change.First, Count, true);
  }
  removeElements(Elements, Removed, Changes);
  return !Flags.empty() || !Changes.empty();
}

} // namespace hipshift
