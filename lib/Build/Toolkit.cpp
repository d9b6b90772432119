//===- Toolkit.cpp - The CUDA toolkit's libraries and folders -------------===//

#include "Build/Toolkit.h"
#include "Build/FlagTable.h"

namespace hipshift {

std::string Library::unsupportedMessage(StringRef Spelling) const {
  return ("ROCm has no counterpart of '" + Spelling + "'; " + Advice).str();
}

const Library *findLibrary(StringRef Name) {
  Name.consume_back("_nocallback");
  Name.consume_back("_static");
  for (const Library &L : flagTable().Libraries)
    if (StringRef Stem = L.Cuda;
        Stem.consume_back("*") ? Name.starts_with(Stem) : Name == Stem)
      return &L;
  return nullptr;
}

static bool isVersionCharacter(char C) { return llvm::isDigit(C) || C == '.'; }

/// A mention of a library's file, such as "libcudart.so.12".
static void translateLibraryFile(StringRef Word, Rewrite &Changes) {
  size_t At = Word.rfind("lib");
  if (At == StringRef::npos || (At && isNameCharacter(Word[At - 1])))
    return;
  StringRef Name = Word.drop_front(At + 3).split('.').first;
  StringRef Rest = Word.drop_front(At + 3 + Name.size());
  const Library *Found = findLibrary(Name);
  if (!Found || Name == "toolkit" ||
      !(Rest.consume_front(".so") || Rest.consume_front(".a")))
    return;
  Rest = Rest.drop_while(isVersionCharacter);
  StringRef File = Word.drop_front(At).drop_back(Rest.size());
  if (!Found->Advice.empty())
    Changes.report(Severity::Error, File, Found->unsupportedMessage(File));
  else if (Found->Hip.empty())
    Changes.report(Severity::Warning, File,
                   "HIP needs no '" + File + "'; remove it");
  else
    Changes.replace(File, "lib" + Found->Hip + ".so");
}

static StringRef programName(StringRef Word) {
  Word = Word.trim("\"'");
  Word.consume_back(".exe");
  return Word.substr(Word.rfind('/') + 1);
}

bool isNvccPath(StringRef Word) { return programName(Word) == "nvcc"; }

void reportNvidiaTool(StringRef Word, Rewrite &Changes) {
  StringRef Name = programName(Word);
  std::string Message = ("a ROCm machine has no '" + Name +
                         "'; check that the AMD build does without it")
                            .str();
  if (Name == "__nvcc_device_query" || Name == "nvidia-smi")
    Changes.needNvcc(Severity::Warning, Word, Message);
  else if (llvm::is_contained({"bin2c", "compute-sanitizer", "cuda-gdb",
                               "cuda-memcheck", "cuobjdump", "fatbinary", "ncu",
                               "nsys", "nvdisasm", "nvlink", "nvprof",
                               "nvprune", "ptxas"},
                              Name))
    Changes.report(Severity::Warning, Word, Message);
}

StringRef findToolkitPath(StringRef Word) {
  for (StringRef Path : {"/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda"}) {
    size_t At = Word.find(Path);
    if (At == StringRef::npos)
      continue;
    StringRef Rest = Word.drop_front(At + Path.size());
    if (Rest.consume_front("-"))
      Rest = Rest.drop_until(
          [](char C) { return StringRef("/\" ;:").contains(C); });
    Rest = Rest.drop_while(isVersionCharacter);
    if (Rest.empty() || !isNameCharacter(Rest.front()))
      return Word.drop_front(At).drop_back(Rest.size());
  }
  return {};
}

SmallVector<StringRef> findToolkitPaths(StringRef Text) {
  SmallVector<StringRef> Paths;
  for (StringRef Path; !(Path = findToolkitPath(Text)).empty();) {
    // A version ends with the line, or with the call that the path stands in.
    int Depth = 0;
    Path = Path.take_until([&](char C) {
      Depth += (C == '(') - (C == ')');
      return Depth < 0 || StringRef(",'\\\t\r\n>").contains(C);
    });
    StringRef Before = textBefore(Path, Text);
    Text = Text.drop_front(Before.size() + Path.size());
    if (!Before.ends_with(")") && !Before.ends_with("}") &&
        !Text.starts_with("/samples") && !Text.starts_with("/extras"))
      Paths.push_back(Path);
  }
  return Paths;
}

bool isToolkitVariable(StringRef Variable) {
  if (!Variable.consume_front_insensitive("cuda"))
    return false;
  std::string Rest = Variable.upper();
  llvm::erase(Rest, '_');
  return llvm::is_contained({"PATH", "HOME", "ROOT", "DIR", "ROOTDIR",
                             "INSTALLPATH", "INSTALLDIR", "TOOLKIT",
                             "TOOLKITPATH", "TOOLKITROOT", "TOOLKITROOTDIR"},
                            StringRef(Rest));
}

bool mayBeToolkit(StringRef Value) {
  Value = Value.trim(" \t\"");
  return Value.empty() || Value.starts_with("/") || Value.contains(':') ||
         Value.contains("ENV{") || Value.contains_insensitive("nvcc") ||
         Value.contains("/local/cuda") || Value.contains("CUDA_COMPILER") ||
         llvm::any_of(namesIn(Value), isToolkitVariable);
}

void moveToRocm(StringRef Text, StringRef Toolkit, StringRef Rocm,
                Rewrite &Changes) {
  StringRef Whole = Text.drop_front(textBefore(Toolkit, Text).size());
  StringRef Rest = Whole.drop_front(Toolkit.size());
  if (Rest.consume_front("/targets/"))
    Rest = Rest.drop_until([](char C) { return C == '/'; });
  StringRef Folder = Rest.starts_with("/")
                         ? Rest.ltrim('/').take_while(isNameCharacter)
                         : StringRef();
  if (Folder == "include" || Folder == "lib" || Folder == "lib64") {
    Rest = Rest.ltrim('/').drop_front(Folder.size());
    Rest.consume_front(Folder == "include" ? "/cccl" : "/stubs");
    Changes.replace(Whole.drop_back(Rest.size()),
                    Rocm + (Folder == "include" ? "/include" : "/lib"));
    return;
  }
  if (Folder == "samples" || Folder == "extras" || Folder == "nvvm")
    Changes.report(Severity::Warning, Folder,
                   "ROCm has no '" + Folder +
                       "' folder; copy what is used from it into the project");
  Changes.replace(Toolkit, Rocm);
}

bool translateToolkitPaths(StringRef Text, StringRef Rocm, Rewrite &Changes) {
  bool FoundAny = false;
  for (StringRef Word : llvm::split(Text, ' ')) {
    translateLibraryFile(Word, Changes);
    for (StringRef Path; !(Path = findToolkitPath(Word)).empty();) {
      if (!Changes.touches(Changes.spanOf(Path)))
        moveToRocm(Word, Path, Rocm, Changes);
      Word = Word.drop_front(textBefore(Path, Word).size() + Path.size());
      FoundAny = true;
    }
  }
  return FoundAny;
}

} // namespace hipshift
