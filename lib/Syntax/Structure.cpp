//===- Structure.cpp - Whether a file is fit for the rules ----------------===//

#include "Syntax/Structure.h"

namespace hipshift {

static unsigned lineOf(const Token &T, const SyntaxFile &File) {
  return File.source().position(T.Range.Begin).Line;
}

static Error tooDeep(StringRef What, const Token &At, const SyntaxFile &File) {
  return llvm::createStringError(What + " nest deeper than the limit of " +
                                 Twine(DeepestNesting) + " on line " +
                                 Twine(lineOf(At, File)) + "; exclude it");
}

Error checkStructure(const SyntaxFile &File) {
  if (const Token *Stray = File.directives().Unbalanced)
    return llvm::createStringError(
        "the #" + Stray->Text + " on line " + Twine(lineOf(*Stray, File)) +
        " has no matching " +
        (Stray->Text.starts_with("if") ? "#endif" : "#if or #endif"));

  std::vector<unsigned> Depths;
  for (const Branch &B : File.directives().Branches)
    if (Depths.emplace_back(B.Parent < 0 ? 1 : Depths[B.Parent] + 1) >
        DeepestNesting)
      return tooDeep("conditionals", *B.Name, File);

  for (const Token &T : File.tokens()) {
    if (T.ToEnclosing != -1) // Only a bracket's first token is deeper.
      continue;
    unsigned Depth = 0;
    for (const Token *Around = T.enclosing(); Around;
         Around = Around->enclosing())
      if (++Depth > DeepestNesting)
        return tooDeep("brackets", T, File);
  }
  return Error::success();
}

} // namespace hipshift
