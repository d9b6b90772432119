//===- PythonProbes.cpp - How a script looks for nvcc ---------------------===//

#include "Build/PythonProbes.h"
#include "Build/Toolkit.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

using Kind = PythonToken::Kind;

static StringRef at(ArrayRef<PythonToken> Tokens, size_t Index) {
  return Index < Tokens.size() ? Tokens[Index].Spelling : StringRef();
}

/// The innermost bracket around the token at \p Index, or else Tokens.size().
static size_t bracketAround(ArrayRef<PythonToken> Tokens, size_t Index) {
  if (Index < Tokens.size())
    for (size_t I = Index; I-- > Tokens[Index].Statement;)
      if (Tokens[I].Closer > Index)
        return I;
  return Tokens.size();
}

/// The function that gets the token at \p Index, alone or in a sequence.
static StringRef calleeOf(ArrayRef<PythonToken> Tokens, size_t Index) {
  size_t Open = bracketAround(Tokens, Index);
  if (Open < Tokens.size() && opensSequence(Tokens, Open))
    Open = bracketAround(Tokens, Open);
  return at(Tokens, Open) == "(" ? at(Tokens, Open - 1) : "";
}

static bool runsCommand(StringRef Function) {
  return llvm::is_contained({"call", "check_call", "check_output", "run",
                             "Popen", "popen", "system", "getoutput",
                             "getstatusoutput"},
                            Function);
}

static bool testsFile(StringRef Function) {
  return llvm::is_contained(
      {"exists", "lexists", "isfile", "is_file", "access"}, Function);
}

static bool findsProgram(StringRef Command) {
  return llvm::is_contained({"which", "/usr/bin/which", "whereis", "type",
                             "type -p", "type -P", "hash", "command -v",
                             "find_executable", "find_in_path", "find_on_path"},
                            Command);
}

bool endsCommand(StringRef Rest) {
  Rest = Rest.ltrim().ltrim("12");
  return Rest.empty() || StringRef(">|&;").contains(Rest.front());
}

/// As in `{"nvcc": flags}`, `args["nvcc"]` and `for key in ("cxx", "nvcc")`.
static bool isKey(ArrayRef<PythonToken> Tokens, size_t Index) {
  const StringRef Before = at(Tokens, Index - 1), After = at(Tokens, Index + 1);
  const size_t Open = bracketAround(Tokens, Index);
  if (llvm::is_contained({":", "in", "not", "=", "!"}, After) ||
      (Before == "=" && llvm::is_contained({"=", "!"}, at(Tokens, Index - 2))))
    return true;
  if (Open == Tokens.size())
    return false;
  if (Before == "[" && After == "]" && Open > Tokens[Open].Statement) {
    const PythonToken &Owner = Tokens[Open - 1];
    if (Owner.is(")") || Owner.is("]") || Owner.is("}") ||
        (Owner.What == Kind::Name && !Owner.is("in") && !Owner.is("return")))
      return true;
  }
  return (Before == "(" && llvm::is_contained({"get", "setdefault", "pop"},
                                              at(Tokens, Open - 1))) ||
         llvm::any_of(Tokens.slice(Open, Tokens[Open].Closer - Open),
                      [](const PythonToken &T) { return T.Content == "cxx"; });
}

bool namesNvcc(ArrayRef<PythonToken> Tokens, size_t Index) {
  const StringRef Text = Tokens[Index].Content;
  if (!Text.contains("nvcc"))
    return false;
  if (Text == "nvcc")
    return !isKey(Tokens, Index) || at(Tokens, Index + 4) == "listdir";
  SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, " \t`$();|&>");
  return Text.ends_with("/nvcc") || Text.contains("nvcc -") ||
         findsProgram(Text.split(" nvcc").first) ||
         (runsCommand(calleeOf(Tokens, Index)) &&
          llvm::any_of(Words, isNvccPath));
}

/// Whether the token at \p Index is a part of the path in a test for a file.
static bool isTested(ArrayRef<PythonToken> Tokens, size_t Index) {
  const auto HasTestBehind = [&](size_t Last) {
    return at(Tokens, Last + 1) == "." && testsFile(at(Tokens, Last + 2));
  };
  for (size_t Open = bracketAround(Tokens, Index); Open < Tokens.size();
       Open = bracketAround(Tokens, Open))
    if (testsFile(at(Tokens, Open - 1)) || HasTestBehind(Tokens[Open].Closer))
      return true;
  return HasTestBehind(Index);
}

/// Whether the statement of \p Index sets a variable that is tested for being a
/// file, and at most returned besides.
static bool isKeptForTest(ArrayRef<PythonToken> Tokens, size_t Index) {
  const size_t Variable = Tokens[Index].Statement;
  if (at(Tokens, Variable + 1) != "=")
    return false;
  bool HasTest = false;
  for (const size_t Use : llvm::seq(Index, Tokens.size())) {
    if (at(Tokens, Use) == "def")
      break;
    if (!Tokens[Use].is(at(Tokens, Variable)) || at(Tokens, Use - 1) == ".")
      continue;
    if (isTested(Tokens, Use))
      HasTest = true;
    else if (at(Tokens, Use - 1) != "return")
      return false;
  }
  return HasTest;
}

static bool namesBin(const PythonToken &T) {
  return T.Content.trim('/') == "bin" || T.Content.ends_with("/bin") ||
         T.Content.ends_with("bin/nvcc");
}

/// As a loop over the folders of PATH does.
static bool looksInFolders(ArrayRef<PythonToken> Tokens, size_t Index) {
  const size_t First = Tokens[Index].Statement;
  return llvm::none_of(Tokens.slice(First, Index - First + 1), namesBin) &&
         llvm::any_of(Tokens,
                      [](const PythonToken &T) {
                        return T.Content == "PATH" || T.is("get_exec_path");
                      }) &&
         (isTested(Tokens, Index) || isKeptForTest(Tokens, Index) ||
          at(Tokens, Index + 4) == "listdir");
}

bool seeksNvccOnPath(ArrayRef<PythonToken> Tokens, size_t Index) {
  if (!namesNvcc(Tokens, Index))
    return false;
  const StringRef Text = Tokens[Index].Content;
  const auto [Before, After] = Text.split("nvcc");
  if (!endsCommand(After) || After.contains("nvcc"))
    return false;
  if (findsProgram(Before.trim()))
    return true;
  const StringRef Callee = calleeOf(Tokens, Index);
  const size_t Open = bracketAround(Tokens, Index);
  if (Before.empty() && Open < Tokens.size() && opensSequence(Tokens, Open)) {
    const SmallVector<ArrayRef<PythonToken>> Items = splitItems(Tokens, Open);
    const StringRef Behind = at(Tokens, Tokens[Open].Closer + 1);
    if (Items.size() > 1)
      return findsProgram(Items[0][0].Content);
    return runsCommand(Callee) && (Behind == "," || Behind == ")");
  }
  const StringRef Next = at(Tokens, Index + 1);
  if (Before.empty() && (findsProgram(Callee) || runsCommand(Callee)))
    return Next == "," || Next == ")";
  return After.empty() && looksInFolders(Tokens, Index);
}

std::optional<size_t> endOfToolkitTest(ArrayRef<PythonToken> Tokens,
                                       size_t First) {
  const StringRef Before =
      First == Tokens[First].Statement ? "" : at(Tokens, First - 1);
  if (Before == "." || Before == ")" || Before == "]")
    return std::nullopt;
  size_t Open = First;
  if (Tokens[First].What == Kind::Name)
    for (++Open; at(Tokens, Open) == ".";)
      Open += 2;
  if (at(Tokens, Open) != "(" || !Tokens[Open].Closer ||
      llvm::is_contained({"if", "elif", "not", "and", "or", "return", "assert",
                          "while", "else", "in"},
                         at(Tokens, First)))
    return std::nullopt;
  size_t Last = Tokens[Open].Closer;
  const ArrayRef<PythonToken> Path = Tokens.slice(Open, Last - Open);
  if (at(Tokens, Last + 1) == "." && testsFile(at(Tokens, Last + 2)) &&
      at(Tokens, Last + 4) == ")")
    Last += 4;
  else if (Open == First || !testsFile(at(Tokens, Open - 1)))
    return std::nullopt;
  const bool HasNvcc = llvm::any_of(
      Path, [](const PythonToken &T) { return isNvccPath(T.Content); });
  return HasNvcc && llvm::any_of(Path, namesBin) ? std::optional(Last)
                                                 : std::nullopt;
}

} // namespace hipshift
