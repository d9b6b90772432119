//===- SetupPy.cpp - Translating a PyTorch extension's setup.py -----------===//

#include "Build/NvccFlags.h"
#include "Build/PythonFlags.h"
#include "Build/PythonHabits.h"
#include "Build/Statements.h"
#include "Build/Toolkit.h"
#include "Build/Translators.h"
#include "llvm/ADT/Sequence.h"

namespace hipshift {

using Kind = PythonToken::Kind;

namespace {

class SetupTranslator {
public:
  SetupTranslator(const BuildFile &File, const BuildOptions &Options)
      : File(File), Options(Options), Tokens(lexPython(File.Source.text())),
        Fences(findFences(File.Source)) {}

  std::optional<bool> translate();

private:
  StringRef at(size_t Index) const {
    return Index < Tokens.size() ? Tokens[Index].Spelling : StringRef();
  }
  Span spanOf(size_t First, size_t Last) const {
    return spanIn(File.Source,
                  spellingOf(ArrayRef(Tokens).slice(First, Last - First + 1)));
  }
  Rewrite newRewrite() const {
    return {File.Source, BuildSetupPy, File.Findings};
  }
  bool isPorted() const;
  bool translateList(size_t Open);
  bool mayBeForNvidia(size_t Open) const;
  void recheckLists();
  void finishList(size_t Open, const Rewrite &Changes, Fix &Remedy) const;
  void finishAppend(size_t Open, const Rewrite &Changes, Fix &Remedy) const;
  bool startsTorchImport(size_t Index) const;
  bool importsTorch(size_t Before) const;
  void importTorch(size_t Use, Fix &Remedy);
  void check(size_t Index);
  bool keepHabits();

  const BuildFile &File;
  const BuildOptions &Options;
  std::vector<PythonToken> Tokens;
  std::vector<Span> Fences;
  /// The statement that `import torch` was last put before.
  std::optional<size_t> Imported;
  bool ReportedHome = false;
};

} // namespace

static constexpr StringLiteral Choice = " if torch.version.hip else ";

bool SetupTranslator::isPorted() const {
  for (auto [Index, T] : llvm::enumerate(Tokens))
    if (T.What == Kind::Name &&
        (T.Spelling.contains_insensitive("rocm") || T.is("IS_HIP_EXTENSION") ||
         (T.is("version") && at(Index + 2) == "hip")))
      return true;
  return false;
}

/// An import that is not indented serves the rest of the file.
bool SetupTranslator::startsTorchImport(size_t Index) const {
  return Tokens[Index].Statement == Index && at(Index + 1) == "torch" &&
         (at(Index) == "import" || at(Index) == "from") &&
         File.Source.indentationAt(spanOf(Index, Index).Begin).empty();
}

bool SetupTranslator::importsTorch(size_t Before) const {
  return llvm::any_of(llvm::seq(Before), [&](size_t I) {
    return startsTorchImport(I) && at(I) == "import" && at(I + 2) != "as" &&
           at(I + 2) != ".";
  });
}

void SetupTranslator::importTorch(size_t Use, Fix &Remedy) {
  size_t Place = Tokens[Use].Statement;
  if (importsTorch(Place))
    return;
  for (size_t I = Place; I-- > 0;)
    if (startsTorchImport(I))
      Place = I;
  if (std::exchange(Imported, Place) == Place)
    return;
  unsigned Begin = spanOf(Place, Place).Begin;
  Remedy.insert(File.Source.lineAt(Begin).Begin,
                File.Source.indentationAt(Begin) + "import torch\n");
}

void SetupTranslator::finishList(size_t Open, const Rewrite &Changes,
                                 Fix &Remedy) const {
  if (!Options.Portable) {
    Remedy.Edits = Changes.edits();
    return;
  }
  size_t Close = Tokens[Open].Closer;
  Span List = spanOf(Open, Close);
  bool EndsStatement =
      Close + 1 == Tokens.size() || Tokens[Close + 1].Statement == Close + 1;
  bool StandsAlone =
      llvm::is_contained({"=", ":", "(", ","}, at(Open - 1)) &&
      (EndsStatement || llvm::is_contained({",", "}", ")"}, at(Close + 1)));
  Remedy.insert(List.Begin,
                (StandsAlone ? "" : "(") + Changes.result(List) + Choice);
  if (!StandsAlone)
    Remedy.insert(List.End, ")");
}

/// `flags.append(x)` can only take one flag, so it may have to go, or to become
/// `flags.extend([...])`.
void SetupTranslator::finishAppend(size_t Open, const Rewrite &Changes,
                                   Fix &Remedy) const {
  size_t Close = Tokens[Open].Closer, First = Tokens[Open].Statement;
  Span Inside{spanOf(Open, Open).End, spanOf(Close, Close).Begin};
  std::string New = Changes.result(Inside);
  Span Whole = spanOf(First, Close);
  Span Lines{File.Source.lineAt(Whole.Begin).Begin,
             File.Source.lineAt(Whole.End - 1).End};
  bool IsStatement =
      File.Source.text(Lines).trim() == File.Source.text(Whole) &&
      !textBefore(at(Open), File.Source.text(Whole)).contains(':');
  if (Options.Portable)
    Remedy.replace(spanOf(Open - 1, Close), "extend([" + New + "]" + Choice +
                                                "[" + File.Source.text(Inside) +
                                                "])");
  else if (StringRef(New).trim().empty() && IsStatement && at(First - 1) == ":")
    Remedy.replace(Whole, "pass");
  else if (StringRef(New).trim().empty() && IsStatement)
    Remedy.remove(Lines);
  else if (lexPython(New).size() == 1)
    Remedy.replace(Inside, New);
  else
    Remedy.replace(spanOf(Open - 1, Close), "extend([" + New + "])");
}

/// Returns whether the list is handled, so that its tokens can be skipped.
bool SetupTranslator::translateList(size_t Open) {
  Rewrite Changes = newRewrite();
  if (!translatePythonList(Tokens, Open, Changes))
    return false;
  if (Changes.empty())
    return true;
  Fix Remedy;
  if (Tokens[Open].is("["))
    finishList(Open, Changes, Remedy);
  else
    finishAppend(Open, Changes, Remedy);
  if (Options.Portable)
    importTorch(Open, Remedy);
  File.Findings.push_back(
      {&BuildSetupPy, Severity::Translated, spanOf(Open, Open),
       "Clang does not take these flags as nvcc does", std::move(Remedy)});
  return true;
}

/// Whether a test of the vendor may keep AMD's build from the list at \p Open.
bool SetupTranslator::mayBeForNvidia(size_t Open) const {
  const SourceFile &Source = File.Source;
  const auto NamesAmd = [](StringRef Text) {
    return Text.contains_insensitive("hip") ||
           Text.contains_insensitive("rocm");
  };
  if (at(Open - 1) == "else")
    return true;
  if (const size_t Close = Tokens[Open].Closer; at(Close + 1) == "if")
    return !Source.text().substr(spanOf(Close, Close).End).starts_with(Choice);
  size_t Depth =
      Source.indentationAt(spanOf(Tokens[Open].Statement, Open).Begin).size();
  for (size_t I = Tokens[Open].Statement; I > 0 && Depth > 0;) {
    const size_t Last = I - 1;
    I = Tokens[Last].Statement;
    const Span Head = spanOf(I, Last);
    if (Source.indentationAt(Head.Begin).size() >= Depth)
      continue;
    if (NamesAmd(Source.text(Head)) || at(I).starts_with("el"))
      return true;
    Depth = Source.indentationAt(Head.Begin).size();
  }
  return false;
}

/// Reports the errors that an earlier translation left in the lists.
void SetupTranslator::recheckLists() {
  std::vector<Finding> Found;
  for (auto [Index, T] : llvm::enumerate(Tokens))
    if (T.Closer && (T.is("[") || at(Index - 1) == "append") &&
        !isFenced(Fences, spanOf(Index, Index).Begin) &&
        !mayBeForNvidia(Index)) {
      Rewrite Unused(File.Source, BuildSetupPy, Found);
      translatePythonList(Tokens, Index, Unused);
    }
  keepErrors(Found, File.Findings);
}

void SetupTranslator::check(size_t Index) {
  const PythonToken &T = Tokens[Index];
  auto Warn = [&](const Twine &Message) {
    newRewrite().report(Severity::Warning, T.Spelling, Message);
  };
  StringRef Keyword = at(T.Statement);
  if (T.is("CUDA_HOME") && Keyword != "from" && Keyword != "import" &&
      !std::exchange(ReportedHome, true))
    Warn("'CUDA_HOME' is None in PyTorch for ROCm; accept 'ROCM_HOME' too");
  else if (T.is("dlink") && at(Index + 2) == "True")
    Warn("PyTorch does not link device code for ROCm; keep each kernel and "
         "what it calls in one source");
  else if (T.Content.ends_with("/nvcc"))
    Warn("a ROCm machine has no nvcc; skip this if 'torch.version.hip' is set");
  else if (T.Content.starts_with("-") &&
           hasNvccFlag(llvm::to_vector(llvm::split(T.Content, ' '))))
    Warn("this flag for nvcc is not in a list, so it is not translated; write "
         "Clang's by hand");
}

bool SetupTranslator::keepHabits() {
  Fix Remedy = addHabitFlags(File, Tokens, Options.Portable, [&](size_t Place) {
    return importsTorch(Place) || (Imported && Imported < Place);
  });
  if (Remedy.Edits.empty())
    return false;
  Span Place = Remedy.Edits.front().Range;
  File.Findings.push_back({&BuildSetupPy, Severity::Translated, Place,
                           "Clang needs flags to tolerate what nvcc does",
                           std::move(Remedy)});
  return true;
}

std::optional<bool> SetupTranslator::translate() {
  bool UsesTorch = File.Source.text().contains("cpp_extension");
  bool IsPorted = isPorted();
  if (IsPorted && UsesTorch &&
      (File.Source.text().contains(HabitsVariable) ||
       File.Source.text().contains(Choice)))
    recheckLists();
  for (size_t I = 0; I < Tokens.size(); ++I) {
    const PythonToken &T = Tokens[I];
    if (isFenced(Fences, spanOf(I, I).Begin))
      continue;
    Rewrite Changes = newRewrite();
    if (Options.RenameSources && T.What == Kind::String)
      Changes.renameSources(T.Content);
    if (!Changes.empty())
      File.Findings.push_back({&BuildSetupPy, Severity::Translated,
                               spanOf(I, I), "this source is renamed",
                               Fix{Changes.edits()}});
    if (IsPorted)
      continue;
    if (!UsesTorch && isNvccPath(T.Content)) {
      Changes.report(Severity::Warning, T.Spelling,
                     "this script drives nvcc without PyTorch, so it is not "
                     "translated; make it run 'clang++ -x hip'");
      IsPorted = true;
    }
    if (!UsesTorch)
      continue;
    bool IsList = T.Closer && (T.is("[") || at(I - 1) == "append");
    if (IsList && translateList(I))
      I = T.Closer;
    else
      check(I);
  }
  if (!UsesTorch || llvm::none_of(Tokens, [](const PythonToken &T) {
        return T.is("CUDAExtension") || T.is("load") || T.is("load_inline");
      }))
    return std::nullopt;
  return File.Source.text().contains(HabitsVariable) ||
         (!IsPorted && keepHabits());
}

std::optional<bool> translateSetupPy(const BuildFile &File,
                                     const BuildOptions &Options) {
  return SetupTranslator(File, Options).translate();
}

} // namespace hipshift
