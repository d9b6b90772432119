//===- Inputs.cpp - The files and flags that a parse is given -------------===//

#include "Facts/Inputs.h"
#include "Facts/Prelude.h"
#include "Facts/Slice.h"
#include <map>

namespace hipshift {

/// Joins spaced chevrons, and turns the braces of `<<<{a, b}, c>>>` into
/// parentheses, which keeps a and b in the AST.
static void repairLaunches(const SyntaxFile &File, char *Text) {
  auto Join = [&](TokenRange Chevrons) {
    for (const Token &T : Chevrons)
      std::fill_n(Text + T.Range.Begin, T.Range.size(), ' ');
    std::fill_n(Text + Chevrons[0].Range.Begin, 3, Chevrons[0].Text.front());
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
}

static std::unique_ptr<llvm::MemoryBuffer> textOf(const SyntaxFile &File,
                                                  const Slice &Kept) {
  StringRef Original = File.source().text();
  auto Buffer =
      llvm::WritableMemoryBuffer::getNewUninitMemBuffer(Original.size());
  char *Text = Buffer->getBufferStart();
  llvm::copy(Original, Text);
  repairLaunches(File, Text);
  for (Span Gap : Kept.gapsIn(File))
    for (char &C : llvm::MutableArrayRef(Text + Gap.Begin, Gap.size()))
      C = C == '\n' ? '\n' : ' ';
  return Buffer;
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

static std::string placeholders(const Slice &Kept, const Mappings &Names) {
  std::map<StringRef, const NameMapping *> Used;
  for (StringRef Name : Kept.names())
    if (const NameMapping *M = Names.findName(Name))
      Used[Name] = M;
  std::string Text;
  for (auto [Name, M] : Used)
    if (prelude().uses(Name).empty())
      Text += placeholderFor(*M);
  return Text;
}

ParseInputs prepareInputs(const TranslationUnit &Unit, const Slice &Kept,
                          const Mappings &Names, const SyntaxFile &Main,
                          bool ForDevice) {
  SmallVector<StringRef> Defines{"CUDART_VERSION=12080", "CUDA_VERSION=12080"};
  Language Lang = Main.source().language();
  if (Lang != Language::C && Lang != Language::Cxx) {
    llvm::append_values(Defines, "__CUDACC__", "__NVCC__",
                        "__CUDACC_VER_MAJOR__=12", "__CUDA_RUNTIME_H__",
                        "__DRIVER_TYPES_H__");
    if (ForDevice)
      Defines.push_back("__CUDA_ARCH__=900");
  }

  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Files->addFile(prelude().path(), 0, textOf(prelude(), Kept));
  Files->addFile(
      PlaceholdersPath, 0,
      llvm::MemoryBuffer::getMemBufferCopy(placeholders(Kept, Names)));
  for (const SyntaxFile *File : Unit.files())
    Files->addFile(File->path(), 0, textOf(*File, Kept));
  return {&Main,
          Files,
          {prelude().path().str(), PlaceholdersPath.str(),
           Unit.tree().commandLine().path().str()},
          Defines,
          Unit.includeFolders()};
}

} // namespace hipshift
