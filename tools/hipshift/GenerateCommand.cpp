//===- GenerateCommand.cpp - hipshift generate ----------------------------===//

#include "InputFlags.h"
#include "Output/Generate.h"
#include "Report/Text.h"
#include "Support/NamedOutput.h"
#include "llvm/Support/FileSystem.h"

namespace hipshift {

namespace cl = llvm::cl;

static Error writeDependencies(StringRef Path, const Translation &T,
                               const Settings &Project) {
  std::vector<std::string> Read;
  for (const Translation::Item &I : T.items())
    Read.push_back(I.Entry.Path);
  if (!Project.Path.empty())
    Read.push_back(Project.Path);
  // Make has no escape for these, and would run what follows as a command.
  for (StringRef Name : Read)
    if (Name.find_first_of(";\n") != StringRef::npos)
      return llvm::createStringError(
          "a depfile cannot name '" + Name +
          "', which holds a semicolon or a line end; rename it");
  return writeNamedOutput(Path, dependencyRule(Path, Read));
}

ExitStatus runGenerate(Arguments Args) {
  cl::OptionCategory Category("generate");
  cl::cat In(Category);
  InputFlags Inputs(Category);
  cl::opt<std::string> Output("o", In, cl::Required, cl::value_desc("dir"),
                              cl::desc("Write /a/b.cu as DIR/a/b.cu"));
  cl::opt<std::string> Depfile(
      "depfile", In, cl::value_desc("file"),
      cl::desc("On success, write a Make rule from this file to those read"));
  cl::opt<bool> AllowErrors("allow-errors", In,
                            cl::desc("Succeed even if findings need a person"));
  if (!Inputs.parse(Args, "Translates sources, and the project's headers that "
                          "they include, as a step of a build."))
    return ExitStatus::CouldNotRun;
  if (Inputs.readsStandardInput() ||
      llvm::any_of(Inputs.Paths, [](StringRef Path) {
        return llvm::sys::fs::is_directory(Path);
      }))
    return fail(
        "name files; 'hipshift translate' takes folders and standard input");
  if (Output.empty() || llvm::sys::fs::equivalent(Output, "/"))
    return fail("-o must name a build folder");

  Expected<TranslationOptions> Options = Inputs.options();
  if (!Options)
    return fail(Options.takeError());
  Options->FollowIncludes = true;
  Expected<Translation> T = Inputs.translate(*Options);
  if (!T)
    return fail(T.takeError());

  printFindings(llvm::errs(), *T);
  std::vector<FileProblem> Problems = T->problems();
  if (Problems.empty())
    Problems = writeGenerated(*T, Output);
  for (const FileProblem &Problem : Problems)
    printProblem(llvm::errs(), Problem);
  if (!Problems.empty())
    return ExitStatus::CouldNotRun;
  if (!AllowErrors && reportsErrors(*T))
    return ExitStatus::NeedsPerson;
  if (Error Refusal = refuseSource("--depfile", Depfile))
    return fail(std::move(Refusal));
  if (!Depfile.empty())
    if (Error Failure = writeDependencies(Depfile, *T, Inputs.settings()))
      return fail(std::move(Failure));
  return ExitStatus::Done;
}

} // namespace hipshift
