//===- TorchBuild.cpp - What PyTorch's build does to sources --------------===//

#include "Verify/TorchBuild.h"
#include "Build/BuildFiles.h"
#include "Build/PythonCalls.h"
#include "RuleKit/LaneSites.h"
#include "Support/EmbeddedFile.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace json = llvm::json;

/// torch_step.py in this folder.
ArrayRef<EmbeddedFile> torchStepScript();

TorchBuild::TorchBuild(const Translation &T) : T(T) {
  for (const auto &[Entry, Result] : T.items()) {
    if (Entry.What != TreeEntry::Kind::Other || Entry.isSkipped() ||
        !mayBeBuildFile(Entry.Path))
      continue;
    const std::string Text =
        Result ? Result->text()
               : llvm::expectedToOptional(readFile(Entry.Path)).value_or("");
    if (!StringRef(Entry.Path).ends_with(".py"))
      OtherBuilds += Text;
    else if (StringRef(Text).contains("cpp_extension"))
      readScript(Text);
  }
}

/// Takes the flags that decide what compiles. One under an `if` may be for
/// another system, but an -U only ever undoes a macro of PyTorch's.
void TorchBuild::readScript(StringRef Text) {
  const std::vector<PythonToken> Tokens = lexPython(Text);
  if (findBuilderCalls(Tokens).empty())
    return;
  HasScript = true;
  for (auto [Index, Token] : llvm::enumerate(Tokens)) {
    const char *Start = Tokens[Token.Statement].Spelling.data();
    const bool IsAlways = Start == Text.data() || Start[-1] == '\n';
    std::string Flag = Token.Content.str();
    if (Flag == "-D" && Index + 2 < Tokens.size() && Tokens[Index + 1].is(","))
      Flag += Tokens[Index + 2].Content;
    const StringRef Word = Flag;
    if (Word.size() > 2 && Word.find_first_of(" {%\\") == StringRef::npos &&
        !Word.ends_with("=") &&
        (Word.starts_with("-U") || Word.starts_with("-std=c++2") ||
         (IsAlways && Word.starts_with("-D"))))
      ScriptFlags.push_back(Flag);
  }
}

bool TorchBuild::builds(const SyntaxFile &Source) const {
  for (const SyntaxFile *File : T.tree().reachableFrom(Source))
    for (const Include &I : File->directives().Includes)
      if (warp::isTorchHeader(I.path()))
        return true;
  return HasScript && !StringRef(OtherBuilds)
                           .contains(llvm::sys::path::filename(Source.path()));
}

Error TorchBuild::hipify(StringRef Mirror, ArrayRef<std::string> Sources,
                         ArrayRef<std::string> IncludeFolders) {
  const std::optional<std::string> Python = findExecutable("python3");
  if (!Python)
    return llvm::createStringError("there is no python3 on PATH");
  Command Words = {*Python, "-c", torchStepScript().front().Text.str(),
                   Mirror.str()};
  llvm::append_range(Words, Sources);
  for (const std::string &Folder : IncludeFolders)
    Words.push_back("-I" + Folder);
  // Python imports from the folder that it runs in, so that is no project's.
  const ProcessResult Result =
      runProcess(Words, {.Directory = "/", .Seconds = 600});
  if (!Result.succeeded())
    return llvm::createStringError(
        *Python + " says: " +
        StringRef("\n" + Result.Errors).rtrim().rsplit('\n').second);

  Expected<json::Value> Answer = parseJson(Result.Output);
  if (!Answer)
    return Answer.takeError();
  json::Path::Root Errors;
  json::ObjectMapper Fields(*Answer, Errors);
  if (!Fields || !Fields.map("flags", TorchFlags) ||
      !Fields.map("files", Hipified))
    return Errors.getError();
  return Error::success();
}

std::string TorchBuild::hipified(const std::string &Source) const {
  const auto Found = Hipified.find(Source);
  return Found == Hipified.end() ? Source : Found->second;
}

Command TorchBuild::flags(bool ForGpu) const {
  Command Words = {"-DUSE_ROCM=1", "-DHIPBLAS_V2",
                   "-DTORCH_API_INCLUDE_EXTENSION_H",
                   "-DTORCH_EXTENSION_NAME=extension"};
  if (ForGpu)
    llvm::append_values(Words, "-DCUDA_HAS_FP16=1",
                        "-D__HIP_NO_HALF_OPERATORS__=1",
                        "-D__HIP_NO_HALF_CONVERSIONS__=1");
  llvm::append_range(Words, TorchFlags);
  llvm::append_range(Words, ScriptFlags);
  return Words;
}

} // namespace hipshift
