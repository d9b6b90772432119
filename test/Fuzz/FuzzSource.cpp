//===- FuzzSource.cpp - Fuzzes calls, launches, directives and outlines ---===//

#include "Fuzz.h"
#include "Syntax/Constants.h"
#include "Syntax/Ownership.h"
#include "Syntax/Structure.h"

namespace hipshift {

void fuzz(StringRef Text) {
  SyntaxFile File(SourceFile("/fuzz.cu", Text.str()));
  if (llvm::errorToBool(checkStructure(File)))
    return;
  for (const Token &T : File.tokens()) {
    findOpeningAngle(T);
    if (!T.isIdentifier())
      continue;
    isDeclaration(T, File);
    require(&startOfPostfix(T) <= &T);
    if (std::optional<Call> C = parseCall(T))
      for (TokenRange Argument : C->Arguments) {
        require(Argument.empty() || C->span().contains(spanOf(Argument)));
        evaluate(Argument);
      }
  }
  for (const Launch &L : File.launches())
    require(L.Open.end() <= L.Close.begin());
}

} // namespace hipshift
