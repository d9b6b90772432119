//===- SetupPy.cpp - Translating one script of an extension ---------------===//

#include "Build/NvccFlags.h"
#include "Build/PythonCalls.h"
#include "Build/PythonFlags.h"
#include "Build/PythonHabits.h"
#include "Build/PythonProbes.h"
#include "Build/PythonToolkit.h"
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

  std::optional<bool> translate(bool UsesTorch);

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
  std::optional<size_t> translateString(size_t Index);
  std::optional<size_t> answerQuestion(size_t Index);
  bool mayBeForNvidia(size_t Open) const;
  void recheckLists();
  void finishList(size_t Open, const Rewrite &Changes, Fix &Remedy) const;
  void finishAppend(size_t Open, const Rewrite &Changes, Fix &Remedy) const;
  bool startsTorchImport(size_t Index) const;
  bool importsTorch(size_t Before) const;
  void importTorch(size_t Use, Fix &Remedy);
  void check(size_t Index);
  void checkNvcc(size_t Index);
  void checkInlineSource(const BuilderCall &Call);
  void checkHostFlags(const BuilderCall &Call);
  void checkCopies();
  bool keepHabits();

  const BuildFile &File;
  const BuildOptions &Options;
  std::vector<PythonToken> Tokens;
  std::vector<Span> Fences;
  /// The statement that `import torch` was last put before.
  std::optional<size_t> Imported;
  bool ReportedHome = false;
  bool ReportedCapability = false;
};

} // namespace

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
                (StandsAlone ? "" : "(") + Changes.result(List) + VendorChoice);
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
    Remedy.replace(spanOf(Open - 1, Close),
                   "extend([" + New + "]" + VendorChoice + "[" +
                       File.Source.text(Inside) + "])");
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
  // It may be a whole command.
  checkNvcc(Open + 1);
  if (Changes.empty())
    return true;
  Fix Remedy;
  if (opensSequence(Tokens, Open))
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

/// Returns the index of the last token that is handled.
std::optional<size_t> SetupTranslator::translateString(size_t Index) {
  Rewrite Changes = newRewrite();
  const std::optional<size_t> Last =
      translatePythonString(Tokens, Index, Changes);
  if (!Last || Changes.empty())
    return Last;
  Fix Remedy{Changes.edits()};
  const Span Old = spanOf(Index, *Last);
  if (Options.Portable) {
    Remedy = Fix().replace(Old, "(" + Changes.result(Old) + VendorChoice +
                                    File.Source.text(Old) + ")");
    importTorch(Index, Remedy);
  }
  File.Findings.push_back({&BuildSetupPy, Severity::Translated, Old,
                           "Clang does not take these flags as nvcc does",
                           std::move(Remedy)});
  return Last;
}

/// Returns the index of the last token that is handled.
std::optional<size_t> SetupTranslator::answerQuestion(size_t Index) {
  std::optional<ToolkitAnswer> Answer =
      answerToolkitQuestion(File.Source, Tokens, Index, Options.Portable);
  if (!Answer)
    return std::nullopt;
  if (Answer->NeedsTorchImport)
    importTorch(Index, Answer->Remedy);
  File.Findings.push_back(
      {&BuildSetupPy, Severity::Translated, spanOf(Index, Answer->Last),
       "a ROCm machine has no CUDA Toolkit to ask", std::move(Answer->Remedy)});
  return Answer->Last;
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
    return !Source.text()
                .substr(spanOf(Close, Close).End)
                .starts_with(VendorChoice);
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
  for (const size_t Index : llvm::seq(Tokens.size()))
    if (mayOpenFlags(Tokens, Index) &&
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
  if ((T.Content == "CUDA_HOME" || T.Content == "CUDA_PATH") &&
      (at(Index - 2) == "environ" || at(Index - 2).starts_with("get")) &&
      !std::exchange(ReportedHome, true))
    Warn("a ROCm machine does not set '" + T.Content +
         "'; accept 'ROCM_PATH' too");
  else if (T.is("get_device_capability") &&
           !std::exchange(ReportedCapability, true))
    Warn("an AMD GPU answers with the digits of its name, such as (9, 4) for "
         "gfx942; check what the script chooses by that");
  else if (T.is("dlink") && at(Index + 2) == "True")
    Warn("PyTorch does not link device code for ROCm; keep each kernel and "
         "what it calls in one source");
  else
    checkNvcc(Index);
}

void SetupTranslator::checkNvcc(size_t Index) {
  if (namesNvcc(Tokens, Index))
    newRewrite().report(
        Severity::Warning, at(Index),
        "a ROCm machine has no nvcc; skip this if 'torch.version.hip' is set");
}

void SetupTranslator::checkInlineSource(const BuilderCall &Call) {
  const ArrayRef<PythonToken> Sources = Call.argument("cuda_sources");
  if (Sources.empty() || Sources[0].is("None"))
    return;
  const bool IsInScript = llvm::any_of(Tokens, [](const PythonToken &T) {
    return T.Content.contains("__global__") || T.Content.contains("__device__");
  });
  if (!IsInScript && !sourcesReadBy(Tokens, Options).empty())
    return; // addHabitFlags() adds their folders.
  newRewrite().report(
      Severity::Warning, at(Call.Open - 1),
      IsInScript
          ? "CUDA in a Python string is not translated, and PyTorch only "
            "renames it; move it to a .cu file, and build that with 'load'"
          : "this compiles a copy of the source, which finds 'hipshift/' only "
            "on the include path; add the source's folder to "
            "'extra_include_paths', or use 'load'");
}

/// Some scripts copy their sources to a cache, and load them from there.
void SetupTranslator::checkCopies() {
  const auto Copy = llvm::find_if(Tokens, [&](const PythonToken &T) {
    return T.Spelling.starts_with("copy") &&
           at(&T - Tokens.data() - 2) == "shutil";
  });
  if (Copy != Tokens.end())
    newRewrite().report(Severity::Warning, Copy->Spelling,
                        "a copy of a source finds 'hipshift/' only on the "
                        "include path; add the original's folder to "
                        "'extra_include_paths'");
}

/// For ROCm, `load` gives the host's flags to the GPU's compiler too.
void SetupTranslator::checkHostFlags(const BuilderCall &Call) {
  const ArrayRef<PythonToken> Value = Call.argument("extra_cflags");
  const auto Feeds = [&](const PythonToken &T) {
    return llvm::any_of(Value, [&](const PythonToken &Part) {
      return &Part == &T ||
             (Part.What == Kind::Name && Part.is(at(T.Statement)) &&
              T.Statement != Part.Statement);
    });
  };
  for (const PythonToken &T : Tokens)
    if (!confineToHost(T.Content).empty() &&
        (!T.Content.starts_with("-O") || T.Content == "-Ofast") && Feeds(T))
      newRewrite().report(Severity::Warning, T.Spelling,
                          "for ROCm, 'load' gives this flag to device code "
                          "too; leave it out if 'torch.version.hip' is set");
}

bool SetupTranslator::keepHabits() {
  Fix Remedy = addHabitFlags(File, Tokens, Options, [&](size_t Place) {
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

std::optional<bool> SetupTranslator::translate(bool UsesTorch) {
  bool IsPorted = isPorted();
  if (IsPorted && UsesTorch &&
      (File.Source.text().contains(HabitsVariable) ||
       File.Source.text().contains("ROCM_HOME as CUDA_HOME") ||
       File.Source.text().contains(VendorChoice)))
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
    if (!UsesTorch && (isNvccPath(T.Content) || namesNvcc(Tokens, I))) {
      Changes.report(Severity::Warning, T.Spelling,
                     "this script drives nvcc without PyTorch, so it is not "
                     "translated; make it run 'clang++ -x hip'");
      IsPorted = true;
    }
    if (!UsesTorch)
      continue;
    if (const std::optional<size_t> Last = answerQuestion(I))
      I = *Last;
    else if (mayOpenFlags(Tokens, I) && translateList(I))
      I = T.Closer;
    else if (const std::optional<size_t> End = translateString(I))
      I = *End;
    else
      check(I);
  }
  const std::vector<BuilderCall> Calls = findBuilderCalls(Tokens);
  if (!UsesTorch || (Calls.empty() && llvm::none_of(Tokens, [](auto &T) {
                       return T.is("CUDAExtension");
                     })))
    return std::nullopt;
  for (const BuilderCall &Call : Calls)
    if (!IsPorted && !isFenced(Fences, spanOf(Call.Open, Call.Open).Begin)) {
      checkInlineSource(Call);
      checkHostFlags(Call);
      if (Call.What == BuilderCall::Kind::Load)
        checkCopies();
    }
  return File.Source.text().contains(HabitsVariable) ||
         (!IsPorted && keepHabits());
}

std::optional<bool> translateSetupPy(const BuildFile &File,
                                     const BuildOptions &Options,
                                     bool IsForTorch) {
  return SetupTranslator(File, Options).translate(IsForTorch);
}

} // namespace hipshift
