//===- MakeTranslator.cpp - How a statement reads in a HIP build ----------===//

#include "Build/MakeTranslator.h"
#include "Build/NvccFlags.h"
#include "Build/Toolkit.h"

namespace hipshift {

static constexpr StringLiteral Rocm = "$(ROCM_PATH)";
static constexpr StringLiteral Compiler = "$(HIPSHIFT_CC)";
static constexpr StringLiteral HostFlags = "$(HIPSHIFT_HOST_FLAGS)";

namespace {

class MakeTranslator {
public:
  MakeTranslator(const MakeProject &Project, Rewrite &Changes)
      : Project(Project), Changes(Changes) {}

  void translateText(StringRef Text, bool ForNvcc);
  void translateCondition(StringRef Condition);
  void translateReferences(StringRef Text, bool ForNvcc);
  void addHostFlags(StringRef Recipe);

private:
  void translateCommand(ArrayRef<StringRef> Words, bool ForNvcc);
  void translateCall(const MakeReference &Call, bool ForNvcc);

  const MakeProject &Project;
  Rewrite &Changes;
};

} // namespace

void MakeTranslator::translateText(StringRef Text, bool ForNvcc) {
  for (ArrayRef<StringRef> Words : splitMakeCommands(Text)) {
    StringRef Program = Words.front().ltrim("@-+");
    if (Program != "echo" && Program != "printf")
      translateCommand(Words, ForNvcc);
  }
}

void MakeTranslator::translateCommand(ArrayRef<StringRef> Words, bool ForNvcc) {
  ForNvcc |= Project.runsNvcc(Words) || hasNvccFlag(Words);
  for (const FlagChange &Change : translateFlags(Words, ForNvcc)) {
    ArrayRef<StringRef> Old = Words.slice(Change.First, Change.Count);
    // hipcc.sh takes what has to wait until the build runs.
    if (Change.Level != Severity::Translated && !Change.NeedsNvcc)
      Changes.report(Change.Level, Old.front(), Change.Message);
    if (!Change.Replacement)
      continue;
    if (!Change.Replacement->empty())
      Changes.replaceStart(Old.consume_back(),
                           llvm::join(*Change.Replacement, " "));
    for (StringRef Word : Old)
      Changes.removeWord(Changes.spanOf(Word));
  }

  // An earlier translation has left these, which other programs take too.
  if (!ForNvcc && Words.front().ltrim("@-+") == Compiler)
    for (const FlagChange &Change : translateFlags(Words, true))
      if (Change.Level == Severity::Error && !Change.NeedsNvcc &&
          translateFlags(Words[Change.First], false).empty())
        Changes.report(Change.Level, Words[Change.First], Change.Message);

  for (StringRef Word : Words) {
    StringRef Program = Word == Words.front() ? Word.ltrim("@-+") : Word;
    if (isNvccWord(Program)) {
      Changes.replace(Program, Compiler);
    } else if (Project.isHeaderFlag(Word)) {
      Changes.replace(Word, HostFlags);
    } else {
      reportNvidiaTool(Program, Changes);
      translateReferences(Word, ForNvcc);
      translateToolkitPaths(Word, Rocm, Changes);
    }
  }
}

void MakeTranslator::translateReferences(StringRef Text, bool ForNvcc) {
  for (const MakeReference &Reference : findMakeReferences(Text)) {
    if (isNvccWord(Reference.Spelling))
      Changes.replace(Reference.Spelling, Compiler);
    else if (!Reference.Arguments.empty())
      translateCall(Reference, ForNvcc);
    else if (Project.namesToolkit(Reference.Name))
      moveToRocm(Text, Reference.Spelling, Rocm, Changes);
  }
}

void MakeTranslator::translateCall(const MakeReference &Call, bool ForNvcc) {
  if (llvm::is_contained({"info", "warning", "error"}, Call.Name))
    return;
  ArrayRef<StringRef> Arguments = Call.Arguments;
  StringRef First = Arguments.front().trim();
  bool TakesFolder = Call.Name == "dir" || Call.Name.ends_with("subst") ||
                     (Call.Name == "shell" && First.contains("dirname"));
  if (TakesFolder && Call.Spelling.contains_insensitive("nvcc") &&
      !Call.Spelling.contains_insensitive("flags")) {
    Changes.needNvcc(Severity::Warning, Call.Spelling,
                     "this finds the toolkit from the place of nvcc; use "
                     "'$(ROCM_PATH)'");
    return;
  }
  if (Call.Name == "addprefix" && Arguments.size() == 2 &&
      First.starts_with("-")) {
    if (First.rtrim('=') == "-Xcompiler" ||
        First.rtrim('=') == "--compiler-options") {
      StringRef Flags = Arguments[1].trim();
      StringRef Opener = textBefore(Flags, Call.Spelling);
      Changes.replace(Opener, "");
      Changes.replace(Call.Spelling.drop_front(Opener.size() + Flags.size()),
                      "");
    } else if (hasNvccFlag(First)) {
      Changes.removeWord(Changes.spanOf(Call.Spelling));
      return;
    }
    Arguments = Arguments.drop_front();
    ForNvcc = false;
  }
  for (StringRef Argument : Arguments)
    translateText(Argument, ForNvcc && Call.Name != "shell");
}

void MakeTranslator::translateCondition(StringRef Condition) {
  SmallVector<StringRef> Words = splitMakeWords(Condition);
  if (!Words.empty() && Project.namesToolkit(Words.back()))
    Changes.replace(Words.back(), "ROCM_PATH");
  translateReferences(Condition, false);
  for (StringRef Name : namesIn(Condition))
    if (Name == "nvcc" && !Changes.touches(Changes.spanOf(Name)))
      Changes.needNvcc(
          Severity::Warning, Name,
          "the compiler is no longer called 'nvcc'; check this test");
}

/// For a Makefile whose host compiler found CUDA's headers in some other way.
void MakeTranslator::addHostFlags(StringRef Recipe) {
  for (ArrayRef<StringRef> Words : splitMakeCommands(Recipe)) {
    const StringRef *Host = llvm::find_if(Words.take_front(2), [](StringRef W) {
      return llvm::is_contained({"CXX", "CC", "GXX", "GCC", "CPP", "MPICXX",
                                 "MPICC", "HOST_COMPILER"},
                                variableOf(W)) ||
             llvm::is_contained({"g++", "gcc", "c++", "cc", "clang++", "clang",
                                 "mpicxx", "mpic++", "mpicc"},
                                W.ltrim("@-+"));
    });
    bool Compiles = llvm::any_of(Words, [](StringRef Word) {
      return Word == "-c" || Word == "$<" || languageOf(Word);
    });
    if (Host == Words.take_front(2).end() || !Compiles ||
        Project.runsNvcc(Words))
      continue;
    unsigned End = Changes.spanOf(*Host).End;
    Changes.replace(Span{End, End}, " " + HostFlags);
  }
}

void translateMakeStatement(const MakeStatement &Source,
                            const MakeProject &Project, Statement &Result) {
  using Kind = MakeStatement::Kind;
  if (Project.namesToolkit(Source.Variable)) {
    Result.IsRemoved = Result.IsHarmless = true;
    return;
  }
  MakeTranslator Translator(Project, Result.Changes);
  if (Result.What != Statement::Role::Plain)
    return Translator.translateCondition(Source.Value);
  if (Source.What == Kind::Rule)
    Translator.translateReferences(textBefore(Source.Value, Source.Code),
                                   false);
  // Words that stand alone, as after `export`, are names and not commands.
  if (Source.What == Kind::Other)
    return Translator.translateReferences(Source.Value, false);
  Translator.translateText(Source.Value,
                           Project.NvccVariables.contains(Source.Variable));
  // Nothing is left to append.
  Result.IsRemoved =
      Source.Operator == "+=" && !Result.Changes.empty() &&
      !textBefore(Source.Variable, Source.Code).contains(':') &&
      Result.Changes.result(Result.Changes.spanOf(Source.Value)).empty();
  if (Source.What != Kind::Assignment && Project.UsesCuda &&
      !Project.NamesHeaders && !Project.IsTranslated)
    Translator.addHostFlags(Source.Value);
}

} // namespace hipshift
