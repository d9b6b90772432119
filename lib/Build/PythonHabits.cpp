//===- PythonHabits.cpp - nvcc's habits in PyTorch's builds ---------------===//

#include "Build/PythonHabits.h"
#include "Build/Rewrite.h"
#include "Core/NvccHabits.h"

namespace hipshift {

/// For flags that are not a dict at the call. PyTorch takes a list too.
static constexpr StringLiteral Helper = R"(

def with_nvcc_habits(flags):
    if not isinstance(flags, dict):
        flags = {"cxx": list(flags), "nvcc": flags}
    return {**flags, "nvcc": NVCC_HABITS + list(flags.get("nvcc", []))}

)";

namespace {

class HabitAdder {
public:
  HabitAdder(const BuildFile &File, ArrayRef<PythonToken> Tokens,
             bool IsPortable)
      : File(File), Tokens(Tokens), IsPortable(IsPortable) {}

  Fix run(ImportTest ImportsTorch);

private:
  using Item = ArrayRef<PythonToken>;

  Span spanOf(const PythonToken &T) const {
    return spanIn(File.Source, T.Spelling);
  }
  size_t indexOf(const PythonToken &T) const { return &T - Tokens.data(); }
  StringRef keywordOfCall(size_t Open) const;
  bool addToCall(size_t Open, StringRef Keyword);
  void addToCompileArguments(Item Value);
  void prependHabits(Item Value);
  void wrap(Item Value, const Twine &Before, StringRef After);
  void appendItem(size_t Open, const Twine &Text);
  size_t placeOfDefinition(size_t Use) const;
  std::string definition() const;

  const BuildFile &File;
  ArrayRef<PythonToken> Tokens;
  bool IsPortable;
  Fix Remedy;
  bool NeedsHelper = false;
};

} // namespace

/// The argument that takes nvcc's flags, if a call that builds opens here.
StringRef HabitAdder::keywordOfCall(size_t Open) const {
  if (Open < 2 || !Tokens[Open].is("(") || Tokens[Open].Closer <= Open + 1 ||
      Tokens[Open - 2].is("def") || Tokens[Open - 2].is("class"))
    return "";
  const PythonToken &Name = Tokens[Open - 1];
  if (Name.is("CUDAExtension"))
    return "extra_compile_args";
  // As in `extension = CUDAExtension if use_gpu else CppExtension`.
  for (size_t I = 0; I + 2 < Open; ++I)
    if (Tokens[I].is(Name.Spelling) && Tokens[I + 1].is("=") &&
        Tokens[I + 2].is("CUDAExtension") && !Tokens[I + 3].is("("))
      return "extra_compile_args";
  bool Loads = (Name.is("load") || Name.is("load_inline")) &&
               llvm::any_of(splitItems(Tokens, Open), [](Item Argument) {
                 return Argument.front().Spelling.ends_with("sources");
               });
  return Loads ? "extra_cuda_cflags" : "";
}

/// The edits take in the text beside \p Value, to stay clear of those in it.
void HabitAdder::wrap(Item Value, const Twine &Before, StringRef After) {
  Span Left{spanOf(Value.data()[-1]).Begin, spanOf(Value.front()).Begin};
  Remedy.replace(Left, File.Source.text(Left) + Before);
  Span Right{spanOf(Value.back()).End, spanOf(*Value.end()).End};
  if (!After.empty())
    Remedy.replace(Right, After + File.Source.text(Right));
}

void HabitAdder::prependHabits(Item Value) {
  // Portable style may turn a list into a conditional expression.
  bool IsLoose = (IsPortable && Value.front().is("[")) ||
                 llvm::any_of(Value, [](const PythonToken &T) {
                   return T.is("if") || T.is("or") || T.is("and");
                 });
  StringRef Opener = Value.front().is("(") ? "list(" : IsLoose ? "(" : "";
  wrap(Value, HabitsVariable + " + " + Opener, Opener.empty() ? "" : ")");
}

void HabitAdder::appendItem(size_t Open, const Twine &Text) {
  const PythonToken &Close = Tokens[Tokens[Open].Closer], &Last = (&Close)[-1];
  Span End = spanOf(Last), Line = File.Source.lineAt(spanOf(Close).Begin);
  if (Last.is(",") && Line.Begin >= End.End) {
    unsigned Model = spanOf(splitItems(Tokens, Open).back().front()).Begin;
    Remedy.insert(Line.Begin, File.Source.indentationAt(Model) + Text + ",\n");
  } else {
    Span Right{End.End, spanOf(Close).End};
    Remedy.replace(Right, (Last.is(",") ? " " : ", ") + Text +
                              File.Source.text(Right));
  }
}

void HabitAdder::addToCompileArguments(Item Value) {
  if (Value.front().is("{") && Value.front().Closer == indexOf(Value.back()))
    for (Item Entry : splitItems(Tokens, indexOf(Value.front())))
      if (Entry.size() > 2 && Entry[0].Content == "nvcc" && Entry[1].is(":"))
        return prependHabits(Entry.drop_front(2));
  NeedsHelper = true;
  wrap(Value, "with_nvcc_habits(", ")");
}

bool HabitAdder::addToCall(size_t Open, StringRef Keyword) {
  bool TakesDict = Keyword == "extra_compile_args";
  SmallVector<Item> Arguments = splitItems(Tokens, Open);
  for (Item Argument : Arguments)
    if (Argument.size() > 2 && Argument[0].is(Keyword) && Argument[1].is("=")) {
      Item Value = Argument.drop_front(2);
      TakesDict ? addToCompileArguments(Value) : prependHabits(Value);
      return true;
    }
  if (llvm::any_of(Arguments, [](Item Argument) {
        return Argument.size() > 2 && Argument[1].is("*") &&
               Argument[0].is("*");
      }))
    return false;
  appendItem(Open, Keyword + (TakesDict ? R"(={"cxx": [], "nvcc": )" : "=") +
                       HabitsVariable + (TakesDict ? "}" : ""));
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
  Text += IsPortable ? "] if torch.version.hip else []\n" : "]\n";
  return Text + (NeedsHelper ? Helper.str() : "");
}

Fix HabitAdder::run(ImportTest ImportsTorch) {
  std::vector<Span> Fences = findFences(File.Source);
  std::optional<size_t> First;
  for (size_t I = 0; I < Tokens.size(); ++I) {
    StringRef Keyword = keywordOfCall(I);
    if (Keyword.empty() || isFenced(Fences, spanOf(Tokens[I]).Begin))
      continue;
    if (addToCall(I, Keyword))
      First = First.value_or(I);
    I = Tokens[I].Closer;
  }
  if (!First)
    return {};
  size_t Place = placeOfDefinition(*First);
  // Right after the imports, so that a comment stays with its statement.
  unsigned Offset =
      Place ? File.Source.lineAt(spanOf(Tokens[Place - 1]).Begin).End
            : spanOf(Tokens.front()).Begin;
  Remedy.insert(
      Offset, (IsPortable && !ImportsTorch(Place) ? "import torch\n\n" : "\n") +
                  definition());
  return Remedy;
}

Fix addHabitFlags(const BuildFile &File, ArrayRef<PythonToken> Tokens,
                  bool IsPortable, ImportTest ImportsTorch) {
  return HabitAdder(File, Tokens, IsPortable).run(ImportsTorch);
}

} // namespace hipshift
