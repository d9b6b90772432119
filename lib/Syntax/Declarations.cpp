//===- Declarations.cpp - What a token declares ---------------------------===//

#include "Syntax/Declarations.h"
#include "Syntax/Keywords.h"
#include "Syntax/Statements.h"

namespace hipshift {

using Kind = Declaration::Kind;

/// Bounds each scan within a statement, so that long tables take linear time.
constexpr int LongestScan = 400;

static bool looksLikeMacro(const Token &T) {
  return T.isIdentifier() && T.Text.size() > 1 && T.Text == T.Text.upper();
}

static bool isClassKey(const Token &T) {
  return T.isOneOf({"struct", "class", "union", "enum"});
}

static bool isTypeWord(const Token &T) {
  return T.isIdentifier() && !isStatementKeyword(T) &&
         !T.isOneOf({"public", "protected", "private", "requires"});
}

/// The previous token, or the first of the group that it closes.
static const Token &beforeGroup(const Token &T) {
  return T.previous(1 - std::min(T.previous().ToPartner, 0));
}

/// The first token of the statement around \p T, within the same brackets.
static const Token &startOfStatement(const Token &T) {
  const Token *First = &T;
  for (int Step = 0; Step < LongestScan; ++Step) {
    const Token &Before = First->previous();
    if (&Before == T.enclosing() || Before.isEnd() || Before.is(";") ||
        (Before.is("}") && !First->is(",")) ||
        (Before.InDirective && Before.previous().is("define")))
      break;
    First = &beforeGroup(*First);
  }
  return *First;
}

/// The `struct` or `enum` whose definition \p Brace opens, or null.
static const Token *classKeyOf(const Token &Brace) {
  const Token *Key = nullptr;
  for (const Token *T = &startOfStatement(Brace); T < &Brace;
       T = &T->afterGroup()) {
    if (T->is("template") && T->next().is("<"))
      T = endOfTemplateHead(T->next());
    else if (T->is("=") || (T->is("(") && !isAttributeKeyword(T->previous()) &&
                            !looksLikeMacro(T->previous())))
      Key = nullptr;
    else if (!Key && isClassKey(*T))
      Key = T;
  }
  return Key;
}

static bool isEnumerator(const Token &Name) {
  const Token *Brace = Name.enclosing();
  if (!Brace || !Brace->is("{") ||
      !(Name.previous().isOneOf({"{", ","}) || Name.previous().isEnd()) ||
      !(Name.next().isOneOf({"=", ",", "}"}) || Name.next().InDirective))
    return false;
  const Token *Key = classKeyOf(*Brace);
  // `enum Kind k{Name}` defines a variable.
  return Key && Key->is("enum") &&
         (Key + 3 != Brace || isClassKey(Key->next()) || Key->next().is(":") ||
          looksLikeMacro(Key->next()));
}

/// The `<` of the `template <...>` that \p T lies in, or null.
static const Token *templateHeadAround(const Token &T) {
  for (const Token *Less = &T, *First = &startOfStatement(T); Less > First;
       Less = &beforeGroup(*Less))
    if (Less->is("<") && Less->previous().is("template") &&
        endOfTemplateHead(*Less) > &T)
      return Less;
  return nullptr;
}

/// The end of the first block or `;` from \p From on. A constructor's member
/// initialisers are no block.
static const Token *endOfNextBlock(const Token &From) {
  bool InInitializers = false;
  const Token *T = &From;
  for (; T->What != Token::Kind::EndOfFile && T->ToPartner >= 0 &&
         !T->is(";") && !(T->isEnd() && From.InDirective);
       T = &T->afterGroup()) {
    InInitializers |= T->is(":") && T->previous().is(")");
    if (T->is("{") && !(InInitializers && T->afterGroup().isOneOf({",", "{"})))
      return &T->afterGroup();
  }
  return T;
}

TokenRange templateAround(const Token &T) {
  for (const Token *Level = &T; Level; Level = Level->enclosing())
    for (const Token *Word = Level, *First = &startOfStatement(*Level);
         Word >= First; Word = &beforeGroup(*Word))
      if (Word->is("template") && Word->next().is("<"))
        return {Word, endOfNextBlock(*endOfTemplateHead(Word->next()))};
  return {};
}

/// The `if`, `for`, `while` or `switch` whose parenthesis is \p Open, or null.
static const Token *statementOf(const Token &Open) {
  const Token &Keyword = Open.previous(Open.previous().is("constexpr") ? 2 : 1);
  return conditionOf(Keyword) == &Open ? &Keyword : nullptr;
}

static bool opensLambda(const Token &Open) {
  return Open.is("[") && Open.partner() &&
         &startOfPostfix(*Open.partner()) == &Open;
}

/// The function of the outline that \p Name declares, or null.
static const Function *functionNamed(const Token &Name,
                                     const SyntaxFile &File) {
  const Function *F = File.functionOf(Name);
  // A file that is included into a body has its calls at the top level.
  const bool IsCall =
      F && !F->Body && !Name.enclosing() && F->Head.begin() == &Name;
  return F && F->Name == &Name && !IsCall ? F : nullptr;
}

static bool isParameterList(const Token &Open, const SyntaxFile &File) {
  const Token *Name = &Open.previous();
  if (const Function *F = File.functionOf(Open); F && F->Parameters == &Open)
    return functionNamed(*F->Name, File) && !looksLikeMacro(*F->Name);
  while (isSpecifier(*Name))
    --Name;
  if (Name->is("]"))
    return Name->partner() && opensLambda(*Name->partner());
  // The outline lacks the functions of macros and of local classes.
  return Name->is("catch") ||
         (Open.afterGroup().isOneOf({"{", "const"}) && !looksLikeMacro(*Name) &&
          (isTypeWord(Name->previous()) ||
           Name->previous().isOneOf({"*", "&", "##"})));
}

/// The `*`, `&` and qualifiers that end just before \p Name.
static TokenRange pointersBefore(const Token &Name) {
  const Token *First = &Name;
  for (const Token *T = &Name.previous();
       T->isOneOf({"*", "&", "&&", "...", "const", "volatile", "__restrict__",
                   "__restrict"});
       --T)
    if (!T->isIdentifier())
      First = T;
  return {First, &Name};
}

/// The longest run of tokens that ends just before \p End and can be a type.
static TokenRange typeBefore(const Token &End, const SyntaxFile &File) {
  const Macro *Around = File.macroOf(End);
  const Token *First = &End;
  while (!Around || First > Around->Body.begin()) {
    const Token &Last = First->previous(), &Group = beforeGroup(*First);
    const Token *Less = findOpeningAngle(Last);
    if (isTypeWord(Last) || Last.isOneOf({"::", "##"}) ||
        Last.previous().is("##"))
      First = &Last;
    else if (Less && isTypeWord(Less->previous()) &&
             !Less->previous().is("template"))
      First = Less - 1;
    else if (Group.is("(") && isAttributeKeyword(Group.previous()) &&
             isTypeWord(Group.previous()) && &Group != &Last)
      First = &Group.previous();
    else if (const Token *Key = First == &End && Last.is("}") && Group.is("{")
                                    ? classKeyOf(Group)
                                    : nullptr)
      First = Key;
    else
      break;
  }
  return {First, &End};
}

/// The token of code before \p First. Earlier branches of the conditional
/// around \p First do not precede it.
static const Token &codeBefore(const Token &First, const SyntaxFile &File) {
  const Token *T = &First.previous();
  while (T->InDirective && !First.InDirective) {
    const Directive *D = File.directiveOf(*T);
    assert(D && "a token in a directive has one");
    if (const Branch *B = File.branchOf(T->next()); B && B->Name == D->Name)
      D = &File.directives().Branches[File.conditionalOf(*B).Branches[0]];
    T = &D->hash().previous();
  }
  return *T;
}

/// Whether a `;` ends the statement at \p T, and its value is not used as that
/// of `({ ...; })`.
static bool isDiscardedStatement(const Token *T) {
  for (int Step = 0; Step < LongestScan && T->ToPartner >= 0 && !T->isEnd();
       ++Step, T = &T->afterGroup())
    if (T->is(";"))
      return !T->next().is("}") || !T->next(2).is(")");
  return false;
}

/// Whether a declaration can start after \p Before, which is no `;` or brace.
static bool mayPrecedeDeclaration(const Token &Before) {
  if (Before.is(")") && Before.partner())
    return statementOf(*Before.partner()) ||
           isTypeWord(Before.partner()->previous());
  return Before.isEnd() || Before.isOneOf({":", ">", ">>", "else", "do"}) ||
         Before.What == Token::Kind::String ||
         (Before.is("]") && Before.previous().is("]"));
}

/// Sets D.What for the first name after a type. \p IsCertain says that the
/// type and the name cannot be read as an expression.
static bool classifyByPlace(Declaration &D, bool IsCertain) {
  const Token &First = D.Type.front(), &After = D.Name->next();
  const Token &Before = codeBefore(First, *D.File);
  const Token *Open = D.Name->enclosing();
  const bool IsInitialized = After.isOneOf({"=", "{"});
  if (Before.isOneOf({"<", ","}) && templateHeadAround(First)) {
    D.What = Kind::TemplateParameter;
    return true;
  }
  if (After.isOneOf({">", ">>"}) || (Open && Open->is("[")))
    return false;
  if (Open && Open->is("(")) {
    if (const Token *Keyword = statementOf(*Open))
      return (&Before == Open || (Before.is(";") && !Keyword->is("for"))) &&
             (IsCertain || IsInitialized || After.is(":"));
    const Macro *Around = D.File->macroOf(First);
    D.What = Kind::Parameter;
    return Before.isOneOf({"(", ","}) &&
           (isParameterList(*Open, *D.File) ||
            (IsCertain && !(Around && Around->hasParameter(First.Text))));
  }
  if (Before.What == Token::Kind::EndOfFile ||
      Before.isOneOf({";", "{", "}"}) ||
      Before.previous().isOneOf({"public", "protected", "private"}))
    return IsCertain || After.is("=") || isDiscardedStatement(D.Name);
  const Macro *Around = D.File->macroOf(First);
  return (IsCertain || After.is("=")) &&
         (mayPrecedeDeclaration(Before) || First.previous().isEnd() ||
          (Around && Around->Body.begin() == &First));
}

/// `Type Pointers Name`
static bool parseFirstDeclarator(Declaration &D) {
  D.Pointers = pointersBefore(*D.Name);
  D.Type = typeBefore(*D.Pointers.begin(), *D.File);
  if (D.Type.empty() || D.Type.back().isOneOf({"::", "##"}))
    return false;
  bool HasKeyword = false, HasBuiltin = false;
  int Names = 0;
  for (const Token *T = D.Type.begin(); T < D.Type.end();
       T = &T->afterGroup()) {
    HasBuiltin |= isBuiltinType(*T);
    HasKeyword |= isBuiltinType(*T) || isSpecifier(*T);
    Names += T->isOneOf({"{", "decltype"}) ||
             (T->isIdentifier() && !isSpecifier(*T) && !isAttributeKeyword(*T));
    Names -= T->isOneOf({"::", "##"}) && T != D.Type.begin();
    if (const Token *Greater = findClosingAngle(*T))
      T = Greater;
  }
  // `MACRO f(x);` is a call.
  if (Names < 1 ||
      (D.Name->next().is("(") && !HasBuiltin && !D.Type.back().is("dim3")))
    return false;
  // In `a OP b`, a macro may hide an operator.
  return classifyByPlace(D, HasKeyword ||
                                (Names == 1 && D.Pointers.empty() &&
                                 !D.Type.back().isOneOf({">", ">>", ">>>"})));
}

static bool canFollowDeclarator(const Token &T) {
  return T.isOneOf({"=", ";", ",", ")", "[", "{", "(", ":", ">", ">>",
                    "__attribute__", "__align__"});
}

/// `Type First, Pointers Name`
static bool parseLaterDeclarator(Declaration &D) {
  const TokenRange Pointers = pointersBefore(*D.Name);
  const Token &Comma = Pointers.begin()->previous();
  if (!Comma.is(",") || D.Name->next().isOneOf({")", ">", ">>"}))
    return false;
  bool IsFound = false;
  const Token *T = &startOfStatement(Comma);
  for (; T < &Comma && (IsFound || !T->isOneOf({"=", ","}));
       T = &T->afterGroup()) {
    if (const Token *Greater = findClosingAngle(*T)) {
      T = Greater;
    } else if (Declaration First{Kind::Variable, T, D.File};
               !IsFound && T->isIdentifier() &&
               canFollowDeclarator(T->next()) && parseFirstDeclarator(First)) {
      if (First.What != Kind::Variable)
        return false;
      IsFound = true;
      D.Type = First.Type;
    }
  }
  D.Pointers = Pointers;
  return IsFound && T == &Comma;
}

/// `auto [a, Name]`, or the capture `[Name = 1]`.
static bool isDeclaredInBrackets(const Token &Name) {
  const Token *Open = Name.enclosing();
  if (!Open || !Open->is("[") || !Name.previous().isOneOf({"[", ","}))
    return false;
  const Token *Type = pointersBefore(*Open).begin() - 1;
  return Type->is("auto") ||
         (Type->is("const") && Type->previous().is("auto")) ||
         (Name.next().is("=") && opensLambda(*Open));
}

static TokenRange throughSemicolon(const Token &First) {
  const Token *End = &First;
  while (!End->is(";") && !End->isEnd() && End->ToPartner >= 0)
    End = &End->afterGroup();
  return {&First, End};
}

static bool classify(Declaration &D) {
  const Token &Name = *D.Name, &Before = Name.previous(), &After = Name.next();
  const auto Is = [&](Kind What) {
    D.What = What;
    return true;
  };
  if (After.isOneOf({"(", "<"}) && functionNamed(Name, *D.File)) {
    D.Pointers = pointersBefore(Name);
    D.Type = typeBefore(*D.Pointers.begin(), *D.File);
    return Is(Kind::Function);
  }
  if (!isTypeWord(Name) || isBuiltinType(Name) || isSpecifier(Name) ||
      isAttributeKeyword(Name))
    return false;
  if ((Before.is("...") ? Name.previous(2) : Before)
          .isOneOf({"class", "typename"}) &&
      After.isOneOf({",", "=", ">"}))
    return templateHeadAround(Name) && Is(Kind::TemplateParameter);
  if (Before.isOneOf({"using", "namespace"}) && After.is("=")) {
    D.Type = throughSemicolon(After.next());
    return Is(Before.is("using") ? Kind::TypeAlias : Kind::NamespaceAlias);
  }
  if (Before.is("namespace") || isClassKey(Before))
    return After.isOneOf({"{", ":", "final"}) &&
           Is(isClassKey(Before) ? Kind::Class : Kind::Namespace);
  if (isEnumerator(Name))
    return Is(Kind::Enumerator);
  if (isDeclaredInBrackets(Name))
    return true;
  if (!canFollowDeclarator(After) ||
      !(parseFirstDeclarator(D) || parseLaterDeclarator(D)))
    return false;
  return !mentions(D.Type, "typedef") || Is(Kind::TypeAlias);
}

static void findScope(Declaration &D) {
  const SyntaxFile &File = *D.File;
  const Token &Name = *D.Name;
  const Token *Begin = &Name, *End = File.tokens().end();
  const Token *Open = Name.enclosing();
  if (D.Type.begin() > &Name && !D.Type.empty()) // `using Name = Type;`
    Begin = D.Type.end();
  if (D.What == Kind::Enumerator && !isClassKey(classKeyOf(*Open)->next()))
    Open = Open->enclosing();
  if (Open && Open->is("[") && !opensLambda(*Open)) // A structured binding.
    Open = Open->enclosing();
  // What an unnamed namespace declares belongs to the scope around it.
  for (; Open && (D.In = File.scopeOpenedBy(*Open)) && D.In->Name.empty() &&
         D.In->What == Scope::Kind::Namespace;
       D.In = nullptr)
    Open = Open->enclosing();

  D.IsLocal = Open ? !D.In : Name.InDirective;
  if (D.What == Kind::TemplateParameter) {
    D.IsLocal = true;
    D.In = nullptr;
    End = endOfNextBlock(Name);
  } else if (Open && Open->is("{")) {
    End = Open->partner() ? Open->partner() : End;
  } else if (Open) {
    const Token *Keyword = statementOf(*Open);
    const Function *F = File.functionOf(*Open);
    Begin = Open->is("[") ? &Open->afterGroup() : Begin;
    End = Keyword && !Name.InDirective ? statementFrom(*Keyword).end()
          : F && F->Parameters == Open ? F->Last
                                       : endOfNextBlock(*Open);
  } else if (const Macro *Around = File.macroOf(Name)) {
    End = Around->Body.end();
  }
  D.Visible = {Begin, std::max(Begin, End)};
}

bool Declaration::isVisibleAt(const Token &Use) const {
  return &Use == Name ||
         (holds(Visible, Use) && !File->areAlternatives(*Name, Use));
}

std::optional<Declaration> parseDeclaration(const Token &Name,
                                            const SyntaxFile &File) {
  const Macro *Around = File.macroOf(Name);
  if (Around && Around->Name == &Name)
    return Declaration{Kind::Macro, &Name, &File, {}, {}, Around->Body};
  Declaration D{Kind::Variable, &Name, &File};
  if ((Name.InDirective && !(Around && holds(Around->Body, Name))) ||
      !Name.isIdentifier() || !classify(D))
    return std::nullopt;
  if (Name.next().is("=") && !Name.previous().isOneOf({"using", "namespace"}))
    D.Value = expressionFrom(Name.next(2));
  findScope(D);
  return D;
}

std::optional<Declaration> nearestDeclaration(const Token &Use,
                                              const SyntaxFile &File) {
  const Macro *Around = File.macroOf(Use);
  if (Use.previous().isOneOf({".", "->", "::"}) ||
      (Around && Around->hasParameter(Use.Text)))
    return std::nullopt;
  const ArrayRef<const Token *> Uses = File.uses(Use.Text);
  for (const Token *Name :
       llvm::reverse(ArrayRef(Uses.begin(), llvm::upper_bound(Uses, &Use))))
    if (std::optional<Declaration> D = parseDeclaration(*Name, File);
        D && D->What != Kind::Macro && D->isVisibleAt(Use))
      return D;
  return std::nullopt;
}

SmallVector<StringRef> declaredType(const Token &Use, const SyntaxFile &File) {
  const std::optional<Declaration> D =
      Use.InDirective ? std::nullopt : nearestDeclaration(Use, File);
  // Another branch may declare it otherwise.
  if (!D || D->Name == &Use || D->What < Kind::Variable ||
      (File.branchOf(*D->Name) && D->Name->Branch != Use.Branch))
    return {};
  SmallVector<StringRef> Words;
  for (TokenRange Part : {D->Type, D->Pointers})
    for (const Token *T = Part.begin(); T < Part.end(); T = &T->afterGroup()) {
      if (T->isOneOf({"auto", "decltype", "::", "<", "{", "..."}))
        return {};
      if (T->isOneOf({"const", "*"}) ||
          (T->isIdentifier() && !isSpecifier(*T) && !isAttributeKeyword(*T)))
        Words.push_back(T->Text);
    }
  if (D->Name->next().is("["))
    Words.push_back("*");
  return Words;
}

} // namespace hipshift
