//===- Templates.cpp - Code that has a meaning only where it is used ------===//

#include "Syntax/Templates.h"
#include "Syntax/Keywords.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

SmallVector<const Token *> expansionsOf(ArrayRef<const Token *> Written,
                                        const SyntaxFile &File,
                                        const TranslationUnit &Unit) {
  llvm::SmallSetVector<StringRef, 8> Macros;
  auto AddMacroAround = [&](const Token &T, const SyntaxFile &In) {
    if (const Macro *M = In.macroOf(T))
      Macros.insert(M->Name->Text);
  };
  for (const Token *T : Written)
    if (T->InDirective)
      for (const SyntaxFile *In : Unit.files())
        if (holds(In->tokens(), *T))
          AddMacroAround(*T, *In);

  SmallVector<const Token *> Uses;
  for (size_t Next = 0; Next < Macros.size();) {
    StringRef Name = Macros[Next++];
    for (const SyntaxFile *In : Unit.files())
      for (const Token *Use : In->uses(Name))
        if (Use->InDirective)
          AddMacroAround(*Use, *In);
        else if (In == &File)
          Uses.push_back(Use);
  }
  return Uses;
}

/// Whether \p Keyword, a `template`, starts a list of parameters.
static bool hasParameters(const Token *Keyword) {
  return Keyword->next().is("<") && !Keyword->next(2).is(">");
}

/// Whether \p Keyword, an `auto`, is a parameter's type.
static bool isParameterType(const Token *Keyword) {
  const Token *Open = Keyword->enclosing();
  return Open && Open->is("(") && !Keyword->InDirective &&
         !isStatementKeyword(Open->previous());
}

/// From \p First to the end of the declaration that it starts.
static TokenRange declarationFrom(const Token &First, const SyntaxFile &File) {
  if (const Function *F = File.functionOf(First); F && holds(F->Head, First))
    return tokensFrom(*F->Head.begin(), *F->Last);
  const Token *T = First.is("auto") ? First.enclosing() : &First;
  while (T->What != Token::Kind::EndOfFile &&
         (T->InDirective || !T->isOneOf({";", "}"})))
    T = &T->afterGroup();
  // From a bracket that is never closed, the search may end before `auto`.
  return {&First, std::max(&First, T)};
}

std::vector<TokenRange> templatesIn(const SyntaxFile &File,
                                    const TranslationUnit &Unit) {
  SmallVector<const Token *> Starts, InMacros;
  for (const SyntaxFile *In : Unit.files())
    for (const Token *Keyword :
         llvm::make_filter_range(In->uses("template"), hasParameters))
      if (Keyword->InDirective)
        InMacros.push_back(Keyword);
      else if (In == &File)
        Starts.push_back(Keyword);
  llvm::append_range(Starts, expansionsOf(InMacros, File, Unit));
  llvm::copy_if(File.uses("auto"), std::back_inserter(Starts), isParameterType);
  llvm::sort(Starts);

  std::vector<TokenRange> Ranges;
  for (const Token *Start : Starts)
    if (Ranges.empty() || Ranges.back().end() <= Start)
      Ranges.push_back(declarationFrom(*Start, File));
  return Ranges;
}

bool mayInstantiate(const SyntaxFile &File, const TranslationUnit &Unit) {
  std::vector<TokenRange> Templates = templatesIn(File, Unit);
  return llvm::any_of(File.tokens(), [&](const Token &T) {
    if (T.InDirective || !T.isOneOf({"(", "template"}) || holds(Templates, T))
      return false;
    // A prototype calls nothing, unless it is a variable with arguments.
    const Function *Around = File.functionOf(T);
    return !Around || Around->Body || Around->Parameters != &T ||
           !T.next().isIdentifier() ||
           !(T.next(2).isIdentifier() || isBuiltinType(T.next()) ||
             isSpecifier(T.next()) || T.next(2).is("<"));
  });
}

bool holds(ArrayRef<TokenRange> Ranges, const Token &T) {
  const TokenRange *Next = llvm::partition_point(
      Ranges, [&](TokenRange Range) { return Range.end() <= &T; });
  return Next != Ranges.end() && holds(*Next, T);
}

} // namespace hipshift
