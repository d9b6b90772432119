//===- AsmStatement.cpp - GNU asm statements, on tokens -------------------===//

#include "Rules/Ptx/Detail/AsmStatement.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift::rules {

static constexpr StringLiteral Keywords[] = {"asm", "__asm", "__asm__"};

static const Token &skipQualifiers(const Token &Keyword) {
  const Token *T = &Keyword.next();
  while (T->isOneOf(
      {"volatile", "__volatile", "__volatile__", "inline", "__inline__"}))
    ++T;
  return *T;
}

/// Whether \p M is `asm volatile`, or passes its arguments straight to that.
static bool isAlias(const Macro &M) {
  if (M.Body.empty() || !llvm::is_contained(Keywords, M.Body.front().Text))
    return false;
  const Token &Open = skipQualifiers(M.Body.front());
  if (!M.IsFunctionLike)
    return Open.isEnd();
  return Open.is("(") && Open.partner() == &Open.next(2) &&
         M.hasParameter(Open.next().Text) && Open.next(3).isEnd();
}

static llvm::SmallSetVector<StringRef, 4>
findSpellings(const TranslationUnit &Unit) {
  llvm::SmallSetVector<StringRef, 4> Spellings(std::begin(Keywords),
                                               std::end(Keywords));
  for (const SyntaxFile *File : Unit.files())
    for (StringRef Keyword : Keywords)
      for (const Token *Use : File->uses(Keyword))
        if (const Macro *M = File->macroOf(*Use); M && isAlias(*M))
          Spellings.insert(M->Name->Text);
  return Spellings;
}

/// nvcc does not insist on the commas between operands.
static void parseOperands(TokenRange Section, AsmStatement &Asm) {
  for (const Token *T = Section.begin(); T < Section.end();) {
    AsmOperand Operand;
    if (T->is("[") && T->isOpening()) {
      Operand.Name = T->next().Text;
      T = &T->afterGroup();
    }
    const Token *Open = std::find_if(
        T, Section.end(), [](const Token &C) { return C.isOneOf({"(", ","}); });
    if (Open == Section.end() || Open == T || !Open->isOpening() ||
        contentsOf(*Open).empty()) {
      Asm.IsLegible = false;
      return;
    }
    Operand.Constraint = {T, Open};
    Operand.Expression = contentsOf(*Open);
    Asm.Operands.push_back(Operand);
    T = &Open->afterGroup();
    T += T->is(",");
  }
}

static AsmStatement parseStatement(const Token &Keyword, const Token &Open) {
  AsmStatement Asm{tokensFrom(Keyword, *Open.partner())};
  SmallVector<TokenRange, 4> Sections;
  const Token *Start = &Open.next();
  for (const Token *T = Start; T < Open.partner(); T = &T->afterGroup()) {
    if (!T->isOneOf({":", "::"}))
      continue;
    Sections.emplace_back(Start, T);
    Sections.append(T->Text.size() - 1, {});
    Start = &T->next();
  }
  Sections.emplace_back(Start, Open.partner());
  Sections.resize(3);

  Asm.Template = Sections[0];
  Asm.IsLegible = llvm::all_of(Asm.Tokens, [&](const Token &T) {
    return T.InDirective == Keyword.InDirective;
  });
  if (Asm.IsLegible) {
    parseOperands(Sections[1], Asm);
    parseOperands(Sections[2], Asm);
  }
  return Asm;
}

std::vector<AsmStatement> findAsmStatements(const TranslationUnit &Unit) {
  std::vector<AsmStatement> Found;
  for (StringRef Spelling : findSpellings(Unit)) {
    for (const Token *Keyword : Unit.file().uses(Spelling)) {
      const Token &Open = skipQualifiers(*Keyword);
      const Macro *Around = Unit.file().macroOf(*Keyword);
      bool IsTranslated = Keyword->enclosing() &&
                          Keyword->enclosing()->previous().is("HIPSHIFT_PTX");
      if (Open.is("(") && Open.isOpening() && !IsTranslated &&
          !(Around && isAlias(*Around)))
        Found.push_back(parseStatement(*Keyword, Open));
    }
  }
  llvm::sort(Found, [](const AsmStatement &A, const AsmStatement &B) {
    return A.Tokens.begin() < B.Tokens.begin();
  });
  return Found;
}

} // namespace hipshift::rules
