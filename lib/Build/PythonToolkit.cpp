//===- PythonToolkit.cpp - A script's questions about CUDA ----------------===//

#include "Build/PythonToolkit.h"
#include "Build/PythonCalls.h"
#include "Build/PythonProbes.h"
#include "Build/Rewrite.h"

namespace hipshift {

static constexpr StringLiteral Release = "12.8";
/// What scripts look for in the output of `nvcc --version`.
static constexpr StringLiteral Banner =
    "Cuda compilation tools, release 12.8, V12.8.99";

namespace {

class Question {
public:
  Question(const SourceFile &File, ArrayRef<PythonToken> Tokens, size_t First,
           bool IsPortable)
      : File(File), Tokens(Tokens), First(First), IsPortable(IsPortable) {}

  std::optional<ToolkitAnswer> answer() const;

private:
  StringRef at(size_t Index) const {
    return Index < Tokens.size() ? Tokens[Index].Spelling : StringRef();
  }
  Span spanTo(size_t Last) const {
    return spanIn(File, spellingOf(Tokens.slice(First, Last - First + 1)));
  }
  ToolkitAnswer choose(size_t Last, const Twine &Hip) const;
  ToolkitAnswer replace(size_t Last, const Twine &Hip) const;
  std::optional<ToolkitAnswer> answerImport() const;
  std::optional<ToolkitAnswer> answerDottedName() const;
  bool listAsksVersion() const;
  std::optional<ToolkitAnswer> answerString() const;

  const SourceFile &File;
  ArrayRef<PythonToken> Tokens;
  size_t First;
  bool IsPortable;
};

} // namespace

static bool isVersionFlag(StringRef Word) {
  return Word == "-V" || Word == "--version";
}

ToolkitAnswer Question::choose(size_t Last, const Twine &Hip) const {
  const Span Range = spanTo(Last);
  return {
      Last,
      Fix().replace(Range, "(" + Hip + VendorChoice + File.text(Range) + ")"),
      true};
}

ToolkitAnswer Question::replace(size_t Last, const Twine &Hip) const {
  return IsPortable
             ? choose(Last, Hip)
             : ToolkitAnswer{Last, Fix().replace(spanTo(Last), Hip), false};
}

/// CUDA_HOME is None in PyTorch for ROCm.
std::optional<ToolkitAnswer> Question::answerImport() const {
  const size_t Statement = Tokens[First].Statement;
  if (at(First) != "CUDA_HOME" ||
      !File.text({spanIn(File, at(Statement)).Begin, spanTo(First).End})
           .contains("cpp_extension"))
    return std::nullopt;
  const size_t Last = at(First + 1) == "as" ? First + 2 : First;
  const std::string Import = ("ROCM_HOME as " + at(Last)).str();
  if (!IsPortable)
    return replace(Last, Import);
  size_t End = Last;
  while (End + 1 < Tokens.size() && Tokens[End + 1].Statement == Statement)
    ++End;
  const Span Line = File.lineAt(spanTo(End).End - 1);
  const StringRef Margin =
      File.indentationAt(spanIn(File, at(Statement)).Begin);
  const StringRef Step = Margin.contains('\t') ? "\t" : "    ";
  return ToolkitAnswer{
      Last,
      Fix().insert(Line.Begin + File.text(Line).rtrim("\r\n").size(),
                   "\n" + Margin + "if torch.version.hip:\n" + Margin + Step +
                       "from torch.utils.cpp_extension import " + Import),
      true};
}

std::optional<ToolkitAnswer> Question::answerDottedName() const {
  size_t Last = First;
  std::string Name = at(First).str();
  for (; at(Last + 1) == "." && Name != "torch.version.cuda"; Last += 2)
    Name += ("." + at(Last + 2)).str();
  const bool IsAssigned = at(Last + 1) == "=" && at(Last + 2) != "=";
  if (at(First - 1) == "." || IsAssigned)
    return std::nullopt;
  // Both styles ask, since a PyTorch for CPUs must still answer None.
  if (Name == "torch.version.cuda") {
    ToolkitAnswer Answer = choose(Last, "\"" + Release + "\"");
    Answer.NeedsTorchImport = false;
    return Answer;
  }
  if (StringRef Module = Name;
      Module.consume_back(".CUDA_HOME") && Module != "self")
    if (Module.ends_with("cpp_extension") ||
        File.text().contains(("cpp_extension as " + Module).str()))
      return replace(Last, Module + ".ROCM_HOME");
  return std::nullopt;
}

/// As `[cuda_dir + "/bin/nvcc", "-V"]` does.
bool Question::listAsksVersion() const {
  const SmallVector<ArrayRef<PythonToken>> Items = splitItems(Tokens, First);
  return Items.size() == 2 &&
         spellingOf(Items[0]).contains_insensitive("nvcc") &&
         isVersionFlag(Items[1].front().Content);
}

std::optional<ToolkitAnswer> Question::answerString() const {
  const StringRef Text = Tokens[First].Content;
  const StringRef Whole = at(First);
  // A part of a string cannot be put in brackets.
  const auto IsString = [&](size_t Index) {
    return Index < Tokens.size() &&
           Tokens[Index].What == PythonToken::Kind::String &&
           Tokens[Index].Statement == Tokens[First].Statement;
  };
  if (IsString(First - 1) || IsString(First + 1))
    return std::nullopt;
  if (seeksNvccOnPath(Tokens, First)) {
    const auto [Before, After] = Whole.split("nvcc");
    return replace(First, Before + "hipcc" + After);
  }
  const auto [Program, Arguments] = Text.split(' ');
  const StringRef Flag = Arguments.split(' ').first;
  const StringRef Rest = Arguments.substr(Flag.size());
  if (Program.ends_with("nvcc") && isVersionFlag(Flag) && endsCommand(Rest) &&
      at(First - 1) != "+" && at(First + 1) != "%")
    return replace(First, Rest.empty()
                              ? ("\"echo " + Banner + "\"").str()
                              : (textBefore(Text, Whole) + "echo " + Banner +
                                 Whole.substr(Rest.data() - Whole.data()))
                                    .str());
  return std::nullopt;
}

std::optional<ToolkitAnswer> Question::answer() const {
  const PythonToken &T = Tokens[First];
  if (isInImport(Tokens, First))
    return answerImport();
  // ROCm is not in the Toolkit's folder, and PyTorch finds it by itself.
  if (const std::optional<size_t> Last = endOfToolkitTest(Tokens, First))
    return choose(*Last, "True");
  if (T.What == PythonToken::Kind::Name)
    return answerDottedName();
  if (T.What == PythonToken::Kind::String)
    return answerString();
  if (opensSequence(Tokens, First) && listAsksVersion())
    return replace(T.Closer, "[\"echo\", \"" + Banner + "\"]");
  return std::nullopt;
}

std::optional<ToolkitAnswer> answerToolkitQuestion(const SourceFile &File,
                                                   ArrayRef<PythonToken> Tokens,
                                                   size_t Index,
                                                   bool IsPortable) {
  return Question(File, Tokens, Index, IsPortable).answer();
}

} // namespace hipshift
