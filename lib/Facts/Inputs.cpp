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
  std::vector<std::string> Arguments{
      "-triple", "x86_64-unknown-linux-gnu", "-x", "cuda", "-std=gnu++20",
      "-nostdsysteminc", "-nobuiltininc", "-fgnuc-version=12", "-fexceptions",
      "-fcxx-exceptions",
      // A corrected typo would be a fact about another program.
      "-fno-spell-checking",
      // Nobody reads these, and they take analyses of their own.
      "-Wno-return-type", "-Wno-format",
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
  Preinclude(prelude().path(), textOf(prelude(), Kept));
  Preinclude(PlaceholdersPath,
             llvm::MemoryBuffer::getMemBufferCopy(placeholders(Kept, Names)));
  for (const SyntaxFile *File : Unit.files())
    Files->addFile(File->path(), 0, textOf(*File, Kept));
  llvm::append_values(Arguments, "-include",
                      Unit.tree().commandLine().path().str(),
                      Main.path().str());
  return {&Main, Files, std::move(Arguments)};
}

} // namespace hipshift
