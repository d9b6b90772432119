//===- Programs.cpp - Which files may be linked together ------------------===//

#include "Rules/Runtime/Detail/Programs.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {

static bool definesMain(const SyntaxFile &File) {
  return llvm::any_of(File.uses("main"), [&](const Token *Name) {
    const Function *F = File.functionOf(*Name);
    return F && F->Name == Name && F->Body;
  });
}

/// Whether one of \p Others mentions a function that \p Files only declare.
static bool needsAny(ArrayRef<const SyntaxFile *> Files,
                     ArrayRef<const SyntaxFile *> Others) {
  if (Others.empty())
    return false;
  llvm::StringSet<> Declared, Defined;
  for (const SyntaxFile *File : Files)
    for (const Function &F : File->outline().Functions)
      (F.Body ? Defined : Declared).insert(F.Name->Text);
  return llvm::any_of(Declared.keys(), [&](StringRef Name) {
    return !Defined.contains(Name) &&
           llvm::any_of(Others, [&](const SyntaxFile *Other) {
             return !Other->uses(Name).empty();
           });
  });
}

std::vector<std::vector<const SyntaxFile *>>
findPrograms(const SourceTree &Tree) {
  SmallVector<const SyntaxFile *> Mains, Parts;
  for (const SyntaxFile *File : Tree.inputs())
    if (File->source().language() != Language::Header ||
        Tree.includers(*File).empty())
      (definesMain(*File) ? Mains : Parts).push_back(File);

  llvm::SetVector<const SyntaxFile *> Rest;
  for (const SyntaxFile *Part : Parts)
    Rest.insert_range(Tree.reachableFrom(*Part));
  std::vector<std::vector<const SyntaxFile *>> Programs;
  for (const SyntaxFile *Main : Mains) {
    const SmallVector<const SyntaxFile *> Files = Tree.reachableFrom(*Main);
    if (needsAny(Files, Parts))
      Rest.insert_range(Files);
    else
      Programs.emplace_back(Files.begin(), Files.end());
  }
  Programs.emplace_back(Rest.begin(), Rest.end());
  return Programs;
}

} // namespace hipshift
