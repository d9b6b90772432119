//===- AmdCode.cpp - What a project wrote for AMD -------------------------===//

#include "RuleKit/AmdCode.h"

namespace hipshift {

bool Platforms::isHip(const SyntaxFile &File) {
  const auto [Known, IsNew] = IsHip.try_emplace(&File);
  if (!IsNew)
    return Known->second;
  // The engine classifies only the inputs.
  return Known->second =
             Tree.isInput(File.path())
                 ? Hip.Paths.contains(File.path())
                 : llvm::any_of(File.directives().Includes,
                                [&](const Include &I) {
                                  return I.path().starts_with("hip/") &&
                                         !File.branchOf(I.header());
                                });
}

Platform Platforms::ofIncludes(const SyntaxFile &File) {
  // The first value ends a cycle of includes.
  const auto [Known, IsNew] = ByPath.try_emplace(File.path(), Platform::Both);
  if (!IsNew)
    return Known->second;
  std::optional<Platform> Agreed;
  for (const SyntaxFile *Includer : Tree.includers(File))
    for (const Include &I : Includer->directives().Includes) {
      const SyntaxFile *Header = Tree.resolve(*Includer, I);
      if (!Header || Header->path() != File.path())
        continue;
      Platform Here = Includer->platformOf(I.header());
      if (Here == Platform::Both)
        Here = ofIncludes(*Includer);
      if (Here == Platform::Both || (Agreed && Agreed != Here))
        return Platform::Both;
      Agreed = Here;
    }
  return ByPath[File.path()] = Agreed.value_or(Platform::Both);
}

Platform Platforms::of(const Token &T, const SyntaxFile &File) {
  if (const Platform Own = File.platformOf(T); Own != Platform::Both)
    return Own;
  return isHip(File) ? Platform::AmdOnly : ofIncludes(File);
}

bool Platforms::isStandaloneHip(const SyntaxFile &File) {
  return isHip(File) && ofIncludes(File) != Platform::AmdOnly;
}

bool isUnderTestOf(const Token &T, const SyntaxFile &File,
                   ArrayRef<StringRef> Parts) {
  const auto HasPart = [&](const Token &Name) {
    return llvm::any_of(Parts, [&](StringRef Part) {
      return Name.Text.contains_insensitive(Part);
    });
  };
  for (const Branch *B = File.branchOf(T); B; B = File.branchOf(*B->Name))
    for (const int Index : File.conditionalOf(*B).Branches)
      if (llvm::any_of(File.directives().Branches[Index].Arguments, HasPart))
        return true;
  return false;
}

} // namespace hipshift
