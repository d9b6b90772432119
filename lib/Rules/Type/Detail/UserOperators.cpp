//===- UserOperators.cpp - A project's free operators ---------------------===//

#include "Rules/Type/Detail/UserOperators.h"
#include "Syntax/Keywords.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

bool Operand::mayBe(const Operand &Other) const {
  return llvm::any_of(Resolved, [&](const std::string &Type) {
    return llvm::is_contained(Other.Resolved, Type);
  });
}

bool UserOperator::isCompound() const {
  return Symbol.back().Text.ends_with("=") &&
         !Symbol.front().isOneOf({"==", "!=", "<=", ">="});
}

bool UserOperator::usesComponent(const Operand &O) const {
  return Body && llvm::any_of(contentsOf(*Body), [&](const Token &T) {
           return T.is(O.Name) && T.next().is(".") && T.next(2).is("x");
         });
}

static Operand::Kind classify(StringRef Type) {
  using enum Operand::Kind;
  if (parseVectorName(Type))
    return Vector;
  if (llvm::is_contained(
          {"__half", "__half2", "__nv_bfloat16", "__nv_bfloat162"}, Type))
    return SmallFloat;
  if (isArithmeticName(Type))
    return Arithmetic;
  return Type.ends_with("stream") ? Stream : Other;
}

static Operand parseOperand(const TranslationUnit &Unit, TokenRange Tokens,
                            TokenRange GenericNames,
                            const Fact<TypeFact> &Parsed) {
  Operand Result{.Type = Tokens};
  SmallVector<StringRef> Words;
  for (const Token &T : Tokens)
    if (!T.isOneOf({"const", "volatile", "struct", "&", "&&", "__restrict__"}))
      Words.push_back(T.Text);
  if (Words.size() > 1 && Tokens.back().isIdentifier() &&
      Tokens.back().is(Words.back()) && !isBuiltinType(Tokens.back()) &&
      !Tokens.back().previous().isOneOf({"::", "##"})) {
    Result.Name = Words.pop_back_val();
    Result.Type = Tokens.drop_back();
  }
  if (llvm::is_contained(Words, "##") ||
      (Words.size() == 1 &&
       (mentions(GenericNames, Words[0]) || Words[0] == "auto") &&
       !isArithmeticName(Words[0]))) {
    Result.What = Operand::Kind::Generic;
    Result.Resolved.push_back(llvm::join(Words, " "));
    return Result;
  }
  Result.Resolved = resolveType(Unit, Words);
  // Tokens do not see through a trait or a paste.
  for (const TypeFact &Type : Parsed.seen())
    if (classify(Type.Name) < Operand::Kind::Stream &&
        Result.Resolved.size() == 1 &&
        classify(Result.Resolved[0]) == Operand::Kind::Other)
      Result.Resolved[0] = Type.Name;
  for (StringRef Type : Result.Resolved)
    Result.What = std::min(Result.What, classify(Type));
  return Result;
}

/// Walks back over the return type and the specifiers.
static const Token &firstSpecifier(const Token &Keyword, const Macro *Around) {
  const Token *First = &Keyword;
  while (!Around || First != Around->Body.begin()) {
    const Token *Before = &First->previous();
    if (Before->is("requires")) {
      First = &Keyword;
      break;
    }
    if (Before->is(")") && Before->partner() &&
        isAttributeKeyword(Before->partner()->previous()))
      Before = Before->partner();
    else if (const Token *Less = findOpeningAngle(*Before);
             Less && !Less->previous().is("template"))
      Before = Less;
    else if (!Before->isIdentifier() && !Before->isOneOf({"&", "::", "##"}))
      break;
    First = Before;
  }
  return *First;
}

/// The `template <...>` that ends just before \p First.
static TokenRange templateHead(const Token &First) {
  if (!First.previous().isOneOf({">", ">>", ">>>"}))
    return {};
  const Token *T = &First.previous();
  while (!T->isEnd() && !T->isOneOf({"template", ";"}))
    --T;
  return T->is("template") ? TokenRange(T, &First) : TokenRange();
}

static bool isInClass(const Token &T, const SyntaxFile &File) {
  const Scope *In =
      T.enclosing() ? File.scopeOpenedBy(*T.enclosing()) : nullptr;
  return In && In->What == Scope::Kind::Class;
}

static std::optional<UserOperator> parseOperator(const RuleContext &Ctx,
                                                 const SyntaxFile &File,
                                                 const Token &Keyword) {
  const Macro *Around = File.macroOf(Keyword);
  const Function *Declared = File.functionOf(Keyword);
  if (!Around && (!Declared || Declared->Name != &Keyword))
    return std::nullopt;
  const Token *Open = &Keyword.next(Keyword.next(2).is("##") ? 4 : 2);
  if (!Open->is("(") || !Open->partner() ||
      (Keyword.next().isIdentifier() &&
       !(Around && Around->hasParameter(Keyword.next().Text))))
    return std::nullopt;
  const Token *End = Open;
  while (!End->isEnd() && !End->isOneOf({"{", ";"}))
    End = &End->afterGroup();
  const Token &First = firstSpecifier(Keyword, Around);
  if (&First == &Keyword && Around)
    return std::nullopt;

  TokenRange Head = templateHead(First);
  UserOperator Op{.File = &File,
                  .Keyword = &Keyword,
                  .Symbol = {&Keyword + 1, Open},
                  .First = &First,
                  .Body = End->isOpening() ? End : nullptr,
                  .Last = End->isOpening() ? End->partner() : End,
                  .IsTemplate = !Head.empty()};
  for (TokenRange Item : splitList(contentsOf(*Open)).Items)
    Op.Operands.push_back(
        parseOperand(Ctx.unit(), Item, Around ? Around->Parameters : Head,
                     &File == &Ctx.file()
                         ? Ctx.facts().operandType(Keyword, Op.Operands.size())
                         : Fact<TypeFact>()));
  // A member takes one operand fewer.
  bool MayBeMember = Around || Keyword.previous().is("::") ||
                     isInClass(Keyword, File) || Op.isCompound();
  if (Op.Operands.size() != 2 && (Op.Operands.size() != 1 || MayBeMember))
    return std::nullopt;
  return Op;
}

std::vector<UserOperator> findOperators(const RuleContext &Ctx,
                                        const SyntaxFile &File) {
  std::vector<UserOperator> Found;
  for (const Token *Keyword : File.uses("operator"))
    if (std::optional<UserOperator> Op = parseOperator(Ctx, File, *Keyword))
      Found.push_back(std::move(*Op));
  return Found;
}

namespace {

/// Matches a body against patterns, whose words are separated by blanks.
class ComponentWiseMatcher {
public:
  ComponentWiseMatcher(const UserOperator &Op, const Operand &Vector,
                       unsigned Rank)
      : Op(Op), Vector(Vector), Rank(Rank), Rest(contentsOf(*Op.Body)) {}

  bool matches() {
    if (Op.isCompound())
      return matchesUpdate();
    if (Op.Symbol.front().isOneOf({"==", "!="}))
      return take("return") && takeEach(Op.symbol() == "==" ? "&&" : "||") &&
             takeEnd();
    if (take("return"))
      return takeConstruction() && takeEnd();
    if (!takeType() || Rest.empty())
      return false;
    StringRef Result = Rest.consume_front().Text;
    return take(";") && takeAssignments(Result) && take("return " + Result) &&
           takeEnd();
  }

private:
  bool take(const Twine &Pattern) {
    std::string Text = Pattern.str();
    TokenRange After = Rest;
    for (StringRef Word : llvm::split(Text, ' '))
      if (After.empty() || !After.consume_front().is(Word))
        return false;
    Rest = After;
    return true;
  }

  bool takeEnd() { return take(";") && Rest.empty(); }

  bool isOwnType(StringRef Name) const {
    return Name == Vector.Resolved.front() ||
           (Name != "const" && mentions(Vector.Type, Name));
  }

  bool takeType() {
    return !Rest.empty() && isOwnType(Rest.front().Text) &&
           take(Rest.front().Text);
  }

  static std::string component(const Operand &O, unsigned Index) {
    return O.What == Operand::Kind::Vector
               ? (O.Name + " . " + Twine(Components[Index])).str()
               : O.Name.str();
  }

  bool takeComponent(unsigned Index) {
    StringRef Symbol = Op.isCompound() ? Op.symbol().drop_back() : Op.symbol();
    std::string Left = component(Op.Operands.front(), Index),
                Right = component(Op.Operands.back(), Index);
    auto TakeBare = [&] {
      if (Op.Operands.size() == 1)
        return take(Symbol + " " + Left);
      return take(Left + " " + Symbol + " " + Right) ||
             (llvm::is_contained({"+", "*"}, Symbol) &&
              take(Right + " " + Symbol + " " + Left));
    };
    return take("(") ? TakeBare() && take(")") : TakeBare();
  }

  bool takeEach(StringRef Separator) {
    for (unsigned Index = 0; Index < Rank; ++Index)
      if ((Index && !take(Separator)) || !takeComponent(Index))
        return false;
    return true;
  }

  bool takeConstruction() {
    if (StringRef Name = Rest.empty() ? "" : Rest.front().Text;
        Name.consume_front("make_") && isOwnType(Name))
      return take("make_" + Name + " (") && takeEach(",") && take(")");
    takeType();
    return take("{") && takeEach(",") && take("}");
  }

  bool takeAssignments(StringRef Target) {
    for (unsigned Index = 0; Index < Rank; ++Index) {
      std::string Member = (Target + " . " + Twine(Components[Index])).str();
      bool Updates =
          Op.isCompound() && take(Member + " " + Op.symbol() + " " +
                                  component(Op.Operands.back(), Index));
      if (!(Updates || (take(Member + " =") && takeComponent(Index))) ||
          !take(";"))
        return false;
    }
    return true;
  }

  bool matchesUpdate() {
    bool Assigns = take(Vector.Name + " =") ? takeConstruction() && take(";")
                                            : takeAssignments(Vector.Name);
    take("return " + Vector.Name + " ;");
    return Assigns && Rest.empty();
  }

  const UserOperator &Op;
  const Operand &Vector;
  unsigned Rank;
  TokenRange Rest;
};

} // namespace

static bool isMutableReference(const Operand &O) {
  return mentions(O.Type, "&") && !mentions(O.Type, "const");
}

static bool returnsAsHipDoes(const UserOperator &Op, const Operand &Vector) {
  return llvm::any_of(Op.specifiers(), [&](const Token &T) {
    if (Op.Symbol.front().isOneOf({"==", "!="}))
      return T.is("bool");
    return (Op.isCompound() && T.is("void")) ||
           (T.isIdentifier() && !T.is("const") &&
            mentions(Vector.Type, T.Text));
  });
}

bool isComponentWise(const UserOperator &Op) {
  const auto *Vector =
      std::ranges::find(Op.Operands, Operand::Kind::Vector, &Operand::What);
  if (!Op.Body || Op.IsTemplate || Op.isInMacro() ||
      Vector == Op.Operands.end() || Vector->Resolved.size() != 1 ||
      !returnsAsHipDoes(Op, *Vector))
    return false;
  std::optional<VectorType> Type = parseVectorName(Vector->Resolved.front());
  auto IsOwnOrElement = [&](const Operand &O) {
    // A scalar that is passed by reference can be a component being updated.
    return O.Resolved == Vector->Resolved ||
           (O.Resolved.size() == 1 && O.Resolved.front() == Type->Element &&
            !(Op.isCompound() && mentions(O.Type, "&")));
  };
  if (!Type || !llvm::all_of(Op.Operands, IsOwnOrElement))
    return false;
  bool HipHasIt = false;
  if (Op.Operands.size() == 1)
    HipHasIt = Op.symbol() == "-" && !Type->Element.starts_with("unsigned");
  else if (Op.Symbol.front().isOneOf({"+=", "-=", "*=", "/="}))
    HipHasIt = Vector == Op.Operands.begin() && isMutableReference(*Vector);
  else
    HipHasIt = Op.Symbol.front().isOneOf({"+", "-", "*", "/", "==", "!="});
  return HipHasIt && ComponentWiseMatcher(Op, *Vector, Type->Rank).matches();
}

} // namespace hipshift
