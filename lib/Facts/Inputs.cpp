//===- Inputs.cpp - The files and flags that a parse is given -------------===//

#include "Facts/Inputs.h"
#include "Source/EmbeddedFile.h"

#include "llvm/ADT/StringExtras.h"
#include <map>

namespace hipshift {

ArrayRef<EmbeddedFile> preludeFiles();

/// Joins spaced chevrons, and turns the braces of `<<<{a, b}, c>>>` into
/// parentheses, which keeps a and b in the AST.
static std::unique_ptr<llvm::MemoryBuffer>
repairLaunches(const SyntaxFile &File) {
  if (File.launches().empty())
    return llvm::MemoryBuffer::getMemBuffer(File.source().text());
  std::string Text = File.source().text().str();
  auto Join = [&](TokenRange Chevrons) {
    for (const Token &T : Chevrons)
      Text.replace(T.Range.Begin, T.Range.size(), T.Range.size(), ' ');
    Text.replace(Chevrons[0].Range.Begin, 3, 3, Chevrons[0].Text.front());
  };
  for (const Launch &L : File.launches()) {
    Join(L.Open);
    Join(L.Close);
    for (TokenRange Item : L.Configuration.Items)
      if (!Item.empty() && Item.front().is("{") && Item.back().is("}")) {
        Text[Item.front().Range.Begin] = '(';
        Text[Item.back().Range.Begin] = ')';
      }
  }
  return llvm::MemoryBuffer::getMemBufferCopy(Text);
}

static bool preludeDeclares(StringRef Name) {
  auto IsWordByte = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  for (const EmbeddedFile &File : preludeFiles())
    for (size_t At = 0; (At = File.Text.find(Name, At + 1)) != StringRef::npos;)
      if (!IsWordByte(File.Text[At - 1]) &&
          !IsWordByte(File.Text[At + Name.size()]))
        return true;
  return false;
}

static std::string placeholderFor(const NameMapping &M) {
  switch (M.Kind) {
  case NameKind::Type:
    return ("struct " + M.Cuda + " : __opaque { using __opaque::__opaque; };\n")
        .str();
  case NameKind::Function: {
    // An ellipsis takes anything, and loses to any overload of the user's.
    StringRef Result = M.Library == "runtime"  ? "cudaError_t "
                       : M.Library == "driver" ? "CUresult "
                                               : "__opaque ";
    return (Result + M.Cuda + "(...);\n").str();
  }
  case NameKind::Enumerator:
  case NameKind::Macro:
    return ("enum { " + M.Cuda + " };\n").str();
  case NameKind::Field:
    break;
  }
  return "";
}

static std::string placeholders(const TranslationUnit &Unit,
                                const Mappings &Names) {
  std::map<StringRef, const NameMapping *> Used;
  for (const SyntaxFile *File : Unit.files())
    for (StringRef Name : File->names().keys())
      if (const NameMapping *M = Names.findName(Name))
        Used[Name] = M;
  std::string Text;
  for (auto [Name, M] : Used)
    if (!preludeDeclares(Name))
      Text += placeholderFor(*M);
  return Text;
}

ParseInputs prepareInputs(const TranslationUnit &Unit, const Mappings &Names,
                          const SyntaxFile &Main, bool ForDevice) {
  std::vector<std::string> Arguments{
      "-triple", "x86_64-unknown-linux-gnu", "-x", "cuda", "-std=gnu++20",
      "-nostdsysteminc", "-nobuiltininc", "-fgnuc-version=12", "-fexceptions",
      "-fcxx-exceptions",
      // A corrected typo would be a fact about another program.
      "-fno-spell-checking",
      // nvcc accepts these, so the code must stay in the AST.
      "-Wno-error=c++11-narrowing", "-Wno-error=register",
      "-Wno-non-pod-varargs", "-DCUDART_VERSION=12080", "-DCUDA_VERSION=12080"};
  Language Lang = Main.source().language();
  if (Lang != Language::C && Lang != Language::Cxx) {
    llvm::append_values(Arguments, "-D__CUDACC__", "-D__NVCC__",
                        "-D__CUDACC_VER_MAJOR__=12", "-D__CUDA_RUNTIME_H__",
                        "-D__DRIVER_TYPES_H__");
    if (ForDevice)
      Arguments.emplace_back("-D__CUDA_ARCH__=900");
  }
  for (StringRef Folder : Unit.includeFolders())
    Arguments.push_back(("-I" + Folder).str());

  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  auto Preinclude = [&](const Twine &Path,
                        std::unique_ptr<llvm::MemoryBuffer> Text) {
    Files->addFile(Path, 0, std::move(Text));
    llvm::append_values(Arguments, "-include", Path.str());
  };
  for (const EmbeddedFile &File : preludeFiles())
    Preinclude("/<hipshift>/" + File.Name,
               llvm::MemoryBuffer::getMemBuffer(File.Text));
  Preinclude(PlaceholdersPath,
             llvm::MemoryBuffer::getMemBufferCopy(placeholders(Unit, Names)));
  for (const SyntaxFile *File : Unit.files())
    Files->addFile(File->path(), 0, repairLaunches(*File));
  llvm::append_values(Arguments, "-include",
                      Unit.tree().commandLine().path().str(),
                      Main.path().str());
  return {&Main, Files, std::move(Arguments)};
}

} // namespace hipshift
