//===- Guards.cpp - Hiding code from AMD's compiler -----------------------===//

#include "RuleKit/Guards.h"

namespace hipshift {

bool canGuard(TokenRange Tokens) {
  return llvm::none_of(Tokens, [](const Token &T) { return T.InDirective; });
}

Fix guard(const SyntaxFile &File, TokenRange Tokens, const Twine &Opening) {
  const SourceFile &Source = File.source();
  auto [Begin, End] = spanOf(Tokens);
  Fix Remedy;
  unsigned LineBegin = Source.lineAt(Begin).Begin;
  if (Source.text({LineBegin, Begin}).trim().empty())
    Remedy.insert(LineBegin, Opening + "\n");
  else
    Remedy.insert(Begin, "\n" + Opening + "\n");

  StringRef Rest = Source.text({End, Source.lineAt(End - 1).End}).rtrim("\r\n");
  if (Rest.trim().empty() ||
      (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\")))
    return Remedy.insert(End + Rest.size(), "\n#endif");
  return Remedy.insert(End, "\n#endif\n");
}

} // namespace hipshift
