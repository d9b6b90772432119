//===- Directives.cpp - Includes, macros and conditionals -----------------===//

#include "Syntax/Directives.h"
#include "Syntax/Vendors.h"

namespace hipshift {

static Macro parseMacro(TokenRange Arguments) {
  const Token &Name = Arguments.front(), &Next = Name.next();
  if (Next.is("(") && Next.partner() && Next.Range.Begin == Name.Range.End)
    return {
        &Name, true, contentsOf(Next), {Next.partner() + 1, Arguments.end()}};
  return {&Name, false, {}, Arguments.drop_front()};
}

/// The macro in `#ifndef X` or `#if !defined(X)`.
static StringRef guardMacro(const Directive &If) {
  TokenRange Test = If.Arguments;
  if (If.Name->is("ifndef") && Test.size() == 1)
    return Test[0].Text;
  if (Test.size() < 3 || !Test[0].is("!") || !Test[1].is("defined"))
    return "";
  return Test.size() == 3 ? Test[2].Text : Test.size() == 5 ? Test[3].Text : "";
}

static void markIncludeGuard(Directives &Found) {
  if (Found.Conditionals.empty() || Found.Unbalanced)
    return;
  const Conditional &Outer = Found.Conditionals.front();
  Branch &Only = Found.Branches.front();
  StringRef Guard = guardMacro(Only);
  auto Definition = llvm::find_if(Found.Macros, [&](const Macro &M) {
    return M.Name->is(Guard) && M.Name->Branch == 0;
  });
  if (Outer.Branches.size() != 1 || Definition == Found.Macros.end())
    return;
  // `#ifndef N`, `#define N 4`, `#endif` only sets a default.
  bool GuardsNothing = Definition->Name == &Only.end().next(3) &&
                       Definition->Body.end() + 1 == &Outer.End.hash();
  bool CodeComesFirst = !Only.hash().previous().isEnd();
  const Token *After = &Outer.End.end();
  while (After->InDirective)
    ++After;
  Only.IsOptional = GuardsNothing || CodeComesFirst || !After->isEnd();
}

namespace {

class ConditionalParser {
public:
  explicit ConditionalParser(Directives &Found) : Found(Found) {}

  int current() const { return Current; }

  /// Returns the branch that \p D itself belongs to.
  int add(const Directive &D) {
    int Outer = Current, Index = Found.Conditionals.size();
    bool Ends = D.Name->is("endif");
    if (D.Name->isOneOf({"if", "ifdef", "ifndef"})) {
      Found.Conditionals.emplace_back();
    } else if (!Ends &&
               !D.Name->isOneOf({"elif", "elifdef", "elifndef", "else"})) {
      return Current;
    } else if (Current < 0) {
      Found.Unbalanced = Found.Unbalanced ? Found.Unbalanced : D.Name;
      return Current;
    } else {
      Branch &Closed = Found.Branches[Current];
      Closed.Body.End = D.hash().Range.Begin;
      Outer = Closed.Parent;
      Index = Closed.Conditional;
    }

    if (Ends) {
      Found.Conditionals[Index].End = D;
      return Current = Outer;
    }
    Current = Found.Branches.size();
    Found.Conditionals[Index].Branches.push_back(Current);
    Found.Branches.push_back({D, {D.span().End, ~0U}, Index, Outer});
    return Outer;
  }

private:
  Directives &Found;
  int Current = -1;
};

} // namespace

Directives parseDirectives(llvm::MutableArrayRef<Token> Tokens) {
  Directives Found;
  ConditionalParser Conditionals(Found);
  for (Token *T = Tokens.begin(); T != Tokens.end();) {
    if (!T->InDirective) {
      T++->Branch = Conditionals.current();
      continue;
    }
    Token *End = T;
    while (!End->isEnd())
      ++End;
    Directive D{T + 1, {std::min(T + 2, End), End}};
    int Branch = Conditionals.add(D);
    while (T <= End)
      T++->Branch = Branch;

    Found.All.push_back(D);
    if (D.Arguments.empty())
      continue;
    if (D.Arguments.front().What == Token::Kind::HeaderName)
      Found.Includes.push_back({D});
    else if (D.Name->is("define"))
      Found.Macros.push_back(parseMacro(D.Arguments));
  }
  if (Conditionals.current() >= 0 && !Found.Unbalanced)
    Found.Unbalanced = Found.Branches[Conditionals.current()].Name;
  markIncludeGuard(Found);
  assignPlatforms(Found);
  return Found;
}

} // namespace hipshift
