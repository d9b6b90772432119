//===- Outline.cpp - Namespaces, classes and functions --------------------===//

#include "Syntax/Outline.h"
#include "Syntax/Calls.h"
#include "Syntax/Keywords.h"
#include "Syntax/Statements.h"

namespace hipshift {

StringRef Function::qualifier() const {
  const Token *Colons = &Name->previous(Name->previous().is("~") ? 2 : 1);
  if (!Colons->is("::"))
    return "";
  const Token *Less = findOpeningAngle(Colons->previous());
  return (Less ? Less : Colons)->previous().Text;
}

namespace {

/// Reads declarations at namespace or class scope, one token group at a time.
class OutlineParser {
public:
  Outline run(TokenRange Tokens) {
    for (const Token *T = Tokens.begin(); T < Tokens.end(); ++T) {
      if (!T->InDirective)
        T = add(*T);
      else if (T->previous().is("#") && T->isOneOf({"else", "elif"}) &&
               Now.Parameters)
        Now = {}; // The next branch has a head of its own.
    }
    return std::move(Found);
  }

private:
  /// What has been seen of the declaration being read.
  struct Progress {
    const Token *First = nullptr;
    const Token *Name = nullptr;
    const Token *Parameters = nullptr;
    const Token *Keyword = nullptr; ///< namespace, struct, enum, ...
    const Token *ScopeName = nullptr;
    bool HasInitializer = false;
    bool AfterColon = false;
  };

  /// Returns the last token that it consumed.
  const Token *add(const Token &T) {
    if (!Now.First)
      Now.First = &T;
    if (T.is("{"))
      return addBrace(T);
    if (T.isOneOf({";", "}"}) ||
        (T.is(":") &&
         T.previous().isOneOf({"public", "protected", "private"}))) {
      if (T.is(";") && Now.Parameters)
        addFunction(nullptr, T);
      Now = {};
    } else if (T.is("template") && T.next().is("<")) {
      return endOfTemplateHead(T.next());
    } else if (T.is("operator")) {
      return addOperator(T);
    } else if (T.isOneOf({"namespace", "struct", "class", "union", "enum"})) {
      if (!Now.Keyword) // What came before was a macro with no semicolon.
        Now = {.First = Now.Parameters ? &T : Now.First, .Keyword = &T};
    } else if (isAssignment(T) || T.is("using") ||
               T.isOneOf({"return", "if", "else", "for", "while", "do"})) {
      // A file that is included into a body has statements at its top level.
      Now.HasInitializer = true;
    } else if (T.is(":")) {
      Now.AfterColon = true;
    } else if (T.isIdentifier() && !Now.AfterColon && !Now.HasInitializer) {
      return addName(T);
    }
    return &T.afterGroup() - 1;
  }

  const Token *addName(const Token &Name) {
    const Token *Last = &Name;
    if (const Token *Close = findClosingAngle(Name.next()))
      Last = Close;
    // A template's `kernel_@SIZE@(...)`
    while (Last->next().is("@") && Last->next(3).is("@"))
      Last += 3;
    const Token &Next = Last->next();
    if (!Next.is("(") || !Next.partner()) {
      if (!Name.is("final"))
        Now.ScopeName = &Name;
      if (Now.Keyword) // `struct ALIGNED(16) Name`
        Now.Parameters =
            Name.isOneOf({"const", "noexcept"}) ? Now.Parameters : nullptr;
      return Last;
    }
    // `T (*f)(...)` and `T (STDCALL *f)(...)` declare pointers.
    bool IsPointer = Next.next().is("*") ||
                     (Next.next(2).is("*") && Next.partner()->next().is("("));
    if (!isAttributeKeyword(Name) && !isBuiltinType(Name) && !IsPointer) {
      Now.Name = &Name;
      Now.Parameters = &Next;
    }
    return Next.partner();
  }

  const Token *addOperator(const Token &Keyword) {
    const Token *T = &Keyword.next(Keyword.next().is("(") ? 3 : 1);
    while (!T->isEnd() && !T->isOneOf({"(", ";"}))
      ++T;
    if (!T->isOpening())
      return &Keyword;
    Now.Name = &Keyword;
    Now.Parameters = T;
    return T->partner();
  }

  const Token *addBrace(const Token &Brace) {
    const Token &Last = Brace.afterGroup().previous();
    if (Now.Parameters && !Now.HasInitializer) {
      const Token &Before = Brace.previous();
      if (Now.AfterColon &&
          (Before.isIdentifier() || Before.isOneOf({">", ">>", ">>>"})))
        return &Last; // A member's initialiser.
      addFunction(&Brace, Last);
      Now = {};
      return &Last;
    }
    bool IsLinkage = Brace.previous().What == Token::Kind::String;
    if (!IsLinkage &&
        (!Now.Keyword || Now.Keyword->is("enum") || Now.HasInitializer)) {
      findLambdas(tokensFrom(Brace, Last));
      return &Last;
    }
    bool IsClass = !IsLinkage && !Now.Keyword->is("namespace");
    bool IsNamed = !IsLinkage && Now.ScopeName;
    if (Brace.partner())
      Found.Scopes.push_back(
          {IsClass ? Scope::Kind::Class : Scope::Kind::Namespace,
           IsNamed ? Now.ScopeName->Text : "", &Brace});
    Now = {};
    return &Brace;
  }

  void addFunction(const Token *Body, const Token &Last) {
    Found.Functions.push_back(
        {Now.Name, tokensFrom(*Now.First, *Now.Parameters->partner()),
         Now.Parameters, Body, &Last});
    if (Body)
      findLambdas(tokensFrom(*Body, Last));
  }

  void findLambdas(TokenRange Tokens) {
    for (const Token &T : Tokens) {
      if (!T.is("[") || T.next().is("[") || !T.afterGroup().isIdentifier() ||
          !T.previous().isOneOf({"=", "(", ",", "return", "{"}))
        continue;
      const Token *Next = &T.afterGroup();
      while (Next->isIdentifier())
        ++Next;
      const Token *Parameters = Next->is("(") ? Next : nullptr;
      const Token *Body = Next;
      while (!Body->isEnd() && !Body->isOneOf({"{", ";"}))
        Body = &Body->afterGroup();
      if (Body->isOpening())
        Found.AnnotatedLambdas.push_back(
            {&T, {&T, Body}, Parameters, Body, Body->partner()});
    }
  }

  Outline Found;
  Progress Now;
};

} // namespace

Outline parseOutline(TokenRange Tokens) { return OutlineParser().run(Tokens); }

} // namespace hipshift
