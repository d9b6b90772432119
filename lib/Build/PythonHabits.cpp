//===- PythonHabits.cpp - nvcc's habits in PyTorch's builds ---------------===//

#include "Build/PythonHabits.h"
#include "Build/PythonCalls.h"
#include "Build/Rewrite.h"
#include "Core/NvccHabits.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <set>

namespace hipshift {

/// For flags that are not a dict at the call. PyTorch takes a list too.
static constexpr StringLiteral Helper = R"(

def with_nvcc_habits(flags):
    if not isinstance(flags, dict):
        flags = {"cxx": list(flags), "nvcc": flags}
    return {**flags, "nvcc": NVCC_HABITS + list(flags.get("nvcc", []))}

)";

static constexpr StringLiteral FoldersVariable = "HIPIFY_FOLDERS";
static constexpr StringLiteral SourcesVariable = "SOURCE_FOLDERS";

namespace {

class HabitAdder {
public:
  HabitAdder(const BuildFile &File, ArrayRef<PythonToken> Tokens,
             const BuildOptions &Options)
      : File(File), Tokens(Tokens), Options(Options),
        IsPortable(Options.Portable) {}

  Fix run(ImportTest ImportsTorch);

private:
  using Item = ArrayRef<PythonToken>;

  Span spanOf(const PythonToken &T) const {
    return spanIn(File.Source, T.Spelling);
  }
  size_t indexOf(const PythonToken &T) const { return &T - Tokens.data(); }
  bool addToExtension(const BuilderCall &Call);
  bool addToLoad(const BuilderCall &Call);
  void addToCompileArguments(Item Value);
  bool isLoose(Item Value) const;
  void prependHabits(Item Value);
  void wrap(Item Value, const Twine &Before, StringRef After);
  void appendItem(size_t Open, const Twine &Text);
  size_t placeOfDefinition(size_t Use) const;
  std::string definition() const;
  std::string listFolders(StringRef Variable,
                          ArrayRef<std::string> Files) const;

  const BuildFile &File;
  ArrayRef<PythonToken> Tokens;
  const BuildOptions &Options;
  bool IsPortable;
  Fix Remedy;
  bool NeedsHelper = false;
  bool NeedsFolders = false;
  bool NeedsSources = false;
};

} // namespace

/// What follows `**` among the arguments. Empty if nothing does.
static ArrayRef<PythonToken> unpackedOf(const BuilderCall &Call) {
  for (ArrayRef<PythonToken> Argument : Call.Arguments)
    if (Argument.size() > 2 && Argument[0].is("*") && Argument[1].is("*"))
      return Argument.drop_front(2);
  return {};
}

/// The edits take in the text beside \p Value, to stay clear of those in it.
void HabitAdder::wrap(Item Value, const Twine &Before, StringRef After) {
  Span Left{spanOf(Value.data()[-1]).Begin, spanOf(Value.front()).Begin};
  // The item before may have been wrapped too.
  if (!Remedy.Edits.empty() && Remedy.Edits.back().Range.End > Left.Begin &&
      Remedy.Edits.back().Range.Begin < Left.End)
    Left.Begin = Remedy.Edits.back().Range.End;
  Remedy.replace(Left, File.Source.text(Left) + Before);
  Span Right{spanOf(Value.back()).End, spanOf(*Value.end()).End};
  if (!After.empty())
    Remedy.replace(Right, After + File.Source.text(Right));
}

/// Whether \p Value needs brackets beside a `+`. Portable style may turn a list
/// into a conditional expression.
bool HabitAdder::isLoose(Item Value) const {
  return (IsPortable && Value.front().is("[")) ||
         llvm::any_of(Value, [](const PythonToken &T) {
           return T.is("if") || T.is("or") || T.is("and");
         });
}

void HabitAdder::prependHabits(Item Value) {
  StringRef Opener = Value.front().is("(") ? "list("
                     : isLoose(Value)      ? "("
                                           : "";
  wrap(Value, HabitsVariable + " + " + Opener, Opener.empty() ? "" : ")");
}

void HabitAdder::appendItem(size_t Open, const Twine &Text) {
  const PythonToken &Close = Tokens[Tokens[Open].Closer], &Last = (&Close)[-1];
  Span End = spanOf(Last), Line = File.Source.lineAt(spanOf(Close).Begin);
  if (Last.is(",") && Line.Begin >= End.End) {
    unsigned Model = spanOf(splitItems(Tokens, Open).back().front()).Begin;
    Remedy.insert(Line.Begin, File.Source.indentationAt(Model) + Text + ",\n");
    return;
  }
  const Span Right{End.End, spanOf(Close).End};
  // The last item may have been wrapped, or another appended.
  const auto Earlier = std::ranges::find(Remedy.Edits, Right, &Edit::Range);
  if (Earlier != Remedy.Edits.end())
    Earlier->Text.insert(Earlier->Text.size() - Right.size(),
                         (", " + Text).str());
  else
    Remedy.replace(Right, (Last.is(",") ? " " : ", ") + Text +
                              File.Source.text(Right));
}

void HabitAdder::addToCompileArguments(Item Value) {
  if (Value.front().is("{") && Value.front().Closer == indexOf(Value.back()))
    for (Item Entry : splitItems(Tokens, indexOf(Value.front())))
      if (Entry.size() > 2 && Entry[0].Content == "nvcc" && Entry[1].is(":"))
        return prependHabits(Entry.drop_front(2));
  NeedsHelper = true;
  wrap(Value, "with_nvcc_habits(", ")");
}

bool HabitAdder::addToExtension(const BuilderCall &Call) {
  if (Item Value = Call.argument("extra_compile_args"); !Value.empty())
    addToCompileArguments(Value);
  else if (unpackedOf(Call).empty())
    appendItem(Call.Open, R"(extra_compile_args={"cxx": [], "nvcc": )" +
                              HabitsVariable + "}");
  else
    return false;
  return true;
}

/// `load` also takes a tuple, or None.
static bool mayBeNoList(ArrayRef<PythonToken> Value) {
  return !Value.front().is("[") || Value.back().is("None");
}

bool HabitAdder::addToLoad(const BuilderCall &Call) {
  const Item Flags = Call.argument("extra_cuda_cflags"),
             Folders = Call.argument("extra_include_paths"),
             Unpacked = unpackedOf(Call);
  if (Flags.empty() && Unpacked.size() > 1)
    return false;
  const bool IsInline = Call.What == BuilderCall::Kind::LoadInline;
  const bool AddsFolders = (IsInline ? !sourcesReadBy(Tokens, Options).empty()
                                     : !Options.TorchHeaders.empty()) &&
                           (!Folders.empty() || Unpacked.size() <= 1);
  const StringRef Added = IsInline ? SourcesVariable : FoldersVariable;
  (IsInline ? NeedsSources : NeedsFolders) |= AddsFolders;
  if (!Flags.empty() && mayBeNoList(Flags))
    wrap(Flags, HabitsVariable + " + list(", " or [])");
  else if (!Flags.empty())
    prependHabits(Flags);
  if (AddsFolders && !Folders.empty()) {
    const bool Converts = mayBeNoList(Folders) || isLoose(Folders);
    wrap(Folders, Converts ? "list(" : "",
         ((Converts ? " or []) + " : " + ") + Added).str());
  }

  const bool LacksFolders = AddsFolders && Folders.empty();
  if (Unpacked.empty()) {
    if (Flags.empty())
      appendItem(Call.Open, "extra_cuda_cflags=" + HabitsVariable);
    if (LacksFolders)
      appendItem(Call.Open, "extra_include_paths=" + Added);
    return true;
  }
  std::string Entries;
  const StringRef Dict = Unpacked[0].Spelling;
  if (Flags.empty())
    Entries += llvm::formatv(R"(, "{0}": {2} + list({1}.get("{0}") or []))",
                             "extra_cuda_cflags", Dict, HabitsVariable);
  if (LacksFolders)
    Entries += llvm::formatv(R"(, "{0}": list({1}.get("{0}") or []) + {2})",
                             "extra_include_paths", Dict, Added);
  if (!Entries.empty())
    wrap(Unpacked, "{**", Entries + "}");
  return true;
}

/// The statement of the top level that follows the imports before \p Use.
size_t HabitAdder::placeOfDefinition(size_t Use) const {
  size_t Place = 0;
  bool FollowsImport = false;
  for (size_t I = 0; I <= Use; ++I) {
    const PythonToken &T = Tokens[I];
    if (T.Statement != I || !File.Source.indentationAt(spanOf(T).Begin).empty())
      continue;
    if (FollowsImport)
      Place = I;
    FollowsImport = T.is("import") || T.is("from");
  }
  return Place;
}

std::string HabitAdder::definition() const {
  std::string Text = "# Keeps Clang from optimising on undefined behaviour "
                     "that nvcc tolerates.\n";
  Text += (HabitsVariable + " = [\n").str();
  for (StringRef Flag : NvccHabitFlags)
    Text += ("    \"" + Flag + "\",\n").str();
  const char *OnlyForAmd =
      IsPortable ? " if torch.version.hip else []\n" : "\n";
  Text += std::string("]") + OnlyForAmd;
  if (NeedsFolders)
    Text += "# PyTorch for ROCm renames its own names only in headers on the "
            "include path.\n" +
            listFolders(FoldersVariable, Options.TorchHeaders) + OnlyForAmd;
  if (NeedsSources)
    Text += "# load_inline compiles a copy of a source, away from the headers "
            "that it includes.\n" +
            listFolders(SourcesVariable, sourcesReadBy(Tokens, Options)) + "\n";
  return Text + (NeedsHelper ? Helper.str() : "");
}

/// Assigns the folders of \p Files to \p Variable.
std::string HabitAdder::listFolders(StringRef Variable,
                                    ArrayRef<std::string> Files) const {
  namespace path = llvm::sys::path;
  std::set<std::string> Folders;
  for (StringRef Path : Files)
    Folders.insert(relativePath(path::parent_path(Path),
                                path::parent_path(File.Source.path())));
  std::string Text = (Variable + " = [\n").str();
  // Python reads JSON's strings.
  for (const std::string &Folder : Folders)
    Text += llvm::formatv(
        "    os.path.abspath(os.path.join(os.path.dirname(__file__), {0})),\n",
        llvm::json::Value(llvm::json::isUTF8(Folder) ? Folder : "."));
  return Text + "]";
}

Fix HabitAdder::run(ImportTest ImportsTorch) {
  std::vector<Span> Fences = findFences(File.Source);
  std::optional<size_t> First;
  for (const BuilderCall &Call : findBuilderCalls(Tokens))
    if (!isFenced(Fences, spanOf(Tokens[Call.Open]).Begin) &&
        (Call.What == BuilderCall::Kind::Extension ? addToExtension(Call)
                                                   : addToLoad(Call)))
      First = First.value_or(Call.Open);
  if (!First)
    return {};
  size_t Place = placeOfDefinition(*First);
  // Right after the imports, so that a comment stays with its statement.
  unsigned Offset =
      Place ? File.Source.lineAt(spanOf(Tokens[Place - 1]).Begin).End
            : spanOf(Tokens.front()).Begin;
  const bool ImportsOs = llvm::any_of(Tokens.take_front(Place), [&](auto &T) {
    const size_t I = indexOf(T);
    return T.Statement == I && T.is("import") && Tokens[I + 1].is("os") &&
           !Tokens[I + 2].is("as") && !Tokens[I + 2].is(".");
  });
  Remedy.insert(
      Offset,
      Twine((NeedsFolders || NeedsSources) && !ImportsOs ? "import os\n" : "") +
          (IsPortable && !ImportsTorch(Place) ? "import torch\n" : "") + "\n" +
          definition());
  return Remedy;
}

std::vector<std::string> sourcesReadBy(ArrayRef<PythonToken> Tokens,
                                       const BuildOptions &Options) {
  namespace path = llvm::sys::path;
  if (llvm::none_of(Tokens, [](const PythonToken &T) {
        return T.is("read") || T.is("read_text");
      }))
    return {};
  llvm::StringSet<> Names;
  for (const PythonToken &T : Tokens)
    Names.insert(path::filename(T.Content));
  std::vector<std::string> Found;
  llvm::copy_if(
      Options.Sources, std::back_inserter(Found),
      [&](StringRef Path) { return Names.contains(path::filename(Path)); });
  return Found;
}

Fix addHabitFlags(const BuildFile &File, ArrayRef<PythonToken> Tokens,
                  const BuildOptions &Options, ImportTest ImportsTorch) {
  return HabitAdder(File, Tokens, Options).run(ImportsTorch);
}

} // namespace hipshift
